"""Feints, stunning blows, disarming and grappling: attacks that turn on further tests."""

from collections.abc import Callable

from rules.combat import Attack, Manoeuvre, SideTest
from rules.dice import KeptDice
from rules.errors import Refusal
from rules.sheet import Sheet
from rules.targets import Result, Roller, Target, Term, named
from rules.wfrp2e import conditions as state
from rules.wfrp2e.attacks import DISARM, FEINT, GRAPPLE, STUN
from rules.wfrp2e.profile import ARMOUR_POINTS, COLUMNS, score

Judge = Callable[[Target, int], Result]

_TESTED = {FEINT: ("WS", "WS"), STUN: ("S", "T"), DISARM: ("Ag", "Ag"), GRAPPLE: ("", "Ag")}
"""What the attacker and the defender test."""


def standing(result: Result) -> tuple[int, ...]:
    """A result's rank in an opposed test. A pass without a roll loses a tie on degrees to any die."""
    return (1, result.degrees, -(result.face or 101)) if result.success else (0,)


def _target(roller: Roller, key: str, *extras: Term) -> Target:
    name = COLUMNS[key].name
    terms = (named(name, score(roller.sheet, key)), *state.frenzy(roller.conditions, key), *roller.modifiers, *extras)
    return Target(name, tuple(term for at, term in enumerate(terms) if term.value or not at), 100)


def attackers_target(attacker: Roller, defender: Sheet, attack: Attack) -> Target | None:
    """What the attacker will test. Refuses now, before any die, what could not be played out."""
    own, theirs = _TESTED.get(attack.action, ("", ""))
    if attack.action == DISARM and "Natural Weapons" in defender.talents and not defender.weapons:
        raise Refusal("{who} has no weapon to lose.", who=defender.name)
    if theirs:
        score(defender, theirs)
    pummelling = named("Pummelling", 10 * (attack.action == STUN and "Pummelling" in attack.weapon.qualities))
    return _target(attacker, own, pummelling) if own else None


def play(action: str, own: Target | None, defender: Roller, dice: KeptDice, judge: Judge) -> Manoeuvre:
    """Roll a manoeuvre's tests, the attacker's first."""
    tests = [SideTest(judge(own, dice.roll(100, "attacker's test")))] if own else []
    if action == STUN and not tests[0].result.success:
        return Manoeuvre("not stunned", tuple(tests))
    helmet = Term("armour", 10 * defender.sheet.numbers.get(ARMOUR_POINTS["head"], 0) * (action == STUN))
    theirs = judge(_target(defender, _TESTED[action][1], helmet), dice.roll(100, "defender's test"))
    won = standing(tests[0].result) > standing(theirs) if action in (FEINT, DISARM) else not theirs.success
    verdict, condition = _WON[action] if won else (_LOST[action], "")
    rounds = dice.roll(10, "rounds") if won and action == STUN else 0
    return Manoeuvre(verdict, (*tests, SideTest(theirs, True)), won, condition, rounds)


_WON = {
    FEINT: ("feinted", ""),
    STUN: ("stunned", state.STUNNED),
    DISARM: ("disarmed", state.DISARMED),
    GRAPPLE: ("grappled", state.GRAPPLED),
}
_LOST = {FEINT: "not feinted", STUN: "not stunned", DISARM: "not disarmed", GRAPPLE: "not grappled"}
