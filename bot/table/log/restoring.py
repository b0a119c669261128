"""Putting back what an action changed, and nothing else."""

from collections.abc import Hashable
from typing import Any

from msgspec.structs import replace

from bot.records.actions import Change
from bot.records.base import Writing
from bot.records.campaigns import Party
from bot.records.characters import Character, Status
from bot.records.fights import Fight
from bot.records.requests import Call, Request
from bot.table.characters import finding, marks, pools
from bot.table.core.acts import Act
from bot.table.log import writings
from bot.table.rolls import promises
from rules.errors import Refusal
from rules.language import Name

_AMOUNTS = ("pools", "concealed", "withheld")
_WHOLE = ("history", "party")
_Parts = dict[tuple[Any, ...], Any]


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


def touched_by(change: Change) -> set[Hashable]:
    """What a change touches. An action cannot be undone while a later one that touches the same thing stands."""
    if isinstance(change.record, Status):
        return {(change.key, part) for part in _changed_parts(change)}
    return set() if change.record.incidental else {change.key}


async def restore(act: Act, change: Change) -> None:
    """Reverse one change."""
    before, current = change.before, await act.fetch(*change.key)
    _check(act, change)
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


def _check(act: Act, change: Change) -> None:
    if isinstance(change.before, Character):
        finding.require_free(act.table, change.before.name, change.before.id)
        if change.before.sheet.system != act.game.key:
            raise Refusal(
                "{who} cannot come back, because the campaign now plays {game}.",
                who=change.before.name,
                game=Name(act.game.title),
            )
    if isinstance(fight := change.before, Fight):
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
