"""Getting an action's results to those who may see them, and keeping every card that it touched up to date."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta

from msgspec.structs import replace

from bot.records.actions import Post
from bot.records.characters import Character, Status
from bot.records.entries import EVERYONE, Entry
from bot.records.requests import Fight, Request
from bot.table import secrecy, testing
from bot.table.acts import THE_CLOCK, Act, Visit
from bot.table.snapshot import Table
from bot.ui import entry_cards, fight_cards, request_cards
from bot.ui.cards import Card, notice
from bot.ui.reply import Host, Reply, edit, send
from bot.ui.text import escape, lines, link

OLD = timedelta(minutes=10)
"""A card this old has probably scrolled out of sight."""
ECHOED = 25
UNDONE = notice("This was undone by the GM.")
NOT_POSTED = (
    "The card could not be posted here. Give Rollwright the Send Messages and Embed Links permissions, "
    "then post it with /gm pending or /gm secrets."
)


def public_card(table: Table, record: Request | Fight | None) -> Card:
    if record is None:
        return UNDONE
    return fight_cards.tracker(table, record) if isinstance(record, Fight) else request_cards.draw(table, record)


def is_public(request: Request) -> bool:
    return not request.private and not testing.needs_leave(request)


def waited_for(table: Table, request: Request, but: int = 0) -> list[int]:
    characters = (table.get(Character, request.seats[index].who.character) for index in request.waiting)
    return list(dict.fromkeys(each.owner for each in characters if each and each.owner not in (0, but)))


async def remember(visit: Visit, card: int, post: Post | None, *, at_once: bool = False) -> None:
    if post and visit.caller.server:
        visit.store.note_post(visit.table.id, card, post)
        if at_once:
            await visit.store.save_posts()


async def move(host: Host, visit: Visit, card: int, post: Post | None) -> bool:
    """A card lives in one message. When it is posted again, the old message points to the new."""
    if not post:
        return False
    old = await visit.store.post(visit.table.id, card)
    await remember(visit, card, post, at_once=True)
    if old:
        await edit(host, old, Card(text=f"This card has [moved]({link(visit.caller.server, post)})."))
    return True


async def new_request(reply: Reply, act: Act, request: Request, *, secret_options: bool = True) -> None:
    """Anyone can read the options of a command that is answered in public, so a GM's veiled one is not."""
    table = act.table
    if not is_public(request):
        await reply.private(request_cards.draw(table, request, gm=act.gm))
    else:
        card = request_cards.draw(table, request)
        if request.live:
            card = replace(card, pings=waited_for(table, request, but=act.caller.user))
        if secret_options and act.gm and any(seat.veiled for seat in request.seats):
            gm_view = replace(
                request_cards.draw(table, request, gm=True), rows=(), footer="Only you see these numbers."
            )
            post = await aside(reply, gm_view, card)
        else:
            post = await reply.public(card)
        await remember(act, request.id, post, at_once=request.live)
    await redraw(reply.host, act)


async def aside(reply: Reply, private: Card, public: Card) -> Post | None:
    await reply.private(private)
    post = await send(reply.host, reply.caller.channel, public)
    if not post:
        await reply.private(notice(NOT_POSTED))
    return post


async def tapped_request(reply: Reply, act: Act, request: Request) -> None:
    """Redraw a request after a tap, which may have been on its public card or on a private view of it."""
    host, table, message = reply.host, act.table, reply.interaction.message
    assert message
    if reply.on_private_card:
        await reply.update(request_cards.draw(table, request, gm=act.gm))
        if is_public(request) and not await act.store.post(table.id, request.id):
            await remember(
                act, request.id, await send(host, request.channel, public_card(table, request)), at_once=True
            )
            await redraw(host, act, but=(request.id,))
        else:
            await redraw(host, act)
        return

    post = Post(reply.caller.channel, message.id)
    await remember(act, request.id, post)
    await reply.update(public_card(table, request))
    await _catch_up(host, act, post, request.id, request)
    await redraw(host, act, but=(request.id,))
    change = act.changes.get((Request, request.id))
    newly_waiting = (
        request.form in ("attack", "test")
        and change
        and isinstance(change.before, Request)
        and not change.before.waiting
    )
    pings = waited_for(table, request, but=act.caller.user) if newly_waiting else []
    old = reply.interaction.created_at - message.created_at > OLD
    if (pings or old) and (card := echo(act, post)).text:
        await reply.public(replace(card, pings=pings))


def echo(act: Act, post: Post) -> Card:
    """For the bottom of the channel: what has just happened further up. It has no text if nothing has."""
    told = [entry_cards.line(act.table, entry, EVERYONE) for entry in act.entries[-ECHOED:] if secrecy.is_open(entry)]
    request = act.table.get(Request, act.card)
    if not told and request:
        told = [f"{escape(seat.who.name)} is ready." for seat in request.seats if seat.state == "ready"]
    text = lines(*told, f"[Go to the card]({link(act.caller.server, post)})") if told else ""
    return Card(text=text, author="Time is up" * (act.caller.user == THE_CLOCK))


async def _catch_up(host: Host, visit: Visit, post: Post, card: int, shown: Request | Fight | None) -> None:
    """Edits can land out of order. Whoever finds, once theirs has landed, that it was stale sends the latest."""
    tables = host.tables
    while (change := tables.card_changes.get((visit.table.id, card))) and (latest := change.after) != shown:
        if not isinstance(latest, Request | Fight):
            return
        shown = latest
        await edit(host, post, public_card(tables.current(visit), shown))


async def redraw(
    host: Host, act: Act, but: Collection[int] = (), also: Mapping[int, Request | None] | None = None
) -> None:
    """Edit the posted cards of the requests and the fight that an action has changed."""
    if not act.changes and not also:
        return
    stale: dict[int, Request | Fight | None] = {}
    for (kind, id_), change in act.changes.items():
        # What this action has made has no card yet. A lone test is only stored later than it is posted.
        if kind in (Request, Fight) and id_ < act.id:
            stale[id_] = change.after if isinstance(change.after, Request | Fight) else None
    stale.update(also or {})
    for card in _showing_changed_characters(act):
        # Even an edit that changed nothing would show that something secret had happened.
        if card.id not in stale and public_card(act.table, card) != public_card(act.table_before, card):
            stale[card.id] = card
    for id_, record in stale.items():
        hidden = isinstance(record, Request) and not is_public(record)
        if id_ not in but and not hidden and (post := await act.store.post(act.table.id, id_)):
            await edit(host, post, public_card(act.table, record))
            await _catch_up(host, act, post, id_, record)


def _showing_changed_characters(act: Act) -> list[Request | Fight]:
    """The open cards whose lines or buttons may depend on a sheet, a pool or a condition that has changed."""
    changed = {id_ for kind, id_ in act.changes if kind in (Status, Character)}
    if not changed:
        return []
    requests = act.table.all(Request).values()
    seated = [
        each for each in requests if each.id < act.id and any(seat.who.character in changed for seat in each.seats)
    ]
    return [*seated, *(each for each in act.table.all(Fight).values() if each.id < act.id)]


async def entries(
    reply: Reply, act: Act, shown: Sequence[Entry], also: Mapping[int, Request | None] | None = None
) -> None:
    """In public if all of them are open, since the command's options would give the others away."""
    if all(map(secrecy.is_open, shown)):
        await remember(act, act.id, await reply.public(entry_cards.draw(act.table, shown, EVERYONE)))
    else:
        await reply.private(entry_cards.draw(act.table, shown, act.viewer))
    await redraw(reply.host, act, also=also)


async def follow_with(reply: Reply, act: Act, request: Request) -> None:
    """Post a call that an action has made besides its own answer."""
    card = replace(public_card(act.table, request), pings=waited_for(act.table, request))
    await remember(act, request.id, await reply.public(card), at_once=True)
