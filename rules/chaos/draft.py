"""Reads the numbers, skills and talents of a Chaos Fantasy sheet."""

import re

from msgspec.structs import replace

from rules.chaos.names import (
    HITPOINTS,
    KI,
    KI_BONUS,
    KNOWN_SKILL_NAMES,
    KNOWN_SKILLS,
    RESISTS,
    STATS,
    VITALS,
    own_names,
)
from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, quoted
from rules.layout import Reading
from rules.names import fold, is_word, quoted_name
from rules.sheet import XP, Skill
from rules.sheet_reading.draft import XP_RANGE, Draft, check_talent_count, whole_number, whole_number_or_none
from rules.sheet_reading.text import QUOTATION, UNNAMED_SKILL, UNNAMED_TALENT, checked_name, items, unquote
from rules.sheet_reading.vocabulary import DASHES, Vocabulary, masked

BASIC, EXTENDED = RANKS = ("basic", "extended")
LIMIT_BREAK = "Limit Break"
HIGHEST_LEVEL = 10
HIGHEST_BROKEN_LEVEL = 15
STAT_LIMIT = 15

_STAT_ABBREVIATIONS = ("Str", "Sta", "Agi", "Spd", "Bea", "Int", "For", "Wis", "Per", "Cha")
_ALSO_HITPOINTS = ("Hit Points", "HP")
_RESISTS_BY_SHORT_NAME = {key.removeprefix("Resist "): key for key in RESISTS} | {
    "Distraction": RESISTS[0],
    "Concentration": RESISTS[0],
    "Knockout": "Resist Knockout/Death",
    "KO/Death": "Resist Knockout/Death",
}
SPELLINGS = [
    *((ENGLISH, key, key) for key in (*STATS, KI, KI_BONUS, *VITALS)),
    *((ENGLISH, spelling, HITPOINTS) for spelling in _ALSO_HITPOINTS),
    *((ENGLISH, short, key) for short, key in zip(_STAT_ABBREVIATIONS, STATS, strict=True)),
    (ENGLISH, "Intellect", "Intelligence"),
    *((ENGLISH, form, key) for name, key in _RESISTS_BY_SHORT_NAME.items() for form in (name, f"Resist {name}")),
]

_SUM = re.compile(r"(\d+) ?\+ ?(\d+)")
_LEFT_OF_FULL = re.compile(r"\d+/(\d+)")
_WITH_BONUS = re.compile(r"(\d+) ?\((\+\d+)\)")
_BRACKETS = re.compile(r"[(\[](?:[^()\[\]]|\([^()]*\))*+[)\]]")
_LEVEL = re.compile(r"(?<![^\s:=])(?:level |lvl\.? ?|l)?([-+−]?\d[^\s]*+)(?!\S)")
_RANK = rf"({'|'.join(RANKS)})(?: talent)?"
_RANK_WORDS = re.compile(rf"^{_RANK}:? |(?<![:\s(\[-])[:\s(\[-]++{_RANK}[)\]]?$")
_TALENT_WORD = re.compile(r"^talents?: ?", re.IGNORECASE)
_LIMIT_BREAK_SPELLINGS = ("limit break", "limit broken", "lb")
_KNOWN_TALENTS = {skill: {fold(talent): talent for talent in talents} for skill, talents in KNOWN_SKILLS.items()}


class ChaosDraft(Draft):
    """A Chaos Fantasy sheet while it is being read or edited."""

    system = "chaos"
    skills_have_levels = True
    vocabulary = Vocabulary(SPELLINGS, STATS)
    ranges = {
        **dict.fromkeys(STATS, (0, 30)),
        **dict.fromkeys(RESISTS, (-100, 200)),
        KI_BONUS: (-30, 30),
        **dict.fromkeys(VITALS, (0, 9999)),
        XP: XP_RANGE,
    }
    pools = (KI, *VITALS, *_ALSO_HITPOINTS)
    ki: int | None = None
    """The whole pool, if it was stated. A sheet keeps only its part beyond Fortitude."""

    def finish(self) -> Reading:
        if self.ki is not None:
            bonus = self.ki - self.numbers.get("Fortitude", 0)
            if self.numbers.get(KI_BONUS, bonus) != bonus:
                self.leave_out(f"{KI} {self.ki}", Message("{text} is not Fortitude plus Ki Bonus, so it was left out."))
            elif bonus:
                self.set_number(KI_BONUS, bonus)
        return super().finish()

    # Numbers

    def read_number(self, key: str, text: str) -> None:
        if key in STATS:
            self.set_number(key, self._stat(key, text))
            return
        if key in (KI, *VITALS) and (parts := _LEFT_OF_FULL.fullmatch(text)):
            self.warn(
                Message(
                    "{stat} {text} was read as {value} when full. Set what is left with /char adjust.",
                    stat=Name(key),
                    text=text,
                    value=parts[1],
                )
            )
            text = parts[1]
        value = whole_number(text, key)
        if key == KI:
            if text.startswith(("+", *DASHES)):  # "Ki +2" is the bonus.
                self.set_number(KI_BONUS, value)
            else:
                self.ki = value
            return
        if key in RESISTS and text.startswith("+"):
            raise Refusal(
                "{stat} is {text}, which looks like a modifier. Give the final percentage.",
                stat=Name(key),
                text=quoted(text),
            )
        self.set_number(key, value)
        if key in RESISTS and 0 < value <= HIGHEST_BROKEN_LEVEL and "%" not in text:
            self.warn(
                Message(
                    "{stat} was read as {value}%. Check that it is not meant as a skill's level.",
                    stat=Name(key),
                    value=value,
                )
            )

    def _stat(self, key: str, text: str) -> int:
        if text.startswith("+"):
            raise Refusal(
                "{stat} is {text}, which looks like its bonus. Give the stat itself.", stat=Name(key), text=quoted(text)
            )
        if parts := _SUM.fullmatch(text):
            base, bonus = (whole_number(part, key) for part in parts.groups())
            value = max(base, min(STAT_LIMIT, base + bonus))
            self.warn(
                Message(
                    "{stat} {text} was read as a base and a bonus, which make {value}.",
                    stat=Name(key),
                    text=text,
                    value=value,
                )
            )
            return value
        # /char show prints "8 (+2)", where +2 is what the stat adds to skill rolls.
        parts = _WITH_BONUS.fullmatch(text)
        if parts and whole_number(parts[1], key) // 4 == whole_number(parts[2], key):
            return int(parts[1])
        return whole_number(text, key)

    # Skills

    def is_listed(self, skill: str) -> bool:
        return bool(KNOWN_SKILL_NAMES.exact(skill))

    def read_skills(self, text: str, wrapped: bool) -> None:
        for item in items(text, lambda item: self.is_listed(item.rstrip("0123456789")), wrapped=wrapped):
            with self.doubtful_item():
                self._read_item(item)

    def _read_item(self, item: str) -> None:
        """Read "Ancient Languages 6 (Cuneiform)", or several such with no comma between them."""
        item = re.sub(r"[(\[](?:level )?(\d+)[)\]]$", r" \1", item, flags=re.IGNORECASE)
        brackets = list(_BRACKETS.finditer(masked(item)))
        mask = _BRACKETS.sub(lambda found: " " * len(found[0]), masked(item))
        start = 0
        for level in _LEVEL.finditer(mask):
            end = len(mask) - len(mask[level.end() :].lstrip())
            own = [found for found in brackets if start <= found.start() < end]
            name = item[start : min([level.start(), *(found.start() for found in own)])].strip(" :=-–—")
            if not name or mask[start + len(name) : level.start()].strip(" :=-–—"):
                raise Refusal(
                    "It is not certain which level in {text} is whose. Write “Stealth 4, Law 2”.", text=quoted(item)
                )
            notes = [note for found in own for note in items(item[found.start() + 1 : found.end() - 1])]
            notes = [note if QUOTATION.match(note) else _with_an_english_rank(note) for note in notes]
            broken = [note for note in notes if fold(note) in _LIMIT_BREAK_SPELLINGS and not QUOTATION.match(note)]
            with self.doubtful_item():
                name = self.enter_skill(unquote(name), level[1], limit_break=bool(broken))
                self._enter_talents(name, [note for note in notes if note not in broken])
            start = end
        if rest := item[start:].strip():
            self.leave_out(rest, Message("{text} has no level, so it was left out."))

    def _enter_talents(self, skill: str, notes: list[str]) -> None:
        talent = ""
        for note in notes:
            with self.doubtful_item():
                if talent and note.lower() in RANKS:  # "(Cuneiform, basic)"
                    self.enter_talent(skill, talent, note)
                else:
                    talent, rank = _split_rank(note)
                    self.enter_talent(skill, talent, rank)

    def enter_skill(self, text: str, level: str, limit_break: bool) -> str:
        """Add a skill, and return its name on the sheet. A level above 10 implies the Limit Break."""
        name = self.skill_name(text)
        if level.startswith("+") or level.endswith("%"):
            raise Refusal(
                "{skill} has {text}, which is not a level. Give the level alone.",
                skill=quoted_name(name),
                text=quoted(level),
            )
        if (value := whole_number_or_none(level)) is None:
            raise Refusal(
                "The level of {skill} is {text}, which is not one whole number. Write just the number.",
                skill=quoted_name(name),
                text=quoted(level),
            )
        skill = Skill(value, limit_break=limit_break or value > HIGHEST_LEVEL)
        self.add_skill(name, checked_level(name, skill))
        return name

    def skill_name(self, text: str) -> str:
        """The name to store a skill under. One that could be taken for a number, a stat or a Resist is refused."""
        name = checked_name(text, UNNAMED_SKILL)
        if own := self.own_skill(name):
            return own
        if not any(map(str.isalpha, name)) and any(map(str.isdecimal, name)):
            raise Refusal(
                "{text} would be taken for a target number. Give the skill a name in words.", text=quoted(name)
            )
        if own_names(()).exact(name) or fold(name) == fold(KI_BONUS):
            raise Refusal("{text} is a stat or a Resist. Give the skill another name.", text=quoted(name))
        known = KNOWN_SKILL_NAMES.exact(name)
        return known[0] if known else name

    # Talents

    def read_talents(self, text: str, wrapped: bool) -> None:
        """Read "Trucks (Driving, basic)", "Driving: Trucks" or a known talent alone."""
        for item in items(text, wrapped=wrapped):
            parts = [part.strip() for part in re.split(r"[(),:]| [-–—] ", item) if part.strip()]
            skills = [skill for part in parts if (skill := self.own_skill(part))]
            talent, rank = _split_rank(" ".join(part for part in parts if not self.own_skill(part)))
            skills = skills or self.skills_with(talent)
            if len(skills) == 1 and talent:
                with self.doubtful_item():
                    self.enter_talent(skills[0], talent, rank)
            else:
                self.leave_out(
                    item,
                    Message("{text} does not name a talent and one of the character's skills, so it was left out."),
                )

    def skills_with(self, talent: str) -> list[str]:
        """The character's skills that have this talent, or failing that, are known to offer it."""
        folded = fold(talent)
        held = [name for name, skill in self.skills.items() if folded in map(fold, skill.talents)]
        return held or [name for name in self.skills if folded in _KNOWN_TALENTS.get(name, ())]

    def enter_talent(self, skill: str, text: str, rank: str) -> None:
        """Give one of the character's skills a talent, or change the talent's rank."""
        talents = self.skills[skill].talents
        name = checked_name(text, UNNAMED_TALENT)
        known = _KNOWN_TALENTS.get(skill, {}) | {fold(each): each for each in talents}
        name = known.get(fold(name)) or next((each for each in known.values() if is_word(name, Name(each))), name)
        if fold(rank) not in RANKS:
            raise Refusal(
                "The talent {talent} has the rank {text}. Make it basic or extended.",
                talent=quoted_name(name),
                text=quoted(rank),
            )
        self.skills[skill] = replace(self.skills[skill], talents=dict(sorted((talents | {name: fold(rank)}).items())))
        check_talent_count(sum(len(each.talents) for each in self.skills.values()))


def _with_an_english_rank(note: str) -> str:
    """A skill's note in which a translated rank or Limit Break, alone or after a colon, is put in English."""
    talent, colon, last = note.rpartition(":")
    english = next((each for each in (*RANKS, LIMIT_BREAK) if is_word(last, Name(each))), "")
    return f"{talent.rstrip()}{colon} {english}".strip() if english and fold(last) != fold(english) else note


def checked_level(name: str, skill: Skill) -> Skill:
    """Return the skill, or refuse a level that is out of range or lacks the Limit Break that it needs."""
    if not 1 <= skill.level <= HIGHEST_BROKEN_LEVEL:
        raise Refusal(
            "{skill} has level {level}. Give 1 to {most}, or up to {most_with_break} with a Limit Break.",
            skill=quoted_name(name),
            level=skill.level,
            most=HIGHEST_LEVEL,
            most_with_break=HIGHEST_BROKEN_LEVEL,
        )
    if skill.level > HIGHEST_LEVEL and not skill.limit_break:
        raise Refusal(
            "{skill} needs a Limit Break to be at level {level}. Give it one, or a level of at most {most}.",
            skill=quoted_name(name),
            level=skill.level,
            most=HIGHEST_LEVEL,
        )
    return skill


def _split_rank(text: str) -> tuple[str, str]:
    """Split "Cuneiform: extended" into a talent and its rank. A talent with no rank is basic."""
    text = _TALENT_WORD.sub("", text)
    found = _RANK_WORDS.search(masked(text))
    if not found:
        return unquote(text), BASIC
    return unquote(text[: found.start()] + text[found.end() :]), found[1] or found[2]
