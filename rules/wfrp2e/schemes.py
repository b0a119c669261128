"""Reads a pasted advance scheme, and the advances that a player says they have taken."""

import re

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, quoted
from rules.progress import Career, OneOf
from rules.sheet_reading.columns import read_columns
from rules.sheet_reading.draft import whole_number
from rules.sheet_reading.text import bracketed, checked_name, items, tidy
from rules.sheet_reading.vocabulary import CELL, HEADING, masked
from rules.wfrp2e import careers, talent_names
from rules.wfrp2e.draft import WfrpDraft
from rules.wfrp2e.entry_draft import is_group, listed_skills
from rules.wfrp2e.profile import STEPS
from rules.wfrp2e.skills import split

UNNAMED_CAREER = Message("The career has no name. Give it one of 1 to {most} characters.")
_NOT_SKILLS = Message("{text} does not name listed skills. Correct it, or leave it out.")
_NOT_TALENTS = Message("{text} does not name talents. Correct it, or leave it out.")
_LABEL = re.compile(r"^([^\W\d][^:\d\n]{2,30}):", re.MULTILINE)
_EXITS = re.compile(r"exits|wyjściowe|débouchés", re.IGNORECASE)
_OR = re.compile(r" (?:or|albo|lub|ou) (?![^()]*\))", re.IGNORECASE)
_COUNTS = {"any": 1, "any one": 1, "any two": 2, "any three": 3, "any four": 4}


class _Rises(WfrpDraft):
    """Takes a row of advances where a profile would be."""

    def read_number(self, key: str, text: str) -> None:
        if not (rise := whole_number(text, key)):
            return
        if key not in STEPS or rise % STEPS[key]:
            raise Refusal(
                "{stat} cannot be advanced by {text}. Main characteristics go up in fives, "
                "and Attacks, Wounds, Movement and Magic in ones.",
                stat=Name(key),
                text=quoted(text),
            )
        self.set_number(key, rise)


def read_advances(text: str) -> dict[str, int]:
    """Read "WS +10, W +2", or a row of advances under its headings. "None" and 0 are no advances."""
    if not items(tidy(text)) or text.strip() == "0":
        return {}
    draft = _Rises()
    rows = (draft.vocabulary.tokens(masked(line), at) for at, line in enumerate(tidy(text).split("\n")))
    if not (tokens := [token for row in rows for token in row if token.kind in (HEADING, CELL)]):
        raise Refusal("There are no advances in {text}. Write them as in “WS +10, W +2”.", text=quoted(text))
    read_columns(draft, tokens)
    return {key: draft.numbers[key] for key in STEPS if key in draft.numbers}


def read_career(name: str, scheme: str) -> Career:
    """Read the advances, and then any lists labelled Skills, Talents and Career Exits."""
    numbers, *parts = _LABEL.split(tidy(scheme))
    lists = {"skills": "", "talents": "", "exits": ""}
    for label, text in zip(parts[::2], parts[1::2], strict=True):
        field = "exits" if _EXITS.search(label) else WfrpDraft.vocabulary.field(label)
        if field in lists:
            lists[field] += f",{' '.join(text.split())}"
        elif not field:
            numbers += f"\n{label} {text}"
    rows = [row for row in numbers.split("\n") if "scheme" not in row.casefold() or "+" in row]
    if not (advances := read_advances("\n".join(rows))):
        raise Refusal("The scheme has no advances. Start it with them, as in “WS +10, W +2”.")
    exits = (careers.CAREER_NAMES.exact(each) or [checked_name(each, UNNAMED_CAREER)] for each in items(lists["exits"]))
    return Career(
        checked_name(name, UNNAMED_CAREER),
        advances,
        tuple(line for item in items(lists["skills"]) for line in _lines(item, skills=True)),
        tuple(line for item in items(lists["talents"]) for line in _lines(item, skills=False)),
        tuple(found[0] for found in exits),
    )


def _lines(item: str, *, skills: bool) -> list[OneOf]:
    """Read "Row", "Swim or Sail", "Trade (Cook or Smith)", "Trade (Cook, Smith)" or "Trade (any two)"."""
    names, pick, is_choice = [], 1, bool(re.search(r" (?:or|albo|lub|ou) ", item))
    for option in (each for part in _OR.split(item) for each in items(part)):
        head, kinds = bracketed(option)
        kinds = [each for kind in kinds for each in _OR.split(kind)]
        if len(kinds) == 1 and kinds[0].casefold() in _COUNTS:
            names.append(f"{_group(head, skills=skills)} ({careers.ANY})")
            pick = _COUNTS[kinds[0].casefold()]
        else:
            names += read_names(f"{head} ({', '.join(kinds)})" if kinds else head, skills=skills)
    return [OneOf(tuple(names), pick)] if is_choice else [OneOf((name,), pick) for name in names]


def _group(text: str, *, skills: bool) -> str:
    if skills and (groups := list(filter(is_group, listed_skills(text, ENGLISH)))):
        return groups[0]
    if not skills and talent_names.needs_kind(text) and (found := talent_names.meaning(text)):
        return split(found.names[0])[0]
    raise Refusal("{text} has no specialisations to choose from. Correct it.", text=quoted(text))


def read_names(text: str, *, skills: bool) -> list[str]:
    """The English names in a list of skills or of talents. A talent may be homebrew."""
    draft = WfrpDraft()
    draft.read_fields([("skills" if skills else "talents", text)])
    found = [name for name, skill in draft.skills.items() if not skill.stat] if skills else draft.talents
    if draft.warnings or len(found) != len(draft.skills) + len(draft.talents):
        raise Refusal((_NOT_SKILLS if skills else _NOT_TALENTS).of(text=quoted(text)))
    return found
