"""/heal: a Heal test that gives its patient Wounds back."""

from msgspec.structs import replace

from bot.records.requests import Request
from bot.table import cast, effects, pools, testing
from bot.table.acts import Act
from bot.table.asks import Ask
from bot.table.combat.game import require_wfrp
from rules.errors import Refusal
from rules.wfrp2e.damage import roll_healing
from rules.wfrp2e.ruleset import WOUNDS


def heal(act: Act, ask: Ask) -> Request:
    require_wfrp(act, "/heal")
    patient = cast.find(act, ask.who) if ask.who else cast.own(act, ask.as_)
    unhurt = act.table.pools(patient)[WOUNDS] == act.table.pool_rules(patient)[WOUNDS].start
    if unhurt and not patient.npc:
        raise Refusal(f"{patient.name} has lost no Wounds. To roll Heal for something else, use /test.")
    request = testing.test(act, replace(ask, skill="Heal"))
    cast.appear(act, patient.who)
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
