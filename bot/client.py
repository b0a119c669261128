"""The bot: its connection to Discord, its commands and its life cycle."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from typing import Any

import discord
import msgspec
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from bot.background import worker
from bot.cogs import gm_commands
from bot.cogs.campaigns import (
    campaign_commands,
    servers,
)
from bot.cogs.characters import (
    char_commands,
    npc_commands,
)
from bot.cogs.core import taps
from bot.cogs.core.descriptions import Descriptions
from bot.cogs.core.options import Interaction
from bot.cogs.fights import (
    combat_commands,
    fight_commands,
    spell_commands,
    turn_taps,  # noqa: F401
)
from bot.cogs.log import (
    log_commands,
    session_taps,  # noqa: F401
)
from bot.cogs.privacy import privacy_commands
from bot.cogs.random_tables import table_commands
from bot.cogs.rolls import (
    request_taps,  # noqa: F401
    roll_commands,
)
from bot.config import Settings
from bot.storage.store import Store
from bot.table.core.long_jobs import LongJobs
from bot.table.core.rates import Rates
from bot.table.core.tables import Tables
from bot.ui.core.cards import notice
from bot.ui.delivery.channels import invite
from bot.ui.delivery.clock import Clock
from bot.ui.delivery.private_cards import PrivateCards
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.roster import Roster
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.turn_cards import TurnCards
from bot.ui.timers.deadlines import Deadlines
from bot.ui.timers.outbox import Outbox
from bot.ui.timers.timer import finish
from bot.ui.timers.upkeep import Upkeep
from rules.dice import Dice, SystemDice
from rules.language import catalogues, say

log = logging.getLogger(__name__)

COGS: tuple[type[commands.Cog], ...] = (
    roll_commands.Rolls,
    gm_commands.Gm,
    char_commands.Characters,
    npc_commands.Npcs,
    campaign_commands.Campaigns,
    fight_commands.Fights,
    combat_commands.Combat,
    spell_commands.Spells,
    table_commands.RandomTables,
    privacy_commands.Privacy,
    log_commands.Log,
    log_commands.Sessions,
    log_commands.Stats,
)
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
GRACE = 5
"""Seconds that interactions under way get to finish when the bot stops."""


_LONGEST_RATE_LIMIT = 30
"""Seconds that a post waits out a rate limit. Past that it fails, and the outbox tries it later."""


def _is_not_about_voice(record: logging.LogRecord) -> bool:
    return "voice will NOT be supported" not in str(record.msg)


# discord.py warns at each start that the libraries for voice are missing, which this bot has no use for.
logging.getLogger("discord.client").addFilter(_is_not_about_voice)


class Tree(app_commands.CommandTree["Rollwright"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return self.client.takes(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Tell the user of a failure that came before the command's own code ran."""
        log.warning("Could not start a command: %s", error)
        async with Reply(interaction) as reply:
            await reply.private(
                notice(say("An option of that command could not be read. Pick the command afresh from the list."))
            )


class Rollwright(commands.AutoShardedBot):
    tables: Tables
    jobs: LongJobs

    def __init__(self, settings: Settings, dice: Dice | None = None) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            guild_ready_timeout=0.1,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
            enable_debug_events=True,  # For the roster.
            **shards,
        )
        self.settings = settings
        self.everyone_speaks = ""
        """A language that stands in for every user's and server's. The demo's simulator has only English ones."""
        self.roster = Roster(self)
        self.sender = Sender(self)
        self.turn_cards = TurnCards(self.sender)
        self.private_cards = PrivateCards()
        self.rates = Rates(
            {
                "sheet files": settings.sheet_files_per_hour,
                "campaign imports": settings.campaign_imports_per_hour,
                "exports": settings.exports_per_hour,
                "charts": settings.charts_per_hour,
                "erasures and deletions": settings.erasures_per_hour,
            }
        )
        self.clock = Clock()
        self.outbox: Outbox = Outbox(self)
        self.deadlines: Deadlines = Deadlines(self)
        self.on_deadline: Callable[[], None] = self.deadlines.look_again
        self.upkeep = Upkeep(self, self)
        self.watch: Callable[[Interaction, asyncio.Task[Any]], None] | None = None
        """Is shown each interaction as its task starts."""
        self._dice = dice or SystemDice()
        self._seen = FIFOCache[int, None](2000)
        self._handling = f"Interaction of {id(self)}"
        """The name of each task that handles one."""
        self._store: Store | None = None

    async def open_store(self) -> Store:
        if not self._store:
            self._store = await Store.open(self.settings.database_url, self.settings.shards)
            self.tables = Tables(self._store, self._dice, self.settings.storage_quota_mb * 2**20)
            self.jobs = LongJobs(self.tables, self.upkeep.look_again)
        return self._store

    async def setup_hook(self) -> None:
        store = await self.open_store()
        for cog in COGS:
            await self.add_cog(cog())
        await self.add_cog(servers.Servers(self, self, self.upkeep))
        await self._sync_if_changed(store)

    async def _sync_if_changed(self, store: Store) -> None:
        """Send the commands to Discord only if they or a catalogue changed, as it limits how often that is done."""
        described = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        fact, digest = (
            f"commands of {self.application_id}",
            hashlib.sha256(msgspec.json.encode([described, catalogues.checksums()])).hexdigest(),
        )
        if await store.fact(fact) != digest:
            await self.tree.set_translator(Descriptions())
            await self.tree.sync()
            await store.save_fact(fact, digest)
            log.info("Synced the commands")

    async def on_ready(self) -> None:
        log.info("Ready in %s servers. Invite the bot with %s", len(self.guilds), invite(self.application_id or 0))
        for timer in (self.outbox, self.deadlines, self.upkeep):
            timer.look_again()

    async def on_socket_raw_receive(self, text: str) -> None:
        self.roster.hear(text)

    def takes(self, interaction: Interaction) -> bool:
        """Whether to handle an interaction: False for one that Discord has delivered before."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if task := asyncio.current_task():
            task.set_name(self._handling)
            if self.watch:
                self.watch(interaction, task)
        return True

    async def on_interaction(self, interaction: Interaction) -> None:
        """Taps are routed here. Commands and their suggestions go through the tree."""
        if interaction.type in _TAPS and self.takes(interaction):
            await taps.route(interaction)

    async def close_store(self) -> None:
        await finish([task for task in asyncio.all_tasks() if task.get_name() == self._handling], GRACE)
        await asyncio.gather(self.deadlines.stop(), self.outbox.stop(), self.upkeep.stop())
        worker.stop()
        store, self._store = self._store, None
        if store:
            await store.close()

    async def close(self) -> None:
        await self.close_store()
        await super().close()
