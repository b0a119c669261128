"""Reads, writes and edits Chaos Fantasy sheets."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.chaos.draft import BASIC, LIMIT_BREAK, RANKS, SPELLINGS, ChaosDraft, checked_level
from rules.chaos.names import KI, KI_BONUS, KNOWN_SKILLS, RESISTS, STATS, VITALS, in_english
from rules.errors import Refusal
from rules.language import Message, Name, any_of, quoted
from rules.layout import Blank, Reading
from rules.names import Names
from rules.sheet import Sheet, Skill
from rules.sheet_reading.draft import Draft
from rules.sheet_reading.editing import find_own_skill, find_own_talent
from rules.sheet_reading.json_format import JsonNumber, Saved
from rules.sheet_reading.layout import LabelledLayout
from rules.sheet_reading.text import UNNAMED_TALENT, checked_name, one_line
from rules.sheet_reading.text_writing import Quote
from rules.sheet_reading.vocabulary import DASHES

_NAME = Blank("Name", Message("Name"), Message("Joe"))
_STATS = Blank(
    "Stats",
    Message("Stats"),
    Message("Intelligence 8, Fortitude 5"),
    "\n".join(f"{stat} 5" for stat in STATS),
    long=True,
)
_SKILLS = Blank(
    "Skills, levels and (talents)",
    Message("Skills, levels and (talents)"),
    Message("Ancient Languages 6 (Cuneiform), Driving 3 (Trucks: extended)"),
    long=True,
    required=False,
)
_RESISTS = Blank(
    "Resists", Message("Resists"), Message("Concentration Loss 40, Primal Nature 35"), long=True, required=False
)
_KI_BONUS = Blank("Ki beyond Fortitude", Message("Ki beyond Fortitude"), Message("0"), required=False)
_LONE_NUMBERS = {"ki_bonus": KI_BONUS, **{key.lower(): key for key in VITALS}}
"""The numbers that have a key of their own in JSON."""
_UNNAMED_RANK = Message("The rank has no name. Give it one of 1 to {most} characters.")


class _SavedSkill(Struct, frozen=True, forbid_unknown_fields=True):
    level: JsonNumber
    talents: dict[str, str] = {}
    limit_break: bool = False


class _Saved(Saved, frozen=True, kw_only=True):
    stats: dict[str, JsonNumber]
    skills: dict[str, _SavedSkill | JsonNumber] = {}
    resists: dict[str, JsonNumber] = {}
    ki_bonus: JsonNumber | None = None
    hitpoints: JsonNumber | None = None
    chakra: JsonNumber | None = None
    mana: JsonNumber | None = None


class ChaosLayout(LabelledLayout):
    """Chaos Fantasy's stat block, form and JSON format, and the edits that its sheets allow."""

    draft = ChaosDraft
    number_names = Names(SPELLINGS)
    blanks = (_NAME, _STATS, _SKILLS, _RESISTS, _KI_BONUS)

    def load(self, data: Mapping[str, Any]) -> Reading:
        draft = ChaosDraft()
        saved = self.begin_load(data, _Saved, draft)
        self.load_numbers(draft, saved.stats, [*STATS, *_LONE_NUMBERS.values()])
        self.load_numbers(draft, saved.resists, RESISTS)
        for field, key in _LONE_NUMBERS.items():
            if (value := getattr(saved, field)) is not None:
                draft.read_number(key, one_line(str(value)))
        for text, given in saved.skills.items():
            skill = given if isinstance(given, _SavedSkill) else _SavedSkill(given)
            name = draft.enter_skill(text, one_line(str(skill.level)), skill.limit_break)
            for talent, rank in skill.talents.items():
                draft.enter_talent(name, talent, one_line(rank))
        return draft.finish()

    def dump(self, sheet: Sheet) -> dict[str, Any]:
        numbers = sheet.numbers
        return self.dumped(
            sheet,
            stats={key: numbers[key] for key in STATS if key in numbers},
            skills={
                name: {"level": skill.level, "talents": dict(skill.talents)}
                | ({"limit_break": True} if skill.limit_break else {})
                for name, skill in sheet.skills.items()
            },
            resists={key.removeprefix("Resist "): numbers[key] for key in RESISTS if key in numbers},
            **{field: numbers[key] for field, key in _LONE_NUMBERS.items() if key in numbers},
        )

    def profile_lines(self, sheet: Sheet) -> list[str]:
        numbers = sheet.numbers
        stats = [f"{key} {numbers[key]}" for key in (*STATS, KI_BONUS, *VITALS) if key in numbers]
        resists = [f"{key.removeprefix('Resist ')} {numbers[key]}%" for key in RESISTS if key in numbers]
        return [f"{label}: {', '.join(row)}" for label, row in (("Stats", stats), ("Resists", resists)) if row]

    def lists(self, sheet: Sheet, text: Quote) -> dict[str, list[str]]:
        def written(name: str, skill: Skill) -> str:
            notes = [text(talent) + ("" if rank == BASIC else f": {rank}") for talent, rank in skill.talents.items()]
            notes += [LIMIT_BREAK] * skill.limit_break
            return f"{text(name)} {skill.level}" + (f" ({', '.join(notes)})" if notes else "")

        return {"Skills": [written(name, skill) for name, skill in sheet.skills.items()]}

    def read_form(self, answers: Mapping[str, str]) -> Reading:
        name, stats, skills, resists, ki_bonus = (answers.get(blank.key, "") for blank in self.blanks)
        draft = ChaosDraft()
        self.read_box(draft, in_english(stats), STATS)
        self.read_box(draft, in_english(resists))
        self.read_box(draft, ki_bonus, [KI_BONUS])
        draft.read_fields([("name", name), ("skills", skills)])
        return draft.finish()

    def _edit_number(self, draft: Draft, key: str, value: str) -> None:
        if key != KI:
            super()._edit_number(draft, key, value)
        elif value.startswith(("+", *DASHES)):
            raise Refusal("{text} looks like a change. Give the new {stat} itself.", text=quoted(value), stat=Name(KI))
        else:
            draft.numbers.pop(KI_BONUS, None)
            draft.read_number(KI, value)

    def edit_one_skill(
        self, sheet: Sheet, name: str, level: int | None, stat: str, limit_break: bool | None, language: str
    ) -> Reading:
        if stat:
            raise Refusal("A Chaos Fantasy skill has no stat of its own: the GM picks one each roll. Leave it out.")
        draft = ChaosDraft(sheet)
        name = draft.skill_name(name)
        skill = draft.skills.pop(name, Skill(1))
        skill = replace(
            skill,
            level=skill.level if level is None else level,
            limit_break=skill.limit_break if limit_break is None else limit_break,
        )
        draft.add_skill(name, checked_level(name, skill))
        return self.edited(sheet, draft)

    def edit_one_talent(self, sheet: Sheet, name: str, skill: str, rank: str) -> Reading:
        draft = ChaosDraft(sheet)
        name = _talent_meant(sheet, checked_name(name, UNNAMED_TALENT), skill)
        skill = _skill_of(draft, name, skill)
        held = Names.of(sheet.skills[skill].talents).exact(name)
        if rank.strip():
            rank = Names.of(RANKS).find(checked_name(rank, _UNNAMED_RANK)) or rank
        draft.enter_talent(skill, name, rank.strip() or (sheet.skills[skill].talents[held[0]] if held else BASIC))
        return self.edited(sheet, draft)

    def remove_one_skill(self, sheet: Sheet, name: str, language: str) -> Sheet:
        draft = ChaosDraft(sheet)
        del draft.skills[find_own_skill(sheet.skills, name, sheet.name)]
        return draft.finish().sheet

    def remove_one_talent(self, sheet: Sheet, name: str, skill: str) -> Sheet:
        draft = ChaosDraft(sheet)
        skills = [find_own_skill(sheet.skills, skill, sheet.name)] if skill else list(sheet.skills)
        held = dict.fromkeys(each for key in skills for each in sheet.skills[key].talents)
        name = find_own_talent(held, name, sheet.name)
        skill = _skill_of(draft, name, skill)
        talents = {talent: rank for talent, rank in sheet.skills[skill].talents.items() if talent != name}
        draft.skills[skill] = replace(sheet.skills[skill], talents=talents)
        return draft.finish().sheet


def _talent_meant(sheet: Sheet, text: str, skill: str) -> str:
    """The held or listed talent that a card shows as this text, or else the text."""
    skills = [find_own_skill(sheet.skills, skill, sheet.name)] if skill else sheet.skills
    talents = Names.of(each for key in skills for each in (*sheet.skills[key].talents, *KNOWN_SKILLS.get(key, ())))
    return text if text in talents else next(iter(talents.translated(text)), text)


def _skill_of(draft: ChaosDraft, talent: str, skill: str) -> str:
    """The skill that was named, or else the only one that this talent can belong to."""
    if skill:
        return find_own_skill(draft.skills, skill, draft.name)
    skills = draft.skills_with(talent)
    if len(skills) == 1:
        return skills[0]
    if not draft.skills:
        raise Refusal("A talent belongs to a skill, and {name} has none. Add one with /char skill.", name=draft.name)
    choices = any_of([Name(each) for each in skills or draft.skills])
    raise Refusal("Say which skill {talent} belongs to: {choices}.", talent=quoted(talent), choices=choices)
