"""Where the forms of request differ: what follows once a seat has changed."""

from bot.records.assaults import Assault, Spellcasting
from bot.records.requests import Call, Contest, Request, SingleTest
from bot.table.core.acts import Act
from bot.table.fights import casting, healing, health
from bot.table.rolls import calls, contests


def settle(act: Act, request: Request) -> Request:
    """Draw the consequences of a test, a call or an opposed test that has had none of them yet, and save it."""
    match request:
        case Call():
            request = calls.settle(act, request)
        case Contest():
            request = contests.settle(act, request)
        case SingleTest():
            request = healing.settle(act, request)
    return act.put(request)


async def replay(act: Act, request: Request, index: int, *, in_its_time: bool) -> Request:
    """Work out again all that follows from a seat whose result has changed, and save the request.

    With `in_its_time`, a blow that lands only now is put before whatever has hurt or healed its victim since.
    """
    if isinstance(request, Spellcasting) and index == len(request.seats) - 1:
        request = spell = act.put(casting.settle(act, request))
        for blow in spell.blows:
            request = await health.replay(act, request, blow.id, in_its_time=in_its_time)
        return request
    if isinstance(request, Assault):
        return await health.replay(act, request, request.blows[index // 2].id, in_its_time=in_its_time)
    if isinstance(request, SingleTest) and request.patient:
        return await health.replay(act, request, request.id, in_its_time=in_its_time)
    return settle(act, contests.reconsider(act, request) if isinstance(request, Contest) else request)
