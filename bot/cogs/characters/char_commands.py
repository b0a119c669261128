"""/char."""

import io
from collections.abc import Callable
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cogs.characters import advance_taps, belongings_options, character_taps, creation_taps, importing, sheet_taps
from bot.cogs.core.options import (
    ANY_SKILL,
    STAT,
    Filled,
    Interaction,
    Note,
    Option,
    acting,
    among,
    characters,
    options,
)
from bot.files import sheets
from bot.records.characters import StandingOrder
from bot.table.characters import belongings, finding, pools
from bot.table.characters import keeping as keeping
from bot.table.core.acts import Visit
from bot.table.fights import defending
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.table.options.typed_options import HINT, Ask
from bot.ui.characters import sheet_cards
from bot.ui.core.cards import Card, notice
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.log import entry_cards
from rules.equipment import Slot
from rules.errors import Refusal
from rules.language import Message, say
from rules.layout import Layout, Reading
from rules.names import fold
from rules.sheet import MOST_IN_A_POOL, Sheet
from rules.sheet_reading.text import LONGEST_NAME

WHOSE = Option("Which character; the one you are playing if left out", characters("controlled"))
_ORDERS = {
    "ask": Message("{name} will be asked how to meet each blow."),
    "parry": Message("{name} will parry whenever that is open, and otherwise dodge."),
    "dodge": Message("{name} will dodge whenever that is open, and otherwise parry."),
    "take": Message("{name} will take every blow."),
}


def _pools(visit: Visit, text: str, filled: Filled) -> Suggestions:
    character = acting(visit, filled)
    current = {**visit.table.pools(character), **belongings_options.purse(character)} if character else {}
    return [(f"{label}{HINT}{current[name]}", name) for label, name in suggestions.among(current, text)]


def _talents(visit: Visit, text: str, filled: Filled) -> Suggestions:
    character = acting(visit, filled)
    sheet = character.sheet if character else Sheet("", "")
    own = [*sheet.talents, *(talent for skill in sheet.skills.values() for talent in skill.talents)]
    return suggestions.among(dict.fromkeys([*own, *visit.game.talents.known(str(filled.get("skill", "")))]), text)


class Characters(commands.GroupCog, group_name="char", group_description="Your characters"):
    @app_commands.command(description="Make a character in a form, or roll a new one")
    @options(
        race=creation_taps.RACE,
        name="The name of a rolled character",
        career=creation_taps.CAREER,
    )
    async def create(
        self,
        interaction: Interaction,
        race: str = "",
        name: app_commands.Range[str, 0, LONGEST_NAME] = "",
        career: str = "",
    ) -> None:
        async with Reply(interaction) as reply:
            if race or career:
                await creation_taps.roll(reply, name or reply.caller.name, race, career)
            else:
                await importing.create(reply, name)

    @app_commands.command(description="Spend XP on a characteristic, skill, talent or career")
    @options(what=advance_taps.WHAT, cost="The XP to pay, in Chaos Fantasy or where a GM sets the price", as_=WHOSE)
    async def advance(
        self,
        interaction: Interaction,
        what: app_commands.Range[str, 0, 100] = "",
        cost: app_commands.Range[int, 0, MOST_IN_A_POOL] | None = None,
        as_: str = "",
    ) -> None:
        async with Reply(interaction) as reply:
            await advance_taps.advance(reply, what, cost, as_)

    @app_commands.command(name="import", description="Bring in or update characters from a stat block or a file")
    @options(file=importing.FILE, player="Who will play it (GMs only)")
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        player: discord.Member | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            await importing.start(reply, file, npc=False, player=_human(player) if player else 0)

    @app_commands.command(description="Get a character as a file that /char import reads")
    @options(name=WHOSE)
    async def export(self, interaction: Interaction, name: str = "") -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            sheet = keeping.sheet_today(visit, finding.own(visit, name))
            file = discord.File(io.BytesIO(sheets.write_sheet(sheet)), f"{fold(sheet.name).replace(' ', '-')}.json")
            await reply.private(replace(notice(say("Here is the sheet of {name}.", name=sheet.name)), files=[file]))

    @app_commands.command(description="See a character's sheet, and roll or attack from it")
    @options(name=Option("Whose; yours if left out", characters("readable")))
    async def show(self, interaction: Interaction, name: str = "") -> None:
        async with Reply(interaction) as reply:
            await sheet_taps.show(reply, name)

    @app_commands.command(name="list", description="List this campaign's characters")
    async def list_(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(sheet_cards.character_list(await reply.visit(), npcs=False))

    @app_commands.command(description="Switch to another of your characters, or take a free one")
    @options(name=Option("Whom to play in this campaign", characters("playable")))
    async def use(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                character = keeping.use(act, finding.find(act, name))
            await reply.private(
                notice(
                    say(
                        "You are now playing {name} in {campaign}.",
                        name=character.name,
                        campaign=act.table.campaign.name,
                    )
                )
            )
            await showing.redraw(reply.host, act)

    @app_commands.command(description="Change one thing on a sheet, or open all of it as text")
    @options(
        what=Option(
            "A number, the name, the weapons, the counters…; leave out to edit everything",
            among(lambda visit: visit.game.layout.editable()),
        ),
        value="Its new value",
        as_=WHOSE,
    )
    async def edit(self, interaction: Interaction, what: str = "", value: str | None = None, as_: str = "") -> None:
        async with Reply(interaction) as reply:
            if not what and value is None:
                await importing.edit_as_text(reply, as_)
            elif not what or value is None:
                raise Refusal("Give both what and value, or neither to edit the whole sheet.")
            else:
                await _edit(reply, as_, lambda layout, sheet: layout.edit(sheet, what, value, reply.caller.language))

    @app_commands.command(description="Add, change or remove a skill")
    @options(
        name=ANY_SKILL.saying("The skill, or a homebrew one"),
        level="Mastery (0, 10 or 20) in WFRP; the level in Chaos Fantasy",
        stat=STAT.saying("What a homebrew WFRP skill rolls on"),
        limit_break="Lets a Chaos Fantasy skill go past level 10",
        remove="Remove the skill instead",
        as_=WHOSE,
    )
    async def skill(
        self,
        interaction: Interaction,
        name: str,
        level: int | None = None,
        stat: str | None = None,
        limit_break: bool | None = None,
        remove: bool | None = None,
        as_: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(name=name, level=level, stat=stat, limit_break=limit_break, remove=remove, as_=as_)
            language = reply.caller.language

            def change(layout: Layout, sheet: Sheet) -> Reading:
                if ask.remove:
                    return Reading(layout.remove_skill(sheet, ask.name, language))
                return layout.edit_skill(sheet, ask.name, ask.level, ask.stat, ask.limit_break, language)

            await _edit(reply, ask.as_, change)

    @app_commands.command(description="Add or remove a talent")
    @options(
        name=Option("The talent", _talents),
        skill=ANY_SKILL.saying("The skill that it belongs to (Chaos Fantasy)"),
        rank="Basic if left out (Chaos Fantasy)",
        remove="Remove the talent instead",
        as_=WHOSE,
    )
    async def talent(
        self,
        interaction: Interaction,
        name: str,
        skill: str | None = None,
        rank: Literal["basic", "extended"] | None = None,
        remove: bool | None = None,
        as_: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(name=name, skill=skill, rank=rank, remove=remove, as_=as_)
            if ask.remove:
                await _edit(
                    reply, ask.as_, lambda layout, sheet: Reading(layout.remove_talent(sheet, ask.name, ask.skill))
                )
            else:
                await _edit(
                    reply, ask.as_, lambda layout, sheet: layout.edit_talent(sheet, ask.name, ask.skill, ask.rank)
                )

    @app_commands.command(
        description="Change Wounds, Fortune, Fate, Insanity, Hitpoints, Ki, Chakra, Mana, XP, money or a counter"
    )
    @options(
        what=Option("Which of them", _pools),
        amount="+4 adds, -1 takes away, =3 sets; money takes coins: +3gc 5s",
        as_=WHOSE,
    )
    async def adjust(self, interaction: Interaction, what: str, amount: str, as_: str = "", note: Note = "") -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                what = what.partition(HINT)[0]
                if belongings.means_the_purse(act, as_, what):
                    entry = belongings.adjust_purse(act, as_, amount, note)
                else:
                    entry = pools.adjust(act, as_, what, amount, note)
            await showing.entries(reply, act, [entry])

    @app_commands.command(description="Gain, drop or hand over an item or money")
    @options(**belongings_options.ITEM, as_=WHOSE)
    async def item(
        self,
        interaction: Interaction,
        name: str,
        count: int | None = None,
        to: str | None = None,
        as_: str | None = None,
        note: Note | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(name=name, count=count, to=to, as_=as_, note=note)
            count = 1 if ask.count is None else ask.count
            async with reply.act() as act:
                if ask.to:
                    entries = belongings.hand_over(act, ask.as_, ask.name, count, ask.to, ask.note)
                else:
                    entries = [belongings.count_item(act, ask.as_, ask.name, count, ask.note)]
            await showing.entries(reply, act, entries)

    @app_commands.command(description="Put on armour or take up a weapon from the trappings")
    @options(**belongings_options.EQUIP, as_=WHOSE)
    async def equip(
        self, interaction: Interaction, name: str, kind: Slot | None = None, as_: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(name=name, as_=as_)
            async with reply.act() as act:
                entry, warnings = belongings.equip(act, ask.as_, ask.name, kind)
            await showing.entries(reply, act, [entry])
            if warnings:
                await reply.private(sheet_cards.with_warnings(Card(), warnings))

    @app_commands.command(description="Take off armour or put away a weapon, and carry it")
    @options(**belongings_options.STOW, as_=WHOSE)
    async def stow(self, interaction: Interaction, name: str, as_: str | None = None) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(name=name, as_=as_)
            async with reply.act() as act:
                entry = belongings.stow(act, ask.as_, ask.name)
            await showing.entries(reply, act, [entry])

    @app_commands.command(description="Set how a character meets blows, so that nobody has to wait (WFRP)")
    @options(order="Always parry, always dodge, always take it, or ask each time", as_=WHOSE)
    async def defence(self, interaction: Interaction, order: StandingOrder, as_: str = "") -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                character = defending.set_order(act, as_, order)
            await reply.private(notice(str(_ORDERS[order].of(name=character.name))))

    @app_commands.command(description="Hand a character to another player")
    @options(player="Who will play it", name=WHOSE)
    async def give(self, interaction: Interaction, player: discord.Member, name: str = "") -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                entry = keeping.give(act, name, _human(player))
            await showing.entries(reply, act, [entry])

    @app_commands.command(description="Delete a character, after asking")
    @options(name=WHOSE)
    async def delete(self, interaction: Interaction, name: str = "") -> None:
        async with Reply(interaction) as reply:
            await character_taps.ask_to_delete(reply, name)


def _human(member: discord.Member) -> int:
    if member.bot:
        raise Refusal("A bot cannot play a character. Pick a person.")
    return member.id


async def _edit(reply: Reply, name: str, change: Callable[[Layout, Sheet], Reading]) -> None:
    async with reply.act() as act:
        entry, warnings = keeping.edit(act, name, lambda sheet: change(act.game.layout, sheet))
    await reply.private(sheet_cards.with_warnings(entry_cards.draw(act.table, [entry], act.viewer), warnings))
    await showing.redraw(reply.host, act)
