"""The listed careers, and how far a character has come in theirs."""

from collections.abc import Iterable

from msgspec import Struct

from rules import data
from rules.language import ENGLISH
from rules.names import Names, fold
from rules.progress import Career, OneOf
from rules.sheet import Sheet
from rules.wfrp2e.skills import SPECIALISED, split
from rules.wfrp2e.talent_names import TALENT_KINDS

ANY = "any"
"""The specialisation that stands for each of its group's."""

_Line = str | tuple[str, ...] | OneOf


class Listed(Struct, frozen=True):
    """A career as the data file gives it."""

    translations: dict[str, str]
    advances: dict[str, int]
    skills: tuple[_Line, ...]
    talents: tuple[_Line, ...]
    trappings: tuple[str | tuple[str, ...], ...]
    exits: tuple[str, ...]
    first: dict[str, int] = {}


def lines(given: Iterable[_Line]) -> tuple[OneOf, ...]:
    """The names and choices of a data file, all in one shape."""
    return tuple(
        each if isinstance(each, OneOf) else OneOf((each,) if isinstance(each, str) else each) for each in given
    )


LISTED = data.load(__package__, "careers.toml", dict[str, Listed])
CAREERS = {
    name: Career(name, each.advances, lines(each.skills), lines(each.talents), each.exits)
    for name, each in LISTED.items()
}
BASIC = [name for name, each in LISTED.items() if each.first]
CAREER_NAMES = Names(
    (language, spelling, name)
    for name, each in LISTED.items()
    for language, spelling in ((ENGLISH, name), *each.translations.items())
)


def present(sheet: Sheet) -> Career | None:
    """The career that a sheet names, in any language. "Sergeant (Ex-Soldier)" is a Sergeant."""
    text, homebrew = sheet.details.get("career", ""), sheet.progress.homebrew
    if homebrew and fold(homebrew.name) == fold(text):
        return homebrew
    found = CAREER_NAMES.exact(text.partition("(")[0])
    return CAREERS[found[0]] if len(found) == 1 else None


def is_fixed(line: OneOf) -> bool:
    """Whether a line leaves nothing to choose."""
    return len(line.of) == 1 and split(line.of[0])[1] != ANY


def covers(line: OneOf, name: str) -> bool:
    """Whether a line names a skill or a talent, by itself or as any of its group."""
    return name in line.of or f"{split(name)[0]} ({ANY})" in line.of


def options(line: OneOf) -> list[str]:
    """The listed names that a line covers."""
    named = [name for name in line.of if split(name)[1] != ANY]
    if len(named) == len(line.of):
        return named
    return list(dict.fromkeys([*named, *(name for name in (*SPECIALISED, *TALENT_KINDS) if covers(line, name))]))


def still_gives(career_lines: tuple[OneOf, ...], learnt: tuple[str, ...], name: str) -> bool:
    """Whether a career's skills or talents allow one more. Each option of a choice may be bought, but only once."""
    if name in learnt:
        return False
    named = {each for line in career_lines for each in line.of}
    chosen = [each for each in learnt if each not in named]
    return name in named or any(
        covers(line, name) and sum(covers(line, each) for each in chosen) < line.pick for line in career_lines
    )


def is_finished(sheet: Sheet) -> bool:
    """Whether a character has the whole scheme, and enough of each line. What earlier careers gave counts."""
    career, taken = present(sheet), sheet.progress.taken
    if not career or taken is None:
        return False
    return (
        all(taken.get(key, 0) >= most for key, most in career.advances.items())
        and _holds(career.skills, sheet.skills)
        and _holds(career.talents, sheet.talents)
    )


def _holds(career_lines: tuple[OneOf, ...], held: Iterable[str]) -> bool:
    fixed = {line.of[0] for line in career_lines if is_fixed(line)}
    return all(
        sum(covers(line, name) and (name in line.of or name not in fixed) for name in held) >= line.pick
        for line in career_lines
    )


def glossary() -> Iterable[str]:
    """The names of the careers, and of whatever their menus offer."""
    yield from (*CAREERS, *TALENT_KINDS)
    for each in LISTED.values():
        yield from (name for line in lines(each.trappings) for name in line.of)
