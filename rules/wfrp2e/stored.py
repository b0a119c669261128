"""Lets the rules act on a sheet that was stored before its names were understood."""

from typing import Any

from rules.sheet_reading.draft import MOST_TALENTS, MOST_WEAPONS
from rules.sheet_reading.text import LONGEST_NAME, bracketed
from rules.wfrp2e import armour, talent_names, weapons
from rules.wfrp2e.skills import SKILLS, SPECIALISATIONS, split


def resolved(sheet: dict[str, Any]) -> dict[str, Any]:
    """Resolve a sheet as it is stored in JSON. With nobody there to warn, no name is guessed at or left out."""
    numbers = sheet.get("numbers", {})
    worn = armour.worn(sheet.get("details", {}).get("armour", ""))
    talents = list(dict.fromkeys(name for text in sheet.get("talents", ()) for name in _talents(text)))
    carried = [part for text in sheet.get("weapons", ()) for part in weapons.separated(text)]
    gains = {
        "numbers": numbers | {key: value for key, value in worn.points.items() if key not in numbers},
        "skills": _skills(sheet.get("skills", {})),
        "talents": len(talents) <= MOST_TALENTS and talents,
        "weapons": len(carried) <= MOST_WEAPONS and carried,
    }
    return sheet | {key: value for key, value in gains.items() if value}


def _talents(text: str) -> list[str]:
    found = talent_names.meaning(text)
    if not found or any(len(name) > LONGEST_NAME for name in found.names):
        return [text]
    # "Luck (from a charm)" stays beside the Luck that now has an effect.
    return [*found.names, text] if found.doubtful and bracketed(text)[1] else found.names


def _skills(skills: dict[str, Any]) -> dict[str, Any]:
    renamed: dict[str, Any] = {}
    for name, skill in skills.items():
        group, text = split(name)
        kind = SPECIALISATIONS[group].exact(text) if group in SPECIALISATIONS else None
        listed = f"{group} ({kind})"
        if not kind or listed in skills or listed in renamed:
            renamed[name] = skill
        else:
            usual = SKILLS[group].characteristics.get(kind)
            renamed[listed] = {key: value for key, value in skill.items() if (key, value) != ("stat", usual)}
    return renamed
