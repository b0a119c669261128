"""/attack, and the taps that answer it."""

from typing import Literal

from msgspec.structs import replace

from bot.records.assaults import Assault
from bot.records.characters import Character, LastAttack, StandingOrder
from bot.table.characters import finding, marks, pools
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.fights import blows
from bot.table.fights.game import combat_of
from bot.table.options import attempts
from bot.table.options.typed_options import Ask
from bot.table.rolls import requests, rolling, seats
from rules.combat import Attack, Combat
from rules.errors import Refusal
from rules.language import Message, Name, any_of, quoted
from rules.names import Names
from rules.targets import Attempt

_USED_UP = {
    "parry": Message("{who} has no parry left this round. Choose again."),
    "dodge": Message("{who} has no dodge left this round. Choose again."),
}
_NOT_THEIRS_TO_BUY = {
    "parry": Message("An extra parry takes a {pool} Point, which only {who}'s player can spend."),
    "dodge": Message("An extra dodge takes a {pool} Point, which only {who}'s player can spend."),
}


def last_foe(visit: Visit, character: Character) -> Character | None:
    """Whom a character attacked last, if they are still there."""
    last = visit.table.get(LastAttack, character.id)
    return visit.table.get(Character, last.foe) if last else None


def read_location(combat: Combat, text: str) -> str:
    """The location that a typed name means."""
    if found := Names.of(combat.locations).find(text):
        return found
    choices = any_of(list(map(Name, combat.locations)))
    raise Refusal("{text} is not one of {choices}.", text=quoted(text), choices=choices)


def attack(act: Act, ask: Ask) -> Assault:
    """Make an attack. The target and the weapon default to the last used, or else the sheet's first weapon."""
    combat, character = combat_of(act.table), finding.actor(act, ask.as_)
    usual = blows.habits(act.table, character.id)
    foe = finding.in_play(act, finding.find(act, ask.target)) if ask.target else last_foe(act, character)
    if not foe:
        raise Refusal("Whom does {who} attack? Name them with target:.", who=character.name)
    situations = [each for each in ask.situation.split(",") if each.strip()]
    declared = combat.declare(character.sheet, ask.weapon, usual.weapon, ask.action, situations)
    if ask.location:
        declared = combat.aimed_at(declared, read_location(combat, ask.location))
    act.put(replace(usual, weapon=declared.weapon.name))
    return _strike(act, character, foe, combat.disguised(declared) if character.npc else declared, ask.mod)


def _strike(act: Act, character: Character, foe: Character, declared: Attack, mod: int = 0) -> Assault:
    table, combat, roller = act.table, combat_of(act.table), act.table.roller(character.id)
    blow, defender = blows.aimed(act, act.id, character, foe, declared)
    own = combat.target(roller, table.roller(foe.id), declared)
    seat = seats.seat_for(act, character.who, Attempt(own.subject, extras=attempts.modifier(mod, by_gm=act.gm)))
    seat = seats.taken_up(act, replace(seat, target=act.game.adjusted(own, roller, seat.attempt)))
    assault = Assault(act.id, act.caller.user, act.caller.channel, (seat, defender), blows=(blow,))
    requests.admit(act, assault)
    assault = assault.with_seat(0, rolling.roll(act, assault, seat, None, foe=foe.who))
    if table.fight and (stance := combat.leaves(declared)):
        marks.add(act, character.id, marks.made(act, stance, act.id))
    act.put(LastAttack(character.id, assault.id, foe.id))
    return act.put(blows.settle(act, assault, 0))


async def again(act: Act, id_: int) -> Assault:
    """The same attack on the same foe. Each card gives one, so a double tap does not attack twice."""
    earlier = await requests.find_as(act, Assault, id_)
    mine, theirs = earlier.attacker(0).who, earlier.defender(0).who
    if not act.controls(mine):
        raise Refusal("Only {who}'s player or a GM can attack with them.", who=mine.name)
    if earlier.repeated:
        raise Refusal("This attack has been repeated already. Use the button on the newer card.")
    act.put(replace(earlier, repeated=True))
    act.take_up(act.id, act.caller.channel)
    declared = combat_of(act.table).repeated(earlier.blows[0].attack)
    return _strike(act, finding.still_there(act.table, mine), finding.still_there(act.table, theirs), declared)


def unanswered(assault: Assault) -> list[int]:
    """The indexes of the blows that wait for their defenders."""
    return [seat // 2 for seat in assault.waiting]


def _callers_first(visit: Visit, assault: Assault, indexes: list[int]) -> int:
    """The first of these blows that is aimed at the caller's own character or else, for a GM, at anyone."""
    own = [each for each in indexes if visit.owns(assault.defender(each).who)]
    if not own and not visit.gm:
        names = any_of(list(dict.fromkeys(assault.defender(each).who.name for each in indexes)))
        raise Refusal("This blow is aimed at {who}. Only their player or a GM can answer it.", who=names)
    return (own or indexes)[0]


async def defend(act: Act, id_: int, choice: Literal["parry", "dodge", "take"], *, buying: bool) -> Assault:
    """Answer a blow. With `buying`, a point may be spent on a defence that has been used up."""
    assault = await requests.find_as(act, Assault, id_)
    if not assault.waiting:
        raise Refusal("This blow has been answered already.")
    index = _callers_first(act, assault, unanswered(assault))
    who, pool = assault.defender(index).who, combat_of(act.table).extra_defence
    if choice != "take":
        costly = blows.defences(act.table, assault, index).get(choice)
        if costly is None or (costly and not buying):
            raise Refusal(_USED_UP[choice].of(who=who.name))
        if costly and (not act.owns(who) or not pools.left(act.table, who.character, pool)):
            raise Refusal(_NOT_THEIRS_TO_BUY[choice].of(pool=Name(pool), who=who.name))
        if costly and blows.defender_seat(act, assault, index, choice).target.hopeless:
            raise Refusal("No die could pass this, so {who} keeps the {pool}.", who=who.name, pool=Name(pool))
        assault = assault.with_blow(index, replace(assault.blows[index], bought=costly))
    assault = blows.defend(act, assault, index, None if choice == "take" else choice, by_hand=True)
    return act.put(blows.settle(act, assault, index))


def survivable(table: Table, assault: Assault) -> list[int]:
    """The blows whose critical a player's character could still burn a point to survive."""
    pool = combat_of(table).saving
    return [
        index
        for index, blow in enumerate(assault.blows)
        if blow.outcome.critical
        and not blow.fate_burnt
        and not finding.is_npc(table, who := assault.defender(index).who)
        and pools.left(table, who.character, pool)
    ]


async def burn_fate(act: Act, id_: int) -> Assault:
    """Burn a point to survive a critical."""
    assault, pool = await requests.find_as(act, Assault, id_), Name(combat_of(act.table).saving)
    if not (open_ := survivable(act.table, assault)):
        raise Refusal("Nobody here has both a critical and a {pool} Point to burn for it.", pool=pool)
    index = _callers_first(act, assault, open_)
    return act.put(blows.with_choice(act, assault, index, replace(assault.blows[index], fate_burnt=True)))


def set_order(act: Act, name: str, order: StandingOrder) -> Character:
    """Set how a character meets blows without being asked. An NPC's order is also its copies'."""
    combat_of(act.table, "/char defence")
    character = finding.own(act, name)
    for each in (character, *finding.meant_by(act, character)):
        act.put(replace(blows.habits(act.table, each.id), order=order))
    return character
