"""A character's sheet, and the list of characters."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.records.characters import Character
from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.ui.characters import condition_lines, progress_lines, sheet_menus
from bot.ui.characters.sheet_menus import Opened
from bot.ui.core.cards import PAGE, Card, as_fields, paged
from bot.ui.core.controls import Control, Tap, Verb, page_buttons
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.log.entry_cards import person
from bot.words import roll_words, sheet_words
from rules.errors import Refusal
from rules.language import Message, Name, Value, clauses, say, say_plural, term
from rules.names import fold
from rules.numbers import plain
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.targets import Attempt, Roller

_AT_THE_START = Opened()
_GAP = "\u2002 "
"""Wider than the unbreakable space within a pair, so that a row of numbers wraps between pairs."""


def pairs(values: Mapping[str, str]) -> str:
    """A row of game names with their values in bold, which wraps only between pairs."""
    return _GAP.join(f"{escape(term(name))} {bold(value)}".replace(" ", "\u00a0") for name, value in values.items())


def _alphabetical(name: str) -> str:
    return fold(term(name))


def _skill(game: Ruleset, roller: Roller, name: str) -> str:
    skill = roller.sheet.skills[name]
    try:
        target = game.target(roller, Attempt(name))
    except Refusal:
        return escape(sheet_words.named_skill(name, skill))
    extras = [roll_words.terms(target.terms[1:]), say("Limit Break") * skill.limit_break]
    extras += [f"{term(talent)} {hint}" for talent, hint in game.talents.on_offer(roller, name).items()]
    said = clauses(filter(None, extras))
    return f"{escape(term(name))} {bold(plain(target.value))}" + (f" ({escape(said)})" if said else "")


def listed_details(sheet: Sheet) -> dict[str, str]:
    """The details that get a heading of their own. The rest are in the card's heading."""
    return {key: text for key, text in sheet_words.details(sheet).items() if key not in ("race", "career", "portrait")}


def _untrained(game: Ruleset, roller: Roller) -> list[str]:
    """The basic skills that the character lacks, on one line with their targets."""
    targets = {}
    for name in sorted(game.subjects.basic(roller.sheet), key=_alphabetical):
        with suppress(Refusal):  # A short sheet may lack the characteristic.
            targets[name] = plain(game.target(roller, Attempt(name)).value)
    return [pairs(targets)] if targets else []


def armour_line(game: Ruleset, sheet: Sheet) -> str:
    """The armour points on each location. Empty in a game that has none."""
    return pairs({location: str(points) for location, points in game.armour(sheet).items()})


def sections_of(game: Ruleset, roller: Roller, *, untrained: bool = False) -> list[tuple[str, list[str]]]:
    """A sheet as headings with their lines. With `untrained`, also the basic skills that are not on it."""
    sheet = roller.sheet
    details = [(term(sheet_words.DETAILS[key]), [escape(text)]) for key, text in listed_details(sheet).items()]
    return [
        (say("Profile"), [pairs(row) for row in game.profile(sheet) if row]),
        (say("Advances"), progress_lines.advances(game, sheet)),
        (say("Skills"), [_skill(game, roller, name) for name in sorted(sheet.skills, key=_alphabetical)]),
        (say("Untrained"), _untrained(game, roller) if untrained else []),
        (say("Talents"), [escape(", ".join(map(term, sheet.talents)))] * bool(sheet.talents)),
        (say("Weapons"), [escape(", ".join(map(term, sheet.weapons)))] * bool(sheet.weapons)),
        (say("Armour points"), list(filter(None, [armour_line(game, sheet)]))),
        *details,
    ]


def _pages(sections: Sequence[tuple[str, list[str]]]) -> list[list[tuple[str, str]]]:
    pages: list[list[tuple[str, str]]] = [[]]
    for name, rows in sections:
        for heading, block in as_fields(name, rows):
            if sum(len(value) for _, value in pages[-1]) + len(block) > PAGE:
                pages.append([])
            pages[-1].append((heading, block))
    return pages


def paged_sheet(
    sheet: Sheet,
    text: str,
    sections: Sequence[tuple[str, list[str]]],
    tap: Tap,
    page: int,
    *rows: Sequence[Control],
) -> Card:
    pages = _pages(sections)
    page = min(page, len(pages) - 1)
    return Card(
        escape(sheet.name),
        lines(escape(sheet_words.race_and_career(sheet)), text),
        portrait=sheet.details.get("portrait", ""),
        fields=pages[page],
        rows=(*rows, page_buttons(tap, page, len(pages))),
    )


def sheet(visit: Visit, character: Character, opened: Opened = _AT_THE_START, warnings: Sequence[Value] = ()) -> Card:
    """A character as they are now. Whoever controls them also gets the menus that roll and attack."""
    table, trusted = visit.table, visit.controls(character.who)
    rules, status = table.pool_rules(character), table.status(character.id)
    withheld = status.withheld if visit.gm else {}
    pools = {
        name: rules[name].shown(value + withheld.get(name, 0))
        for name, value in table.pools(character, apparent=not trusted).items()
    }
    unrevealed = [
        say_plural(
            "{count} {pool} is from blind rolls, and shown only to GMs.",
            "{count} {pool} is from blind rolls, and shown only to GMs.",
            amount,
            pool=Name(name),
        )
        for name, amount in withheld.items()
    ]
    conditions = condition_lines.of(table, character.id, apparent=not trusted)
    now = (say("Now"), [pairs(pools), *([", ".join(conditions)] if conditions else []), *unrevealed])
    if table.game.advancement:
        now[1].extend(progress_lines.experience(character.sheet, table.pools(character)[table.game.advancement.pool]))
    sections = sections_of(table.game, Roller(character.sheet, (), table.campaign.house_rules), untrained=True)
    tap = Tap(Verb.SHEET, table.id, character.id)
    return paged_sheet(
        character.sheet,
        standing(table, character),
        [*warnings_of(warnings), sections[0], now, *sections[1:]],
        tap,
        opened.page,
        *(sheet_menus.rows(table, character, opened) if trusted else ()),
    )


def standing(table: Table, character: Character) -> str:
    """Who plays a character, or else that it is an NPC or free to take."""
    if character.owner:
        return say("Played by {person}", person=person(table, character.owner))
    return say("An NPC") if character.npc else say("Free to take with `/char use`")


def warnings_of(warnings: Sequence[Value]) -> list[tuple[str, list[str]]]:
    return [(say("⚠️ Check these"), [escape(str(warning)) for warning in warnings])]


def with_warnings(card: Card, warnings: Sequence[Value]) -> Card:
    return replace(card, fields=as_fields(*warnings_of(warnings)[0]))


def ask_to_delete(visit: Visit, character: Character, buttons: Sequence[Control]) -> Card:
    name, whose = escape(character.name), ""
    if character.owner not in (0, visit.caller.user):
        player = person(visit.table, character.owner)
        whose = say("{name} is a player's character, played by {person}.", name=name, person=player)
    elif not character.owner and not character.npc:
        whose = say("{name} is a player's character that nobody has taken yet.", name=name)
    question = say("Delete {name}? The log keeps their rolls, and this can be undone.", name=name)
    return Card(text=lines(whose, question), rows=[buttons])


def character_list(visit: Visit, *, npcs: bool, page: int = 0) -> Card:
    table = visit.table
    if npcs:
        visit.require_gm(Message("Only a GM can list the NPCs."))
        rows = [escape(name) for name in sorted(each.name for each in table.all(Character).values() if each.npc)]
    else:
        playing = {each.id for each in finding.all_parties(table) if each.owner}
        rows = [
            f"{'▶️' if each.id in playing else '▫️'} {bold(escape(each.name))} · {standing(table, each)}"
            for each in table.all(Character).values()
            if not each.npc
        ]
    empty = (
        say("None yet. Add one with `/npc add`.")
        if npcs
        else say("None yet. Make one with `/char create` or `/char import`.")
    )
    name = escape(table.campaign.name)
    title = say("NPCs of {campaign}", campaign=name) if npcs else say("Characters of {campaign}", campaign=name)
    footer = say("▶️ marks whom each player rolls as. Switch with /char use.") if rows and not npcs else ""
    return paged(title, rows or [empty], Tap(Verb.LIST, table.id, int(npcs)), page, footer=footer)
