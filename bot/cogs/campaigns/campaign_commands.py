"""/campaign."""

import asyncio
import io
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cogs.core import attachments, taps
from bot.cogs.core.options import Filled, Interaction, Option, Place, among, options, with_house_rules
from bot.files import splitting
from bot.records.campaigns import Undecided
from bot.records.entries import EVERYONE
from bot.table.campaigns import deleting, founding
from bot.table.core.acts import Visit
from bot.table.options.suggestions import Suggestions
from bot.ui.campaigns import campaign_cards
from bot.ui.core.cards import notice
from bot.ui.core.controls import Tap, Verb
from bot.ui.core.markdown import escape
from bot.ui.delivery import channels, showing, uploads
from bot.ui.delivery.reply import Reply
from bot.ui.log import entry_cards
from bot.ui.privacy import privacy_cards
from rules.games import GAMES
from rules.language import Message, language_name, languages, say, term
from rules.names import fold


def _games(visit: Visit, text: str, filled: Filled) -> Suggestions:
    return [
        (term(game.title), key) for key, game in GAMES.items() if text.lower() in f"{key} {term(game.title)}".lower()
    ]


def _languages(visit: Visit, text: str, filled: Filled) -> Suggestions:
    offered = [(language_name(code), code) for code in sorted(languages())]
    return [(name, code) for name, code in offered if fold(text) in fold(f"{name} {code}")]


GAME = Option("The game: wfrp2e or chaos", _games)


async def send_archive(reply: Reply, visit: Visit) -> None:
    """Send a GM the whole campaign."""
    from bot.files import archives

    visit.require_gm(Message("Only a GM can export the campaign."))
    reply.host.rates.spend("exports", reply.caller)
    with TemporaryDirectory() as folder:
        path = Path(folder, "campaign.jsonl.gz")
        with reply.host.jobs.one_at_a_time(reply.caller.server):
            await archives.write(visit, path)
            files = await asyncio.to_thread(splitting.split, path, reply.upload_limit)
        await uploads.hand_over(reply, say("The campaign's archive"), str(campaign_cards.ARCHIVE), files)


class Campaigns(commands.GroupCog, group_name="campaign", group_description="The game that this channel plays"):
    @app_commands.command(description="Start a campaign in this channel, with you as its GM")
    @options(name="What to call it", system=GAME)
    async def create(self, interaction: Interaction, name: str, system: str) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                founding.create(act, name, system)
            await reply.public(
                campaign_cards.moved_in(act, Message("A new campaign"), act.table_before, reply.obstacle)
            )

    @app_commands.command(description="See this channel's campaign, its GMs and its settings")
    async def show(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(campaign_cards.campaign(await reply.visit(), obstacle=reply.obstacle))

    @app_commands.command(description="Change the campaign's settings")
    @options(
        name="A new name",
        system=GAME.saying("Another game, while the campaign has no characters"),
        language=Option("The language of public cards", _languages),
        physical_dice="Whether players may enter what their own dice rolled",
        undecided="When an opposed test has no winner: ask the GM, or choose for them",
    )
    @with_house_rules
    async def settings(
        self,
        interaction: Interaction,
        name: str | None = None,
        system: str | None = None,
        physical_dice: bool | None = None,
        undecided: Undecided | None = None,
        language: str | None = None,
        **house_rules: int | None,
    ) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                game = founding.game_called(system) if system else None
                founding.configure(
                    act,
                    house_rules,
                    name=name,
                    system=game,
                    physical_dice=physical_dice,
                    undecided=undecided,
                    language=founding.language_called(language) if language else None,
                )
            await (
                reply.public(campaign_cards.announced(act, Message("Settings changed")))
                if act.entries
                else reply.private(campaign_cards.campaign(act))
            )

    @app_commands.command(description="Make a member or a role a GM of this campaign, or take that away")
    @options(who="A member or a role", remove="Take it away instead")
    async def gm(self, interaction: Interaction, who: discord.Member | discord.Role, remove: bool = False) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                entry = founding.appoint(act, who.id, role=isinstance(who, discord.Role), remove=remove)
            campaign = act.table.campaign
            card = entry_cards.draw(act.table, [entry], EVERYONE)
            with act.table.in_public():
                signature = say("This was done by {name}.", name=escape(act.caller.name))
                card = replace(card, author=campaign.name, text=f"{card.text}\n{signature}")
            await reply.public(card)
            # It could have been done from a channel that nobody else can see.
            notices = interaction.guild.system_channel if interaction.guild else None
            home = act.table_before.campaign.home or (notices.id if notices else 0)
            if home not in (0, act.caller.channel):
                await reply.host.sender.send(home, card)

    @app_commands.command(description="Play a campaign in a channel or a whole category")
    @options(
        name=Option(
            "Which campaign; this channel's if left out",
            among(lambda visit: [each.campaign.name for each in visit.server_state.tables.values()], shown=str),
        ),
        place="A channel or a category; here if left out",
        remove="Unbind the place instead",
    )
    async def bind(
        self, interaction: Interaction, name: str = "", place: Place | None = None, remove: bool = False
    ) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                places = channels.enclosing(place) if place else act.caller.channels
                former = act.server_state.table_in(places)
                founding.bind(act, name, places, remove=remove)
            heading = Message("Unbound from a place") if remove else Message("Bound to a place")
            await reply.public(campaign_cards.moved_in(act, heading, former, here=places[0] == act.caller.channel))

    @app_commands.command(description="Get the whole campaign as one file, secrets and all")
    async def export(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await send_archive(reply, await reply.visit())

    @app_commands.command(name="import", description="Play a campaign from /campaign export here, with you as a GM")
    @options(file="The archive")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        from bot.files import archives

        async with Reply(interaction) as reply:
            before = await reply.visit()
            founding.check_may_import(before)
            archives.check_size(file.size)
            reply.host.rates.spend("campaign imports", reply.caller)
            await reply.begin_long_change()
            data = io.BytesIO(await attachments.download(file))
            act, _ = await archives.load(reply.host.jobs, reply.caller, reply.act, data, campaign_cards.every_view)
            reply.host.on_deadline()
            # Anyone can open the options of a command that is answered in public, and this one holds the secrets.
            await showing.aside(
                reply,
                notice(say("Imported {campaign}.", campaign=act.table.campaign.name)),
                campaign_cards.imported(act, before.table),
            )

    @app_commands.command(description="Delete this channel's campaign, with its characters and its log")
    async def delete(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            deleting.check(visit)
            await reply.private(campaign_cards.ask_to_delete(visit.table))


@taps.on(Verb.DELETE_CAMPAIGN)
async def delete_campaign(reply: Reply, tap: Tap) -> None:
    jobs = reply.host.jobs
    reply.host.rates.spend("erasures and deletions", reply.caller)
    await reply.begin_long_change()
    campaign = await deleting.delete_campaign(jobs, reply.caller, tap.campaign)
    scrubbed = await jobs.scrub(reply.caller.server)
    await reply.update(
        privacy_cards.done(say("{campaign} has been deleted.", campaign=campaign.name), scrubbed=scrubbed)
    )
    await campaign_cards.announce(
        reply, campaign, Message("This campaign was deleted by {name}.", name=escape(reply.caller.name))
    )
