"""Messages, plurals, lists and the names of things in a game."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from rules.language.catalogues import cached_wording, catalogue, spoken

NAME = "name"
"""The catalogue's context for the name of a skill, a talent, a pool or the like."""
ANY_NUMBER = "{number}"
"""Stands in a catalogued name for a number that differs from sheet to sheet."""
_NUMBER = re.compile(r"(?<= )[0-9]+(?= )")

Value: TypeAlias = "str | int | Message | Name | tuple[Value, ...]"
"""What a placeholder takes. A tuple is written with commas between its items."""


class Message:
    """A whole English message with named values, which `str` turns into the language being spoken."""

    __slots__ = ("english", "values")

    def __init__(self, english: str, /, **values: Value) -> None:
        self.english, self.values = english, values

    def __str__(self) -> str:
        return _filled(catalogue(spoken()).gettext(self.english), self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.english, self.values) == (other.english, other.values)

    def __hash__(self) -> int:
        return hash((self.english, *sorted(self.values.items())))

    def of(self, **values: Value) -> "Message":
        """The same message with these values, for one that is kept in a table of messages."""
        return Message(self.english, **values)


class Plural(Message):
    """A message whose form depends on its value `count`."""

    __slots__ = ("many",)

    def __init__(self, one: str, many: str, count: int, /, **values: Value) -> None:
        super().__init__(one, **values | {"count": count})
        self.many = many

    def __str__(self) -> str:
        count: Any = self.values["count"]
        return _filled(catalogue(spoken()).ngettext(self.english, self.many, count), self.values)


class Name:
    """Something in a game, by the English name that it is stored under. `str` gives the reader's name for it."""

    __slots__ = ("key",)

    def __init__(self, key: str) -> None:
        self.key = key

    def __str__(self) -> str:
        return term(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Name) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


def say(english: str, /, **values: Value) -> str:
    """A whole message in the language being spoken."""
    return _filled(catalogue(spoken()).gettext(english), values)


def say_plural(one: str, many: str, count: int, /, **values: Value) -> str:
    """A whole message about a `count`, in the language being spoken."""
    return _filled(catalogue(spoken()).ngettext(one, many, count), values | {"count": count})


def known(key: str) -> str:
    """Mark the English name of something in a game for the catalogue. It stays English until it passes `term`."""
    return key


@cached_wording
def term(key: str) -> str:
    """The reader's name for something in a game. One that the catalogue lacks, such as homebrew, stays as it is."""
    if found := _translated(key):
        return found
    if found := _translated(key.title()):  # Sheets keep their own capitals: "hand weapon".
        return found[0].lower() + found[1:] if key.islower() else found
    if (number := _NUMBER.search(key)) and (found := _translated(_NUMBER.sub(ANY_NUMBER, key, 1))):
        return found.replace(ANY_NUMBER, number[0])
    group, bracket, kind = key.removesuffix(")").partition(" (")
    return f"{term(group)} ({term(kind)})" if bracket and key.endswith(")") else key


def _translated(key: str) -> str:
    """The catalogue's name for a key, if it has one that differs."""
    found = catalogue(spoken()).pgettext(NAME, key)
    return "" if found == key else found


def quoted(text: str, limit: int = 60) -> Message:
    """A user's words in quotation marks, cut short if they are long."""
    words = " ".join(text.split())
    return Message("“{text}”", text=words if len(words) <= limit else f"{words[: limit - 1]}…")


def all_of(items: Sequence[Value], limit: int = 8) -> Value:
    """A list such as "A, B and C". Past the limit, its last item counts the rest."""
    *others, last = _within(items, limit)
    return Message("{others} and {last}", others=tuple(others), last=last) if others else last


def any_of(items: Sequence[Value], limit: int = 8) -> Value:
    """A list such as "A, B or C". Past the limit, its last item counts the rest."""
    *others, last = _within(items, limit)
    return Message("{others} or {last}", others=tuple(others), last=last) if others else last


def _within(items: Sequence[Value], limit: int) -> Sequence[Value]:
    if len(items) <= limit:
        return items or [""]
    return [*items[: limit - 1], Plural("{count} more", "{count} more", len(items) - limit + 1)]


def _filled(template: str, values: dict[str, Value]) -> str:
    if tuple in map(type, values.values()):
        values = {name: _written(value) for name, value in values.items()}
    return template.format_map(values) if values else template


def _written(value: Value) -> str:
    return ", ".join(map(_written, value)) if isinstance(value, tuple) else str(value)
