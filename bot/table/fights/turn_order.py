"""/fight: who acts when."""

from itertools import count

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.characters import Character
from bot.records.fights import Fight, Fighter
from bot.table.characters import conditions, finding, keeping
from bot.table.core.acts import Act, Visit
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.names import fold
from rules.sheet_reading.text import LONGEST_NAME

MOST_FIGHTERS = 30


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


def start(act: Act, order: str) -> Fight:
    """Start a fight in the given order, or with the party by initiative. During a fight, an order rearranges it."""
    act.require_gm(Message("Only a GM can start a fight."))
    under_way = act.table.fight and current(act)
    if under_way and not order:
        raise Refusal("A fight is under way. Finish it with /fight end, or bring it back into view with /fight show.")
    if order:
        named = [_named(act, name.strip()) for name in order.split(",") if name.strip()]
        unnamed = [each.who for each in under_way.fighters if not any(map(each.who.is_, named))] if under_way else []
        fighters = [Fighter(who) for who in dict.fromkeys([*named, *unnamed])]
    else:
        fighters = [_rolled(act, character) for character in finding.party(act.table)]
    fight = _join(
        act, replace(under_way, fighters=(), up=0) if under_way else Fight(act.id, act.caller.channel, ()), fighters
    )
    act.log(events.FightChanged("order" if under_way else "start", about=tuple(each.who for each in fight.fighters)))
    return fight


def _named(act: Act, name: str) -> Who:
    """Someone who has no sheet can still have a place in the order."""
    if len(name) > LONGEST_NAME:
        raise Refusal("{text} is too long for a name. Part the names with commas.", text=quoted(name))
    character = finding.lookup(act, name)
    return character.who if character else Who(name)


def _rolled(act: Act, character: Character) -> Fighter:
    combat = act.game.combat
    return Fighter(character.who, combat.initiative(character.sheet, act.dice) if combat else None)


def add(act: Act, name: str, copies: int) -> Fight:
    """Several of one NPC come as numbered copies, each with Wounds of its own."""
    act.require_gm(Message("Only a GM can add to a fight."))
    fight, character = current(act), finding.find(act, name)
    present = any(each.who.character == character.id for each in fight.fighters)
    if not character.npc and (present or copies > 1):
        raise Refusal("There is only one {who}, who can be in the fight once.", who=character.name)
    if len(fight.fighters) + copies > MOST_FIGHTERS:
        raise _too_many()
    joining = [_copy(act, character) for _ in range(copies)] if present or copies > 1 else [character]
    act.log(events.FightChanged("add", about=tuple(each.who for each in joining)))
    return _join(act, fight, [_rolled(act, each) for each in joining])


def _too_many() -> Refusal:
    return Refusal("A fight holds {most} fighters. Take some out with /fight remove.", most=MOST_FIGHTERS)


def _copy(act: Act, original: Character) -> Character:
    names = (f"{original.name[: LONGEST_NAME - 5].rstrip()} {number}" for number in count(1))
    name = next(name for name in names if not finding.called(act.table, name))
    return act.put(Character(act.new_id(), replace(original.sheet, name=name), npc=True, extra=True))


def _join(act: Act, fight: Fight, joining: list[Fighter]) -> Fight:
    fighters = [*fight.fighters, *joining]
    if len(fighters) > MOST_FIGHTERS:
        raise _too_many()
    for fighter in joining:
        finding.appear(act, fighter.who)
        if fighter.who.character:
            conditions.add(act, fighter.who.character, act.game.conditions.fighting)
    if all(each.initiative for each in fighters):
        fighters.sort(key=lambda each: each.initiative or (0, 0), reverse=True)
    # Before anyone has acted, a quicker newcomer goes first.
    begun = fight.fighters and (fight.round > 1 or fight.up > 0)
    return act.put(
        replace(fight, fighters=tuple(fighters), up=fighters.index(fight.fighters[fight.up]) if begun else 0)
    )


def remove(act: Act, name: str) -> Fight:
    act.require_gm(Message("Only a GM can take someone out of a fight."))
    fight = current(act)
    who = (
        next((each.who for each in fight.fighters if fold(each.who.name) == fold(name)), None)
        or finding.find(act, name).who
    )
    if not any(each.who.is_(who) for each in fight.fighters):
        raise Refusal("{who} is not in this fight.", who=who.name)
    act.log(events.FightChanged("remove", about=(who,)))
    rest = fight.without(who)
    fight = conditions.pass_turn(act, rest) if fight.fighters[fight.up].who.is_(who) else act.put(rest)
    _stand_down(act, [who])
    return fight


def next_turn(act: Act, shown: tuple[int, int, int] | None = None) -> Fight:
    """`shown` is the fight, round and turn that a button was drawn for."""
    fight = current(act)
    if shown and shown != (fight.id, fight.round, fight.up):
        raise Refusal("That turn has passed already. /fight show brings up the tracker.")
    if not fight.fighters:
        raise Refusal("Nobody is in this fight yet. Bring someone in with /fight add.")
    if not act.controls(up := fight.fighters[fight.up].who):
        raise Refusal("It is {who}'s turn. Only their player or a GM can end it.", who=up.name)
    laps, turn = divmod(fight.up + 1, len(fight.fighters))
    if laps:
        conditions.end_round(act)
    fight = conditions.pass_turn(act, replace(fight, round=fight.round + laps, up=turn))
    who = fight.fighters[turn].who
    act.log(events.TurnBegan(fight.round, about=(who,)))
    return fight


def end(act: Act) -> Fight:
    act.require_gm(Message("Only a GM can end a fight."))
    fight = current(act)
    act.log(events.FightChanged("end"))
    fight = act.put(replace(fight, ended=True))
    _stand_down(act, [each.who for each in fight.fighters])
    return fight


def _stand_down(act: Act, leaving: list[Who]) -> None:
    brief = conditions.lasting(act, "turn", "round")
    conditions.lift(
        act, [who.character for who in leaving], lambda each: brief(each) or each == act.game.conditions.fighting
    )
    for who in leaving:
        if (character := act.table.get(Character, who.character)) and character.extra:
            keeping.remove(act, character)
