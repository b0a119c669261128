"""/heal: a test that gives its patient Wounds back."""

from msgspec.structs import replace

from bot.records.requests import SingleTest
from bot.table.characters import finding, pools
from bot.table.core.acts import Act
from bot.table.fights.game import combat_of
from bot.table.options.typed_options import Ask
from bot.table.rolls import effects, single_tests
from rules.errors import Refusal
from rules.language import Name


def heal(act: Act, ask: Ask) -> SingleTest:
    """Test the game's healing skill on a patient, who is the healer unless another is named."""
    combat = combat_of(act.table, "/heal")
    patient = finding.find(act, ask.who) if ask.who else finding.own(act, ask.as_)
    unhurt = act.table.pools(patient)[combat.health] == act.table.pool_rules(patient)[combat.health].start
    if unhurt and not patient.npc:
        raise Refusal(
            "{who} has lost no {health}. To roll {skill} for something else, use /test.",
            who=patient.name,
            health=Name(combat.health),
            skill=Name(combat.healing_skill),
        )
    test = single_tests.test(act, replace(ask, skill=combat.healing_skill))
    finding.appear(act, patient.who)
    return act.put(settle(act, replace(test, patient=patient.who)))


def settle(act: Act, test: SingleTest) -> SingleTest:
    """Give the patient what a passed test heals, or take it back from one that has since failed."""
    healer, patient = test.seats[0], test.patient
    if not patient:
        return test
    if not healer.result.success:
        return effects.take_back(act, test, patient)
    if test.effects:
        return test
    combat = combat_of(act.table)
    left = pools.left(act.table, patient.character, combat.health)
    healed = combat.healed(act.table.roller(healer.who.character).sheet, left, act.dice)
    return effects.add(act, test, patient, combat.health, healed)
