"""What the passing of days does to characters: wounds heal, and daily pools refill."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character, HealthStep, Status
from bot.table.characters import finding, pools
from bot.table.core.acts import Act


def pass_days(act: Act, characters: Iterable[Character], days: int) -> None:
    """Heal and refill these characters, and log each pool that changes, as if there had been no secret rolls."""
    # Whoever has no status is whole and has spent nothing, as most NPCs are.
    for character in [each for each in characters if act.table.get(Status, each.id)]:
        before = act.table.pools(character, apparent=True)
        if not act.table.is_dead(character.id):
            _refill(act, character)
        heal(act, character, days, act.id)
        for pool, after in act.table.pools(character).items():
            if after != before[pool]:
                event = events.Recovered(pool, before[pool], after, about=(character.who,))
                act.log(event, finding.audience_for(character))


def _refill(act: Act, character: Character) -> None:
    status, rules = act.table.status(character.id), act.table.pool_rules(character)
    kept = {name: value for name, value in status.pools.items() if name in rules and not rules[name].daily}
    pools.save_status(act, replace(status, pools=kept, concealed={}))


def heal(act: Act, character: Character, days: int, source: int) -> None:
    """Give back the health that these days restore, as a step of history that a correction can play again."""
    if not (combat := act.game.combat):
        return
    left = pools.left(act.table, character.id, combat.health)
    full = act.table.pool_rules(character)[combat.health].start
    history = pools.history(act.table, character.id)
    # The days are kept even for someone who is whole, since a correction may yet make an earlier blow worse.
    if (left >= full and not history) or not combat.days_to_heal(left):
        return
    # The dead gain nothing, but their days are kept too, for a correction that lets them live.
    health, spare = left, 0 if act.table.is_dead(character.id, source) else days
    if spare and combat.days_to_heal(left) > 1:
        spare += _spare_days(history)
    while health < full and 0 < (needed := combat.days_to_heal(health)) <= spare:
        health, spare = health + 1, spare - needed
    step = HealthStep(source, 0, 0, days=days, spare_days=spare if health < full else 0)
    pools.change_health(act, character, health - left, step)


def _spare_days(history: Sequence[HealthStep]) -> int:
    """The days that already count towards the next point. A fresh injury starts the count again."""
    return next((step.spare_days for step in reversed(history) if step.days or step.after < step.before), 0)
