"""What is wrong with a piece of JSON, in the reader's language. msgspec says it only in English."""

import re

from rules.language import Message, quoted

_KEY = re.compile(r"(missing required|unknown) field `([^`]*)`")
_PLACE = re.compile(r" - at (?:`key` in )?`\$\.?([^`]*)`$")


def flaw(error: Exception) -> Message:
    """A clause that names the key or the value which could not be decoded."""
    key, place = _KEY.search(str(error)), _PLACE.search(str(error))
    path = quoted(".".join(filter(None, [place and place[1], key and key[2]])), 200)
    if key and key[1] == "unknown":
        return Message("the key {key} is not known", key=path)
    if key:
        return Message("the key {key} is missing", key=path)
    if place:
        return Message("the value of {key} is of the wrong kind or out of range", key=path)
    return Message("it is not in the expected form")
