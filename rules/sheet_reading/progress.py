"""A sheet's progress in a stat block, as in "WS +5, 300 XP spent, learnt Gossip, was Soldier", and its limits."""

import re
from collections.abc import Callable, Mapping

import msgspec
from msgspec.structs import replace

from rules.errors import Refusal
from rules.language import Message, quoted
from rules.progress import Career, Progress
from rules.sheet_reading.text import LONGEST_DETAIL, MOST_ITEMS, checked_name, items, quote, tidy, unquote

_NONE_TAKEN = "no advances"
_LISTS = {"learnt": "learnt", "was": "former", "allowed": "allowed"}
_SCHEME = "scheme "
_TAKEN = re.compile(r"(.+) \+(\d{1,3})")
_SPENT = re.compile(r"(\d{1,9}) xp spent", re.IGNORECASE)
_UNNAMED = Message("Something in the progress has no name. Give it one of 1 to {most} characters.")
_UNREADABLE = Message("{text} is not part of a character's progress. Compare it with a sheet from /char edit.")


def write(progress: Progress, text: Callable[[str], str]) -> list[str]:
    """The items of the list. Every name passes through `text`, and a homebrew career is written as its JSON."""
    homebrew = progress.homebrew
    return [
        *([_NONE_TAKEN] if progress.taken == {} else (f"{key} +{n}" for key, n in (progress.taken or {}).items())),
        *([f"{progress.spent} XP spent"] if progress.spent else []),
        *(f"learnt {text(name)}" for name in progress.learnt),
        *(f"was {text(name)}" for name in progress.former),
        *(f"allowed {text(name)}" for name in progress.allowed),
    ] + ([f"{_SCHEME}{quote(msgspec.json.encode(homebrew).decode())}"] if homebrew else [])


def dump(progress: Progress) -> object:
    """Progress as the JSON format holds it."""
    return msgspec.json.decode(msgspec.json.encode(progress))


def read(text: str) -> Progress:
    """Read what `write` wrote."""
    text, _, scheme = tidy(text).partition(f'{_SCHEME}"')
    progress = Progress(homebrew=_career(unquote(f'"{scheme}')) if scheme else None)
    for item in items(text):
        word, _, name = item.partition(" ")
        if field := _LISTS.get(word.casefold()):
            progress = replace(progress, **{field: (*getattr(progress, field), unquote(name))})
        elif spent := _SPENT.fullmatch(item):
            progress = replace(progress, spent=int(spent[1]))
        elif taken := _TAKEN.fullmatch(item):
            progress = replace(progress, taken=(progress.taken or {}) | {taken[1]: int(taken[2])})
        elif item.casefold() == _NONE_TAKEN:
            progress = replace(progress, taken=progress.taken or {})
        else:
            raise Refusal(_UNREADABLE.of(text=quoted(item)))
    return progress


def _career(text: str) -> Career:
    try:
        return msgspec.json.decode(text, type=Career)
    except msgspec.DecodeError:
        raise Refusal(_UNREADABLE.of(text=quoted(text))) from None


def check(progress: Progress, steps: Mapping[str, int]) -> None:
    """Refuse progress that is over a limit, or has advances that the game's `steps` do not make."""
    career = progress.homebrew or Career("-")
    for key, rise in (*(progress.taken or {}).items(), *career.advances.items()):
        if key not in steps or rise % steps[key] or rise > MOST_ITEMS:
            raise Refusal(_UNREADABLE.of(text=quoted(f"{key} +{rise}")))
    names = [career.name, *career.exits, *(name for line in career.skills + career.talents for name in line.of)]
    lists = (names, career.skills + career.talents, progress.learnt, progress.former, progress.allowed)
    if max(map(len, lists)) > MOST_ITEMS or any(len(name) > LONGEST_DETAIL for name in progress.former):
        raise Refusal("A list in a character's progress holds at most {most} names. Remove some.", most=MOST_ITEMS)
    for name in (*names, *progress.learnt, *progress.allowed):
        checked_name(name, _UNNAMED)
