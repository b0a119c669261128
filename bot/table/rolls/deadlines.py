"""What happens when a call's time runs short and then out, and when a preview has waited too long."""

from msgspec.structs import replace

from bot.records.characters import Unsaved
from bot.records.requests import Call, Deadline, Request
from bot.table.core.acts import Act
from bot.table.rolls import answering, outcomes


async def expire(act: Act, kind: type[Unsaved], id_: int) -> None:
    """Drop a preview or a form that has waited too long."""
    if unsaved := await act.fetch(kind, id_):
        act.drop(unsaved)


async def wake(act: Act, id_: int) -> Call | None:
    """Gives the call if its players are to be reminded. After an outage that outlasted the deadline, they are not."""
    deadline, request = await act.fetch(Deadline, id_), await act.fetch(Request, id_)
    if not deadline or deadline.at > act.caller.now:
        return None
    if isinstance(request, Call) and request.due and request.due > act.caller.now:
        # Even a call that everyone has answered keeps its deadline, since an undo may open it again.
        act.put(Deadline(id_, request.due))
        return request if request.waiting else None
    act.drop(deadline)
    if not isinstance(request, Call) or not request.waiting or not request.due:
        return None
    act.take_up(id_, request.channel)
    request = replace(request, due=None)
    if request.overdue == "roll":
        answering.roll_missing(act, request)
    else:
        outcomes.settle(act, answering.skip_missing(act, request))
    return None
