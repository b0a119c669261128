"""Enters one skill or talent on a WFRP sheet, under the name that the rules act on."""

import re

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, Plural, all_of, any_of, quoted
from rules.names import cached_lookup, fold, quoted_name
from rules.sheet import Skill
from rules.sheet_reading.draft import UNREADABLE, Draft, check_talent_count, whole_number_or_none
from rules.sheet_reading.text import (
    LONGEST_NAME,
    QUOTATION,
    UNNAMED_SKILL,
    UNNAMED_TALENT,
    bracketed,
    checked_name,
    unquote,
)
from rules.wfrp2e import remarks, talent_names
from rules.wfrp2e.headings import VOCABULARY
from rules.wfrp2e.profile import CHARACTERISTIC_NAMES, CHARACTERISTICS
from rules.wfrp2e.skills import SKILL_NAMES, SKILLS, SPECIALISATIONS, split, subject_names

MASTERIES = (0, 10, 20)

_MASTERY = re.compile(r"[(\[]([-+−]? ?\d+ ?%?)[)\]]$|(?:(?<=\D)|^)([-+−]? ?\d+ ?%?)$")
_CHARACTERISTIC = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")
CHOICE = re.compile(r"\b(?:or|albo|lub|ou|oder|any|dowoln\w+|au choix|beliebig\w*)\b", re.IGNORECASE)
_NOT_ONE_SKILL = Message("{text} is not one skill, so it was left out.")
_MOST_GUESSES = 10
"""Guessing at a misspelt skill is slow, and a list with more warnings than this is not a list of skills."""


class EntryDraft(Draft):
    """The part of a WFRP draft that takes skills and talents one at a time."""

    def warn_of_guess(self, text: str, *names: str) -> None:
        """Warn that some text was taken for these names, though it spells none of them."""
        self.warn(Message("{text} was read as {names}.", text=quoted(text), names=all_of([*map(Name, names)])))

    # Skills

    def _read_skill(self, item: str) -> None:
        quotation = QUOTATION.match(item)
        name, text = (unquote(quotation[0]), item[quotation.end() :]) if quotation else ("", item)
        text, mastery = without_mastery(text)
        text, stat = self._without_characteristic(text)
        if not mastery:
            text, mastery = without_mastery(text)
        if not quotation and (CHOICE.search(text.partition("(")[0]) or re.search(r"\d", text.partition("(")[0])):
            self.leave_out(item, _NOT_ONE_SKILL)
        elif quotation and text:
            self.leave_out(item, UNREADABLE)
        else:
            self.enter_skill(name or text, mastery, stat)

    def _without_characteristic(self, text: str) -> tuple[str, str]:
        """Split "Juggling (Ag)" into name and characteristic. A group's first brackets are its specialisation."""
        found = _CHARACTERISTIC.search(text)
        if not found or len(stats := CHARACTERISTIC_NAMES.exact(found[1], self.language)) != 1:
            return text, ""
        name = text[: found.start()].strip()
        return (
            (text, "") if any(map(is_group, listed_skills(name, self.language))) else (name, CHARACTERISTICS[stats[0]])
        )

    def enter_skill(self, text: str, mastery: str, stat: str) -> None:
        """Add each skill that a name such as "Speak Language (Breton, Reikspiel +10)" stands for."""
        head, parts = bracketed(text)
        found = listed_skills(head, self.language)
        if not found and not stat and len(self.warnings) < _MOST_GUESSES and len(head) <= LONGEST_NAME:
            found = SKILL_NAMES.match(head, self.language)
            if len(found) == 1:
                self.warn(Message("{text} was read as {skill}.", text=quoted(head), skill=Name(found[0])))
        if len(found) != 1 and stat:
            self.keep_skill(homebrew_name(text), _read_mastery(text, mastery), stat)
        elif not found and len(self.warnings) < _MOST_GUESSES and talent_names.meaning(text, guess=True):
            self.enter_talent(text)
        elif not found:
            self.leave_out(
                text, Message("{text} is not a known skill and names no characteristic, so it was left out.")
            )
        elif len(found) > 1:
            skills = any_of([Name(skill) for skill in found])
            self.warn(Message("{text} could be {skills}, so it was left out.", text=quoted(text), skills=skills))
        elif is_group(found[0]):
            self._enter_specialisations(found[0], parts, mastery, stat)
        elif any(letter.isdecimal() for part in parts for letter in part):
            raise Refusal(
                "The number in {text} is not plainly a mastery. Write it as “{skill} +10”.",
                text=quoted(text),
                skill=Name(found[0]),
            )
        else:
            if parts:
                self.warn(Message("{text} was read as {skill}.", text=quoted(text), skill=Name(found[0])))
            self.keep_skill(found[0], _read_mastery(text, mastery), stat)

    def _enter_specialisations(self, group: str, parts: list[str], mastery: str, stat: str) -> None:
        if not parts:
            self.warn(
                Message("{skill} needs a specialisation in brackets, so it was left out.", skill=quoted_name(group))
            )
        if len(parts) > 1 and _read_mastery(group, mastery):
            self.warn(
                Plural(
                    "The mastery after {skill} was given to its {count} specialisation.",
                    "The mastery after {skill} was given to each of its {count} specialisations.",
                    len(parts),
                    skill=Name(group),
                )
            )
        for part in parts:
            specialisation, own_mastery = without_mastery(part)
            name = f"{group} ({specialisation})"
            if CHOICE.search(part) or not specialisation or re.search(r"\d", specialisation):
                self.leave_out(f"{group} ({part})", _NOT_ONE_SKILL)
                continue
            kinds = SPECIALISATIONS[group]
            kind = kinds.exact(specialisation, self.language)
            if not kind and (kind := kinds.guess(specialisation) or kinds.exact(remarks.described(specialisation)[0])):
                self.warn_of_guess(name, f"{group} ({kind})")
            if not kind and part != parts[0] and remarks.is_remark(specialisation, parts[0]):
                self.leave_out(part, Message("{text} looks like a remark, so it was left out."))
            else:
                level = _read_mastery(name, own_mastery or mastery)
                self.keep_skill(f"{group} ({kind})" if kind else name, level, stat)

    def keep_skill(self, name: str, mastery: int, stat: str) -> None:
        """Add a skill under exactly this name. Its characteristic is stored only if it is not the usual one."""
        group, specialisation = split(name)
        skill = SKILLS.get(group)
        usual = skill.characteristics.get(specialisation, skill.characteristic) if skill else ""
        if not stat and not usual:
            self.warn(
                Message("{skill} has no characteristic yet. Give it one with /char skill.", skill=quoted_name(name))
            )
        self.add_skill(name, Skill(mastery, stat="" if stat == usual else stat))

    # Talents

    def enter_talent(self, text: str, *, guess: bool = True) -> None:
        """Add a talent, or one for each item in its brackets, unless the sheet has it already."""
        head, parts = bracketed(text)
        found = talent_names.meaning(text, self.language, guess=guess)
        if not found and guess and self.talents:
            found = talent_names.further_group(text, self.talents[-1], self.language)
        if found and found.doubtful:
            self.warn_of_guess(text, *found.names)
        held = set(map(fold, self.talents))
        for name in found.names if found else [f"{head} ({part})" for part in parts] or [head]:
            if fold(name) not in held:
                held.add(fold(name))
                self.talents.append(checked_name(name, UNNAMED_TALENT))
        check_talent_count(len(self.talents))


def homebrew_name(text: str) -> str:
    """Tidy a homebrew skill's name, and refuse one that could be taken for a number or a listed skill."""
    name = checked_name(text, UNNAMED_SKILL)
    if not any(map(str.isalpha, name)) and any(map(str.isdecimal, name)):
        raise Refusal("{text} would be taken for a target number. Give the skill a name in words.", text=quoted(name))
    if (group := split(name)[0]) in SKILLS:
        raise Refusal(
            "{text} would be taken for {skill}. Give the skill another name.", text=quoted(name), skill=Name(group)
        )
    if VOCABULARY.key(fold(name), ENGLISH):
        raise Refusal("{text} is a number on the profile. Give the skill another name.", text=quoted(name))
    return name


def checked_mastery(name: str, mastery: int) -> int:
    """Return a skill's mastery, or refuse one that is not 0, 10 or 20."""
    if mastery not in MASTERIES:
        raise Refusal(
            "{skill} has {mastery}, but a mastery is 0, +10 or +20. "
            "Give the mastery alone, without the characteristic or any talent's bonus.",
            skill=quoted_name(name),
            mastery=mastery,
        )
    return mastery


def _read_mastery(name: str, text: str) -> int:
    if text.endswith("%") and not text.startswith("+") and text != "0%":
        raise Refusal(
            "{skill} has {text}, which may be a total. Give just its mastery: +10 or +20.",
            skill=quoted_name(name),
            text=text,
        )
    if (mastery := whole_number_or_none(text or "0")) is None:
        raise Refusal(
            "The mastery of {skill} is {text}, which is not one whole number. Write just the number.",
            skill=quoted_name(name),
            text=quoted(text),
        )
    return checked_mastery(name, mastery)


def without_mastery(text: str) -> tuple[str, str]:
    found = _MASTERY.search(text)
    if not found:
        return text.strip(), ""
    return text[: found.start()].strip(" :"), (found[1] or found[2]).replace(" ", "")


@cached_lookup(4096)
def listed_skills(text: str, language: str) -> list[str]:
    """The listed skills, groups and specialisations that are spelt this way."""
    return [name for name in subject_names(()).exact(text, language) if name not in CHARACTERISTICS]


def is_group(name: str) -> bool:
    return name in SKILLS and bool(SKILLS[name].specialisations)
