"""Putting conditions on a character and taking them off."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.records import events
from bot.records.campaigns import Scene
from bot.records.characters import Character, Duration, Mark, Status
from bot.records.entries import Audience, Entry
from bot.table.characters import finding, pools
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table

_KEPT = 12
"""So many marks are kept although they have run out, since an undo or a late answer can bring their round back."""


def made(act: Act, condition: str, since: int, *, secretly: bool = False) -> Mark:
    """A mark that lasts as long as the game says."""
    return Mark(condition, since, act.game.conditions.known[condition].lasts, "unseen" if secretly else "")


def timed(act: Act, character: int, condition: str, since: int, lasts: Duration, count: int = 0) -> Mark:
    """A mark that lasts as long as it is told to, which may be a count of rounds or days from now."""
    scene = act.table.time_of(character)
    now = scene.days if lasts == "days" else scene.rounds + _has_had_turn(act.table, character)
    return Mark(condition, since, lasts, until=now + count if count else 0)


def time_left(table: Table, character: int, mark: Mark) -> int:
    """The days or the rounds to show. A round in which its bearer's turn is over does not count."""
    return max(1, table.time_left(mark) - (mark.lasts == "rounds" and _has_had_turn(table, character)))


def _has_had_turn(table: Table, character: int) -> bool:
    fight = table.fight_of(character)
    fighter = fight.place_of(character) if fight else None
    return bool(fight and fighter and fight.has_begun(fighter) and fighter not in fight.up)


def pass_time(act: Act, scene: Scene) -> None:
    """Save where game time now stands, and tell of each counted condition that this ends."""
    before = act.table
    act.put(scene)
    for status in before.all(Status).values():
        character = before.get(Character, status.id)
        for mark in before.marks(status.id):
            if character and mark.until and mark.condition not in act.table.conditions(status.id):
                log_change(act, character, events.ConditionChanged(mark.condition, gained=False))


def log_change(act: Act, character: Character, event: events.ConditionChanged) -> Entry:
    """Log a change of condition. It is public unless it would tell of an NPC that has not appeared here."""
    seen = finding.has_appeared(act.table, character, lambda place: act.sight.reaches(place, act.place))
    return act.log(replace(event, about=(character.who,)), Audience.PUBLIC if seen else finding.audience_for(character))


def add(act: Act, character: int, mark: Mark) -> None:
    """Put a mark on a character."""
    marks = act.table.status(character).marks
    older = [each for each in marks[:-_KEPT] if act.table.holds(character, each)]
    others = [
        each for each in (*older, *marks[-_KEPT:]) if (each.condition, each.since) != (mark.condition, mark.since)
    ]
    _save(act, character, [*others, replace(mark, party=act.table.time_of(character).id)])


def change_time(act: Act, character: int, before: Scene, after: Scene) -> None:
    """Let a character's marks run out by another party's time, with as long left as they had."""

    def moved(mark: Mark) -> Mark:
        ahead = after.days - before.days if mark.lasts == "days" else after.rounds - before.rounds
        return (
            replace(mark, party=after.id, until=mark.until and mark.until + ahead) if mark.party == before.id else mark
        )

    _save(
        act, character, [moved(each) for each in act.table.status(character).marks if act.table.holds(character, each)]
    )


def bring_home(act: Act, character: int) -> None:
    """Let a player character's marks run out by their own party's time, unless they are in a fight."""
    found = act.table.get(Character, character)
    if not found or found.npc or act.table.fight_of(character):
        return
    home = act.table.time_of(character)
    for party in {each.party for each in act.table.status(character).marks} - {home.id}:
        change_time(act, character, act.table.scene_of(party), home)


def lift(act: Act, characters: Iterable[int], ends: Callable[[Mark], bool]) -> None:
    """Take some marks off these characters."""
    for character in characters:
        _save(act, character, [each for each in act.table.status(character).marks if not ends(each)])


def take_back(act: Act, character: int, condition: str, since: int) -> None:
    """Take off the mark that one roll or blow has left, and no other cause of the same condition."""
    lift(act, [character], lambda mark: (mark.condition, mark.since) == (condition, since))


def end(act: Act, character: int, condition: str, *, secretly: bool) -> None:
    """End a condition because of a roll. After a secret one, public cards go on showing it."""
    marks = act.table.status(character).marks
    seen = [each for each in marks if each.condition == condition and each.secrecy != "unseen"]
    lingering = [replace(each, secrecy="lingering") for each in seen if secretly]
    _save(act, character, [*(each for each in marks if each.condition != condition), *lingering])


def in_order(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Marks as a status holds them."""
    return tuple(sorted(marks, key=lambda mark: (mark.since, mark.condition)))


def _save(act: Act, character: int, marks: Iterable[Mark]) -> None:
    pools.save_status(act, replace(act.table.status(character), marks=in_order(marks)))
