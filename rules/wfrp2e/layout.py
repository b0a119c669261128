"""Sheets."""

from collections.abc import Mapping
from typing import Any

from rules.layout import Layout, Reading
from rules.sheet import Sheet, Skill


class WfrpLayout(Layout):
    blanks = ()

    def load(self, data: Mapping[str, Any]) -> Reading:
        skills = {name: Skill(level) for name, level in data.get("skills", {}).items()}
        talents, weapons = tuple(data.get("talents", ())), tuple(data.get("weapons", ()))
        return Reading(Sheet("wfrp2e", data["name"], dict(data["profile"]), skills, talents, weapons))

    def dump(self, sheet: Sheet) -> dict[str, Any]:
        skills = {name: skill.level for name, skill in sheet.skills.items()}
        lists = {"skills": skills, "talents": list(sheet.talents), "weapons": list(sheet.weapons)}
        return {"format": 1, "system": sheet.system, "name": sheet.name, "profile": sheet.numbers, **lists}

    def read(self, text: str) -> list[Reading]:
        raise NotImplementedError

    def write(self, sheet: Sheet) -> str:
        raise NotImplementedError

    def read_line(self, line: str) -> Reading:
        raise NotImplementedError

    def read_form(self, answers: Mapping[str, str]) -> Reading:
        raise NotImplementedError

    def editable(self) -> tuple[str, ...]:
        raise NotImplementedError

    def edit(self, sheet: Sheet, what: str, value: str, language: str) -> Sheet:
        raise NotImplementedError

    def edit_skill(
        self, sheet: Sheet, name: str, level: int | None, stat: str, limit_break: bool | None, language: str
    ) -> Sheet:
        raise NotImplementedError

    def edit_talent(self, sheet: Sheet, name: str, skill: str, rank: str) -> Sheet:
        raise NotImplementedError

    def remove_skill(self, sheet: Sheet, name: str, language: str) -> Sheet:
        raise NotImplementedError

    def remove_talent(self, sheet: Sheet, name: str, skill: str) -> Sheet:
        raise NotImplementedError
