"""Gives each event of format 1, which kept its facts in three shared strings, the fields of its own type."""

import re
from typing import Any

from migrations.format_2.sentences import Json, difficulty

_PLAIN = ("note", "decline", "allow", "correct", "close", "create", "delete", "defend", "erase")
_SPENT_ON = {"An extra parry": "parry", "An extra dodge": "dodge"}
_DETAILS = ("Race", "Career", "Armour", "Trappings", "Notes", "Portrait")
_HOUSE_RULES = {"Extended talent": "extended_talent", "01–05 always passes and 96–00 always fails": "automatic_results"}
_UNDONE = {
    "an opposed test": "contest",
    "a roll of plain dice": "dice",
    "a spell": "spell",
    "a note": "note",
    "a call": "call",
    "a challenge": "challenge",
    "declining a challenge": "decline",
    "leave to try untrained": "allow",
    "a correction": "correct",
    "closing a card": "close",
    "a change of difficulty": "difficulty",
    "the passing of time": "advance",
    "a change of condition": "condition",
    "joining the campaign": "create",
    "an edit": "edit",
    "a change of player": "give",
    "a deletion": "delete",
    "an award of experience": "xp",
    "spending a point": "spend",
    "taking a blow": "defend",
    "a change to the fight": "fight",
    "a turn": "turn",
}


def fields(old: Json) -> Json:
    """An event's type and its own fields, without whom it is about and its note."""
    kind, subject, differences = old["kind"], old.get("subject", ""), old.get("differences", [])
    what, before, after = differences[0] if differences else ("", "", "")
    person, refers = old.get("person", 0), old.get("refers", 0)
    own: Json
    match kind:
        case _ if kind in _PLAIN:
            own = {}
        case "call" | "challenge":
            own = {"subject": subject}
        case "difficulty" if after:
            own = {"type": "difficulty set", "difficulty": difficulty(after), "lasts": what, "subject": subject}
        case "difficulty":
            own = {"type": "difficulty cleared", "subject": subject}
        case "advance":
            own = {"span": subject}
        case "condition":
            own = {"condition": what, "gained": bool(after)}
        case "edit":
            own = {"changes": [_sheet_change(*each) for each in differences]}
        case "give":
            own = {"to": person}
        case "adjust" | "damage" | "xp":
            own = {"pool": what, "before": int(before), "after": int(after)}
        case "spend":
            # Erasing its user blacked the note out, and then only the pool tells.
            own = {"pool": subject, "on": _SPENT_ON.get(old["note"], "survival" if subject == "Fate" else "parry")}
        case "attack":
            own = {"weapon": subject, "location": what, "damage": int(after)}
        case "critical":
            own = {"location": what, "value": int(before), "effect": int(after)}
        case "turn":
            own = {"round": int(subject)}
        case "session":
            own = {"type": "session began" if subject == "start" else "session ended", "number": int(after)}
        case "campaign" if subject == "settings":
            own = {"type": "settings", "changes": [_setting(*each) for each in differences]}
        case "fight" | "campaign":
            own = {"how": subject}
        case "gm":
            own = {"appointed": subject.startswith("add"), subject.split()[1]: person}
        case "reveal":
            own = {"card": refers}
        case "undo":
            own = {"action": refers} | _undone(subject)
        case _:
            raise ValueError(kind)
    return {"type": kind} | own


def _undone(noun: str) -> Json:
    found = re.fullmatch(r"the (?:d(\d{1,4})|(.+)) (test|reroll|correction)", noun)
    if not found:
        return {"what": _UNDONE.get(noun, "")}
    return {"what": found[3], "sides": int(found[1] or 0), "subject": found[2] or ""}


def _setting(what: str, *values: str) -> Json:
    def read(text: str) -> Any:
        if what in _HOUSE_RULES:
            return int(text) if text.isdecimal() else int(text == "on")
        return text == "True" if what == "physical dice" else text

    before, after = map(read, values)
    # Only a former name can be the one that the bot gave. A new one was typed.
    before = "" if before == "Default campaign" else before
    return {"setting": _HOUSE_RULES.get(what, what.replace(" ", "_")), "before": before, "after": after}


def _sheet_change(what: str, before: str, after: str) -> Json:
    both, (word, _, name) = {before, after} - {""}, what.partition(" ")
    if what == "Sheet":
        return {"type": "blanked"}
    if what == "Name":
        return {"type": "name", "before": before, "after": after}
    if what in _DETAILS:
        return {"type": "detail", "key": what.lower(), "before": before, "after": after}
    if word in ("Talent", "Weapon") and both == {"yes"}:
        return {"type": word.lower(), "name": name, "added": bool(after)}
    # With a second "in", nothing tells where the talent's name ends and the skill's begins.
    if word == "Talent" and name.count(" in ") == 1 and both <= {"basic", "extended"}:
        talent, skill = name.split(" in ")
        return {"type": "rank", "skill": skill, "talent": talent, "before": before, "after": after}
    if word == "Skill" and all(re.fullmatch(r"(trained|-?\d+)(, [\w ]+)*", each) for each in both):
        return {"type": "skill", "name": name, "before": _skill(before), "after": _skill(after)}
    if all(re.fullmatch(r"-?\d+", each) for each in both):
        numbers = [int(each) if each else None for each in (before, after)]
        return {"type": "number", "key": what, "before": numbers[0], "after": numbers[1]}
    return {"type": "text", "what": what, "before": before, "after": after}


def _skill(text: str) -> Json | None:
    if not text:
        return None
    level, *marks = text.split(", ")
    stat = next((each for each in marks if each != "Limit Break"), "")
    return {"level": 0 if level == "trained" else int(level), "stat": stat, "limit_break": "Limit Break" in marks}
