"""Sheets."""

from collections.abc import Mapping
from typing import Any

from rules.layout import Layout, Reading
from rules.sheet import Sheet, Skill


class ChaosLayout(Layout):
    blanks = ()

    def load(self, data: Mapping[str, Any]) -> Reading:
        resists = {f"Resist {name}": value for name, value in data.get("resists", {}).items()}
        skills = {name: Skill(**skill) for name, skill in data.get("skills", {}).items()}
        return Reading(Sheet("chaos", data["name"], data["stats"] | resists, skills))

    def dump(self, sheet: Sheet) -> dict[str, Any]:
        numbers = sheet.numbers.items()
        return {
            "format": 1,
            "system": sheet.system,
            "name": sheet.name,
            "stats": {key: value for key, value in numbers if not key.startswith("Resist ")},
            "resists": {key.removeprefix("Resist "): value for key, value in numbers if key.startswith("Resist ")},
            "skills": {name: {"level": each.level, "talents": each.talents} for name, each in sheet.skills.items()},
        }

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
