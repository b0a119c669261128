"""Reads the numbers, skills, talents, weapons and armour of a WFRP sheet."""

import re
from collections.abc import Callable
from functools import lru_cache

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, Plural, all_of, any_of, quoted
from rules.layout import Reading
from rules.names import fold, quoted_name
from rules.sheet import XP, Skill
from rules.sheet_reading.draft import (
    UNREADABLE,
    XP_RANGE,
    Draft,
    check_talent_count,
    whole_number,
    whole_number_or_none,
)
from rules.sheet_reading.text import (
    LONGEST_NAME,
    QUOTATION,
    UNNAMED_SKILL,
    UNNAMED_TALENT,
    bracketed,
    checked_name,
    items,
    unquote,
)
from rules.sheet_reading.vocabulary import Vocabulary
from rules.wfrp2e import armour, profile, remarks, talent_names, weapons
from rules.wfrp2e.profile import (
    ARMOUR_POINTS,
    BONUSES,
    CHARACTERISTIC_NAMES,
    CHARACTERISTICS,
    MAIN,
    SECONDARY,
)
from rules.wfrp2e.races import RACE_NAMES
from rules.wfrp2e.skills import SKILL_NAMES, SKILLS, SPECIALISATIONS, split, subject_names
from rules.wfrp2e.spellings import AND
from rules.wfrp2e.talents import TALENTS

MASTERIES = (0, 10, 20)
SPELLINGS = [
    *((language, spelling, key) for key in profile.COLUMNS for language, spelling in profile.spellings(key)),
    *((ENGLISH, spelling, key) for spelling, key in {"Fate": "FP", "Insanity": "IP", "Move": "M"}.items()),
    *((ENGLISH, spelling, key) for spelling, key in {"Mov": "M", "Att": "A", "Atk": "A", "Wnd": "W"}.items()),
    *((ENGLISH, key, key) for key in ARMOUR_POINTS.values()),
]

_TWO_VALUES = re.compile(r"([^()]+)\((\d+%?)\)\W*")
_MASTERY = re.compile(r"[(\[]([-+−]? ?\d+ ?%?)[)\]]$|(?:(?<=\D)|^)([-+−]? ?\d+ ?%?)$")
_CHARACTERISTIC = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")
_CHOICE = re.compile(r"\b(?:or|albo|lub|ou|oder|any|dowoln\w+|au choix|beliebig\w*)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\s(\[]+(?: ?(?:[(\[][^()\[\]]*[)\]]|\+?\d+%?))*")
_NOT_ONE_SKILL = Message("{text} is not one skill, so it was left out.")
_DESCRIPTIONS = Message("The descriptions of skills and talents were left out.")
_MOST_GUESSES = 10
"""Guessing at a misspelt skill is slow, and a list with more warnings than this is not a list of skills."""


class WfrpDraft(Draft):
    """A WFRP sheet while it is being read or edited."""

    system = "wfrp2e"
    vocabulary = Vocabulary(SPELLINGS, MAIN, (MAIN, SECONDARY))
    ranges = {
        **dict.fromkeys(MAIN, (0, 100)),
        **{"A": (0, 15), "W": (0, 300), "M": (0, 20), "Mag": (0, 10), "IP": (0, 99), "FP": (0, 20)},  # noqa: PIE800
        **dict.fromkeys(ARMOUR_POINTS.values(), (0, armour.MOST_POINTS)),
        XP: XP_RANGE,
    }

    # Numbers

    def read_number(self, key: str, text: str) -> None:
        if text.startswith("+") and key not in BONUSES:
            raise Refusal(
                "{stat} is {text}, so this is a career's advance scheme and not a character. "
                "Give the character's own profile.",
                stat=Name(key),
                text=quoted(text),
            )
        if both := _TWO_VALUES.fullmatch(text):
            self.warn(
                Message(
                    "{stat} is given as {text}. The number in brackets was left out.", stat=Name(key), text=quoted(text)
                )
            )
        value = whole_number(both[1] if both else text, key)
        if key in BONUSES:
            self.numbers[key] = value
        else:
            self.set_number(key, value)

    def read_armour_points(self, text: str) -> None:
        if not (points := armour.stated(text)):
            super().read_armour_points(text)
        for key, value in points.items():
            self.set_number(key, value)

    def change_detail(self, key: str, text: str, *, partly: bool = False) -> None:
        """Other armour brings other points. `finish` fills them in. One piece leaves those stated for elsewhere."""
        before = self._worn().points
        super().change_detail(key, text)
        if (after := self._worn().points) == before:
            return
        for part in ARMOUR_POINTS.values():
            if not (partly and after.get(part, 0) == before.get(part, 0) != self.numbers.get(part)):
                self.numbers.pop(part, None)

    def _worn(self) -> armour.Worn:
        return armour.worn(self.details.get("armour", ""))

    def read_title(self, title: str) -> None:
        """Split "Odo Brandt, Human Sergeant" into a name, a race and a career."""
        if "advance scheme" in fold(title):
            raise Refusal("This is a career's advance scheme and not a character. Give the character's own profile.")
        name, *rest = re.split(r", | [-–—] ", title, maxsplit=1)
        race, _, career = "".join(rest).partition(" ")
        if RACE_NAMES.exact(race):
            self.read_fields([("name", name), ("race", race), ("career", career)])
        elif len(title) > LONGEST_NAME:
            self.read_fields([("name", name), ("career", "".join(rest))])
        else:
            self.set_name(title)

    def finish(self) -> Reading:
        worn = self._worn()
        if not worn.points.keys() <= self.numbers.keys():
            self.numbers = worn.points | self.numbers
            for text, piece in worn.guesses:
                self._warn_of_guess(text, piece)
        for bonus, key in BONUSES.items():
            given, score = self.numbers.get(bonus), self.numbers.get(key)
            if not given or score is None or given == score // 10:
                continue
            mismatch = Message(
                "{bonus} is given as {given}, but {stat} {score} makes it {actual}.",
                bonus=Name(bonus),
                given=given,
                stat=Name(key),
                score=score,
                actual=score // 10,
            )
            if self.inferred:
                raise Refusal("{cause} The numbers may be out of order. Put each under its heading.", cause=mismatch)
            self.warn(
                Message(
                    "{cause} Rolls use {actual}, so check {stat}.", cause=mismatch, actual=score // 10, stat=Name(key)
                )
            )
        return super().finish()

    def _warn_of_guess(self, text: str, *names: str) -> None:
        self.warn(Message("{text} was read as {names}.", text=quoted(text), names=all_of([*map(Name, names)])))

    # Lists

    def read_skills(self, text: str, wrapped: bool) -> None:
        for item in self._items(text, wrapped):
            for name in self.split_names(item):
                with self.doubtful_item():
                    self._read_skill_or_talent(name)

    def read_talents(self, text: str, wrapped: bool) -> None:
        for item in self._items(text, wrapped):
            for name in self.split_names(item):
                with self.doubtful_item():
                    if QUOTATION.fullmatch(name):
                        self.enter_talent(unquote(name), guess=False)
                    elif _CHOICE.search(name):
                        self.leave_out(name, Message("{text} is a choice, so it was left out."))
                    elif self._is_skill(name) and not self.is_talent(name):
                        self._read_skill(name)
                    else:
                        self.enter_talent(name)

    def read_rest_of_line(self, text: str) -> None:
        """Tell skills, talents, weapons and armour apart by their names."""
        for bonus, key in BONUSES.items():
            if bonus in self.numbers and key not in self.numbers:
                self.set_number(key, self.numbers[bonus] * 10)
        for item in self._items(text, wrapped=False):
            for name in self._split(item, self._is_any_name):
                with self.doubtful_item():
                    if self._is_skill_or_talent(name) or name.startswith('"'):
                        self._read_skill_or_talent(name)
                    elif weapons.read(name):
                        self.enter_weapon(name)
                    elif armour.worn(name).points and not re.search(r"\d", name):
                        self.set_detail("armour", ", ".join(filter(None, [self.details.get("armour"), name])))
                    else:
                        self._read_skill_or_talent(name)

    def _items(self, text: str, wrapped: bool) -> list[str]:
        """The items of a list of skills or talents, without their descriptions."""
        names = remarks.without_sentences(text, self._is_whole_name)
        found = items(names, self._is_skill_or_talent, wrapped=wrapped)
        if names != text:
            self.warn(_DESCRIPTIONS)
        for at, item in enumerate(found):
            name, description = remarks.described(item)
            if description and self._is_whole_name(name):
                found[at] = name
                self.warn(_DESCRIPTIONS)
            elif description and self._is_skill(name) and "(" not in item:  # "Trade: Smith"
                found[at] = f"{name} ({description})"
        return found

    def split_names(self, item: str) -> list[str]:
        """Split an item that names several skills or talents with no comma between them."""
        return self._split(item, self._is_skill_or_talent)

    def _split(self, item: str, is_name: Callable[[str], bool]) -> list[str]:
        """Split "Perception Dodge Blow +10 and Luck" into names, if all of it is names."""
        words, names = _WORD.findall(item), []
        if item.startswith('"') or " ".join(words) != item:
            return [item]
        while words:
            starts = (words[:count] for count in range(min(4, len(words)), 0, -1))
            runs = (run for run in starts if not any(re.search(r"[\d)\]]", word) for word in run[:-1]))
            run = next((run for run in runs if is_name(" ".join(run))), [])
            if run:
                names.append(" ".join(run))
            elif not (names and AND.fullmatch(f" {words[0]} ")):
                return [item]
            words = words[len(run) or 1 :]
        return names

    def is_listed(self, skill: str) -> bool:
        return self._is_skill(remarks.described(skill)[0])

    def _is_skill(self, text: str) -> bool:
        return bool(_listed_skills(_without_mastery(text)[0].partition("(")[0].strip(), self.language))

    def is_talent(self, text: str) -> bool:
        return talent_names.meaning(text, self.language) is not None

    def _is_skill_or_talent(self, text: str) -> bool:
        if self._is_skill(text):
            return True
        # Without brackets, only a listed kind shows where "SWG Flail" ends.
        found = talent_names.meaning(text, self.language)
        return found is not None and ("(" in text or talent_names.ends_plainly(found))

    def _is_whole_name(self, text: str) -> bool:
        """Whether this is a skill or a talent that waits for no specialisation."""
        if "(" not in text and any(map(_is_group, _listed_skills(text, self.language))):
            return False
        return self._is_skill_or_talent(text) and not talent_names.needs_kind(text)

    def _is_any_name(self, text: str) -> bool:
        name = re.sub(r"(?i)^(?:best|poor) ", "", text.partition("(")[0])
        has_figures = " " not in name.strip() and "(" in text and weapons.read(text)
        return bool(
            self._is_skill_or_talent(text) or weapons.WEAPONS.exact(name) or armour.ARMOUR.exact(name) or has_figures
        )

    def _read_skill_or_talent(self, item: str) -> None:
        """Read an item as a skill, unless it can only be a talent."""
        is_skill = self._is_skill(item) or item.startswith('"') or self._without_characteristic(item)[1]
        # Orientation is a talent in English, and a skill in French.
        if (item in TALENTS and self.language == ENGLISH) or (
            not is_skill and not _CHOICE.search(item) and self.is_talent(item)
        ):
            self.enter_talent(item)
        else:
            self._read_skill(item)

    # Skills

    def _read_skill(self, item: str) -> None:
        quotation = QUOTATION.match(item)
        name, text = (unquote(quotation[0]), item[quotation.end() :]) if quotation else ("", item)
        text, mastery = _without_mastery(text)
        text, stat = self._without_characteristic(text)
        if not mastery:
            text, mastery = _without_mastery(text)
        if not quotation and (_CHOICE.search(text.partition("(")[0]) or re.search(r"\d", text.partition("(")[0])):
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
            (text, "")
            if any(map(_is_group, _listed_skills(name, self.language)))
            else (name, CHARACTERISTICS[stats[0]])
        )

    def enter_skill(self, text: str, mastery: str, stat: str) -> None:
        """Add each skill that a name such as "Speak Language (Breton, Reikspiel +10)" stands for."""
        head, parts = bracketed(text)
        found = _listed_skills(head, self.language)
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
        elif _is_group(found[0]):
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
            specialisation, own_mastery = _without_mastery(part)
            name = f"{group} ({specialisation})"
            if _CHOICE.search(part) or not specialisation or re.search(r"\d", specialisation):
                self.leave_out(f"{group} ({part})", _NOT_ONE_SKILL)
                continue
            kinds = SPECIALISATIONS[group]
            kind = kinds.exact(specialisation, self.language)
            if not kind and (kind := kinds.guess(specialisation) or kinds.exact(remarks.described(specialisation)[0])):
                self._warn_of_guess(name, f"{group} ({kind})")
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
        if found and found.doubtful:
            self._warn_of_guess(text, *found.names)
        held = set(map(fold, self.talents))
        for name in found.names if found else [f"{head} ({part})" for part in parts] or [head]:
            if fold(name) not in held:
                held.add(fold(name))
                self.talents.append(checked_name(name, UNNAMED_TALENT))
        check_talent_count(len(self.talents))

    # Weapons

    def enter_weapon(self, item: str) -> None:
        if QUOTATION.fullmatch(item):
            self.add_weapon(weapons.stored_name(unquote(item), ENGLISH))
            return
        for text in weapons.separated(item):
            if meant := weapons.corrected(text):
                self._warn_of_guess(text, meant)
            self.add_weapon(meant or weapons.stored_name(text, self.language))


def homebrew_name(text: str) -> str:
    """Tidy a homebrew skill's name, and refuse one that could be taken for a number or a listed skill."""
    name = checked_name(text, UNNAMED_SKILL)
    if not any(map(str.isalpha, name)) and any(map(str.isdecimal, name)):
        raise Refusal("{text} would be taken for a target number. Give the skill a name in words.", text=quoted(name))
    if (group := split(name)[0]) in SKILLS:
        raise Refusal(
            "{text} would be taken for {skill}. Give the skill another name.", text=quoted(name), skill=Name(group)
        )
    if WfrpDraft.vocabulary.key(fold(name), ENGLISH):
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


def _without_mastery(text: str) -> tuple[str, str]:
    found = _MASTERY.search(text)
    if not found:
        return text.strip(), ""
    return text[: found.start()].strip(" :"), (found[1] or found[2]).replace(" ", "")


@lru_cache(maxsize=4096)
def _listed_skills(text: str, language: str) -> list[str]:
    """The listed skills, groups and specialisations that are spelt this way."""
    return [name for name in subject_names(()).exact(text, language) if name not in CHARACTERISTICS]


def _is_group(name: str) -> bool:
    return name in SKILLS and bool(SKILLS[name].specialisations)
