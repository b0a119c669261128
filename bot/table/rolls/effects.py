"""What a request's result does to pools. Each effect is remembered, so that a reroll replaces it."""

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.characters import Character
from bot.records.entries import Audience
from bot.records.requests import Effect, Q, Request
from bot.table.characters import finding, pools
from bot.table.core.acts import Act

Logged = type[events.Adjusted | events.Wounded]


def add(act: Act, request: Q, who: Who, pool: str, amount: int, kind: Logged = events.Adjusted) -> Q:
    """Change a pool because of a request. What follows from a blind roll is withheld until that is revealed."""
    effect = _make(act, request, Effect(who, pool, amount, 0, request.visibility == "blind"), kind)
    return replace(request, effects=(*request.effects, effect))


def on(request: Request, who: Who) -> list[Effect]:
    return [effect for effect in request.effects if effect.who.character == who.character]


def take_back(act: Act, request: Q, who: Who) -> Q:
    undone = on(request, who)
    for effect in reversed(undone):
        _make(act, request, replace(effect, amount=-effect.amount), events.Adjusted)
    return replace(request, effects=tuple(effect for effect in request.effects if effect not in undone))


def release(act: Act, effect: Effect) -> Effect:
    """Move a withheld effect into its pool, now that its roll is revealed."""
    character = act.table.get(Character, effect.who.character)
    if not effect.withheld or not character:
        return effect
    pools.withhold(act, character.id, effect.pool, -effect.amount)
    before, after = pools.change(act, character, effect.pool, effect.amount)
    return Effect(effect.who, effect.pool, after - before, after)


def _make(act: Act, request: Request, effect: Effect, kind: Logged) -> Effect:
    """Gives the effect as far as the pool had room for it."""
    character, pool = act.table.get(Character, effect.who.character), effect.pool
    if not character:
        return replace(effect, amount=0, after=0)
    if effect.withheld:
        before = act.table.pools(character)[pool] + act.table.status(character.id).withheld.get(pool, 0)
        after = before + effect.amount
        pools.withhold(act, character.id, pool, effect.amount)
    else:
        before, after = pools.change(act, character, pool, effect.amount)
    if before != after:
        event = kind(pool, before, after, about=(effect.who,))
        act.log(event, Audience.GMS if request.private else finding.audience_for(character))
    return replace(effect, amount=after - before, after=after)
