"""Reads edits that name several things: "Gossip, Swim" or "+Lantern, -Rope"."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from rules.errors import Refusal
from rules.language import quoted
from rules.names import Names, fold
from rules.sheet_reading.text import items, one_line, tidy, unquote

_SIGNED = re.compile(r"([-+−]) ?(.+)")
_CHANGE = re.compile(r"\+ ?\S|[-−] ?\w")
_LEVEL = re.compile(r"(.+?)(?: \+?|\+)(\d{1,3})%?")


def names_in(text: str, own: Collection[str] = ()) -> list[str]:
    """The names in a list with commas. One of the sheet's `own` names may have a comma in it."""
    text = one_line(text)
    if "," not in text or fold(text) in {fold(name) for name in own if "," in name}:
        return [text]
    return [unquote(item) for item in items(text)] or [text]


def with_level(name: str) -> tuple[str, int | None]:
    """Split "Gossip +10" or "Stealth 4" into a skill and its level."""
    found = _LEVEL.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def is_change(value: str) -> bool:
    """Whether a value adds to a list or takes from it. Lines that start with dashes are a whole list, in bullets."""
    return bool(_CHANGE.match(value.strip())) and "\n" not in value.strip()


def signed_items(value: str) -> Iterator[tuple[bool, str]]:
    """Each item of "+Lantern, Oil, -Rope", after whether it is added. A sign holds until the next one."""
    adding = True
    # Without its space, a sign is not taken for a bullet.
    for item in items(re.sub(r"^([-+]) ", r"\1", tidy(value))):
        if signed := _SIGNED.fullmatch(item):
            adding, item = signed[1] == "+", signed[2]
        yield adding, item


def changed(held: Sequence[str], value: str, meaning: Callable[[str], str] = str) -> list[str]:
    """A list after changes such as "+Lantern, Oil, -Rope". `meaning` gives the name that an item is held under."""
    result = list(held)
    for adding, item in signed_items(value):
        if adding:
            result.append(item)
            continue
        names = Names.of(result)
        if not (found := item if item in result else names.find(item, shown=str) or names.find(meaning(item))):
            raise Refusal("{text} is not in that list. See what is with /char show.", text=quoted(item))
        result.remove(found)
    return result


def changed_text(text: str, value: str) -> str:
    """Free text after such changes. The lines that they do not touch stay as they were written."""
    lines = [(line, _items_of(line)) for line in text.split("\n") if line]
    left = changed([item for _, held in lines for item in held], value)
    result = []
    for line, held in lines:
        kept = [left.pop(0) for item in held if left[:1] == [item]]
        result.append(line if kept == held else ", ".join(kept))
    if left and len(result) == 1 and result[0]:
        return ", ".join([result[0].rstrip(".,;"), *left])
    return "\n".join(filter(None, [*result, ", ".join(left)]))


def _items_of(line: str) -> list[str]:
    try:
        return items(line)
    except Refusal:  # Free text need not be a well-formed list.
        return [line]
