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
from bot.words import sheet_words
from rules.language import all_of, say, say_plural
from rules.language.keeping import restore
from rules.ruleset import Ruleset
from rules.targets import Roller


def preview(table: Table, draft: Draft, planned: Sequence[Planned], page: int = 0) -> Card:
    """What an import would save: a single sheet in full or, for several, each one's profile to check."""
    save = Button(
        say("Save") if len(planned) == 1 else say_plural("Save all {count}", "Save all {count}", len(planned)),
        Tap(Verb.SAVE, table.id, draft.id),
        Style.GOOD,
    )
    buttons = [save, Button(say("Cancel"), Tap(Verb.CANCEL, table.id, draft.id))]
    warnings = [restore(each) for each in draft.warnings]
    tap, first = Tap(Verb.DRAFT, table.id, draft.id), planned[0]
    if len(planned) == 1:
        changes = (say("Changes"), [escape(sheet_words.change(each)) for each in first.differences])
        sections = [*warnings_of(warnings), changes, *sections_of(table.game, Roller(first.sheet))]
        card = paged_sheet(first.sheet, _intent(first), sections, tap, page, buttons)
    else:
        rows = [f"⚠️ {escape(str(warning))}" for warning in warnings] + [_summary(table.game, each) for each in planned]
        if draft.npc:
            title = say_plural("{count} NPC", "{count} NPCs", len(planned))
        else:
            title = say_plural("{count} character", "{count} characters", len(planned))
        card = paged(title, rows, tap, page, buttons)
    return replace(
        card, colour=Colour.WAITING, author=say("Preview"), footer=say("Nothing is saved until you tap Save.")
    )


def _intent(planned: Planned) -> str:
    if not planned.existing:
        return say("A new character.")
    return (
        say("An update, which keeps the history and the current pools.")
        if planned.differences
        else say("Nothing has changed.")
    )


def _summary(game: Ruleset, planned: Planned) -> str:
    sheet, name = planned.sheet, bold(escape(planned.sheet.name))
    if planned.existing:
        changes = "; ".join(map(sheet_words.change, planned.differences)) or say("nothing has changed")
        return say("{name} (update): {changes}", name=name, changes=escape(changes))
    skills = say_plural("{count} skill", "{count} skills", len(sheet.skills))
    talents = say_plural("{count} talent", "{count} talents", len(sheet.talents))
    heading = say("{name} (new): {skills}, {talents}", name=name, skills=skills, talents=talents)
    return lines(heading, *(pairs(row) for row in game.profile(sheet)))


def saved(visit: Visit, draft: Draft, planned: Sequence[Planned]) -> Card:
    names = escape(str(all_of([each.sheet.name for each in planned])))
    playing = finding.played_by(visit.table, visit.caller.user)
    advice = ""
    if draft.npc:
        advice = say("Roll for an NPC with `as:`, or name one in `/oppose` or `/fight add`.")
    elif playing and draft.owner == visit.caller.user:
        name, example = bold(escape(playing.name)), visit.game.example
        advice = say("You are playing {name}. Try `/test {example}`.", name=name, example=example)
    campaign = escape(visit.table.campaign.name)
    told = say_plural(
        "{names} is in {campaign}.", "{names} are in {campaign}.", len(planned), names=names, campaign=campaign
    )
    return Card(say("Saved"), lines(told, advice), Colour.SUCCESS)


def up_for_grabs(table: Table) -> Card:
    """The public card from which players take the characters that a GM has brought."""
    free = keeping.unclaimed(table)
    taken = [f"{bold(escape(each.name))} · {standing(table, each)}" for each in finding.party(table) if each.owner]
    choices = menu(say("Pick your character"), Tap(Verb.CLAIM, table.id), [Choice(each.name, each.id) for each in free])
    more = say("More are listed in `/char list`. Take one with `/char use`.") * (len(free) > PER_MENU)
    return Card(
        say("Choose your characters") if free else say("Everyone has a character"),
        lines(*taken, more),
        Colour.WAITING if free else Colour.SUCCESS,
        rows=[choices],
    )
