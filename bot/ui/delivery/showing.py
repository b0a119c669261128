"""Getting an action's results to those who may see them, and keeping every card that it touched up to date."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta

from discord.utils import snowflake_time
from msgspec.structs import replace

from bot.records.actions import Post
from bot.records.assaults import Assault
from bot.records.campaigns import Scene
from bot.records.characters import Character, Player, Status
from bot.records.entries import EVERYONE, Entry
from bot.records.fights import Fight
from bot.records.requests import Call, Request, SingleTest
from bot.table.characters import party_menu
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.rolls import fortune, single_tests
from bot.ui.characters import party_cards
from bot.ui.core.cards import Card, notice
from bot.ui.core.markdown import escape, lines, link
from bot.ui.delivery.host import Host
from bot.ui.delivery.reply import Reply
from bot.ui.fights import fight_cards
from bot.ui.log import entry_cards
from bot.ui.rolls import request_cards, request_controls
from rules.language import Message, say

OLD = timedelta(minutes=10)
"""A card this old has probably scrolled out of sight."""
ECHOED = 25


def public_card(table: Table, record: Request | Fight | None) -> Card:
    if record is None:
        with table.in_public():
            return Card(text=say("This was undone by the GM."), pings=())
    return fight_cards.draw(table, record) if isinstance(record, Fight) else request_cards.draw(table, record)


async def public_card_now(visit: Visit, record: Request | Fight | None) -> Card:
    """A public card that is drawn again, and so may have outlasted its offer of a reroll."""
    if not isinstance(record, Request):
        return public_card(visit.table, record)
    lapsed = await fortune.has_lapsed(visit, record, public=True)
    return request_cards.draw(visit.table, record, reroll_has_lapsed=lapsed)


async def private_card(visit: Visit, request: Request) -> Card:
    """A request as the caller alone may see it. For a GM, that is with its numbers and its controls."""
    lapsed = await fortune.has_lapsed(visit, request, public=False)
    return request_cards.draw(visit.table, request, gm=visit.gm, alone=True, reroll_has_lapsed=lapsed)


def is_public(request: Request) -> bool:
    return not request.private and not single_tests.needs_leave(request)


def waited_for(table: Table, request: Request, but: int = 0) -> list[int]:
    characters = (table.get(Character, request.seats[index].who.character) for index in request.waiting)
    return list(dict.fromkeys(each.owner for each in characters if each and each.owner not in (0, but)))


async def remember(visit: Visit, card: int, post: Post | None, *, at_once: bool = False) -> None:
    if post and visit.caller.server:
        visit.store.note_post(visit.table.id, card, post)
        if at_once:
            await visit.store.save_posts()


async def move(host: Host, visit: Visit, card: int, post: Post | None) -> bool:
    """Record a card's new message and make the old one link to it. Return False if there is no new message."""
    if not post:
        return False
    old = await visit.store.post(visit.table.id, card)
    await remember(visit, card, post, at_once=True)
    if old and old != post:
        with visit.table.in_public():
            text = say("This card has [moved]({link}).", link=link(visit.caller.server, post))
        await host.sender.edit(old, Card(text=text, pings=()))
    return True


async def post_in(reply: Reply, place: int, card: Card) -> Post | None:
    """Post a card in a channel, after the interaction has had its own answer."""
    return await (reply.public(card) if place == reply.caller.channel else reply.host.sender.send(place, card))


async def in_its_place(reply: Reply, act: Act, card: Card) -> Post | None:
    """Answer with an action's public card. If that belongs to other people's channel, it is posted there instead."""
    if act.is_as_good_as(act.place):
        return await reply.public(card)
    await reply.private(replace(card, rows=(), pings=None))
    post = await reply.host.sender.send(act.place, card, act.id)
    reply.undelivered |= not post
    return post


async def new_request(reply: Reply, act: Act, request: Request, *, secret_options: bool = True) -> None:
    """Post a new request. A GM's veiled one is answered privately first, to hide the command's options."""
    table = act.table
    if not is_public(request):
        await reply.private(await private_card(act, request))
    else:
        card = request_cards.draw(table, request)
        if request.live:
            card = replace(card, pings=waited_for(table, request, but=act.caller.user))
        if secret_options and act.gm and any(seat.veiled for seat in request.seats):
            rows, footer = [request_controls.number_buttons(table, request)], say("Only you see these numbers.")
            gm_view = replace(request_cards.draw(table, request, gm=True), rows=rows, footer=footer)
            post = await aside(reply, gm_view, card)
        else:
            post = await reply.public(card)
        await remember(act, request.id, post, at_once=request.live)
    await redraw(reply.host, act)


async def aside(reply: Reply, private: Card, public: Card) -> Post | None:
    """Answer privately, which keeps the command's options private too, and then post a card for everyone."""
    await reply.private(private)
    post = await reply.detached(public)
    if not post:
        await reply.private(notice(say("Discord did not take the card. It will be posted as soon as it does.")))
    return post


async def tapped_request(reply: Reply, act: Act, request: Request) -> None:
    """Redraw a request after a tap, which may have been on its public card or on a private view of it."""
    host, message = reply.host, reply.interaction.message
    assert message
    if reply.on_private_card:
        await reply.update(await private_card(act, request))
        post = await _show_in_its_channel(reply, act, request) if is_public(request) else None
    else:
        post = Post(reply.caller.channel, message.id)
        await remember(act, request.id, post)
        await reply.update(await public_card_now(act, request))
        await catch_up(host, act, post, request.id, request)
    await redraw(host, act, but=(request.id,))
    if post and post.channel == reply.caller.channel:
        await _draw_attention(reply, act, request, post)


async def _show_in_its_channel(reply: Reply, act: Act, request: Request) -> Post | None:
    """After a tap on a private view, bring the public card up to date and give it. With none to edit, post one."""
    host, card = reply.host, await public_card_now(act, request)
    post = await act.store.post(act.table.id, request.id)
    if post and ((Request, request.id) not in act.changes or await host.sender.edit(post, card)):
        await catch_up(host, act, post, request.id, request)
        return post
    if not await move(host, act, request.id, await post_in(reply, request.channel, card)):
        reply.undelivered = True
    return None


async def _draw_attention(reply: Reply, act: Act, request: Request, post: Post) -> None:
    """Echo a tap's results if their card has scrolled away, or has begun to wait for someone."""
    change = act.changes.get((Request, request.id))
    before = change.before if change and isinstance(change.before, Request) else request
    is_old = reply.interaction.created_at - snowflake_time(post.message) > OLD
    newly_waiting = isinstance(request, Assault | SingleTest) and not before.waiting
    pings = waited_for(act.table, request, but=act.caller.user) if newly_waiting else []
    if pings or is_old:
        ready = [
            Message("{who} is ready.", who=escape(each.who.name)) for each in request.seats if each.state == "ready"
        ]
        # A correction also changes later blows, which may have been struck out of this channel's sight.
        if card := echo(act, [each for each in act.entries if act.may_tell_of(each.channel)], post, otherwise=ready):
            card = replace(card, pings=pings)
            await reply.public(with_next_round(act, card, request) if request.round > before.round else card)


def with_next_round(visit: Visit, echoed: Card, request: Request) -> Card:
    """Add to an echo that an extended test has begun another round, and ping its players."""
    if not isinstance(request, Call) or not request.waiting:
        return echoed
    with visit.table.in_public():
        text = lines(echoed.text, request_cards.progress(request), request_cards.deadline(request))
    return replace(echoed, text=text, pings=waited_for(visit.table, request, but=visit.caller.user))


def echo(
    visit: Visit,
    entries: Sequence[Entry],
    post: Post,
    heading: Message | None = None,
    otherwise: Sequence[Message] = (),
) -> Card | None:
    """A short card that repeats new results and links to their card further up. None if there is nothing new."""
    with visit.table.in_public():
        told = [entry_cards.line(visit.table, entry, EVERYONE) for entry in entries[-ECHOED:] if entry.is_open]
        if not (told or otherwise):
            return None
        return Card(
            text=lines(*(told or map(str, otherwise)), f"[{say('Go to the card')}]({link(visit.caller.server, post)})"),
            author=str(heading or ""),
        )


async def catch_up(host: Host, visit: Visit, post: Post, card: int, shown: Request | Fight | None) -> None:
    """Edit a posted card until it shows the latest state, because concurrent edits can land out of order."""
    tables = host.tables
    while (change := tables.card_changes.get((visit.table.id, card))) and (latest := change.after) != shown:
        if not isinstance(latest, Request | Fight):
            return
        shown = latest
        now = Visit(visit.caller, visit.server_state, tables.current(visit), visit.store)
        await host.sender.edit(post, await public_card_now(now, shown))


async def redraw(
    host: Host, act: Act, but: Collection[int] = (), also: Mapping[int, Request | None] | None = None
) -> None:
    """Edit the posted cards that an action has changed. That of a fight under way is left to `TurnCards`."""
    if not act.changes and not also:
        return
    if any(kind in (Character, Player) for kind, _ in act.changes):
        await redraw_party_menu(host, act, act.table_before, but)
    stale: dict[int, Request | Fight | None] = {}
    for (kind, id_), change in act.changes.items():
        # What this action has made has no card yet. A lone test is only stored later than it is posted.
        if kind in (Request, Fight) and id_ < act.id:
            stale[id_] = change.after if isinstance(change.after, Request | Fight) else None
    stale.update(also or {})
    for each in _showing_changed_characters(act):
        # Even an edit that changed nothing would show that something secret had happened.
        if each.id not in stale and public_card(act.table, each) != public_card(act.table_before, each):
            stale[each.id] = each
    for id_, record in stale.items():
        hidden = record is not None and (record.live if isinstance(record, Fight) else not is_public(record))
        if id_ not in but and not hidden and (post := await act.store.post(act.table.id, id_)):
            card = await public_card_now(act, record)
            if await host.sender.edit(post, card):
                await catch_up(host, act, post, id_, record)


async def redraw_party_menu(host: Host, visit: Visit, before: Table, but: Collection[int] = ()) -> None:
    """Edit the party's menu, if it reads differently from before."""
    menu = party_menu.current(visit.table)
    if not menu or menu.id in but:
        return
    changed = party_cards.draw(visit.table) != party_cards.draw(before)
    if changed and (post := await visit.store.post(visit.table.id, menu.id)):
        await host.sender.edit(post, party_cards.draw(host.tables.current(visit)))


def _showing_changed_characters(act: Act) -> list[Request]:
    """The open cards whose lines or buttons may depend on a sheet, a pool, a condition or game time."""
    changed = {id_ for kind, id_ in act.changes if kind in (Status, Character)}
    time_has_passed = any(kind is Scene for kind, _ in act.changes)
    if not changed and not time_has_passed:
        return []
    earlier = [each for each in act.table.all(Request).values() if each.id < act.id]
    return [each for each in earlier if time_has_passed or any(seat.who.character in changed for seat in each.seats)]


async def entries(
    reply: Reply, act: Act, shown: Sequence[Entry], also: Mapping[int, Request | None] | None = None
) -> None:
    """Show log entries: in public if all are open, or else privately, since the options would reveal the rest."""
    if all(each.is_open for each in shown):
        await remember(act, act.id, await in_its_place(reply, act, entry_cards.draw(act.table, shown, EVERYONE)))
    else:
        await reply.private(entry_cards.draw(act.table, shown, act.viewer))
    await redraw(reply.host, act, also=also)


async def entries_where_they_belong(reply: Reply, act: Act) -> None:
    """Show all of an action's entries. Those that belong to other places are posted there, and the caller is told."""
    elsewhere = list(dict.fromkeys(each.channel for each in act.entries if each.channel != act.place))
    if not elsewhere:
        await entries(reply, act, act.entries)
        return
    card = entry_cards.draw(act.table, [each for each in act.entries if each.kind != "note"], act.viewer)
    told = say(
        "The players are told in {places}. A reason stays here.", places=" ".join(f"<#{at}>" for at in elsewhere)
    )
    await reply.private(replace(card, text=lines(card.text, told)))
    for place in elsewhere:
        theirs = [each for each in act.entries if each.channel == place]
        post = await reply.host.sender.send(place, entry_cards.draw(act.table, theirs, EVERYONE), theirs[0].id)
        await remember(act, act.id, post if place == elsewhere[0] else None)
        reply.undelivered |= not post
    await redraw(reply.host, act)


async def follow_with(reply: Reply, act: Act, request: Request) -> None:
    """Post a call that an action has made besides its own answer."""
    card = replace(public_card(act.table, request), pings=waited_for(act.table, request))
    await remember(act, request.id, await reply.public(card), at_once=True)
