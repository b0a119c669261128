"""/log, /session and /stats."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cogs.core import taps
from bot.cogs.core.heavy_work import heavy_work
from bot.cogs.core.options import ANY_SKILL, ANYONE, WHO, Interaction, Note, Option, among, options
from bot.files import exports
from bot.files.log_formats import Extension
from bot.records.entries import KINDS
from bot.records.searches import Search
from bot.storage.log import EVERYTHING
from bot.table.core.acts import Visit
from bot.table.core.quota import Full
from bot.table.log import luck, notes, parties, searching, sessions
from bot.table.options.typed_options import Ask
from bot.table.rolls.odds_charts import OddsChart
from bot.ui.core.controls import Tap, Verb
from bot.ui.core.markdown import link
from bot.ui.delivery import lost_parties, showing
from bot.ui.delivery.reply import Reply
from bot.ui.log import log_cards, luck_cards, session_cards
from bot.ui.rolls import odds_cards
from rules.errors import Refusal

Words = app_commands.Range[str, 0, 100]
SessionNumber = app_commands.Range[int, 1]
CHARACTER = ANYONE.saying("Only this character")
SESSION = "Only the session with this number"


class Log(commands.GroupCog, group_name="log", group_description="The campaign's log"):
    @app_commands.command(description="Read or search the log, privately")
    @options(
        character=CHARACTER,
        skill=ANY_SKILL.saying("Only tests of this skill"),
        session=SESSION,
        kind=Option("Only this kind of entry", among(lambda _: KINDS)),
        text="Only entries with all of these words, as the log shows them",
    )
    async def show(
        self,
        interaction: Interaction,
        character: Words = "",
        skill: Words = "",
        session: SessionNumber = 0,
        kind: Words = "",
        text: Words = "",
    ) -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            filters = {"character": character, "skill": skill, "kind": kind, "text": text}
            search = await searching.search_for(visit, session=session, **filters)
            page, told = await _page(visit, search)
            bookmark = 0
            if page.older and search != EVERYTHING:
                try:
                    async with reply.act(visit.table.id) as act:
                        bookmark = searching.bookmark(act, search)
                except Full:
                    page = replace(page, older=False)
            await reply.private(log_cards.draw(visit, page, told, bookmark))

    @app_commands.command(description="Add a line of story to the log")
    @options(text="What happened", secret="Only you and the GMs can read it")
    async def note(self, interaction: Interaction, text: str, secret: bool | None = None) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(text=text, secret=secret)
            async with reply.act() as act:
                entry = notes.note(act, ask.text, secret=ask.secret)
            await showing.entries(reply, act, [entry])

    @app_commands.command(description="Get the log as a file, privately")
    @options(
        format_="html to read or print, md for a wiki, csv for a spreadsheet, jsonl for scripts",
        secrets="A GM's export has the secrets unless this is false",
        session=SESSION,
    )
    async def export(
        self, interaction: Interaction, format_: Extension, secrets: bool | None = None, session: SessionNumber = 0
    ) -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            search = await searching.search_for(visit, session=session)
            await send_export(reply, visit, search, format_, secrets=secrets)


async def _page(visit: Visit, search: Search, *, before: int = 0, after: int = 0) -> tuple[searching.Page, str]:
    """A page that fits on a card, with its text."""
    wording = partial(log_cards.wording, visit.table.for_wording(), visit.viewer)
    return log_cards.fit(visit, await searching.page(visit, search, wording, before=before, after=after))


async def send_export(reply: Reply, visit: Visit, search: Search, format_: Extension, *, secrets: bool | None) -> None:
    """Send the caller as much of the log as they may read, as files."""
    with heavy_work(reply.host.rates, reply.caller, "exports"), TemporaryDirectory() as folder:
        limit, linking = reply.upload_limit, partial(link, visit.caller.server)
        made = await exports.export(visit, search, format_, Path(folder), limit, linking, secrets=secrets)
        for part in range(1, len(made.files) + 1):
            if not await reply.private(log_cards.export(visit, made, part)):
                raise Refusal("Discord did not take the file. Try again, or export less with session:.")


@taps.on(Verb.LOG)
async def turn(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    search = await searching.bookmarked(visit, tap.row)
    page, told = await _page(visit, search, before=tap.number(0), after=tap.number(1))
    await reply.update(log_cards.draw(visit, page, told, tap.row))


class Sessions(commands.GroupCog, group_name="session", group_description="An evening's play"):
    @app_commands.command(description="Start a session, with last time's recap and the party's state")
    @options(
        title="A name for it, which everyone sees",
        who=WHO.saying("Makes them this place's own party, from now on; everyone ends all parties"),
    )
    async def start(self, interaction: Interaction, title: Note = "", who: str = "") -> None:
        async with Reply(interaction) as reply:
            if who:
                await lost_parties.look_for(reply)
            async with reply.act() as act:
                if who:
                    parties.set_party(act, who)
                began = sessions.start(act, title)
            await showing.remember(act, act.id, await reply.public(await session_cards.draw(act, began)))

    @app_commands.command(description="End the session, and post its recap")
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                sessions.end(act)
            await showing.remember(act, act.id, await reply.public(await session_cards.draw(act, act.entries[0])))


class Stats(commands.Cog):
    @app_commands.command(description="See how the dice have fallen and whether they look fair, privately")
    @options(character=CHARACTER, session=SESSION)
    async def stats(self, interaction: Interaction, character: Words = "", session: SessionNumber = 0) -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            search = await searching.search_for(visit, character=character, session=session)
            with heavy_work(reply.host.rates, reply.caller, "charts"):
                card = await luck_cards.draw(visit, search, await luck.report(visit, search))
            await reply.private(card)


@taps.on(Verb.CHART)
async def chart_the_odds(reply: Reply, tap: Tap) -> None:
    with heavy_work(reply.host.rates, reply.caller, "charts"):
        card = await odds_cards.chart(msgspec.convert(tap.details, OddsChart, strict=False))
    await reply.private(card)
