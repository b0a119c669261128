"""/fight: who acts when."""

import re
from itertools import count

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.characters import Character, Mark, Status
from bot.records.fights import Fight, Fighter
from bot.storage import log
from bot.table.characters import finding, keeping, marks
from bot.table.core.acts import Act, Visit
from bot.table.fights import turns
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.names import fold
from rules.sheet_reading.text import LONGEST_NAME

MOST_FIGHTERS = 30
NUMBERED = re.compile(r"(.*\S)\s+(\d{1,2})")
"""The name of a copy, such as Watchman 2."""


def current(visit: Visit) -> Fight:
    """The fight under way. An action on it belongs to the fight's own channel, wherever it is typed."""
    fight = visit.fight
    if not fight:
        raise Refusal("No fight is under way here. A GM starts one with /fight start, or fetches one with /fight show.")
    if isinstance(visit, Act):
        visit.take_up(fight.id, fight.channel)
    return fight


def show(act: Act) -> Fight:
    """The fight to show. If a GM asks in a channel that cannot see the fight, it moves to that channel."""
    fight = current(act)
    if act.gm and not act.may_tell_of(fight.channel):
        act.bring_here(fight.id)
        for fighter in fight.fighters:
            finding.appear(act, fighter.who)
        return act.put(replace(fight, channel=act.place))
    return fight


async def start(act: Act, order: str) -> Fight:
    """Start a fight in the given order, or with the party by initiative. During a fight, an order rearranges it."""
    act.require_gm(Message("Only a GM can start a fight."))
    under_way = act.table.fight and current(act)
    if under_way and not order:
        raise Refusal("A fight is under way. Finish it with /fight end, or bring it back into view with /fight show.")
    if under_way:
        named = _in_order(act, order)
        act.log(events.FightChanged("order", about=tuple(named)))
        placed = [next((each for each in under_way.fighters if each.who.is_(who)), Fighter(who)) for who in named]
        return await _arrange(act, under_way, [*placed, *(each for each in under_way.fighters if each not in placed)])
    if order:
        fighters = [Fighter(who) for who in _in_order(act, order)]
    else:
        fighters = _with_newcomers([], [_rolled(act, character) for character in finding.party(act.table)])
    act.log(events.FightChanged("start", about=tuple(each.who for each in fighters)))
    return await _arrange(act, Fight(act.id, act.caller.channel, ()), fighters)


def _in_order(act: Act, order: str) -> list[Who]:
    names = [name.strip() for name in order.split(",") if name.strip()]
    if len(names) > MOST_FIGHTERS:
        raise _too_many()
    folded = list(map(fold, names))
    return list(dict.fromkeys(who for name in names for who in _named(act, name, again=folded.count(fold(name)) > 1)))


def _named(act: Act, name: str, *, again: bool) -> list[Who]:
    """An NPC that is named with a number, or more than once, comes as a copy. A stranger needs no sheet."""
    if len(name) > LONGEST_NAME:
        raise Refusal("{text} is too long for a name. Part the names with commas.", text=quoted(name))
    if character := finding.lookup(act, name):
        meant = finding.meant_by(act, character)
        copied = again and meant == [character] and character.npc and not character.extra
        return [_copy(act, character).who] if copied else [each.who for each in meant]
    numbered = NUMBERED.fullmatch(name)
    if numbered and (original := finding.lookup(act, numbered[1])) and original.npc:
        return [_copy(act, original, int(numbered[2])).who]
    return [Who(name)]


def _rolled(act: Act, character: Character) -> Fighter:
    combat = act.game.combat
    return Fighter(character.who, combat.initiative(character.sheet, act.dice) if combat else None)


async def add(act: Act, name: str, copies: int | None) -> Fight:
    """Given a count, or once it is fighting already, an NPC comes as numbered copies, each with Wounds of its own."""
    act.require_gm(Message("Only a GM can add to a fight."))
    fight, character = current(act), finding.find(act, name)
    present = bool(fight.place_of(character.id)) or finding.meant_by(act, character) != [character]
    if not character.npc and (present or (copies or 1) > 1):
        raise Refusal("There is only one {who}, who can be in the fight once.", who=character.name)
    if len(fight.fighters) + (copies or 1) > MOST_FIGHTERS:
        raise _too_many()
    as_copies = character.npc and (present or copies)
    joining = [_copy(act, character) for _ in range(copies or 1)] if as_copies else [character]
    act.log(events.FightChanged("add", about=tuple(each.who for each in joining)))
    return await _arrange(act, fight, _with_newcomers(list(fight.fighters), [_rolled(act, each) for each in joining]))


def _too_many() -> Refusal:
    return Refusal("A fight holds {most} fighters. Take some out with /fight remove.", most=MOST_FIGHTERS)


def _copy(act: Act, npc: Character, first_number: int = 1) -> Character:
    original = act.table.get(Character, npc.original) or npc
    names = (f"{original.name[: LONGEST_NAME - 5].rstrip()} {number}" for number in count(first_number))
    name = next(name for name in names if not finding.called(act.table, name))
    return act.put(Character(act.new_id(), replace(original.sheet, name=name), 0, True, True, original.id))


def _with_newcomers(fighters: list[Fighter], newcomers: list[Fighter]) -> list[Fighter]:
    """Each newcomer goes before the first who is slower or, where the GM gave the order, last."""
    for new in newcomers:
        by_initiative = all(each.initiative for each in (new, *fighters))
        slower = (at for at, each in enumerate(fighters) if (each.initiative or ()) < (new.initiative or ()))
        fighters.insert(next(slower, len(fighters)) if by_initiative else len(fighters), new)
    return fighters


async def _arrange(act: Act, fight: Fight, fighters: list[Fighter]) -> Fight:
    """Give a fight this order. The turn stays where it is, unless nobody has done anything yet."""
    if len(fighters) > MOST_FIGHTERS:
        raise _too_many()
    for fighter in [each for each in fighters if each not in fight.fighters]:
        finding.appear(act, fighter.who)
        if fighter.who.character and (fighting := act.game.conditions.fighting):
            marks.add(act, fighter.who.character, Mark(fighting, act.id, "fight"))
    if fight.up and (fight.up == fighters[0] or await _has_begun(act, fight)):
        return act.put(replace(fight, fighters=tuple(fighters)))
    fighters = [replace(each, turn=None) for each in fighters]
    return turns.begin_next(act, replace(fight, fighters=tuple(fighters)), logged=fight.id != act.id)


async def _has_begun(act: Act, fight: Fight) -> bool:
    """Whether a turn has passed, or the first fighter has done something."""
    begun = list(filter(fight.has_begun, fight.fighters))
    if fight.round > 1 or begun != [fight.up]:
        return True
    return await log.have_acted(act.store, act.table.id, [each.who.character or -1 for each in begun], fight.id)


def remove(act: Act, name: str) -> None:
    """Take someone out of the fight. An NPC's own name takes out all its copies."""
    act.require_gm(Message("Only a GM can take someone out of a fight."))
    fight = current(act)
    leaving = [each.who for each in fight.fighters if not each.who.character and fold(each.who.name) == fold(name)]
    for character in [] if leaving else finding.meant_by(act, finding.find(act, name)):
        if not fight.place_of(character.id):
            raise Refusal("{who} is not in this fight.", who=character.name)
        leaving.append(character.who)
    act.log(events.FightChanged("remove", about=tuple(leaving)))
    turns.leave(act, leaving)
    _stand_down(act, leaving)


def next_turn(act: Act, shown: tuple[int, int, int] | None = None) -> Fight:
    """End the turn. `shown` is the fight, round and turn that a button was drawn for."""
    fight = current(act)
    if not fight.up:
        raise Refusal("Nobody is in this fight yet. Bring someone in with /fight add.")
    if shown and shown != (fight.id, fight.round, fight.up.turn):
        raise Refusal("That turn has passed already. /fight show brings up the tracker.")
    if not act.controls(fight.up.who):
        raise Refusal("It is {who}'s turn. Only their player or a GM can end it.", who=fight.up.who.name)
    return turns.begin_next(act, fight)


def end(act: Act) -> Fight:
    act.require_gm(Message("Only a GM can end a fight."))
    fight = current(act)
    act.log(events.FightChanged("end"))
    fight = act.put(replace(fight, ended=True))
    _stand_down(act, [each.who for each in fight.fighters])
    # Someone who was never added may have struck or parried too.
    marks.lift(act, list(act.table.all(Status)), lambda mark: mark.lasts in ("turn", "round"))
    return fight


def _stand_down(act: Act, leaving: list[Who]) -> None:
    marks.lift(act, [who.character for who in leaving], lambda mark: mark.lasts in ("turn", "round", "fight"))
    for who in leaving:
        if (character := act.table.get(Character, who.character)) and character.extra:
            keeping.remove(act, character)
