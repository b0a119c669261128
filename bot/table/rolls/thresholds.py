"""The test that is due when a pool such as Insanity rises too high.

`settle` compares the pools before and after every action, so no path to a point has to know of it.
"""

from msgspec.structs import replace

from bot.records import events
from bot.records.campaigns import Party
from bot.records.characters import Character, Status
from bot.records.requests import Call, Request
from bot.storage import log
from bot.table.characters import pools
from bot.table.core.acts import Act
from bot.table.core.backstage import is_open_to
from bot.table.rolls import calls
from rules import phrases
from rules.targets import Stop


async def settle(act: Act) -> None:
    """Call for the tests that an action has made due, and withdraw the unrolled ones that no longer are."""
    if act.undoes:
        return  # An undo puts the calls back as they were, along with the points.
    for id_ in dict.fromkeys(id_ for kind, id_ in act.changes if kind in (Status, Character)):
        character = act.table.get(Character, id_)
        # A call would give an NPC's number away.
        if character and not character.npc and act.table_before.get(Character, id_):
            await _follow_the_pool(act, character)


def newly_called(act: Act) -> list[Call]:
    """The calls that `settle` has made in this action."""
    made = (change.after for change in act.changes.values() if not change.before)
    return [each for each in made if isinstance(each, Call) and each.threshold and each.id > act.id]


async def _follow_the_pool(act: Act, character: Character) -> None:
    if not (rule := act.game.conditions.threshold(character.sheet)):
        return
    before, after = (pools.left(each, character.id, rule.pool, apparent=True) for each in (act.table_before, act.table))
    if after < before:
        for call in list(act.table.all(Request).values()):
            if isinstance(call, Call) and call.threshold > after and call.seats[0].who.is_(character.who):
                _withdraw(act, call)
    elif after >= (level := max(before + 1, rule.level)) and not _amends_such_a_test(act):
        place = await _within_reach(act, character)
        with act.on(act.card, place):
            call = calls.call_for(act, rule.test, [character])
        act.put(replace(call, channel=place, threshold=level))


async def _within_reach(act: Act, character: Character) -> int:
    """Where a character's player can answer: here if they are known to see it, or else where they last played."""
    if character.owner in (0, act.caller.user):
        return act.place
    played_in = await log.places_of(act.store, act.table.id, character.owner)
    played_in = [each for each in played_in if is_open_to(act, each, character.owner)]
    table = act.table.seen_by(act.table.party_of(character.id))
    likeliest = [
        *(each for each in played_in if table.party_in(each) == table.party),
        *(each.channel for each in (table.get(Party, table.party), table.session) if each),
        *played_in,
        table.campaign.home,
    ]
    likeliest = [each for each in likeliest if is_open_to(act, each, character.owner)]
    theirs = max(likeliest, key=act.sight.is_listed, default=act.place)
    return act.place if any(act.sight.reaches(act.place, each) for each in (theirs, *played_in)) else theirs


def _amends_such_a_test(act: Act) -> bool:
    """Whether the points only come back because a failure at the threshold has become a success."""
    change = act.changes.get((Request, act.card))
    return bool(change and isinstance(change.before, Call) and change.before.threshold)


def _withdraw(act: Act, call: Call) -> None:
    seat = replace(call.seats[0], state="out", stopped=Stop(phrases.NO_LONGER_DUE))
    with act.on(call.id, call.channel):
        act.log(events.Closed(about=(seat.who,)))
    act.put(replace(call, seats=(seat,), closed=True))
