"""Passing the turn. It goes to the first in the order who has not had one this round."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.fights import Fight
from bot.table.characters import marks
from bot.table.core.acts import Act


def begin_next(act: Act, fight: Fight, *, logged: bool = True) -> Fight:
    """Save a fight in which the next turn has begun, in a new round if everyone has had theirs."""
    if not fight.fighters:
        return act.put(fight)
    if all(map(fight.has_begun, fight.fighters)):
        fight = _in_a_new_round(act, fight)
    first, *others = [each for each in fight.fighters if not fight.has_begun(each)]
    up, turn = [first, *(each for each in others if each.band and each.band == first.band)], act.new_id()
    fight = replace(fight, fighters=tuple(replace(each, turn=turn) if each in up else each for each in fight.fighters))
    if logged:
        with act.on(fight.id, fight.channel):
            act.log(events.TurnBegan(fight.round, about=tuple(each.who for each in up)))
    return act.put(fight)


def begin_round(act: Act) -> None:
    """Begin a new round, whether or not a fight is under way and everyone in it has had their turn."""
    if fight := act.table.fight:
        begin_next(act, _in_a_new_round(act, fight))
    else:
        _end_round(act, act.id)


def _end_round(act: Act, now: int) -> None:
    marks.pass_time(act, replace(act.table.scene, round_began=now, rounds=act.table.scene.rounds + 1))


def _in_a_new_round(act: Act, fight: Fight) -> Fight:
    now = act.new_id()
    with act.on(fight.id, fight.channel):
        _end_round(act, now)
    return replace(fight, round=fight.round + 1, round_began=now)


def note_action(act: Act, characters: Collection[int]) -> None:
    """Record that these have attacked or cast, for those of them whose turn it is."""
    fight = act.table.fight
    if fight and (acting := [each for each in fight.up if each.who.character in characters]):
        act.put(
            replace(
                fight,
                fighters=tuple(replace(each, acted=act.id) if each in acting else each for each in fight.fighters),
            )
        )


def leave(act: Act, leaving: Sequence[Who]) -> None:
    """Take these out of the fight, if they are in it. If the turn was theirs, it passes on."""
    fight = act.table.fight
    if not fight:
        return
    rest = replace(fight, fighters=tuple(each for each in fight.fighters if not any(map(each.who.is_, leaving))))
    if rest == fight:
        return
    rest = replace(rest, has_had_losses=True)
    if rest.turn != fight.turn:
        begin_next(act, rest)
    else:
        act.put(rest)
