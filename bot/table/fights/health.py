"""Playing a blow or a healing again, together with all that has hurt or healed the same character since."""

from msgspec.structs import replace

from bot.records.assaults import Assault
from bot.records.base import Who
from bot.records.characters import Character, HealthStep
from bot.records.requests import Request, SingleTest
from bot.table.characters import downtime, pools
from bot.table.core.acts import Act
from bot.table.fights import blows, healing
from bot.table.fights.game import combat_of
from rules.errors import Refusal
from rules.language import Name


async def replay(act: Act, request: Request, source: int, *, in_its_time: bool) -> Request:
    """Wind a character's health back to before one blow or healing, and play that and each later step again."""
    who, made = _effect_of(request, source)
    character = act.table.get(Character, who.character)
    if not character:
        return act.put(request)
    steps = pools.history(act.table, character.id)
    place = next((at for at, step in enumerate(steps) if step.source == source), None)
    if place is None and made:
        # Its step is too old to have been kept, so nothing may have happened since.
        if steps or made[1] != pools.left(act.table, character.id, combat_of(act.table).health):
            raise _too_long_ago(act, who)
        steps, place = (HealthStep(source, *made, request.id),), 0
    had_its_place = place is not None
    if place is None:
        place = next((at for at, step in enumerate(steps) if in_its_time and step.source > source), len(steps))
    if place < len(steps):
        _wind_back(act, character, steps[:place], steps[place].before)
    _play(act, request, source)
    has_landed = source in (step.source for step in pools.history(act.table, character.id))
    if has_landed and not had_its_place and place == 0 and not pools.room_in(steps):
        raise _too_long_ago(act, who)  # It may belong before steps that are no longer kept.
    if had_its_place and not has_landed:
        pools.change_health(act, character, 0, steps[place])  # It keeps its place, should it come to land again.
    for step in steps[place + had_its_place :]:
        await _play_step(act, character, step)
    await blows.reprice_defences(act, character.id)
    return await act.fetch(Request, request.id) or request


def _too_long_ago(act: Act, who: Who) -> Refusal:
    return Refusal(
        "{who}'s {health} have changed too much since then to be worked out again. Use /char adjust.",
        who=who.name,
        health=Name(combat_of(act.table).health),
    )


def _effect_of(request: Request, source: int) -> tuple[Who, tuple[int, int] | None]:
    """Whom a blow or a healing is for, and their health before and after it, if it has taken effect."""
    if isinstance(request, Assault):
        index = [blow.id for blow in request.blows].index(source)
        return request.defender(index).who, request.blows[index].outcome.wounds
    assert isinstance(request, SingleTest)
    assert request.patient
    return request.patient, next(((each.after - each.amount, each.after) for each in request.effects), None)


def _wind_back(act: Act, character: Character, history: tuple[HealthStep, ...], health: int) -> None:
    pool = combat_of(act.table).health
    pools.change(act, character, pool, health - pools.left(act.table, character.id, pool))
    pools.save_status(act, replace(act.table.status(character.id), history=history))


def _play(act: Act, request: Request, source: int) -> None:
    with act.on(request.id, request.channel):
        if isinstance(request, Assault):
            act.put(blows.settle(act, request, [blow.id for blow in request.blows].index(source)))
        elif isinstance(request, SingleTest):
            act.put(healing.settle(act, request))


async def _play_step(act: Act, character: Character, step: HealthStep) -> None:
    if step.card and (request := await act.fetch(Request, step.card)):
        _play(act, request, step.source)
        return
    if step.days:
        downtime.heal(act, character, step.days, step.source)
        return
    now = pools.left(act.table, character.id, combat_of(act.table).health)
    pools.change_health(act, character, step.after - now if step.amount is None else step.amount, step)
