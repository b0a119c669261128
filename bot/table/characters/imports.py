"""Sheets come in as a draft, and become characters only on Save."""

from collections.abc import Sequence

from msgspec import Struct

from bot.records.characters import UNSAVED_DAYS, Character, Draft, expiry
from bot.records.sheet_changes import SheetChange, changes
from bot.table.characters import finding, keeping
from bot.table.core.acts import Act, Visit
from rules.errors import Refusal
from rules.language import Message, Name, Plural, quoted
from rules.language.keeping import keep
from rules.layout import Reading
from rules.names import fold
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
    made = Draft(act.id, user, expiry(act.caller.now), sheets, tuple(warnings), npc, owner, replaces)
    plan(act, made)
    return act.put(made)


def plan(visit: Visit, draft: Draft) -> list[Planned]:
    table, planned, names = visit.table, [], set()
    for sheet in draft.sheets:
        if sheet.system != table.game.key:
            raise Refusal("This campaign now plays {game}. Import the sheet again.", game=Name(table.game.title))
        if fold(sheet.name) in names:
            raise Refusal("Two sheets are called {text}. Give each its own name.", text=quoted(sheet.name))
        names.add(fold(sheet.name))
        existing = table.get(Character, draft.replaces) or finding.called(table, sheet.name)
        if draft.replaces and existing and not visit.controls(existing.who):
            raise Refusal("{who} is not your character any more.", who=existing.name)
        updates = existing and visit.controls(existing.who) and (draft.replaces or existing.npc == draft.npc)
        finding.require_free(table, sheet.name, existing.id if existing and updates else 0)
        planned.append(Planned(sheet, existing, changes(existing.sheet, sheet) if existing else ()))
    owned = len(finding.owned_by(table, draft.owner)) + sum(not each.existing for each in planned)
    if not visit.gm and owned > keeping.MOST_PER_PLAYER:
        raise Refusal(
            "A player can have {most} characters in a campaign. Delete some first.", most=keeping.MOST_PER_PLAYER
        )
    return planned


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
            keeping.create(act, each.sheet, found.owner, npc=found.npc)
    return found, planned


def add_npc(act: Act, line: str) -> tuple[Character, Reading]:
    """Create an NPC from one line of text, without a preview."""
    act.require_gm(Message("Only a GM can add NPCs."))
    reading = act.game.layout.read_line(line)
    finding.require_free(act.table, reading.sheet.name)
    return keeping.create(act, reading.sheet, 0, npc=True), reading
