"""What follows from a request's result: changes to pools, and entries in the log.

Whoever works out a result says all that should follow from it. This module makes what is missing, and takes back
what no longer follows.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character
from bot.records.entries import Audience, Content, Entry, Roll
from bot.records.requests import Effect, Request
from bot.table.characters import finding, pools
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table


class Told(NamedTuple):
    """An entry that follows from a result."""

    content: Content
    audience: Audience


def _cause(effect: Effect) -> tuple[object, ...]:
    return effect.who.character, effect.pool, effect.spent_on


def reconcile(act: Act, since: int, made: Sequence[Effect], wanted: Sequence[Effect]) -> tuple[Effect, ...]:
    """Change the pools from having had the effects `made` to having had those `wanted`, at the time of this id."""
    kept = {_cause(each): each for each in made}
    for effect in made:
        if _cause(effect) not in map(_cause, wanted):
            _make(act, replace(effect, amount=-effect.amount), since)
    return tuple(kept.get(_cause(each)) or _make(act, each, since) for each in wanted)


def release(act: Act, effect: Effect) -> Effect:
    """Move a withheld effect into its pool, now that its roll is revealed."""
    if not effect.withheld or not act.table.get(Character, effect.who.character):
        return effect
    pools.withhold(act, effect.who.character, effect.pool, -effect.amount)
    return _make(act, replace(effect, withheld=False), act.id)


def _make(act: Act, effect: Effect, since: int) -> Effect:
    """Gives the effect as far as the pool had room for it."""
    character, pool = act.table.get(Character, effect.who.character), effect.pool
    if not character or pools.has_refilled(act.table, character.id, pool, since):
        return replace(effect, amount=0, after=0)
    if effect.withheld:
        before = act.table.pools(character)[pool] + act.table.status(character.id).withheld.get(pool, 0)
        after = before + effect.amount
        pools.withhold(act, character.id, pool, effect.amount)
    else:
        before, after = pools.change(act, character, pool, effect.amount)
    return replace(effect, amount=after - before, after=after)


def entries_of(table: Table, request: Request, made: Sequence[Effect]) -> list[Told]:
    """The entries that tell of these effects."""
    told = []
    for effect in filter(lambda each: each.amount, made):
        about = (effect.who,)
        event = (
            events.PointSpent(effect.pool, effect.spent_on, about=about)
            if effect.spent_on
            else events.Adjusted(effect.pool, effect.after - effect.amount, effect.after, about=about)
        )
        secret = request.private or finding.is_npc(table, effect.who)
        told.append(Told(event, Audience.GMS if secret else Audience.PUBLIC))
    return told


def retell(act: Act, before: Sequence[Told], after: Sequence[Told]) -> None:
    """Log what newly follows, and mark as cancelled the entries of what no longer does."""
    for content, _ in [each for each in before if each not in after]:
        act.cancel(partial(_telling, content))
    for content, audience in [each for each in after if each not in before]:
        id_ = act.entry_id()
        act.log(replace(content, id=id_) if isinstance(content, Roll) else content, audience, id_=id_)


def _telling(content: Content, entries: list[Entry]) -> list[Entry]:
    """The entry with this content or else, since a reveal can change the numbers, the latest of its sort."""

    def sort(told: Content) -> tuple[object, ...]:
        about = [who.character for who in told.about]
        return type(told), about, getattr(told, "pool", ""), getattr(told, "purpose", "")

    def is_same(told: Content) -> bool:
        return (
            told.result == content.result if isinstance(told, Roll) and isinstance(content, Roll) else told == content
        )

    alike = [entry for entry in entries if sort(entry.content) == sort(content)]
    return ([entry for entry in alike if is_same(entry.content)] or alike)[-1:]
