"""What happens when a call's time runs short, and then out."""

from typing import Literal

from msgspec.structs import replace

from bot.records.requests import Deadline, Request
from bot.table import answers, outcomes
from bot.table.acts import Act


async def wake(act: Act, id_: int) -> tuple[Request, Literal["reminder", "overdue"]] | None:
    """After an outage that outlasted the deadline, the reminder is skipped."""
    deadline, request = await act.fetch(Deadline, id_), act.table.get(Request, id_)
    if not deadline or deadline.at > act.caller.now:
        return None
    act.card = id_
    if request and request.due and request.due > act.caller.now:
        act.put(Deadline(id_, request.due))
        return request, "reminder"
    act.drop(deadline)
    if not request:
        return None
    request = replace(request, due=None)  # An extended test goes on, at the players' own pace.
    if request.overdue == "roll":
        return answers.roll_missing(act, request), "overdue"
    return outcomes.settle(act, answers.skip_missing(act, request)), "overdue"
