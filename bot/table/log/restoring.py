"""Putting back what an action changed, and nothing else."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.records.actions import Change
from bot.records.base import Record, Writing
from bot.records.campaigns import Party
from bot.records.characters import Character, Status
from bot.records.fights import Fight
from bot.records.requests import Call, Request
from bot.table.characters import finding, marks, pools
from bot.table.core.acts import Act
from bot.table.log import writings
from bot.table.rolls import promises
from rules import belongings, merging
from rules.errors import Refusal
from rules.games import GAMES
from rules.language import Name
from rules.sheet import Sheet

_AMOUNTS = ("pools", "concealed", "withheld")
_WHOLE = ("history", "party")
_Parts = dict[tuple[Any, ...], Any]


class Touch(NamedTuple):
    """A record that an action changed, or one part of it."""

    record: Hashable
    part: Hashable = None


def _parts(status: object) -> _Parts:
    """A status as the parts that change apart from one another: each pool, each mark, and each other field."""
    if not isinstance(status, Status):
        return {}
    found: _Parts = {(field, pool): each for field in _AMOUNTS for pool, each in getattr(status, field).items()}
    found |= {("marks", mark.condition, mark.since): mark for mark in status.marks}
    return found | {(field,): value for field in _WHOLE if (value := getattr(status, field))}


def _changed_parts(change: Change) -> list[tuple[Any, ...]]:
    before, after = _parts(change.before), _parts(change.after)
    return [part for part in {**before, **after} if before.get(part) != after.get(part)]


def touched_by(change: Change) -> set[Touch]:
    """What a change touches. An action cannot be undone while a later one that touches the same thing stands."""
    if isinstance(change.record, Status):
        return {Touch(change.key, part) for part in _changed_parts(change)}
    # An erasure leaves both sheets blank, and such a change has to touch the whole character.
    if (sheets := _sheets(change)) and (parts := merging.changed_parts(*sheets)):
        started = {Touch((Status, change.record.id), ("pools", pool)) for pool in _restarted(*sheets)}
        return {Touch(change.key, part) for part in parts} | started
    return set() if change.record.incidental else {Touch(change.key)}


def _restarted(before: Sheet, after: Sheet) -> list[str]:
    """The pools that start from a changed number or counter, such as XP. Whatever is spent of them builds on it."""
    was, now = (GAMES[each.system].pools(each, {}) for each in (before, after))
    return [
        name
        for name, pool in {**was, **now}.items()
        if (pool.number or pool.counter) and was.get(name) != now.get(name)
    ]


def overlap(some: set[Touch], others: set[Touch]) -> bool:
    """Whether both touch one thing. A whole record takes in each of its parts."""
    return any(each in others or Touch(each.record) in others for each in some) or any(
        Touch(each.record) in some for each in others
    )


def _sheets(change: Change) -> tuple[Sheet, Sheet] | None:
    """A character's sheet before and after, if nothing else about them changed."""
    before, after = change.before, change.after
    if isinstance(before, Character) and isinstance(after, Character) and replace(before, sheet=after.sheet) == after:
        return before.sheet, after.sheet
    return None


async def restore(act: Act, change: Change) -> None:
    """Reverse one change."""
    before, current = change.before, await act.fetch(*change.key)
    if (sheets := _sheets(change)) and isinstance(current, Character) and current != change.after:
        before = replace(current, sheet=merging.merged(sheets[1], sheets[0], current.sheet))
        belongings.checked(act.game, before.sheet)
    _check(act, before)
    if isinstance(change.record, Status):
        _restore_status(act, change)
    elif change.record.incidental and current != change.after:
        return
    elif isinstance(before, Request) and isinstance(change.after, Request) and isinstance(current, Request):
        act.put(_request_before(act, before, change.after, current))
    elif isinstance(before, Fight) and isinstance(current, Fight):
        act.put(replace(before, channel=current.channel, asks_gm=current.asks_gm))
    elif isinstance(before, Writing):
        writings.restore(act, before)
    elif before:
        act.put(before)
    elif current:
        act.drop(current)


def _check(act: Act, before: Record | None) -> None:
    if isinstance(before, Character):
        finding.require_free(act.table, before.name, before.id)
        if before.sheet.system != act.game.key:
            raise Refusal(
                "{who} cannot come back, because the campaign now plays {game}.",
                who=before.name,
                game=Name(act.game.title),
            )
    if isinstance(fight := before, Fight):
        theirs = [
            act.table.seen_by(fight.party).fight,
            *(act.table.fight_of(each.who.character) for each in fight.fighters),
        ]
        if any(each and each.id != fight.id for each in theirs):
            raise Refusal("Another fight has started since. Undo that first.")
        if fight.party and not act.table.get(Party, fight.party):
            raise Refusal("The party that fought has been ended since, so its fight cannot come back.")


def _restore_status(act: Act, change: Change) -> None:
    id_, before = change.record.id, _parts(change.before)
    parts = _parts(act.table.status(id_)) | {part: before.get(part) for part in _changed_parts(change)}
    kept = [(part, value) for part, value in parts.items() if value is not None]
    amounts = {field: {part[1]: value for part, value in kept if part[0] == field} for field in _AMOUNTS}
    if character := act.table.get(Character, id_):
        # A pool that was at its start goes back to that start, which another pool may have moved since.
        then = act.game.pools(character.sheet, change.before.pools if isinstance(change.before, Status) else {})
        for pool, rule in act.game.pools(character.sheet, amounts["pools"]).items():
            if ("pools", pool) in _changed_parts(change) and rule.start != then[pool].start:
                amounts["pools"].setdefault(pool, then[pool].start)
    standing = marks.in_order(value for part, value in kept if part[0] == "marks")
    whole = {part[0]: value for part, value in kept if part[0] in _WHOLE}
    pools.save_status(act, replace(Status(id_, marks=standing), **amounts, **whole))


def _request_before(act: Act, before: Request, after: Request, current: Request) -> Request:
    # Picking a stat or a talent is not logged. What others have picked since stays picked.
    alike = zip(before.seats, after.seats, current.seats, strict=True)
    restored = replace(before, seats=current.seats, channel=current.channel, edition=current.edition)
    for index, (old, new, now) in enumerate(alike):
        if replace(old, shown_from=new.shown_from) != new:
            # Editions only go forward, since buttons that showed the undone target may still be tapped.
            restored = promises.reseated(restored, index, replace(old, shown_from=now.shown_from))
    if isinstance(restored, Call) and isinstance(current, Call):
        # The clock is not undone. If its time is up, it goes on at the players' own pace.
        return replace(restored, due=current.due if current.due and current.due > act.caller.now else None)
    return restored
