"""What a request's result does to pools. Each effect is remembered, so that a reroll replaces it."""

from msgspec.structs import replace

from bot.records.base import Who
from bot.records.characters import Character
from bot.records.entries import Audience, Difference, Event, EventKind
from bot.records.requests import Effect, Request
from bot.table import cast, pools
from bot.table.acts import Act


def add(act: Act, request: Request, who: Who, pool: str, amount: int, kind: EventKind = "adjust") -> Request:
    made = _change(act, request, who, pool, amount, kind)
    return replace(
        request, effects=(*request.effects, Effect(who, pool, made, pools.left(act.table, who.character, pool)))
    )


def on(request: Request, who: Who) -> list[Effect]:
    return [effect for effect in request.effects if effect.who.character == who.character]


def take_back(act: Act, request: Request, who: Who) -> Request:
    undone = on(request, who)
    for effect in reversed(undone):
        _change(act, request, who, effect.pool, -effect.amount, "adjust")
    return replace(request, effects=tuple(effect for effect in request.effects if effect not in undone))


def _change(act: Act, request: Request, who: Who, pool: str, amount: int, kind: EventKind) -> int:
    character = act.table.get(Character, who.character)
    if not character:
        return 0
    before, after = pools.change(act, character, pool, amount)
    if before != after:
        event = Event(kind, (who,), differences=(Difference(pool, str(before), str(after)),))
        act.log(event, Audience.GMS if request.private else cast.audience_for(character))
    return after - before
