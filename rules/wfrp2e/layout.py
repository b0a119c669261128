"""Reads, writes and edits WFRP sheets."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, any_of, quoted
from rules.layout import Blank, Reading
from rules.names import Names, fold, quoted_name
from rules.sheet import XP, Sheet, Skill
from rules.sheet_reading.draft import check_skill_count, check_talent_count
from rules.sheet_reading.editing import find_own_talent
from rules.sheet_reading.json_format import JsonNumber, Saved
from rules.sheet_reading.layout import LabelledLayout
from rules.sheet_reading.text import LONGEST_NAME, UNNAMED_SKILL, UNNAMED_TALENT, bracketed, checked_name, one_line
from rules.sheet_reading.text_writing import Quote
from rules.wfrp2e import armour, effects, races, talent_names, weapons
from rules.wfrp2e.draft import WfrpDraft
from rules.wfrp2e.entry_draft import checked_mastery, homebrew_name
from rules.wfrp2e.headings import SPELLINGS
from rules.wfrp2e.profile import (
    ARMOUR_POINTS,
    BONUSES,
    CHARACTERISTIC_NAMES,
    CHARACTERISTICS,
    COLUMNS,
    MAIN,
    SECONDARY,
)
from rules.wfrp2e.skills import SKILL_NAMES, SKILLS, SPECIALISATIONS, find_subject, subject_names

_STORED_SECONDARY = tuple(key for key in SECONDARY if key not in BONUSES)
_NAME = Blank("Name", Message("Name"), Message("Greta Holz"))
_MAIN = Blank("WS BS S T Ag Int WP Fel", Message("WS BS S T Ag Int WP Fel"), Message("37 26 34 39 32 27 35 29"))
_SECONDARY = Blank(
    "Attacks Wounds Movement Magic Insanity Fate",
    Message("Attacks Wounds Movement Magic Insanity Fate"),
    Message("1 13 4 0 0 2"),
)
_SKILLS = Blank(
    "Skills",
    Message("Skills"),
    Message("Dodge Blow, Gossip +10, Speak Language (Reikspiel)"),
    long=True,
    required=False,
)
_TALENTS = Blank("Talents", Message("Talents"), Message("Coolheaded, Strike to Stun"), long=True, required=False)
_UNNAMED_CHARACTERISTIC = Message("The characteristic has no name. Give it one of 1 to {most} characters.")
_ARMOUR_NAMES = {key: f"Armour Points ({part.title()})" for part, key in ARMOUR_POINTS.items()}


class _Saved(Saved, frozen=True, kw_only=True):
    profile: dict[str, JsonNumber]
    skills: dict[str, JsonNumber] = {}
    skill_characteristics: dict[str, str] = {}
    talents: tuple[str, ...] = ()


class WfrpLayout(LabelledLayout):
    """WFRP's stat block, form and JSON format, and the edits that its sheets allow."""

    draft = WfrpDraft
    coinage = WfrpDraft.coinage
    number_names = Names([*SPELLINGS, *((ENGLISH, name, key) for key, name in _ARMOUR_NAMES.items())])
    blanks = (_NAME, _MAIN, _SECONDARY, _SKILLS, _TALENTS)
    races = tuple(races.RACES)
    weapon_kinds = weapons.COMMONEST

    def load(self, data: Mapping[str, Any]) -> Reading:
        draft = WfrpDraft()
        saved = self.begin_load(data, _Saved, draft)
        check_skill_count(len(saved.skills))
        check_talent_count(len(saved.talents))
        self.load_numbers(draft, saved.profile, [*draft.ranges, *BONUSES])
        for name, mastery in saved.skills.items():
            with draft.doubtful_item():
                stat = _find_characteristic(saved.skill_characteristics.get(name, ""), ENGLISH)
                draft.enter_skill(checked_name(name, UNNAMED_SKILL), one_line(str(mastery)), stat)
        for talent in saved.talents:
            with draft.doubtful_item():
                draft.enter_talent(checked_name(talent, UNNAMED_TALENT), guess=False)
        return draft.finish()

    def dump(self, sheet: Sheet) -> dict[str, Any]:
        stats = {name: skill.stat for name, skill in sheet.skills.items() if skill.stat}
        return self.dumped(
            sheet,
            profile={key: value for key, value in sheet.numbers.items() if key != XP},
            skills={name: skill.level for name, skill in sheet.skills.items()},
            **({"skill_characteristics": stats} if stats else {}),
            talents=list(sheet.talents),
        )

    def profile_lines(self, sheet: Sheet) -> list[str]:
        rows = (
            [f"{key} {sheet.numbers[key]}" for key in keys if key in sheet.numbers]
            for keys in (MAIN, _STORED_SECONDARY)
        )
        return [", ".join(row) for row in rows if row]

    def lists(self, sheet: Sheet, text: Quote) -> dict[str, list[str]]:
        numbers = sheet.numbers
        # Points that follow from the armour are not written, so that they follow it when the block is edited.
        worn = armour.worn(sheet.details.get("armour", "")).points
        if worn and worn.items() <= numbers.items():
            numbers = {}
        return {
            "Skills": [
                text(name) + (f" [{skill.stat}]" if skill.stat else "") + (f" +{skill.level}" if skill.level else "")
                for name, skill in sheet.skills.items()
            ],
            "Talents": [text(talent) for talent in sheet.talents],
            "Armour Points": [
                f"{part.title()} {numbers[key]}" for part, key in ARMOUR_POINTS.items() if key in numbers
            ],
        }

    def read_form(self, answers: Mapping[str, str]) -> Reading:
        name, main, secondary, skills, talents = (answers.get(blank.key, "") for blank in self.blanks)
        draft = WfrpDraft()
        self.read_box(draft, main, MAIN)
        self.read_box(draft, secondary, _STORED_SECONDARY, SECONDARY)
        draft.read_fields([("name", name), ("skills", skills), ("talents", talents)])
        return draft.finish()

    def number_name(self, key: str) -> str:
        return COLUMNS[key].name if key in COLUMNS else _ARMOUR_NAMES.get(key, key)

    def without_effect(self, sheet: Sheet) -> Sequence[Message]:
        return [*effects.without_effect(sheet), *super().without_effect(sheet)]

    def unknown_weapons(self, sheet: Sheet) -> Sequence[str]:
        return weapons.unknown(sheet)

    def count_as(self, sheet: Sheet, weapon: str, kind: str) -> Sheet:
        if weapon not in weapons.unknown(sheet) or kind not in weapons.LISTED:
            raise Refusal(
                "{weapon} cannot count as {kind}. Change the weapons with /char edit.",
                weapon=quoted(weapon),
                kind=quoted_name(kind),
            )
        name = f"{weapon[: LONGEST_NAME - len(kind) - len(' ()')].rstrip()} ({kind})"
        return replace(sheet, weapons=tuple(name if each == weapon else each for each in sheet.weapons))

    def edit_one_skill(
        self, sheet: Sheet, name: str, level: int | None, stat: str, limit_break: bool | None, language: str
    ) -> Reading:
        if limit_break:
            raise Refusal("WFRP has no Limit Breaks. Give a mastery of 0, 10 or 20 as the level.")
        draft, key = WfrpDraft(sheet), _find_characteristic(stat, language)
        typed = checked_name(name, UNNAMED_SKILL)
        english = _in_english(typed, language)
        name = draft.own_skill(typed) or _find_skill(english, sheet, bool(key), language)
        before = draft.skills.pop(name, Skill())
        mastery = before.level if level is None else checked_mastery(name, level)
        if name in sheet.skills:
            draft.keep_skill(name, mastery, key or before.stat)
        else:
            draft.enter_skill(name, str(mastery), key)
        if draft.warnings or len(draft.talents) > len(sheet.talents):
            raise Refusal(
                "{skill} cannot be added like this. Name one skill, and its characteristic as stat.",
                skill=quoted_name(name),
            )
        spelt = subject_names(tuple(draft.skills)).exact(english, language)
        if name not in spelt and fold(name) != fold(english):
            draft.warn_of_guess(typed, name)
        return self.edited(sheet, draft)

    def edit_one_talent(self, sheet: Sheet, name: str, skill: str, rank: str) -> Reading:
        if skill or rank:
            raise Refusal("A WFRP talent has no skill and no rank. Give just its name.")
        draft = WfrpDraft(sheet)
        name = checked_name(name, UNNAMED_TALENT)
        for each in [] if name in sheet.talents else draft.split_names(name):
            if draft.is_listed(each) and not talent_names.meaning(each):
                raise Refusal("{text} is a skill. Add it with /char skill.", text=quoted(each))
            draft.enter_talent(each)
        for talent in draft.talents[len(sheet.talents) :]:
            _shift_profile(draft, talent, 1)
        return self.edited(sheet, draft)

    def remove_one_skill(self, sheet: Sheet, name: str, language: str) -> Sheet:
        draft = WfrpDraft(sheet)
        name = checked_name(name, UNNAMED_SKILL)
        name = draft.own_skill(name) or find_subject(_in_english(name, language), tuple(sheet.skills), language)
        if name not in sheet.skills:
            raise Refusal(
                "{name} does not have {skill}. See the skills with /char show.",
                name=sheet.name,
                skill=quoted_name(name),
            )
        del draft.skills[name]
        return draft.finish().sheet

    def remove_one_talent(self, sheet: Sheet, name: str, skill: str) -> Sheet:
        draft = WfrpDraft(sheet)
        found = None if name in sheet.talents else talent_names.meaning(name)
        for text in found.names if found else [name]:
            talent = find_own_talent(draft.talents, text, sheet.name)
            draft.talents.remove(talent)
            _shift_profile(draft, talent, -1)
        return draft.finish().sheet


def _shift_profile(draft: WfrpDraft, talent: str, sign: int) -> None:
    """Add what a talent such as Hardy gives to the profile, or with a `sign` of -1 take it away."""
    for key, bonus in races.PROFILE_TALENTS.get(talent, {}).items():
        if key in draft.numbers:
            least, most = draft.ranges[key]
            draft.numbers[key] = max(least, min(most, draft.numbers[key] + sign * bonus))


def _find_characteristic(text: str, language: str) -> str:
    if not text:
        return ""
    if name := CHARACTERISTIC_NAMES.find(checked_name(text, _UNNAMED_CHARACTERISTIC), language):
        return CHARACTERISTICS[name]
    choices = any_of([Name(key) for key in MAIN])
    raise Refusal("{text} is not a characteristic. Choose {choices}.", text=quoted(text), choices=choices)


def _in_english(text: str, language: str) -> str:
    """A skill with a listed specialisation under its English name, even if its two parts are in two languages."""
    head, parts = bracketed(text)
    groups = [name for name in SKILL_NAMES.exact(head, language) if name in SPECIALISATIONS]
    kind = SPECIALISATIONS[groups[0]].exact(parts[0], language) if len(groups) == len(parts) == 1 else None
    return f"{groups[0]} ({kind})" if kind else text


def _find_skill(text: str, sheet: Sheet, has_stat: bool, language: str) -> str:
    """The skill that a typed name means. With a stat, only an exact name is a listed skill."""
    names = subject_names(tuple(sheet.skills))
    if has_stat and len(names.exact(text, language)) != 1:
        return text
    if not names.match(text, language) and "(" not in text:
        raise Refusal(
            "{text} is not a known skill. To add it as homebrew, give its characteristic as stat.", text=quoted(text)
        )
    name = find_subject(text, tuple(sheet.skills), language)
    if name in SKILLS and SKILLS[name].specialisations:
        example = Name(f"{name} ({SKILLS[name].specialisations[0]})")
        raise Refusal("{skill} needs a specialisation, as in {example}.", skill=Name(name), example=example)
    return homebrew_name(name) if name in CHARACTERISTICS else name
