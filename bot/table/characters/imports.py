"""Sheets come in as a draft, and become characters only on Save."""

from collections.abc import Sequence

from msgspec import Struct

from bot.records.characters import UNSAVED_DAYS, Character, Draft, expiry
from bot.records.entries import Difference
from bot.table.characters import finding, keeping
from bot.table.core.acts import Act, Visit
from rules.errors import Refusal
from rules.language import quoted
from rules.layout import Reading
from rules.names import fold
from rules.sheet import Sheet


class Planned(Struct, frozen=True):
    """What Save would do with one sheet."""

    sheet: Sheet
    existing: Character | None
    differences: tuple[Difference, ...] = ()


def check_may_draft(visit: Visit, *, npc: bool, player: int) -> None:
    if npc or player not in (0, visit.caller.user):
        visit.require_gm("add NPCs" if npc else "import a character for someone else")


def draft(
    act: Act,
    readings: Sequence[Reading],
    *,
    npc: bool = False,
    player: int = 0,
    replaces: int = 0,
    new: bool = False,
) -> Draft:
    """A GM who brings several player characters leaves them for the players to take. A `new` one updates nobody."""
    user = act.caller.user
    check_may_draft(act, npc=npc, player=player)
    if new:
        finding.require_free(act.table, readings[0].sheet.name)
    if len(readings) != 1 and (replaces or player):
        raise Refusal(f"That holds {len(readings)} sheets, and this takes one.")
    several = len(readings) > 1
    owner = 0 if npc or (several and act.gm) else player or user
    warnings = [
        f"{each.sheet.name}: {warning}" if several else warning for each in readings for warning in each.warnings
    ]
    sheets = tuple(each.sheet for each in readings)
    made = Draft(act.id, user, expiry(act.caller.now), sheets, tuple(warnings), npc, owner, replaces)
    plan(act, made)
    return act.put(made)


def plan(visit: Visit, draft: Draft) -> list[Planned]:
    table, planned, names = visit.table, [], set()
    for sheet in draft.sheets:
        if sheet.system != table.game.key:
            raise Refusal(f"This campaign now plays {table.game.title}. Import the sheet again.")
        if fold(sheet.name) in names:
            raise Refusal(f"Two sheets are called {quoted(sheet.name)}. Give each its own name.")
        names.add(fold(sheet.name))
        existing = table.get(Character, draft.replaces) or finding.called(table, sheet.name)
        if draft.replaces and existing and not visit.controls(existing.who):
            raise Refusal(f"{existing.name} is not your character any more.")
        updates = existing and visit.controls(existing.who) and (draft.replaces or existing.npc == draft.npc)
        finding.require_free(table, sheet.name, existing.id if existing and updates else 0)
        planned.append(Planned(sheet, existing, keeping.differences(existing.sheet, sheet) if existing else ()))
    owned = len(finding.owned_by(table, draft.owner)) + sum(not each.existing for each in planned)
    if not visit.gm and owned > keeping.MOST_PER_PLAYER:
        raise Refusal(f"A player can have {keeping.MOST_PER_PLAYER} characters in a campaign. Delete some first.")
    return planned


async def find(visit: Visit, id_: int) -> Draft:
    found = await visit.fetch(Draft, id_)
    if not found or found.user != visit.caller.user:
        raise Refusal(
            f"That preview has been saved or cancelled already, or is over {UNSAVED_DAYS} days old. "
            "/char list shows who is in the campaign."
        )
    return found


async def save(act: Act, id_: int) -> tuple[Draft, list[Planned]]:
    found = await find(act, id_)
    act.drop(found)
    if found.npc or found.owner != act.caller.user:
        act.require_gm("save these")
    planned = plan(act, found)
    for each in planned:
        if each.existing:
            keeping.update(act, each.existing, each.sheet)
        else:
            keeping.create(act, each.sheet, found.owner, npc=found.npc)
    return found, planned


def add_npc(act: Act, line: str) -> tuple[Character, Reading]:
    """One line needs no preview: its sheet is shown straight away."""
    act.require_gm("add NPCs")
    reading = act.game.layout.read_line(line)
    finding.require_free(act.table, reading.sheet.name)
    return keeping.create(act, reading.sheet, 0, npc=True), reading
