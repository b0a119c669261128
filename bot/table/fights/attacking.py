"""/attack, and the taps that answer it."""

from typing import Literal

from msgspec.structs import replace

from bot.records.characters import Character, Habits, LastAttack, StandingOrder
from bot.records.entries import Event
from bot.records.requests import Request
from bot.table.characters import conditions, finding, pools
from bot.table.core.acts import Act, Visit
from bot.table.fights import blows
from bot.table.fights.blows import ATTACKER, DEFENDER, blow_of
from bot.table.fights.game import require_wfrp
from bot.table.options import attempts
from bot.table.options.typed_options import Ask
from bot.table.rolls import requests, seats
from rules.errors import Refusal
from rules.names import Ambiguous
from rules.targets import Attempt
from rules.wfrp2e import attacks, weapons
from rules.wfrp2e.attacks import Attack
from rules.wfrp2e.profile import score
from rules.wfrp2e.ruleset import FATE, FORTUNE

_ONCE_ONLY = ("Charge", attacks.AIMED, attacks.FEINTED)


def habits(visit: Visit, character: int) -> Habits:
    return visit.table.get(Habits, character) or Habits(character)


def last_foe(visit: Visit, character: Character) -> Character | None:
    last = visit.table.get(LastAttack, character.id)
    return visit.table.get(Character, last.foe) if last else None


def in_the_fight(visit: Visit, character: Character) -> Character:
    """Refuse an NPC's own name while it is its numbered copies that are fighting."""
    fighters = [each.who for each in visit.fight.fighters] if visit.fight else []
    copies = [who.name for who in fighters if who.name.rpartition(" ")[0] == character.name]
    if character.npc and copies and not any(who.is_(character.who) for who in fighters):
        raise Ambiguous(character.name, copies)
    return character


def check_target(character: Character, foe: Character) -> None:
    if foe.id == character.id:
        raise Refusal(f"{character.name} cannot attack {foe.name}. Name someone else with target:.")
    if missing := [key for key in ("T", "W") if key not in foe.sheet.numbers]:
        raise Refusal(f"{foe.name} has no {' or '.join(missing)} yet. A GM can add that with /char edit.")


def attacker(visit: Visit, name: str = "") -> Character:
    """A GM attacks as the NPC whose turn it is, unless they name someone."""
    fight = visit.table.fight
    up = visit.table.get(Character, fight.fighters[fight.up].who.character) if fight and fight.fighters else None
    return up if up and not name and visit.owns(up.who) else in_the_fight(visit, finding.own(visit, name))


def attack(act: Act, ask: Ask) -> Request:
    """What is left out is as it was last time, or else the first weapon on the sheet."""
    require_wfrp(act, "/attack")
    character = attacker(act, ask.as_)
    usual, sheet = habits(act, character.id), character.sheet
    foe = in_the_fight(act, finding.find(act, ask.target)) if ask.target else last_foe(act, character)
    if not foe:
        raise Refusal(f"Whom does {character.name} attack? Name them with target:.")
    # Nearly everyone in the Old World has a hand weapon, whether or not a short sheet says so.
    known = [each for each in (usual.weapon, *(sheet.weapons or ["Hand Weapon"])) if weapons.read(each)]
    if not ask.weapon and not known:
        raise Refusal(f"{character.name}'s sheet lists no known weapon. Name one with weapon:.")
    situations = [each for each in ask.situation.split(",") if each.strip()]
    declared = attacks.declare(weapons.find(sheet, ask.weapon or known[0]), ask.action, situations)
    act.put(replace(usual, weapon=declared.weapon.name))
    if character.npc:
        declared = replace(declared, weapon=weapons.without_figures(declared.weapon))
    return _strike(act, character, foe, declared, ask.mod)


def _strike(act: Act, character: Character, foe: Character, declared: Attack, mod: int = 0) -> Request:
    check_target(character, foe)
    if declared.weapon.strength:
        score(character.sheet, "SB")  # Refuses now what would otherwise come to light only after a hit.
    table, rollers = act.table, (act.table.roller(character.id), act.table.roller(foe.id))
    subject = "Ballistic Skill" if declared.weapon.missile else "Weapon Skill"
    seat = seats.seat_for(act, character.who, Attempt(subject, extras=attempts.modifier(mod, by_gm=act.gm)))
    seat = replace(seat, target=act.game.adjusted(attacks.attack_target(*rollers, declared), rollers[0], seat.attempt))
    request = blows.aimed(act, act.id, seat, foe, declared)
    requests.admit(act, request)
    request = request.with_seat(ATTACKER, seats.roll(act, request, seat, None))
    if table.fight:
        conditions.add(act, character.id, attacks.ACTIONS[declared.action].leaves)
    act.put(LastAttack(character.id, request.id, foe.id))
    return act.put(blows.settle(act, request))


async def again(act: Act, id_: int) -> Request:
    """The same attack on the same foe. Each card gives one, so a double tap does not attack twice."""
    earlier = await requests.find(act, id_)
    blow, (mine, theirs) = blow_of(earlier), earlier.seats
    if not act.controls(mine.who):
        raise Refusal(f"Only {mine.who.name}'s player or a GM can attack with them.")
    if blow.repeated:
        raise Refusal("This attack has been repeated already. Use the button on the newer card.")
    act.put(replace(earlier, blow=replace(blow, repeated=True)))
    act.card, act.place = act.id, act.caller.channel
    action = attacks.STANDARD if blow.attack.action in _ONCE_ONLY else blow.attack.action
    situations = tuple(each for each in blow.attack.situations if each != attacks.UNAWARE)
    declared = replace(blow.attack, action=action, situations=situations)
    return _strike(act, finding.still_there(act.table, mine.who), finding.still_there(act.table, theirs.who), declared)


async def defend(act: Act, id_: int, choice: Literal["parry", "dodge", "take"], *, buying: bool) -> Request:
    request = await requests.find(act, id_)
    who = request.seats[DEFENDER].who
    if not act.controls(who):
        raise Refusal(f"This blow is aimed at {who.name}. Only their player or a GM can answer it.")
    if DEFENDER not in request.waiting:
        raise Refusal("This blow has been answered already.")
    if choice == "take":
        seats.announce(act, request, Event("defend", (who,)))
        return act.put(blows.settle(act, blows.defend(act, request, None)))
    costly = blows.defences(act.table, request).get(choice)
    if costly is None or (costly and not buying):
        raise Refusal(f"{who.name} has no {choice} left this round. Choose again.")
    if costly:
        if not act.owns(who) or not pools.left(act.table, who.character, FORTUNE):
            raise Refusal(f"An extra {choice} takes a Fortune Point, which only {who.name}'s player can spend.")
        _spend(act, finding.still_there(act.table, who), FORTUNE, f"An extra {choice}")
    return act.put(blows.settle(act, blows.defend(act, request, choice)))


def _spend(act: Act, character: Character, pool: str, on: str) -> None:
    """Unlike an effect, this stays spent whatever is rerolled."""
    pools.change(act, character, pool, -1)
    act.log(Event("spend", (character.who,), pool, note=on), finding.audience_for(character))


async def burn_fate(act: Act, id_: int) -> Request:
    request = await requests.find(act, id_)
    blow, victim = blow_of(request), finding.still_there(act.table, request.seats[DEFENDER].who)
    if not act.controls(victim.who):
        raise Refusal(f"Only {victim.name}'s player or a GM can burn their Fate.")
    if not blow.critical or blow.fate_burnt or not act.table.pools(victim)[FATE]:
        raise Refusal(f"{victim.name} has no critical here to burn a Fate Point for, or no Fate left.")
    _spend(act, victim, FATE, "Burnt to survive")
    return act.put(replace(request, blow=replace(blow, fate_burnt=True)))


def set_order(act: Act, name: str, order: StandingOrder) -> Character:
    require_wfrp(act, "A standing order")
    character = finding.own(act, name)
    act.put(replace(habits(act, character.id), order=order))
    return character
