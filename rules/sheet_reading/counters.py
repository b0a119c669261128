"""Reads and edits a sheet's own counters: "Arrows 20, Rations 3/7"."""

import re
from collections.abc import Mapping

from rules.errors import Refusal
from rules.language import quoted
from rules.names import Names
from rules.sheet import Counter
from rules.sheet_reading import list_edits
from rules.sheet_reading.text import unquote

_COUNT = r"(?P<count>\d+(?: ?/ ?\d+)?)"
_FORMS = (
    re.compile(rf"(?P<name>.+?)(?: ?[:=] ?| [x×] ?| ){_COUNT}"),
    re.compile(rf"{_COUNT}(?: ?[x×])? (?P<name>\D+)"),
)
_LEFT_OF_MOST = re.compile(r"(\d{1,9})(?: ?/ ?(0*[1-9]\d{0,8}))?")


def _parts(item: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(item) for form in _FORMS)), None)


def read_item(item: str) -> tuple[str, Counter]:
    """Split "Arrows 20", "20 Arrows" or "Rations 3/7" into a name and its counter."""
    if not (found := _parts(item)):
        raise Refusal("{text} is not a counter. Write it like Arrows 20 or Rations 3/7.", text=quoted(item))
    name = unquote(found["name"])
    return name, read_count(name, found["count"])


def read_count(name: str, text: str) -> Counter:
    """Read "20" or "3/7" as the counter of this name."""
    if not (found := _LEFT_OF_MOST.fullmatch(text)):
        raise Refusal("{name} has {text}, which is not a count. Write it like 20 or 3/7.", name=name, text=quoted(text))
    return Counter(int(found[1]), int(found[2] or 0))


def changed(held: Mapping[str, Counter], value: str) -> list[tuple[str, Counter]]:
    """The counters after changes such as "+Arrows 20, -Rations". One that is there can be restated as "3/7"."""
    result = dict(held)
    for adding, item in list_edits.signed_items(value):
        if not adding:
            del result[_to_remove(result, item)]
            continue
        name, counter = read_item(item)
        if (same := Names.of(result).exact(name)) and not counter.most:
            raise _counts_with_adjust(same[0])
        result[same[0] if same else name] = counter
    return list(result.items())


def _to_remove(held: Mapping[str, Counter], item: str) -> str:
    names = Names.of(held)
    # "-Torches 1" is not a misspelling of Torches.
    if not names.exact(item) and (parts := _parts(item)) and (meant := names.find(parts["name"], shown=str)):
        raise _counts_with_adjust(meant)
    if found := names.find(item, shown=str):
        return found
    raise Refusal("{text} is not in that list. See what is with /char show.", text=quoted(item))


def _counts_with_adjust(name: str) -> Refusal:
    return Refusal("{name} is a counter already. Change how many there are with /char adjust.", name=quoted(name))
