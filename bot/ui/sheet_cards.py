"""A character's sheet, the cast list, and the preview of an import."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.records.characters import Character, Draft
from bot.table import cast, characters, wording
from bot.table.acts import Visit
from bot.table.imports import Planned
from bot.table.snapshot import Table
from bot.ui.cards import PAGE, Card, Colour, as_fields, paged
from bot.ui.controls import PER_MENU, Control, Style, Tap, Verb, button, menu, option, page_buttons
from bot.ui.entry_cards import person
from bot.ui.text import bold, escape, lines
from rules.errors import Refusal
from rules.names import listed
from rules.numbers import counted, plain
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.targets import Attempt, Roller

_GAP = "\u2002 "
"""Wider than the unbreakable space within a pair, so that a row of numbers wraps between pairs."""


def _pairs(values: Mapping[str, str]) -> str:
    return _GAP.join(f"{name} {bold(value)}".replace(" ", "\u00a0") for name, value in values.items())


def _skill(game: Ruleset, roller: Roller, name: str) -> str:
    skill = roller.sheet.skills[name]
    try:
        target = game.target(roller, Attempt(name))
    except Refusal:
        return escape(name)
    extras = [wording.terms(target.terms[1:]), "Limit Break" * skill.limit_break]
    extras += [f"{talent} {hint}" for talent, hint in game.talents(roller, name).items()]
    said = "; ".join(filter(None, extras))
    return f"{escape(name)} {bold(plain(target.value))}" + (f" ({escape(said)})" if said else "")


def _sections(game: Ruleset, roller: Roller) -> list[tuple[str, list[str]]]:
    sheet = roller.sheet
    details = [
        (key.title(), [escape(sheet.details[key])]) for key in ("armour", "trappings", "notes") if key in sheet.details
    ]
    return [
        ("Profile", [_pairs(row) for row in game.profile(sheet) if row]),
        ("Skills", [_skill(game, roller, name) for name in sorted(sheet.skills)]),
        ("Talents", [escape(", ".join(sheet.talents))] * bool(sheet.talents)),
        ("Weapons", [escape(", ".join(sheet.weapons))] * bool(sheet.weapons)),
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


def _card(
    sheet: Sheet,
    text: str,
    sections: Sequence[tuple[str, list[str]]],
    tap: Tap,
    page: int,
    *rows: Sequence[Control],
) -> Card:
    pages = _pages(sections)
    page = min(page, len(pages) - 1)
    who = " ".join(sheet.details.get(key, "") for key in ("race", "career")).strip()
    return Card(
        escape(sheet.name),
        lines(escape(who), text),
        portrait=sheet.details.get("portrait", ""),
        fields=pages[page],
        rows=(*rows, page_buttons(tap, page, len(pages))),
    )


def sheet(visit: Visit, character: Character, page: int = 0, warnings: Sequence[str] = ()) -> Card:
    table, trusted = visit.table, visit.controls(character.who)
    rules, status = table.pool_rules(character), table.status(character.id)
    withheld = status.withheld if visit.gm else {}
    pools = {
        name: rules[name].shown(value + withheld.get(name, 0))
        for name, value in table.pools(character, apparent=not trusted).items()
    }
    unrevealed = [f"{amount} {name} is from blind rolls, and shown only to GMs." for name, amount in withheld.items()]
    conditions = status.conditions if trusted else status.apparent_conditions
    now = ("Now", [_pairs(pools), *([", ".join(conditions)] if conditions else []), *unrevealed])
    sections = _sections(table.game, Roller(character.sheet, (), table.campaign.house_rules))
    tap = Tap(Verb.SHEET, table.id, character.id)
    return _card(
        character.sheet,
        _standing(table, character),
        [*_warnings(warnings), sections[0], now, *sections[1:]],
        tap,
        page,
    )


def _standing(table: Table, character: Character) -> str:
    if character.owner:
        return f"Played by {person(table, character.owner)}"
    return "An NPC" if character.npc else "Free to take with `/char use`"


def _warnings(warnings: Sequence[str]) -> list[tuple[str, list[str]]]:
    return [("⚠️ Check these", [escape(warning) for warning in warnings])]


def cast_list(visit: Visit, *, npcs: bool, page: int = 0) -> Card:
    table = visit.table
    if npcs:
        visit.require_gm("list the NPCs")
        rows = [escape(name) for name in sorted(each.name for each in table.all(Character).values() if each.npc)]
    else:
        playing = {each.id for each in cast.party(table) if each.owner}
        rows = [
            f"{'▶️' if each.id in playing else '▫️'} {bold(escape(each.name))} · {_standing(table, each)}"
            for each in table.all(Character).values()
            if not each.npc
        ]
    empty = (
        "None yet. Add one with `/npc add`." if npcs else "None yet. Make one with `/char create` or `/char import`."
    )
    title = f"{'NPCs' if npcs else 'Characters'} of {escape(table.campaign.name)}"
    footer = "▶️ marks whom each player rolls as. Switch with /char use." if rows and not npcs else ""
    return paged(title, rows or [empty], Tap(Verb.CAST, table.id, int(npcs)), page, footer=footer)


def preview(table: Table, draft: Draft, planned: Sequence[Planned], page: int = 0) -> Card:
    """One sheet is shown whole. Of several, each gets its profile, where a misread number would show."""
    save = button(
        "Save" if len(planned) == 1 else f"Save all {len(planned)}",
        Tap(Verb.SAVE, table.id, draft.id),
        Style.GOOD,
    )
    buttons = [save, button("Cancel", Tap(Verb.CANCEL, table.id, draft.id))]
    tap, first = Tap(Verb.DRAFT, table.id, draft.id), planned[0]
    if len(planned) == 1:
        changes = ("Changes", [escape(wording.difference(each)) for each in first.differences])
        sections = [*_warnings(draft.warnings), changes, *_sections(table.game, Roller(first.sheet))]
        card = _card(first.sheet, _intent(first), sections, tap, page, buttons)
    else:
        rows = [f"⚠️ {escape(warning)}" for warning in draft.warnings] + [_summary(table.game, each) for each in planned]
        card = paged(counted(len(planned), "NPC" if draft.npc else "character"), rows, tap, page, buttons)
    return replace(card, colour=Colour.WAITING, author="Preview", footer="Nothing is saved until you tap Save.")


def _intent(planned: Planned) -> str:
    if not planned.existing:
        return "A new character."
    return (
        "An update, which keeps the history and the current pools." if planned.differences else "Nothing has changed."
    )


def _summary(game: Ruleset, planned: Planned) -> str:
    sheet = planned.sheet
    counts = f"{counted(len(sheet.skills), 'skill')}, {counted(len(sheet.talents), 'talent')}"
    if planned.existing:
        changes = "; ".join(map(wording.difference, planned.differences)) or "nothing has changed"
        return f"{bold(escape(sheet.name))} (update): {escape(changes)}"
    return lines(f"{bold(escape(sheet.name))} (new): {counts}", *(_pairs(row) for row in game.profile(sheet)))


def saved(visit: Visit, draft: Draft, planned: Sequence[Planned]) -> Card:
    names = escape(listed([each.sheet.name for each in planned], "and"))
    playing = cast.played_by(visit.table, visit.caller.user)
    advice = ""
    if draft.npc:
        advice = "Roll for an NPC with `as:`, or name one in `/oppose` or `/fight add`."
    elif playing and draft.owner == visit.caller.user:
        advice = f"You are playing {bold(escape(playing.name))}. Try `/test {visit.game.example}`."
    return Card(
        "Saved",
        lines(f"{names} {'is' if len(planned) == 1 else 'are'} in {escape(visit.table.campaign.name)}.", advice),
        Colour.SUCCESS,
    )


def up_for_grabs(table: Table) -> Card:
    """The public card from which players take the characters that a GM has brought."""
    free = characters.unclaimed(table)
    taken = [f"{bold(escape(each.name))} · {_standing(table, each)}" for each in cast.party(table) if each.owner]
    choices = menu("Pick your character", Tap(Verb.CLAIM, table.id), [option(each.name, each.id) for each in free])
    more = "More are listed in `/char list`. Take one with `/char use`." * (len(free) > PER_MENU)
    return Card(
        "Choose your characters" if free else "Everyone has a character",
        lines(*taken, more),
        Colour.WAITING if free else Colour.SUCCESS,
        rows=[choices],
    )
