"""What a blow brings its defender besides the loss of health: points spent or gained, and conditions."""

from msgspec.structs import replace

from bot.records.assaults import Blow, Outcome
from bot.records.base import Who
from bot.records.characters import Character, Mark
from bot.records.requests import Effect, Seat
from bot.table.characters import finding, marks, pools
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from bot.table.fights import defences
from bot.table.fights.game import combat_of
from bot.table.rolls import effects
from rules.combat import Defence


def settle(act: Act, card: int, blow: Blow, outcome: Outcome, defender: Seat, *, spared: bool) -> Blow:
    """The blow with its new outcome. What followed from the former one and no longer does is taken back.

    A defender who has burnt a point for another blow of the card is `spared` by this one too.
    """
    table, who, former = act.table, defender.who, blow.outcome
    defence: Defence | None = blow.defence if defender.roll and blow.defence in ("parry", "dodge") else None
    if outcome.critical and blow.fate_burnt and not _has_paid(blow, "survival"):
        blow = replace(blow, fate_burnt=bool(pools.left(table, who.character, combat_of(table).saving)))
    wanted = [
        *_for_the_defence(table, blow, who, defence),
        *(_for_a_critical(table, blow, who) if outcome.critical else ()),
    ]
    made = effects.reconcile(act, blow.id, former.effects, wanted)
    left = {mark.condition: mark for mark in _marks(act, card, who, blow, outcome, defence)}
    if outcome.critical and combat_of(table).is_fatal(outcome.critical) and not (spared or blow.fate_burnt):
        left[act.game.conditions.dead] = marks.made(act, act.game.conditions.dead, blow.id)
    for condition in set(former.conditions).difference(left):
        marks.take_back(act, who.character, condition, blow.id)
    for condition in left.keys() - former.conditions:
        marks.add(act, who.character, left[condition])
    return replace(blow, outcome=replace(outcome, effects=made, conditions=tuple(left)))


def _has_paid(blow: Blow, for_what: str) -> bool:
    return any(each.spent_on == for_what for each in blow.outcome.effects)


def _for_the_defence(table: Table, blow: Blow, who: Who, defence: Defence | None) -> list[Effect]:
    if not defence or not blow.bought:
        return []
    # Once its round's marks are gone, nothing shows that a bought defence could have been free.
    is_marked = any(each.bought_on and each.since == blow.id for each in table.status(who.character).marks)
    is_due = defences.is_extra(table, blow, who.character, defence) or (_has_paid(blow, defence) and not is_marked)
    return [Effect(who, combat_of(table).extra_defence, -1, 0, spent_on=defence)] * is_due


def _for_a_critical(table: Table, blow: Blow, who: Who) -> list[Effect]:
    combat, victim = combat_of(table), table.get(Character, who.character)
    found = [Effect(who, *combat.critical_cost, 0)] if combat.critical_cost and not finding.is_npc(table, who) else []
    if not blow.fate_burnt or not victim:
        return found
    if _has_paid(blow, "survival"):
        return [each for each in blow.outcome.effects if each.spent_on in (None, "survival")]
    lost = pools.lost_with(table, victim, combat.saving, 1).items()
    burnt = Effect(who, combat.saving, -1, 0, spent_on="survival")
    return [*found, burnt, *(Effect(who, pool, -amount, 0) for pool, amount in lost)]


def _marks(act: Act, card: int, who: Who, blow: Blow, outcome: Outcome, defence: Defence | None) -> list[Mark]:
    found, fight, manoeuvre = [], act.table.fight, outcome.manoeuvre
    if defence and fight and fight.id < blow.id:
        used = marks.made(act, combat_of(act.table).used_up[defence], blow.id)
        found.append(replace(used, bought_on=card * blow.bought))
    if manoeuvre and manoeuvre.condition and blow.id > act.table.scene.began:
        lasting = marks.timed(act, who.character, manoeuvre.condition, blow.id, "rounds", manoeuvre.rounds)
        found.append(lasting if manoeuvre.rounds else marks.made(act, manoeuvre.condition, blow.id))
    return found
