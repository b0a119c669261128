"""Where the forms of request differ: what follows once a seat has changed."""

from bot.records.requests import Request
from bot.table.core.acts import Act
from bot.table.fights import blows, healing
from bot.table.rolls import calls, contests


def settle(act: Act, request: Request) -> Request:
    """Draw the consequences of the request as it now stands, and save it."""
    if request.form == "contest":
        return act.put(contests.settle(act, request))
    if request.form == "attack":
        return act.put(blows.settle(act, request))
    return act.put(healing.settle(act, request) if request.patient else calls.settle(act, request))
