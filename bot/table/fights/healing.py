"""/heal: a Heal test that gives its patient Wounds back."""

from msgspec.structs import replace

from bot.records.requests import Request
from bot.table.characters import finding, pools
from bot.table.core.acts import Act
from bot.table.fights.game import require_wfrp
from bot.table.options.typed_options import Ask
from bot.table.rolls import effects, single_tests
from rules.errors import Refusal
from rules.wfrp2e.damage import roll_healing
from rules.wfrp2e.ruleset import WOUNDS


def heal(act: Act, ask: Ask) -> Request:
    require_wfrp(act, "/heal")
    patient = finding.find(act, ask.who) if ask.who else finding.own(act, ask.as_)
    unhurt = act.table.pools(patient)[WOUNDS] == act.table.pool_rules(patient)[WOUNDS].start
    if unhurt and not patient.npc:
        raise Refusal(f"{patient.name} has lost no Wounds. To roll Heal for something else, use /test.")
    request = single_tests.test(act, replace(ask, skill="Heal"))
    finding.appear(act, patient.who)
    return act.put(settle(act, replace(request, patient=patient.who)))


def settle(act: Act, request: Request) -> Request:
    healer, patient = request.seats[0], request.patient
    assert patient
    if not healer.result.success:
        return effects.take_back(act, request, patient)
    if request.effects:
        return request
    left = pools.left(act.table, patient.character, WOUNDS)
    healed = roll_healing(act.table.roller(healer.who.character).sheet, left, act.dice)
    return effects.add(act, request, patient, WOUNDS, healed)
