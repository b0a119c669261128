"""Reads the facts back out of the English that format 1 stored. What cannot be read is kept as plain text."""

import re
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

_TERMS = {
    "Base": "base",
    "GM's modifier": "gm modifier",
    "Player's own modifier": "own modifier",
    "Mastery": "mastery",
    "Target: stunned": "target stunned",
    "Target: grappled": "target grappled",
    "Target: prone": "target prone",
    "Target: defensive stance": "target defensive",
    "Target's shield": "target's shield",
    "Best weapon": "best weapon",
    "Poor weapon": "poor weapon",
    "Fast weapon": "fast weapon",
    "Slow weapon": "slow weapon",
    "Weapon": "weapon",
    "Armour": "armour",
    "Armour, doubled": "doubled armour",
    "Ingredient": "ingredient",
    "Untrained": "no skill",
}
_TERM_PATTERNS = {
    "half": re.compile(r"([\w ]{1,40}) (-?\d{1,9}), untrained: half"),
    "unfamiliar": re.compile(r"([\w ]{1,40}) (-?\d{1,9}), not a (.+) specialist: half"),
    "stat bonus": re.compile(r"([\w ]{1,40}) (-?\d{1,9}):"),
    "lower skill": re.compile(r"(.+) \(the lower\)"),
    "defensive weapon": re.compile(r"(.+), Defensive"),
}


def term(old: list[Any]) -> list[Any]:
    """One part of a sum, from its label, its value and its source."""
    label, value, source = (*old, "sheet")[:3]
    if source in ("difficulty", "boost"):
        return [source, value, label]
    if label in _TERMS:
        return [_TERMS[label], value]
    for kind, pattern in _TERM_PATTERNS.items():
        if found := pattern.fullmatch(label):
            name, *rest = found.groups()
            return [kind, value, name, *map(int, rest[:1]), *rest[1:]]
    return ["named", value, label]


def skills(subject: str, lower: str) -> tuple[str, str]:
    """The two skills of "A with B". Either may have "with" in its own name, so `lower` is one of them, if known."""
    if lower and subject.startswith(f"{lower} with "):
        return lower, subject.removeprefix(f"{lower} with ")
    if lower and subject.endswith(f" with {lower}"):
        return subject.removesuffix(f" with {lower}"), lower
    first, _, second = subject.partition(" with ")
    return first, second


def difficulty(text: str) -> Json:
    """Such as "Hard −20". One without a number is a ruling."""
    if found := re.fullmatch(r"(.+) ([+−±]?\d{1,9})", text):
        return {"name": found[1], "value": int(found[2].replace("−", "-").lstrip("±"))}
    return {"name": text, "ruling": "forbidden" if text == "Forbidden" else "unrolled"}


def remark(text: str, with_reason: Callable[[str, str], Json]) -> Json:
    """What a card said beneath a target. `with_reason` makes the remark of a type that holds someone's own words."""
    if text == "The target has changed since this card was posted. Check it, then roll.":
        return {"type": "target changed"}
    if found := re.fullmatch(r"The player's own difficulty, (.+), was not applied\.", text):
        return {"type": "overruled", "difficulty": difficulty(found[1])}
    said, _, reason = text.partition(": ")
    said = said.removesuffix(".")
    if said == "Corrected by the GM":
        return with_reason("corrected", reason)
    if said.startswith("The GM set "):
        return with_reason("set by gm", reason) | {"difficulty": difficulty(said.removeprefix("The GM set "))}
    return {"type": "text", "text": text}


_STOPS = {
    "The GM has ruled that this cannot be attempted. Try another way.": "forbidden",
    "Untrained, so cannot try.": "untrained",
    "Cannot try for now.": "gate failed",
    "Declined.": "declined",
    "Did not roll.": "did not roll",
    "Has left the campaign.": "left",
}
_STOP_PATTERNS = {
    "lacks number": re.compile(r".{1,200}'s sheet has no (.{1,200})\. Add it with /char edit\."),
    "advanced": re.compile(r"(.{1,200}) is an advanced skill and .{1,200} is not trained in it, so it cannot .*"),
    "no characteristic": re.compile(r"(.{1,200}) has no set characteristic\. Name one with stat:.*"),
    "primal": re.compile(r".{1,200} is lost to Primal Nature and can use no skill ().*"),
    "unfocused": re.compile(r".{1,200} has lost concentration and can use no skill ().*"),
}


def stop(text: str) -> Json:
    """Why a seat rolled no die."""
    if text in _STOPS:
        return {"reason": _STOPS[text]}
    for reason, pattern in _STOP_PATTERNS.items():
        if found := pattern.fullmatch(text):
            return {"reason": reason, "name": found[1]}
    return {"reason": "refused", "text": text}


BACKLASH_TABLES = {
    "Wrath of the Gods": "wrath",
    "Tzeentch's Curse, minor": "minor curse",
    "Tzeentch's Curse, major": "major curse",
    "Tzeentch's Curse, catastrophic": "catastrophic curse",
}
PURPOSES = {"Parry": "parry", "Ulric's Fury": "ulrics fury"}
"""The notes that the bot itself put on the rolls of an attack."""
