"""A log entry as an export tells it to one viewer. Every format is written from these, so none can tell more."""

from datetime import UTC, datetime

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from bot.records.entries import Audience, Decision, Entry, PlainDice, Roll, Spell, TableRoll, Viewer
from bot.table.core import people
from bot.table.core.snapshot import Table
from bot.words import dice_words, entry_words, random_table_words, roll_words
from rules.dice import Throw

_VISIBILITY = {Audience.PUBLIC: "public", Audience.VEILED: "hidden", Audience.SECRET: "secret", Audience.GMS: "gm"}


class Line(Struct, frozen=True):
    """Scripts depend on these keys, which docs/log.md lists. What is unset is left out, and None is written as null."""

    id: str
    kind: str
    time: datetime
    session: int | None
    visibility: str
    undone: bool
    text: str
    character: str | UnsetType = UNSET
    characters: list[str] | UnsetType = UNSET
    skill: str | UnsetType | None = UNSET
    target: int | UnsetType | None = UNSET
    roll: int | UnsetType | None = UNSET
    success: bool | UnsetType | None = UNSET
    degrees: int | UnsetType | None = UNSET
    total: int | UnsetType = UNSET
    totals: list[int] | UnsetType = UNSET
    working: str | UnsetType = UNSET
    spent: dict[str, int] | UnsetType = UNSET
    remarks: tuple[str, ...] | UnsetType = UNSET
    physical: bool | UnsetType = UNSET
    winner: str | UnsetType | None = UNSET
    stalemate: bool | UnsetType = UNSET
    cause: str | UnsetType = UNSET
    replaces: str | UnsetType = UNSET
    note: str | UnsetType = UNSET
    link: str | UnsetType = UNSET
    dice: list[str] | UnsetType = UNSET
    targets: list[int | None] | UnsetType = UNSET
    successes: list[bool | None] | UnsetType = UNSET
    passing: list[int | None] | UnsetType = UNSET
    cancelled: bool | UnsetType = UNSET
    rolled_by: str | UnsetType = UNSET
    note_by: str | UnsetType = UNSET
    table: str | UnsetType = UNSET
    result: str | UnsetType = UNSET


def line(entry: Entry, table: Table, viewer: Viewer, link: str = "") -> Line:
    content, veiled = entry.content, entry.is_veiled_from(viewer)
    told = Line(
        _opaque(entry.id),
        entry.kind,
        datetime.fromtimestamp(entry.at, UTC),
        entry.session or None,
        "public" if entry.revealed else _VISIBILITY[entry.audience],
        entry.undone,
        people.sentence(table, entry, viewer, in_full=True),
        note=people.with_names(table, entry_words.note(content)) or UNSET,
        link=link or UNSET,
        cancelled=bool(entry.cancelled_by) or UNSET,
        rolled_by=(isinstance(content, Roll | Spell) and content.rolled_by) or UNSET,
        note_by=(content.note and people.name_of(table, content.note.by)) or UNSET,
    )
    match content:
        case Roll():
            return _roll(told, content) if veiled else _numbers(_roll(told, content), content)
        case Decision(about=sides, winner=winner):
            return replace(
                told,
                characters=[who.name for who in sides],
                winner=None if winner is None else sides[winner].name,
                stalemate=content.stalemate,
                replaces=_opaque(content.replaces) if content.replaces else UNSET,
            )
        case PlainDice(who=who, throws=throws):
            return _dice(replace(told, character=who.name), throws)
        case TableRoll(who=who, draw=draw):
            result = people.with_names(table, random_table_words.result(draw))
            return replace(told, character=who.name, table=draw.table.text, roll=draw.number, result=result)
        case Spell(who=who, casting=casting):
            return replace(told, character=who.name, success=casting.success, total=UNSET if veiled else casting.total)
    return replace(told, characters=[who.name for who in entry.about] or UNSET)


def _dice(told: Line, throws: tuple[Throw, ...]) -> Line:
    """Each list has one item for each throw."""
    dice, compared = [dice_words.asked(each) for each in throws], any(each.goal for each in throws)
    told = replace(told, totals=[each.total for each in throws], dice=dice if compared or len(set(dice)) > 1 else UNSET)
    if not compared:
        return told
    return replace(
        told,
        targets=[each.goal.number if each.goal else None for each in throws],
        successes=[each.success for each in throws],
        passing=[each.passing for each in throws],
    )


def _roll(told: Line, roll: Roll) -> Line:
    """What anyone who knows of a roll may learn."""
    return replace(
        told,
        character=roll.who.name,
        skill=roll.result.target.key or None,
        target=None,
        roll=roll.result.face,
        success=roll.result.success,
        degrees=None,
        physical=roll.physical,
        cause=roll.cause or UNSET,
        replaces=_opaque(roll.replaces) if roll.replaces else UNSET,
    )


def _numbers(told: Line, roll: Roll) -> Line:
    result, target = roll.result, roll.result.target
    summed = target.method == "total"
    return replace(
        told,
        target=target.value if target.method == "under" else None,
        degrees=0 if summed else result.degrees,
        total=result.degrees if summed else UNSET,
        working=roll_words.working(target),
        spent=roll.spent or UNSET,
        remarks=tuple(str(roll_words.remark(each)) for each in roll.remarks) or UNSET,
    )


def _opaque(id_: int) -> str:
    """With a letter in front, so that no spreadsheet takes it for a number and rounds it."""
    return f"e{id_:x}"
