"""/fight: who acts when."""

import re
from itertools import count, islice

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.characters import Character, Mark, Status
from bot.records.fights import Fight, Fighter
from bot.storage import log
from bot.table.characters import finding, keeping, marks
from bot.table.core.acts import Act, Visit
from bot.table.fights import blows, turns
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.names import fold
from rules.sheet_reading.text import LONGEST_NAME

MOST_FIGHTERS = 30
NUMBERED = re.compile(r"(.*\S)\s+(\d{1,2})")
"""The name of a copy, such as Watchman 2."""


_COUNTED = re.compile(r"(?P<first>[1-9]\d?) ?[x×]? (?P<after>.+)|(?P<before>.+) [x×] ?(?P<last>[1-9]\d?)")


def current(visit: Visit) -> Fight:
    """The fight under way. An action on it belongs to the fight's own channel, wherever it is typed."""
    fight = visit.fight
    if not fight:
        raise Refusal("No fight is under way here. A GM starts one with /fight start, or fetches one with /fight show.")
    if isinstance(visit, Act):
        visit.take_up(fight.id, fight.channel)
    return fight


def show(act: Act) -> Fight:
    """The fight to show. It moves to where a GM asks for it, unless that is only a more private place to look."""
    fight = current(act)
    if act.gm and act.caller.channel != fight.channel and not _is_backstage(act, fight):
        act.bring_here(fight.id)
        for fighter in fight.fighters:
            finding.appear(act, fighter.who)
        return act.put(replace(fight, channel=act.place))
    return fight


def _is_backstage(visit: Visit, fight: Fight) -> bool:
    """Whether the caller is in a more private place than the fight's own."""
    return visit.may_tell_of(fight.channel) and not visit.is_as_good_as(fight.channel)


async def start(act: Act, order: str) -> Fight:
    """Start a fight in the given order, or with the party by initiative. During a fight, an order rearranges it."""
    act.require_gm(Message("Only a GM can start a fight."))
    under_way = act.table.fight and current(act)
    if under_way and not order:
        raise Refusal("A fight is under way. Finish it with /fight end, or bring it back into view with /fight show.")
    if under_way and under_way.channel != act.caller.channel and not _is_backstage(act, under_way):
        raise Refusal(
            "This party is fighting in another channel, where its order can be changed. /fight show brings that "
            "fight here. For a second fight, give this place a party of its own with /session start who:."
        )
    if under_way:
        named = _in_order(act, order)
        act.log(events.FightChanged("order", about=tuple(each.who for each in named)))
        placed = [_as_before(under_way, each) for each in named]
        rest = [each for each in under_way.fighters if not any(each.who.is_(other.who) for other in placed)]
        return await _arrange(act, under_way, [*placed, *rest])
    if order:
        fighters = _in_order(act, order)
    else:
        free = [*finding.party(act.table), *(each for each in finding.stranded(act) if not act.table.fight_of(each.id))]
        fighters = _with_newcomers([], [_rolled(act, character) for character in finding.living(act.table, free)])
    act.log(events.FightChanged("start", about=tuple(each.who for each in fighters)))
    return await _arrange(act, Fight(act.id, act.caller.channel, (), party=act.table.party), fighters)


def _as_before(fight: Fight, named: Fighter) -> Fighter:
    """A fighter who is given a new place keeps all else, and their band unless they were named apart from it."""
    known = next((each for each in fight.fighters if each.who.is_(named.who)), named)
    return replace(known, band=named.band)


def _in_order(act: Act, order: str) -> list[Fighter]:
    names = [name.strip() for name in order.split(",") if name.strip()]
    if len(names) > MOST_FIGHTERS:
        raise _too_many()
    folded = list(map(fold, names))
    found: dict[Who, Fighter] = {}
    for name in names:
        meant = _named(act, name, again=folded.count(fold(name)) > 1)
        for fighter in _banded(act, [Fighter(who) for who in meant]):
            found.setdefault(fighter.who, fighter)
        if len(found) > MOST_FIGHTERS:
            raise _too_many()
    return list(found.values())


def _banded(act: Act, fighters: list[Fighter]) -> list[Fighter]:
    """Copies that share a turn, in bands of as many as can attack on one card."""
    if len(fighters) < 2:
        return fighters
    bands = [act.new_id() for _ in range(0, len(fighters), blows.MOST)]
    return [replace(each, band=bands[at // blows.MOST]) for at, each in enumerate(fighters)]


def _named(act: Act, name: str, *, again: bool) -> list[Who]:
    """An NPC that is named with a number or a count, or more than once, comes as copies. A stranger needs no sheet."""
    if len(name) > LONGEST_NAME:
        raise Refusal("{text} is too long for a name. Part the names with commas.", text=quoted(name))
    bare, size = _without_its_count(act, name)
    if size and (npc := finding.lookup(act, bare)) and npc.npc:
        fighting = [each for each in finding.meant_by(act, npc) if each.extra][:size]
        return [each.who for each in (*fighting, *_copies(act, npc, size - len(fighting)))]
    if character := finding.lookup(act, name):
        meant = finding.meant_by(act, character)
        copied = again and meant == [character] and character.npc and not character.extra
        return [each.who for each in (_copies(act, character) if copied else meant)]
    numbered = NUMBERED.fullmatch(name)
    if numbered and (original := finding.lookup(act, numbered[1])) and original.npc:
        return [each.who for each in _copies(act, original, first_number=int(numbered[2]))]
    return [Who(name)]


def _rolled(act: Act, character: Character) -> Fighter:
    combat = act.game.combat
    return Fighter(character.who, combat.initiative(character.sheet, act.dice) if combat else None)


async def add(act: Act, names: str, copies: int | None, *, together: bool = True) -> Fight:
    """Bring in everyone on a list. Each name may have a count of its own, as in "Mutant x5, Boss" or "3 Rats"."""
    act.require_gm(Message("Only a GM can add to a fight."))
    fight = current(act)
    if copies is not None and copies < 1:
        raise Refusal("A count is 1 or more.")
    fighters, named = list(fight.fighters), [_counted(act, name, copies) for name in _listed(act, names)]
    if len(fighters) + sum(count or 1 for _, count in named) > MOST_FIGHTERS:
        raise _too_many()
    joining: list[list[Character]] = []
    for character, count_ in named:
        present = any(character in each for each in joining) or bool(fight.place_of(character.id))
        if not character.npc and (present or (count_ or 1) > 1):
            raise Refusal("There is only one {who}, who can be in the fight once.", who=character.name)
        # Given a count, or once it is fighting already, an NPC comes as numbered copies.
        as_copies = character.npc and (present or count_ or finding.meant_by(act, character) != [character])
        joining.append(_copies(act, character, count_ or 1) if as_copies else [character])
    act.log(events.FightChanged("add", about=tuple(each.who for group in joining for each in group)))
    for group in joining:
        rolled = [_rolled(act, each) for each in (group[:1] if together else group)]
        newcomers = _banded(act, [replace(rolled[0], who=each.who) for each in group]) if together else rolled
        fighters = _with_newcomers(fighters, newcomers)
    return await _arrange(act, fight, fighters)


def _listed(act: Act, names: str) -> list[str]:
    """The names on a list. One that has a comma of its own is not parted."""
    listed = (
        [names] if finding.called(act.table, names) else [each.strip() for each in names.split(",") if each.strip()]
    )
    if len(listed) > MOST_FIGHTERS:
        raise _too_many()
    return listed or [names]


def _counted(act: Act, name: str, copies: int | None) -> tuple[Character, int | None]:
    bare, size = _without_its_count(act, name)
    return finding.find(act, bare), size or copies


def _without_its_count(act: Act, name: str) -> tuple[str, int]:
    """A name and its count, or 0 for none. Names are compared without signs, but "Rat ×2" is not Rat 2."""
    found = None if finding.called(act.table, name.replace("×", "x")) else _COUNTED.fullmatch(name)
    return (found["after"] or found["before"], int(found["first"] or found["last"])) if found else (name, 0)


def _too_many() -> Refusal:
    return Refusal("A fight holds {most} fighters. Take some out with /fight remove.", most=MOST_FIGHTERS)


def _copies(act: Act, npc: Character, wanted: int = 1, first_number: int = 1) -> list[Character]:
    """All are named before any is added, since each addition has the campaign's names indexed again."""
    original = act.table.get(Character, npc.original) or npc
    names = (f"{original.name[: LONGEST_NAME - 5].rstrip()} {number}" for number in count(first_number))
    free = islice((name for name in names if not finding.called(act.table, name)), wanted)
    sheets = [replace(original.sheet, name=name) for name in free]
    return [act.put(Character(act.new_id(), sheet, 0, True, True, original.id)) for sheet in sheets]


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
    for fighter in [each for each in fighters if not fight.place_of(each.who.character)]:
        if act.table.fight_of(fighter.who.character):
            raise _fighting_elsewhere(act, fighter.who)
        finding.appear(act, fighter.who)
        if fighter.who.character and (fighting := act.game.conditions.fighting):
            marks.add(act, fighter.who.character, Mark(fighting, act.id, "fight"))
    leading = [each for each in fighters if each is fighters[0] or (each.band and each.band == fighters[0].band)]
    if fight.up and (fight.up == leading or await _has_begun(act, fight)):
        return act.put(replace(fight, fighters=tuple(fighters)))
    fighters = [replace(each, turn=None) for each in fighters]
    return turns.begin_next(act, replace(fight, fighters=tuple(fighters)), logged=fight.id != act.id)


def _fighting_elsewhere(act: Act, who: Who) -> Refusal:
    if finding.is_npc(act.table, who):
        return Refusal("{who} is in another party's fight. For a copy of an NPC, give a count.", who=who.name)
    return Refusal("{who} is in another party's fight. Take them out with /fight remove there first.", who=who.name)


async def _has_begun(act: Act, fight: Fight) -> bool:
    """Whether a turn has passed, or the first fighter has done something."""
    begun = list(filter(fight.has_begun, fight.fighters))
    if fight.round > 1 or begun != fight.up:
        return True
    return await log.have_acted(act.store, act.table.id, [each.who.character or -1 for each in begun], fight.id)


def remove(act: Act, names: str) -> None:
    """Take everyone on a list out of the fight. An NPC's own name takes out all its copies."""
    act.require_gm(Message("Only a GM can take someone out of a fight."))
    fight, leaving = current(act), []
    for name in _listed(act, names):
        strangers = [
            each.who for each in fight.fighters if not each.who.character and fold(each.who.name) == fold(name)
        ]
        leaving += strangers or [each.who for each in finding.meant_by(act, finding.find(act, name))]
    take_out(act, list(dict.fromkeys(leaving)))


def take_out(act: Act, leaving: list[Who]) -> None:
    """Take these out of the fight, so that they get no more turns. Copies are gone for good."""
    act.require_gm(Message("Only a GM can take someone out of a fight."))
    fight = current(act)
    if not leaving:
        raise Refusal("They have left the fight already.")
    for who in leaving:
        if not any(each.who.is_(who) for each in fight.fighters):
            raise Refusal("{who} is not in this fight.", who=who.name)
    act.log(events.FightChanged("remove", about=tuple(leaving)))
    turns.leave(act, leaving)
    _stand_down(act, leaving)


def next_turn(act: Act, shown: tuple[int, int, int] | None = None) -> Fight:
    """End the turn. `shown` is the fight, round and turn that a button was drawn for."""
    fight = current(act)
    if not fight.up:
        raise Refusal("Nobody is in this fight yet. Bring someone in with /fight add.")
    if shown and shown != (fight.id, fight.round, fight.turn):
        raise Refusal("That turn has passed already. /fight show brings up the tracker.")
    if not act.controls(up := fight.up[0].who):
        raise Refusal("It is {who}'s turn. Only their player or a GM can end it.", who=up.name)
    return turns.begin_next(act, fight)


def as_shown(visit: Visit, id_: int) -> Fight:
    """The fight under way, if it is the one that a button was drawn for."""
    if not visit.fight or visit.fight.id != id_:
        raise Refusal("That fight is over.")
    return current(visit)


def ask_about_defences(act: Act, id_: int, *, asks: bool) -> Fight:
    """Choose whether the GM is asked how NPCs meet blows in this fight."""
    act.require_gm(Message("Only a GM can choose how NPCs defend."))
    return act.put(replace(as_shown(act, id_), asks_gm=asks))


def end(act: Act, id_: int = 0) -> Fight:
    """End the fight. `id_` is the one that a button was drawn for."""
    act.require_gm(Message("Only a GM can end a fight."))
    fight = as_shown(act, id_) if id_ else current(act)
    act.log(events.FightChanged("end"))
    fight = act.put(replace(fight, ended=True))
    # Someone who was never added may have struck or parried too.
    brief = ("turn", "round", "rounds", "fight")
    marks.lift(act, list(act.table.all(Status)), lambda mark: mark.party == fight.party and mark.lasts in brief)
    _stand_down(act, [each.who for each in fight.fighters])
    return fight


def _stand_down(act: Act, leaving: list[Who]) -> None:
    marks.lift(act, [who.character for who in leaving], lambda mark: mark.lasts in ("turn", "round", "fight"))
    for who in leaving:
        marks.bring_home(act, who.character)
        if (character := act.table.get(Character, who.character)) and character.extra:
            keeping.remove(act, character)
