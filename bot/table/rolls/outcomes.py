"""Where the forms of request differ: what follows once a seat has changed."""

from bot.records.requests import Blow, Call, Contest, Request, SingleTest
from bot.table.core.acts import Act
from bot.table.fights import blows, healing
from bot.table.rolls import calls, contests


def settle(act: Act, request: Request) -> Request:
    """Draw the consequences of the request as it now stands, and save it."""
    match request:
        case Call():
            request = calls.settle(act, request)
        case Contest():
            request = contests.settle(act, request)
        case Blow():
            request = blows.settle(act, request)
        case SingleTest():
            request = healing.settle(act, request)
    return act.put(request)
