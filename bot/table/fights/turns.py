"""Passing the turn. It goes to the first in the order who has not had one this round."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.fights import Fight
from bot.table.core.acts import Act


def begin_next(act: Act, fight: Fight, *, logged: bool = True) -> Fight:
    """Save a fight in which the next turn has begun, in a new round if everyone has had theirs."""
    if not fight.fighters:
        return act.put(fight)
    if all(map(fight.has_begun, fight.fighters)):
        fight = _in_a_new_round(act, fight)
    up = next(each for each in fight.fighters if not fight.has_begun(each))
    turn = act.new_id()
    fight = replace(fight, fighters=tuple(replace(each, turn=turn) if each is up else each for each in fight.fighters))
    if logged:
        with act.on(fight.id, fight.channel):
            act.log(events.TurnBegan(fight.round, about=(up.who,)))
    return act.put(fight)


def begin_round(act: Act) -> None:
    """Begin a new round, whether or not a fight is under way and everyone in it has had their turn."""
    if fight := act.table.fight:
        begin_next(act, _in_a_new_round(act, fight))
    else:
        act.put(replace(act.table.scene, round_began=act.id))


def _in_a_new_round(act: Act, fight: Fight) -> Fight:
    now = act.new_id()
    act.put(replace(act.table.scene, round_began=now))
    return replace(fight, round=fight.round + 1, round_began=now)


def leave(act: Act, leaving: Sequence[Who]) -> None:
    """Take these out of the fight, if they are in it. If the turn was theirs, it passes on."""
    fight = act.table.fight
    if not fight:
        return
    rest = replace(fight, fighters=tuple(each for each in fight.fighters if not any(map(each.who.is_, leaving))))
    if rest.up != fight.up:
        begin_next(act, rest)
    else:
        act.put(rest)
