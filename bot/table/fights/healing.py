"""/heal: a test that gives its patient Wounds back."""

from msgspec.structs import replace

from bot.records.base import Who
from bot.records.characters import Character, HealthStep
from bot.records.requests import Effect, SingleTest
from bot.table.characters import finding, pools
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from bot.table.fights.game import combat_of, require_able
from bot.table.options.typed_options import Ask
from bot.table.rolls import effects, single_tests
from rules.dice import KeptDice
from rules.errors import Refusal
from rules.language import Name


def can_help(table: Table, who: Who) -> bool:
    """Whether a patient is there and hurt. An NPC is taken to be hurt, since its Wounds are secret."""
    patient, health = table.get(Character, who.character), combat_of(table).health
    if not patient:
        return False
    return patient.npc or table.pools(patient)[health] < table.pool_rules(patient)[health].start


def heal(act: Act, ask: Ask) -> SingleTest:
    """Test the game's healing skill on a patient, who is the healer unless another is named."""
    combat = combat_of(act.table, "/heal")
    healer = finding.actor(act, ask.as_)
    require_able(act.table, healer)
    patient = finding.in_play(act, finding.find(act, ask.who)) if ask.who else healer
    # An NPC may have died where its healer could not see.
    if act.table.is_dead(patient.id) and (act.gm or not patient.npc):
        raise Refusal("{who} is dead. A GM lifts that with /gm condition and remove:true.", who=patient.name)
    if not can_help(act.table, patient.who):
        raise Refusal(
            "{who} has lost no {health}. To roll {skill} for something else, use /test.",
            who=patient.name,
            health=Name(combat.health),
            skill=Name(combat.healing_skill),
        )
    test = single_tests.test(act, replace(ask, skill=combat.healing_skill, as_=healer.name))
    finding.appear(act, patient.who)
    return act.put(settle(act, replace(test, patient=patient.who)))


def settle(act: Act, test: SingleTest) -> SingleTest:
    """Give the patient what a passed test heals. If it has healed before, `health.replay` has wound that back."""
    patient = act.table.get(Character, test.patient.character) if test.patient else None
    if not test.patient or not patient:
        return test
    healer, combat, dice = test.seats[0], combat_of(act.table), KeptDice(act.dice, test.dice)
    made = []
    if healer.result.success:
        left = pools.left(act.table, patient.id, combat.health)
        healed = combat.healed(act.table.roller(healer.who.character).sheet, left, dice)
        healed = 0 if act.table.is_dead(patient.id, test.id) else healed
        before, after = pools.change_health(act, patient, healed, HealthStep(test.id, 0, 0, test.id))
        made.append(Effect(test.patient, combat.health, after - before, after))
    effects.retell(act, *(effects.entries_of(act.table, test, each) for each in (test.effects, made)))
    return replace(test, effects=tuple(made), dice=dice.faces)
