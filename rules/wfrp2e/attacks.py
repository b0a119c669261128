"""The targets of attacks, parries and dodges."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.combat import Attack, Defence, Weapon
from rules.errors import Refusal
from rules.language import Message, Name, any_of, quoted
from rules.names import Names, fold
from rules.sheet import Sheet
from rules.targets import NAMED, Attempt, Roller, Target, Term, named
from rules.wfrp2e import conditions as state
from rules.wfrp2e import weapons
from rules.wfrp2e.profile import COLUMNS, score

USED: dict[Defence, str] = {"parry": state.PARRIED, "dodge": state.DODGED}
"""The condition of someone who has had this round's parry or dodge."""


class Modifier(Struct, frozen=True):
    """What it adds to a melee and to a missile attack. None where it cannot apply."""

    melee: int | None
    missile: int | None
    leaves: str = ""
    """The attacker's condition until their next turn."""
    talent: str = ""
    """One that it cannot be tried without."""


STANDARD, AIMED, SWIFT, FEINTED = "Standard", "Aimed", "Swift", "After a feint"
FEINT, STUN, DISARM, GRAPPLE = "Feint", "Strike to Stun", "Disarm", "Grapple"
STRICT_PARRY = "strict_parry"
ACTIONS = {
    STANDARD: Modifier(0, 0),
    AIMED: Modifier(10, 10),
    "Charge": Modifier(10, None),
    "All-out": Modifier(20, None, state.ALL_OUT),
    "Guarded": Modifier(-10, None, state.GUARDED),
    SWIFT: Modifier(0, 0),
    FEINT: Modifier(0, None),
    STUN: Modifier(0, None, talent=STUN),
    DISARM: Modifier(0, None, talent=DISARM),
    GRAPPLE: Modifier(0, None),
    FEINTED: Modifier(0, None),
}
UNAWARE, OFF_HAND, GRUDGE, CALLED_SHOT = "Target unaware", "Off hand", "Greenskin target", "Called shot"
SITUATIONS = {
    "Outnumbering 2 to 1": Modifier(10, None),
    "Outnumbering 3 to 1": Modifier(20, None),
    UNAWARE: Modifier(30, 30),
    "Target ran": Modifier(20, -20),
    OFF_HAND: Modifier(-20, -20),
    CALLED_SHOT: Modifier(-20, -20),
    "Long range": Modifier(None, -20),
    "Into melee": Modifier(None, -20),
    GRUDGE: Modifier(0, 0),
    "Unsettled": Modifier(-10, -10),
}
_TARGET_CONDITIONS = {
    state.STUNNED: ("target stunned", Modifier(20, 20)),
    state.GRAPPLED: ("target grappled", Modifier(20, 20)),
    state.PRONE: ("target prone", Modifier(10, None)),
    state.DEFENSIVE: ("target defensive", Modifier(-20, None)),
}
ACTION_NAMES, SITUATION_NAMES = Names.of(ACTIONS), Names.of(SITUATIONS)


def declare(sheet: Sheet, weapon: Weapon, action: str, situations: Sequence[str]) -> Attack:
    """An attack from typed words. A grapple is made unarmed, whatever is in hand."""
    if action and ACTION_NAMES.find(action) == GRAPPLE:
        weapon = weapons.read(weapons.UNARMED) or weapon

    def find(text: str, names: Names, modifiers: dict[str, Modifier]) -> str:
        name = names.find(text)
        if not name:
            raise Refusal(
                "{text} is not one of {choices}.", text=quoted(text), choices=any_of([*map(Name, modifiers)], limit=12)
            )
        if _value(modifiers[name], weapon) is None:
            raise Refusal(
                "{name} does not apply to an attack with {weapon}. Leave it out.",
                name=Name(name),
                weapon=Name(weapon.name),
            )
        return name

    found = dict.fromkeys(find(text, SITUATION_NAMES, SITUATIONS) for text in situations)
    action = find(action or STANDARD, ACTION_NAMES, ACTIONS)
    if obstacle := obstacle_to(sheet, weapon, action):
        raise Refusal(obstacle)
    return Attack(weapon, "" if action == STANDARD else action, tuple(found))


def obstacle_to(sheet: Sheet, weapon: Weapon, action: str) -> Message | None:
    """Why this character cannot take an action with a weapon that it applies to, if they cannot."""
    if (talent := ACTIONS[action].talent) and talent not in sheet.talents:
        return Message("{who} does not have the talent {talent}.", who=sheet.name, talent=Name(talent))
    if action == SWIFT and sheet.numbers.get("A", 1) < 2:
        return Message("A Swift Attack takes 2 or more Attacks, and {who}'s sheet gives fewer.", who=sheet.name)
    if action == SWIFT and weapons.reloading(sheet, weapon):
        return Message("{weapon} takes time to reload, so it makes no Swift Attack.", weapon=Name(weapon.name))
    return None


def on_offer(sheet: Sheet, weapon: Weapon) -> dict[str, int]:
    """The actions that a menu offers with this weapon, each with what it adds."""
    values = {name: 0 if name == GRAPPLE else _value(each, weapon) for name, each in ACTIONS.items() if name != FEINTED}
    return {name: each for name, each in values.items() if each is not None and not obstacle_to(sheet, weapon, name)}


def _value(modifier: Modifier, weapon: Weapon) -> int | None:
    return modifier.missile if weapon.missile else modifier.melee


def attack_target(attacker: Roller, defender: Roller, attack: Attack) -> Target:
    """Before any difficulty or modifier."""
    sheet, weapon = attacker.sheet, attack.weapon
    key = "BS" if weapon.missile else "WS"
    name, value = COLUMNS[key].name, score(sheet, key)
    group = f"specialist weapon group {fold(weapon.group)}"
    untrained = weapon.group and group not in map(fold, sheet.talents)
    base = Term("unfamiliar", (value + 1) // 2, name, value, weapon.group) if untrained else named(name, value)
    modifiers = [
        (NAMED, attack.action, ACTIONS[attack.action or STANDARD]),
        *((NAMED, each, SITUATIONS[each]) for each in attack.situations),
        *((kind, "", each) for kind, each in filter(None, map(_TARGET_CONDITIONS.get, defender.conditions))),
    ]
    terms = [Term(kind, bonus, label) for kind, label, each in modifiers if (bonus := _value(each, weapon))]
    talents, qualities = sheet.talents, weapon.qualities
    off_hand = OFF_HAND in attack.situations
    shielded = weapon.missile and UNAWARE not in attack.situations and weapons.has_shield(defender.sheet)
    sometimes = [
        (Term("best weapon", 5), "Best" in qualities),
        (Term("poor weapon", -5), "Poor" in qualities),
        (named("Ambidextrous", 20), off_hand and "Ambidextrous" in talents),
        (named("Balanced", 20), off_hand and "Balanced" in qualities and "Ambidextrous" not in talents),
        (named("Sharpshooter", 10), weapon.missile and attack.action == AIMED and "Sharpshooter" in talents),
        (named("Street Fighting", 10), weapon.unarmed and "Street Fighting" in talents),
        (
            named("Grudge-born Fury", 5),
            not weapon.missile and GRUDGE in attack.situations and "Grudge-born Fury" in talents,
        ),
        (Term("target's shield", -10), shielded),
        # It cannot miss, but its die still gives the location and any misfire.
        (named("Shrapnel", 200), "Shrapnel" in qualities),
    ]
    terms += [term for term, applies in sometimes if applies]
    certain = state.HELPLESS in defender.conditions and not weapon.missile
    return Target(
        name,
        (base, *terms, *state.frenzy(attacker.conditions, key)),
        sides=100,
        method="passes" if certain else "under",
        trained=not untrained,
    )


def defences(defender: Roller, attack: Attack) -> list[Defence]:
    """What could be tried against this attack by someone who has not yet parried or dodged this round."""
    barred = {state.ALL_OUT, *state.WfrpConditions.out_of_action}
    if (
        attack.weapon.missile
        or attack.action == FEINTED
        or UNAWARE in attack.situations
        or barred & set(defender.conditions)
    ):
        return []
    sheet = defender.sheet
    able: dict[Defence, bool] = {
        "parry": "WS" in sheet.numbers and _can_parry(defender),
        "dodge": "Dodge Blow" in sheet.skills and "Ag" in sheet.numbers and state.AFRAID not in defender.conditions,
    }
    return [defence for defence, possible in able.items() if possible]


def _can_parry(defender: Roller) -> bool:
    in_hand = weapons.for_parrying(defender.sheet)
    if "Natural Weapons" in defender.sheet.talents and not in_hand:
        return False
    return not defender.house_rules.get(STRICT_PARRY) or state.PARRYING in defender.conditions or len(in_hand) > 1


def defence_attempt(defender: Roller, attack: Attack, defence: Defence) -> Attempt:
    guard = weapons.has_quality(defender.sheet, "Defensive") if defence == "parry" else ""
    sometimes = [
        (Term("defensive weapon", 10, guard), bool(guard)),
        (named(state.GUARDED, 10), state.GUARDED in defender.conditions),
        (Term("fast weapon", -10), "Fast" in attack.weapon.qualities),
        (Term("slow weapon", 10), "Slow" in attack.weapon.qualities),
    ]
    extras = tuple(term for term, applies in sometimes if applies)
    return Attempt("Weapon Skill" if defence == "parry" else "Dodge Blow", extras=extras)


def misfire(weapon: Weapon, face: int | None) -> Literal["", "jams", "explodes"]:
    explodes_from = 99 if "Experimental" in weapon.qualities else 100 if "Unreliable" in weapon.qualities else 0
    if not explodes_from or face is None or face < 96:
        return ""
    return "explodes" if face >= explodes_from else "jams"
