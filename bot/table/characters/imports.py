"""Sheets come in as a draft, and become characters only on Save."""

import zlib
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.records.characters import UNSAVED_DAYS, Character, Draft, expiry
from bot.records.sheet_changes import SheetChange, changes
from bot.table.characters import finding, keeping, party_menu
from bot.table.core.acts import Act, Visit
from rules.errors import Refusal
from rules.language import Message, Name, Plural, quoted
from rules.language.keeping import keep
from rules.layout import Reading
from rules.merging import merged, rewritten_twice
from rules.names import fold
from rules.progress import Progress
from rules.ruleset import Ruleset
from rules.sheet import Sheet


class Planned(Struct, frozen=True):
    """What Save would do with one sheet."""

    sheet: Sheet
    existing: Character | None
    differences: tuple[SheetChange, ...] = ()


def check_may_draft(visit: Visit, *, npc: bool, player: int) -> None:
    if npc or player not in (0, visit.caller.user):
        visit.require_gm(
            Message("Only a GM can add NPCs.") if npc else Message("Only a GM can import a character for someone else.")
        )


def draft(
    act: Act,
    readings: Sequence[Reading],
    *,
    npc: bool = False,
    player: int = 0,
    replaces: int = 0,
    new: bool = False,
) -> Draft:
    """Store sheets for a preview. With `new`, refuse a name that is taken instead of updating that character.

    Several player characters that a GM imports at once get no owner, so that players can claim them.
    """
    user = act.caller.user
    check_may_draft(act, npc=npc, player=player)
    if new:
        finding.require_free(act.table, readings[0].sheet.name)
    if len(readings) != 1 and (replaces or player):
        raise Refusal(
            Plural(
                "That holds {count} sheet, and this takes one.",
                "That holds {count} sheets, and this takes one.",
                len(readings),
            )
        )
    several = len(readings) > 1
    owner = 0 if npc or (several and act.gm) else player or user
    warnings = [
        keep(Message("{place}: {cause}", place=each.sheet.name, cause=warning) if several else warning)
        for each in readings
        for warning in each.warnings
    ]
    sheets = tuple(each.sheet for each in readings)
    found = {place: _to_update(act, each, npc, player, replaces) for place, each in enumerate(sheets)}
    updates = {place: replace(each, sheet=keeping.sheet_today(act, each)) for place, each in found.items() if each}
    sheets = tuple(
        _with_pools(act, each, updates.get(place), edited=bool(replaces)) for place, each in enumerate(readings)
    )
    made = Draft(act.id, user, expiry(act.caller.now), sheets, tuple(warnings), npc, owner, updates)
    plan(act, made)
    return act.put(made)


def begin_edit(act: Act, name: str) -> Draft:
    """Keep a sheet as its edit form shows it, to tell what is typed there from what happens while it is open."""
    character, user = finding.own(act, name), act.caller.user
    sheet = keeping.sheet_today(act, character)
    updates = {0: replace(character, sheet=sheet)}
    return act.put(Draft(act.id, user, expiry(act.caller.now), (sheet,), owner=user, updates=updates))


async def finish_edit(act: Act, id_: int, readings: Sequence[Reading]) -> Sequence[Reading]:
    """What was typed in an edit form, applied to the sheet as it is now."""
    begun = await act.fetch(Draft, id_)
    if not begun or len(readings) != 1:
        return readings
    act.drop(begun)
    shown, [typed] = begun.updates[0], readings
    today = keeping.sheet_today(act, finding.by_id(act.table, shown.id))
    sheet = merged(shown.sheet, typed.sheet, today)
    if today != shown.sheet:
        act.game.layout.check(sheet)
    return [replace(typed, sheet=sheet)]


def _to_update(visit: Visit, sheet: Sheet, npc: bool, player: int, edited: int) -> Character | None:
    """The character that a sheet is a new version of: the one being edited, or else one of its name and kind."""
    if edited:
        return finding.by_id(visit.table, edited)
    existing = finding.called(visit.table, sheet.name)
    if not existing or not visit.controls(existing.who) or existing.npc != npc:
        return None
    if player and existing.owner != player:
        raise Refusal(
            "There is a {who} already, who is not that player's. Rename the sheet, or hand {who} over with /char give.",
            who=existing.name,
        )
    return existing


def _with_pools(visit: Visit, reading: Reading, existing: Character | None, *, edited: bool) -> Sheet:
    """An update that says nothing of a number that changes in play, such as XP, leaves it as it is.

    The same goes for counters, items, money and progress, unless they were shown in a form and `edited` out.
    """
    sheet = reading.sheet
    if not existing:
        return sheet
    if not edited and sheet.progress == Progress(sheet.progress.taken):
        known = existing.sheet.progress
        sheet = replace(
            sheet, progress=known if sheet.progress.taken is None else replace(known, taken=sheet.progress.taken)
        )
    in_play = {rule.number for rule in visit.table.pool_rules(existing).values()}
    kept = {key: value for key, value in existing.sheet.numbers.items() if key in in_play - sheet.numbers.keys()}
    if not edited:
        money = sheet.money if reading.states_money else existing.sheet.money
        sheet = replace(sheet, items=sheet.items or existing.sheet.items, money=money)
    counters = sheet.counters if sheet.counters or edited else existing.sheet.counters
    return keeping.with_past_career(
        visit, existing.sheet, replace(sheet, numbers=sheet.numbers | kept, counters=counters)
    )


def plan(visit: Visit, draft: Draft) -> list[Planned]:
    """What Save would do now: make the changes that the preview showed, and leave alone whatever else has changed."""
    table, planned, names = visit.table, [], set()
    for place, sheet in enumerate(draft.sheets):
        if sheet.system != table.game.key:
            raise Refusal("This campaign now plays {game}. Import the sheet again.", game=Name(table.game.title))
        shown = draft.updates.get(place)
        each = _update(visit, shown, sheet) if shown else Planned(sheet, None)
        if fold(each.sheet.name) in names:
            raise Refusal("Two sheets are called {text}. Give each its own name.", text=quoted(each.sheet.name))
        names.add(fold(each.sheet.name))
        finding.require_free(table, each.sheet.name, shown.id if shown else 0)
        planned.append(each)
    new = sum(not each.existing for each in planned)
    if new and not visit.gm and len(finding.owned_by(table, draft.owner)) + new > keeping.MOST_PER_PLAYER:
        raise Refusal(
            "A player can have {most} characters in a campaign. Delete some first.", most=keeping.MOST_PER_PLAYER
        )
    return planned


def _update(visit: Visit, shown: Character, sheet: Sheet) -> Planned:
    existing = visit.table.get(Character, shown.id)
    if not existing:
        raise Refusal("{who} has been deleted since this preview. Undo that, or import the sheet anew.", who=shown.name)
    if not visit.controls(existing.who):
        raise Refusal("{who} is not your character any more.", who=existing.name)
    if (existing.owner, existing.npc) != (shown.owner, shown.npc):
        raise Refusal("{who} has changed hands since this preview. Import or edit the sheet again.", who=existing.name)
    today = keeping.sheet_today(visit, existing)
    if rewritten_twice(shown.sheet, sheet, today):
        raise Refusal(
            "Something that this preview replaces has changed since. Import or edit {who} again.", who=existing.name
        )
    sheet = merged(shown.sheet, sheet, today)
    if today != shown.sheet:
        visit.game.layout.check(sheet)
    return Planned(sheet, existing, changes(today, sheet))


def unknown_weapons(game: Ruleset, draft: Draft) -> dict[int, str]:
    """The weapons that the rules cannot use, each under a number that is short enough for a menu's id."""
    found = (weapon for sheet in draft.sheets for weapon in game.layout.unknown_weapons(sheet))
    return {zlib.crc32(weapon.encode()): weapon for weapon in found}


async def count_as(act: Act, id_: int, weapon_number: int, kind: str) -> Draft:
    """Say what an unknown weapon counts as, on each of a preview's sheets that has it."""
    found, layout = await find(act, id_), act.game.layout
    plan(act, found)
    weapon = unknown_weapons(act.game, found).get(weapon_number)
    if not weapon or kind not in layout.weapon_kinds:
        return found
    sheets = tuple(layout.count_as(each, weapon, kind) if weapon in each.weapons else each for each in found.sheets)
    # A sheet may have had the weapon under its new name too.
    sheets = tuple(replace(each, weapons=tuple(dict.fromkeys(each.weapons))) for each in sheets)
    return act.put(replace(found, sheets=sheets))


async def find(visit: Visit, id_: int) -> Draft:
    found = await visit.fetch(Draft, id_)
    if not found or found.user != visit.caller.user:
        raise Refusal(
            "That preview has been saved or cancelled already, or is over {days} days old. "
            "/char list shows who is in the campaign.",
            days=UNSAVED_DAYS,
        )
    return found


async def save(act: Act, id_: int) -> tuple[Draft, list[Planned]]:
    found = await find(act, id_)
    act.drop(found)
    if found.npc or found.owner != act.caller.user:
        act.require_gm(Message("Only a GM can save these."))
    planned = plan(act, found)
    for each in planned:
        if each.existing:
            keeping.update(act, each.existing, each.sheet)
        else:
            keeping.create(act, each.sheet, found.owner, npc=found.npc, recruit=found.recruit)
    if not found.npc and not found.owner and keeping.unclaimed(act.table):
        party_menu.offer(act)
    return found, planned


def add_npc(act: Act, line: str) -> tuple[Character, Reading]:
    """Create an NPC from one line of text, without a preview."""
    act.require_gm(Message("Only a GM can add NPCs."))
    reading = act.game.layout.read_line(line)
    finding.require_free(act.table, reading.sheet.name)
    return keeping.create(act, reading.sheet, 0, npc=True), reading
