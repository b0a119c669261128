"""Finding a request, and opening one."""

from msgspec.structs import replace

from bot.records.entries import EVERYONE, Audience, Roll
from bot.records.requests import Call, Q, Request, Seat, SingleTest
from bot.storage import log
from bot.table.characters import finding
from bot.table.core import secrecy
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from rules.errors import Refusal
from rules.language import Name, Plural
from rules.targets import Attempt

MOST_SEATS = 20
OPEN_PER_PLAYER = 25
OPEN_PER_GM = 200


async def lookup(visit: Visit, id_: int) -> Request | None:
    return await visit.fetch(Request, id_) or await as_first_rolled(visit, id_)


async def as_first_rolled(visit: Visit, id_: int) -> Request | None:
    """Rebuild a request from its log entry. A plain /test stores no request until something amends it."""
    entry = await log.entry(visit.store, visit.table.id, id_)
    if not entry or entry.undone or not isinstance(roll := entry.content, Roll):
        return None
    target, secret = roll.result.target, entry.audience == Audience.SECRET
    veiled = not secret and entry.is_veiled_from(EVERYONE)
    seat = Seat(roll.who, Attempt(target.subject), target, veiled, "done", remarks=roll.remarks, roll=roll, tries=1)
    seat = replace(seat, began=id_, rolled_by=roll.rolled_by)
    return SingleTest(id_, entry.user, entry.channel, (seat,), "secret" if secret else "public", roll.note)


async def find_visible(visit: Visit, id_: int) -> Request:
    """A request that the caller may see."""
    request = await lookup(visit, id_)
    if not request:
        raise Refusal("That has been undone or erased, so there is nothing left to do here.")
    if request.private and not visit.gm and secrecy.confidant_of(request) != visit.caller.user:
        raise Refusal("That is for the GMs' eyes only.")
    return request


async def find(visit: Visit, id_: int) -> Request:
    """A request that the caller may see, and that can still be acted on. An action takes it up."""
    request = await find_visible(visit, id_)
    if is_of_another_game(visit.table, request):
        raise Refusal(
            "That was rolled before this campaign changed to {game}, so it stands as it is.",
            game=Name(visit.game.title),
        )
    if isinstance(visit, Act):
        visit.take_up(request.id, request.channel)
    return request


def is_of_another_game(table: Table, request: Request) -> bool:
    """Whether the campaign has changed its game since this was rolled."""
    return any(seat.roll and seat.roll.game != table.game.key for seat in request.seats)


async def find_as(visit: Visit, form: type[Q], id_: int) -> Q:
    """Like `find`, for a button that only one form of request has."""
    request = await find(visit, id_)
    if not isinstance(request, form):
        raise Refusal("That button does not belong to this card.")
    return request


def bring_here(act: Act, request: Request) -> Request:
    """Give a card whose own channel is gone a new home in the caller's."""
    act.bring_here(request.id)
    return act.put(replace(request, channel=act.place))


def admit(act: Act, request: Request) -> None:
    """Check that a new request is within limits, and let its NPCs be known."""
    if isinstance(request, Call) and len(request.seats) > MOST_SEATS:
        raise Refusal("One card holds {most} characters. Name fewer with who:.", most=MOST_SEATS)
    limit = OPEN_PER_GM if act.gm else OPEN_PER_PLAYER
    if sum(each.by == request.by for each in act.table.all(Request).values()) >= limit:
        raise Refusal(
            Plural(
                "You have {count} card open already. A GM can find and close it with /gm pending.",
                "You have {count} cards open already. A GM can find and close them with /gm pending.",
                limit,
            )
        )
    if not request.private:
        for seat in request.seats:
            finding.appear(act, seat.who)


def require_open(request: Request) -> None:
    if request.closed:
        raise Refusal("This has been closed. Ask the GM if it should be tried again.")
