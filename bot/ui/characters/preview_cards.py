"""The preview of an import, and what follows Save."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.records.characters import Draft
from bot.table.characters import finding, keeping
from bot.table.characters.imports import Planned
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.ui.characters.sheet_cards import paged_sheet, pairs, sections_of, standing, warnings_of
from bot.ui.core.cards import Card, Colour, paged
from bot.ui.core.controls import PER_MENU, Button, Choice, Style, Tap, Verb, menu
from bot.ui.core.markdown import bold, escape, lines
from bot.words import wording
from rules.names import listed
from rules.numbers import counted
from rules.ruleset import Ruleset
from rules.targets import Roller


def preview(table: Table, draft: Draft, planned: Sequence[Planned], page: int = 0) -> Card:
    """One sheet is shown whole. Of several, each gets its profile, where a misread number would show."""
    save = Button(
        "Save" if len(planned) == 1 else f"Save all {len(planned)}",
        Tap(Verb.SAVE, table.id, draft.id),
        Style.GOOD,
    )
    buttons = [save, Button("Cancel", Tap(Verb.CANCEL, table.id, draft.id))]
    tap, first = Tap(Verb.DRAFT, table.id, draft.id), planned[0]
    if len(planned) == 1:
        changes = ("Changes", [escape(wording.difference(each)) for each in first.differences])
        sections = [*warnings_of(draft.warnings), changes, *sections_of(table.game, Roller(first.sheet))]
        card = paged_sheet(first.sheet, _intent(first), sections, tap, page, buttons)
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
    return lines(f"{bold(escape(sheet.name))} (new): {counts}", *(pairs(row) for row in game.profile(sheet)))


def saved(visit: Visit, draft: Draft, planned: Sequence[Planned]) -> Card:
    names = escape(listed([each.sheet.name for each in planned], "and"))
    playing = finding.played_by(visit.table, visit.caller.user)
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
    free = keeping.unclaimed(table)
    taken = [f"{bold(escape(each.name))} · {standing(table, each)}" for each in finding.party(table) if each.owner]
    choices = menu("Pick your character", Tap(Verb.CLAIM, table.id), [Choice(each.name, each.id) for each in free])
    more = "More are listed in `/char list`. Take one with `/char use`." * (len(free) > PER_MENU)
    return Card(
        "Choose your characters" if free else "Everyone has a character",
        lines(*taken, more),
        Colour.WAITING if free else Colour.SUCCESS,
        rows=[choices],
    )
