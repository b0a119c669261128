"""Drawing an action's public result again from what is stored, and posting whatever of it is missing."""

from contextlib import suppress

from msgspec.structs import replace

from bot.records.actions import Post, Unsent
from bot.records.entries import EVERYONE, Entry
from bot.records.fights import Fight
from bot.records.requests import Call, Request
from bot.storage import log
from bot.table.core.acts import Visit
from bot.table.rolls import reveal
from bot.ui.core.cards import Card
from bot.ui.delivery import showing
from bot.ui.delivery.host import Host
from bot.ui.fights import fight_cards
from bot.ui.log import entry_cards, session_cards
from rules.errors import Refusal
from rules.language import Message

_MOST_ENTRIES = 200


async def resend(host: Host, visit: Visit, result: Unsent, *, is_last: bool) -> int:
    """Post what is missing of a result. Return the channel that could not be reached, or 0 if all is posted.

    Turn cards follow the last of a campaign's results, so that none is deleted again with its mentions.
    """
    entries = await log.of_action(visit.store, visit.table.id, result.action, _MOST_ENTRIES)
    entries = [each for each in entries if each.is_open]
    cards = {id_: await _card(visit, id_) for id_ in (*(each.card for each in entries), result.card)}
    posts = await visit.store.posts(visit.table.id, [result.action, *cards])
    requests = [each for each in cards.values() if isinstance(each, Request) and showing.is_public(each)]
    answer = await host.sender.first_answer(result.token) if result.token else None
    answer = answer if answer and answer.message != result.tapped else None

    if news := await _news(visit, result, entries, cards, posts):
        post = posts[result.action] or answer or await host.sender.send(entries[0].channel, news, result.action)
        if not post:
            return entries[0].channel
        await showing.remember(visit, result.action, post)
        answer = None
    for request in requests:
        # A call at a threshold follows its action's answer, and is never that answer itself.
        follows = isinstance(request, Call) and request.threshold and request.id > result.action
        post, card = posts[request.id] or (None if follows else answer), await showing.public_card_now(visit, request)
        # A card that this action made was right when it was posted.
        if post and (request.id >= result.action or await host.sender.edit(post, card)):
            await showing.remember(visit, request.id, post)
            continue
        card = replace(card, pings=showing.waited_for(visit.table, request))
        channel = entries[0].channel if entries and not follows else request.channel
        post = await host.sender.send(channel, card, request.id if news or follows else result.action)
        if not await showing.move(host, visit, request.id, post):
            return channel
    for id_, fight in cards.items():
        if isinstance(fight, Fight) and fight.ended and (post := posts[id_]):
            await host.sender.edit(post, fight_cards.draw(visit.table, fight))
    for fight in visit.table.all(Fight).values():
        if answer and result.card == fight.id:
            await host.turn_cards.replace(visit, fight, answer)
        elif any(each.kind == "turn" and each.card == fight.id for each in entries):
            host.turn_cards.may_have_missed(visit.table, fight, result.action)
    return await host.turn_cards.refresh(host.tables, visit, missed=True) if is_last else 0


async def _card(visit: Visit, id_: int) -> Request | Fight | list[Entry] | None:
    """What a card stands for now. None if it is only the entries of an action, or has been undone."""
    with suppress(Refusal):
        return await visit.fetch(Fight, id_) or await reveal.card(visit, id_)
    return None


async def _news(
    visit: Visit,
    result: Unsent,
    entries: list[Entry],
    cards: dict[int, Request | Fight | list[Entry] | None],
    posts: dict[int, Post | None],
) -> Card | None:
    """The message that the action posts apart from its requests' cards, if it posts one."""
    table = visit.table
    entries = [each for each in entries if each.card not in table.all(Fight)]  # Their turn card tells of those.
    told = [each for each in entries if not isinstance(cards[each.card], Request) and each.kind != "turn"]
    if not told:
        post, call = posts[result.card], cards[result.card]
        echoed = showing.echo(visit, entries, post, Message("Time is up")) if post and not result.token else None
        return showing.with_next_round(visit, echoed, call) if echoed and isinstance(call, Request) else echoed
    first, card = told[0], cards[told[0].card]
    told = [each for each in told if each.channel == first.channel]
    if first.kind == "session":
        there = Visit(replace(visit.caller, channels=(first.channel,)), visit.server_state, table, visit.store)
        return await session_cards.draw(there, first)
    return entry_cards.draw(table, card if isinstance(card, list) else told, EVERYONE)
