"""The preview of an import, and what follows Save."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from bot.background.pacing import Pace
from bot.records.characters import Character, Draft
from bot.table.characters import finding, imports, keeping
from bot.table.characters.imports import Planned
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.ui.characters.sheet_cards import armour_line, paged_sheet, pairs, sections_of, warnings_of
from bot.ui.core.cards import Card, Colour, paged
from bot.ui.core.controls import Button, Choice, Control, Style, Tap, Verb, menu
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.log.entry_cards import person
from bot.words import sheet_words
from rules.language import all_of, clauses, labelled, say, say_plural, term
from rules.language.keeping import restore
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.targets import Roller

_AT_A_TIME = 10
"""Sheets that are worded before other tables get their turn."""


async def preview(table: Table, draft: Draft, planned: Sequence[Planned], page: int = 0) -> Card:
    """Everything that an import would save: a single sheet as it will look or, for several, each one in brief."""
    if len(planned) == 1:
        return preview_of_one(table, draft, planned[0], page)
    besides, count, pace = _besides(table, draft, planned), len(planned), Pace()
    rows = [besides] * bool(besides) + [f"⚠️ {escape(str(restore(each)))}" for each in draft.warnings]
    for start in range(0, count, _AT_A_TIME):
        rows += [row for each in planned[start : start + _AT_A_TIME] for row in _summary(table, each)]
        await pace.rest()
    if draft.npc:
        title = say_plural("{count} NPC", "{count} NPCs", count)
    else:
        title = say_plural("{count} character", "{count} characters", count)
    controls = _controls(table, draft, say_plural("Save all {count}", "Save all {count}", count))
    return _as_preview(paged(title, rows, Tap(Verb.DRAFT, table.id, draft.id), page, *controls))


def preview_of_one(table: Table, draft: Draft, planned: Planned, page: int) -> Card:
    """A single sheet as it will look."""
    game, sheet = table.game, planned.sheet
    warnings = [*map(restore, draft.warnings), *game.layout.without_effect(sheet)]
    changes = (say("Changes"), [escape(sheet_words.change(each)) for each in planned.differences])
    (heading, profile), *rest = sections_of(game, Roller(sheet, (), table.campaign.house_rules))
    sections = [*warnings_of(warnings), changes, (heading, [*profile, *_pools(game, sheet)]), *rest]
    text = lines(_intent(table, draft, planned), _besides(table, draft, [planned]))
    tap = Tap(Verb.DRAFT, table.id, draft.id)
    return _as_preview(paged_sheet(sheet, text, sections, tap, page, *_controls(table, draft, say("Save"))))


def _as_preview(card: Card) -> Card:
    return replace(
        card, colour=Colour.WAITING, author=say("Preview"), footer=say("Nothing is saved until you tap Save.")
    )


def _controls(table: Table, draft: Draft, save: str) -> list[list[Control]]:
    buttons: list[Control] = [
        Button(save, Tap(Verb.SAVE, table.id, draft.id), Style.GOOD),
        Button(say("Cancel"), Tap(Verb.CANCEL, table.id, draft.id)),
    ]
    return [*_weapon_menus(table, draft), buttons]


def _weapon_menus(table: Table, draft: Draft) -> list[list[Control]]:
    """A message has room for three. Each one that is answered makes way for the next."""
    kinds = [Choice(term(kind), kind) for kind in table.game.layout.weapon_kinds]
    return [
        menu(say("{weapon} counts as…", weapon=weapon), Tap(Verb.COUNT_AS, table.id, draft.id, (number,)), kinds)
        for number, weapon in islice(imports.unknown_weapons(table.game, draft).items(), 3)
    ]


def _pools(game: Ruleset, sheet: Sheet) -> list[str]:
    """The sheet's numbers that change in play, which its profile leaves out."""
    rules = game.pools(sheet, {}).items()
    found = {name: rule.shown(rule.start) for name, rule in rules if rule.counter or rule.number in sheet.numbers}
    return [pairs(found)] if found else []


def _whose(table: Table, character: Character) -> str:
    name = escape(character.name)
    if character.owner:
        return say("{name}, played by {person}", name=name, person=person(table, character.owner))
    if character.extra:
        return say("{name}, a copy that leaves with its fight", name=name)
    return say("the NPC {name}", name=name) if character.npc else say("{name}, whom nobody plays yet", name=name)


def _intent(table: Table, draft: Draft, planned: Planned) -> str:
    if planned.existing and planned.differences:
        return say("An update of {whose}. It makes only the changes listed.", whose=_whose(table, planned.existing))
    if planned.existing:
        return say("Nothing has changed.")
    if draft.npc:
        return say("A new NPC.")
    if draft.owner not in (0, draft.user):
        return say("A new character, for {person}.", person=person(table, draft.owner))
    return say("A new character.")


def _besides(table: Table, draft: Draft, planned: Sequence[Planned]) -> str:
    """What Save does apart from saving the sheets."""
    new = [each.sheet.name for each in planned if not each.existing]
    if not draft.owner:
        posts_menu = not draft.npc and (new or keeping.unclaimed(table))
        return say("Save posts a menu here, from which players pick the free characters.") if posts_menu else ""
    playing = finding.played_by(table, draft.owner)
    if not (new and playing):
        return ""
    return say(
        "{person} will roll as {name} instead of {other}. `/char use` switches back.",
        person=person(table, draft.owner),
        name=escape(new[-1]),
        other=escape(playing.name),
    )


def _summary(table: Table, planned: Planned) -> list[str]:
    game, sheet, name = table.game, planned.sheet, bold(escape(planned.sheet.name))
    warnings = [f"⚠️ {escape(str(each))}" for each in game.layout.without_effect(sheet)]
    if planned.existing:
        changes = escape(clauses(map(sheet_words.change, planned.differences)) or say("nothing has changed"))
        whose = _whose(table, planned.existing)
        return [say("{name} (update of {whose}): {changes}", name=name, whose=whose, changes=changes), *warnings]
    skills = say_plural("{count} skill", "{count} skills", len(sheet.skills))
    talents = say_plural("{count} talent", "{count} talents", len(sheet.talents))
    heading = say("{name} (new): {skills}, {talents}", name=name, skills=skills, talents=talents)
    lists = [
        ", ".join(sheet_words.named_skill(*each) for each in sheet.skills.items()),
        ", ".join(map(term, (*sheet.talents, *sheet.weapons))),
        *(labelled(term(sheet_words.DETAILS[key]), text) for key, text in sheet_words.details(sheet).items()),
    ]
    armour = armour_line(game, sheet) * any(game.armour(sheet).values())
    profile = lines(heading, *(pairs(row) for row in game.profile(sheet)), armour, *_pools(game, sheet))
    return [profile, *map(escape, filter(None, lists)), *warnings]


def saved(visit: Visit, draft: Draft, planned: Sequence[Planned]) -> Card:
    names = escape(str(all_of([each.sheet.name for each in planned])))
    playing = finding.played_by(visit.table, visit.caller.user)
    advice = ""
    if draft.npc:
        advice = say("Roll for an NPC with `as:`, or name one in `/oppose` or `/fight add`.")
    elif playing and draft.owner == visit.caller.user:
        name, example = bold(escape(playing.name)), visit.game.example_for(playing.sheet)
        advice = say("You are playing {name}. Try `/test {example}`.", name=name, example=example)
    campaign = escape(visit.table.campaign.name)
    told = say_plural(
        "{names} is in {campaign}.", "{names} are in {campaign}.", len(planned), names=names, campaign=campaign
    )
    return Card(say("Saved"), lines(told, advice), Colour.SUCCESS)
