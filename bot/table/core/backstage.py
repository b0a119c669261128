"""Telling a GM-only channel from the places where the players play."""

from collections import Counter

from bot.records.campaigns import Party
from bot.records.places import ELSEWHERE, Place
from bot.storage import log
from bot.table.core.acts import Visit


def is_open_to(visit: Visit, place: int, user: int) -> bool:
    """Whether a place is still this campaign's, and still lets the user in, as far as is known."""
    bindings, parent = visit.server_state.server.bindings, (visit.table.get(Place, place) or Place(place)).parent
    played = bindings.get(place) or bindings.get(parent, visit.table.id)
    return place > ELSEWHERE and played == visit.table.id and not visit.sight.shuts_out(place, user)


async def front_stages(visit: Visit) -> dict[int, int]:
    """Where each party plays, by its id. Empty unless the caller is in a channel that no player is known to see."""
    table, sight, here = visit.table, visit.sight, visit.caller.channel
    players = table.index.by_owner.keys() - {0, visit.caller.user, *table.campaign.gms}
    if not sight.is_closed_to(here, players):
        return {}
    authors = await log.authors(visit.store, table.id)
    played_in = Counter(place for place, user in authors if user in players and is_open_to(visit, place, user))
    if any(sight.reaches(here, each) for each in played_in):
        return {}
    for each in (table.campaign.home, *(party.channel for party in table.all(Party).values())):
        if not sight.reaches(here, each) and any(is_open_to(visit, each, user) for user in players):
            played_in[each] += 0

    def likelihood(place: int) -> tuple[bool, bool, int, bool]:
        session = table.seen_from(place).session
        is_in_session = session is not None and session.channel == place
        return sight.is_listed(place), is_in_session, played_in[place], place == table.campaign.home

    places = sorted(played_in.keys() - visit.caller.gone, key=likelihood)
    return {table.party_in(each): each for each in places}
