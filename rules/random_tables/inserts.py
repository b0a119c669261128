"""What a row may hold besides words: dice, as in "2d6 wolves" or "[4d6kh3]", and another table, as in "[Loot]"."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from rules.dice import SystemDice, throw
from rules.dice.budget import CountedDice

_DIE = r"[0-9]*[dk][0-9]+"
_NUMBER = r"[0-9]+(?:,[0-9]{3})*"
_BARE = rf"{_DIE}(?:(?: ?[+*×x] ?|[-−–])(?:{_DIE}|{_NUMBER}))*"
_AS_NOTATION = str.maketrans("x–", "*-", ",")
_INSERT = re.compile(
    rf"(?P<link>https?://\S+)|\[\[?(?P<inner>[^\[\]]+)\]\]?(?!\()|(?<!\w)(?P<bare>{_BARE})(?!\w)", re.IGNORECASE
)
_STARTS_WITH_DICE = re.compile(r"[-+*×/( 0-9]*[dkw][0-9%](?:[^ ]| (?=[-+−*×/])|(?<=[-+−*×/]) )*+", re.IGNORECASE)
"""Dice and then anything, with spaces only beside arithmetic."""


class Part(Struct, frozen=True):
    """A stretch of a row's text."""

    kind: Literal["words", "dice", "table"]
    written: str
    meaning: str = ""
    """The notation of the dice, or the name of the table."""


def parts(text: str) -> Iterator[Part]:
    """A row's text from left to right."""
    start = 0
    for found in _INSERT.finditer(text):
        if found["link"]:
            continue
        if words := text[start : found.start()]:
            yield Part("words", words)
        if found["bare"]:
            yield Part("dice", found[0], found["bare"].lower().translate(_AS_NOTATION))
        else:
            inner = found["inner"].strip()
            yield Part("dice" if _STARTS_WITH_DICE.fullmatch(inner) else "table", found[0], inner)
        start = found.end()
    if words := text[start:]:
        yield Part("words", words)


def tables_in(text: str) -> list[str]:
    """The names of the tables that a row names."""
    return [part.meaning for part in parts(text) if part.kind == "table"] if "[" in text else []


def check_dice(text: str) -> None:
    """Refuse a row whose dice cannot be thrown, or are too many for one roll."""
    dice = CountedDice(SystemDice())
    for part in parts(text):
        if part.kind == "dice":
            throw(part.meaning, dice)
