"""Attacks, fights and conditions. Format 1 kept their results, and format 2 also keeps what they follow from."""

from typing import Any

from migrations.format_2.sentences import Json

_FOR_A_ROUND = {
    "Concentrating": "Resist Concentration Loss",
    "Concentration lost": "Resist Concentration Loss",
    "Parried": "Parry",
    "Dodged": "Dodge Blow",
}
LEFT_BY = _FOR_A_ROUND | {"Primal Nature": "Resist Primal Nature"}
"""The test that leaves each condition."""
_FOR_A_TURN = ("All-out", "Guarded", "Defensive stance")
_USED = {"parry": "Parry used", "dodge": "Dodge used"}
_RENAMED = {"Parried": _USED["parry"], "Dodged": _USED["dodge"]}


def fight(old: Json, fighters: list[Json]) -> Json:
    """Posted Next buttons name a turn by its place in the order, so that place becomes the time of the turn."""
    begun = [each | {"turn": at} if at <= old.get("up", 0) else each for at, each in enumerate(fighters)]
    return {name: value for name, value in old.items() if name != "up"} | {"fighters": begun}


def status(old: Json, causes: dict[str, int], *, fighting: bool) -> Json:
    """`causes` holds the id of the character's last test of each subject in `LEFT_BY`."""
    marks = []
    for name in old.get("conditions", ()):
        lasts = "round" if name in _FOR_A_ROUND else "turn" if name in _FOR_A_TURN else "scene"
        marks.append(
            {
                "condition": _RENAMED.get(name, name),
                "since": causes.get(LEFT_BY.get(name, ""), old["id"]),
                "lasts": "fight" if name == "Fighting" and fighting else lasts,
                "secrecy": "unseen" * (name in old.get("unseen", ())),
            }
        )
    kept = {name: old[name] for name in ("record", "id", "pools", "concealed") if name in old}
    return kept | {"marks": sorted(marks, key=lambda mark: (mark["since"], mark["condition"]))}


def blow(id_: int, old: Json, seats: list[Json], effects: list[Json], attacker: Json, *, paid: bool) -> Json:
    """One blow, from parts that are otherwise in format 2 already. `attacker` is their sheet, if it is known.

    `paid` is whether its log has a Fortune point spent on an extra defence.
    """
    attack, damage, defence = old["attack"], old.get("damage"), old.get("defence", "")
    if "location" in old and seats[0]["roll"]["result"]["face"] is None:
        attack = attack | {"location": old["location"]}  # Its die was not kept.
    dice, features = _dice(old), _features(old, seats[0], attacker)
    force = {"terms": damage["terms"] if damage else _terms(attack["weapon"], attacker), "features": features}
    costs = [each for each in effects if each["pool"] != "Wounds"]
    if bought := paid and defence in _USED:
        costs.insert(0, {"who": seats[1]["who"], "pool": "Fortune", "amount": -1, "after": 0, "spent_on": defence})
    if old.get("fate_burnt"):
        costs.append({"who": seats[1]["who"], "pool": "Fate", "amount": -1, "after": 0, "spent_on": "survival"})
    # Format 1 logged the damage before the defence. With it in the outcome, those entries are not made twice.
    known = ("location", "damage", "second_test", "protection", "wounds", "critical")
    outcome = (
        {name: old[name] for name in known if name in old} if seats[1].get("state") != "out" or "wounds" in old else {}
    )
    return {
        "id": id_,
        "attack": attack,
        "force": force,
        "defence": defence,
        "bought": bought,
        "fate_burnt": old.get("fate_burnt", False),
        "dice": dice,
        "outcome": outcome | {"effects": costs, "conditions": [_USED[defence]] if defence in _USED else []},
    }


def _dice(old: Json) -> dict[str, list[int]]:
    damage, fury, critical = old.get("damage", {}), old.get("second_test"), old.get("critical")
    first, rest = damage.get("dice", [])[:1], damage.get("dice", [])[1:]
    of_fury = next((at + 1 for at, face in enumerate(rest) if face != 10), 0) if fury and fury["success"] else 0
    found = {
        "damage": [*first, damage["dropped"]] if "dropped" in damage else first,
        "fury": [fury["face"]] if fury else [],
        "fury damage": rest[:of_fury],
        "helpless": rest[of_fury:],
        "critical": [critical["face"]] if critical else [],
    }
    return {purpose: faces for purpose, faces in found.items() if faces}


def _features(old: Json, seat: Json, sheet: Json) -> list[str]:
    weapon, damage = old["attack"]["weapon"], old.get("damage")
    qualities, talents, magic = weapon.get("qualities", ()), sheet.get("talents", ()), weapon.get("magic")
    has = {
        "Impact": "dropped" in damage if damage else "Impact" in qualities,
        "Ulric's Fury": not seat.get("veiled") and not magic,
        "Helpless": "helpless" in _dice(old),
        "Armour Piercing": "Armour Piercing" in qualities,
        "Sure Shot": weapon.get("missile") and not magic and "Sure Shot" in talents,
        "Strike to Injure": "Strike to Injure" in talents,
        "Precise": "Precise" in qualities,
    }
    return [name for name, applies in has.items() if applies]


def _terms(weapon: Json, sheet: Json) -> list[list[Any]]:
    """What a blow that missed would have added to its die."""
    talents, unarmed = sheet.get("talents", ()), weapon.get("unarmed", False)
    mighty = "Mighty Shot" if weapon.get("missile") else "Strike Mighty Blow"
    terms: list[list[Any]] = [
        ["named", sheet.get("numbers", {}).get("S", 0) // 10 * weapon.get("strength", True), "Strength Bonus"],
        ["weapon", weapon.get("damage") or 0],
        ["named", int(mighty in talents and not unarmed), mighty],
        ["named", int(unarmed and "Street Fighting" in talents), "Street Fighting"],
    ]
    return [each for each in terms if each[1]]
