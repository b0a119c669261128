"""Numbers as people type and read them."""

import re

from rules.errors import Refusal
from rules.language import quoted

LARGEST = 9999
_NUMBER = re.compile(r"\s*([-+−–—]?)\s*([0-9]+)\s*%?\s*")


def number(text: str) -> int | None:
    """Read "45", "−10" or "+10%". Anything else is not a number."""
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    sign, digits = found.groups()
    if len(digits) > len(str(LARGEST)):
        raise Refusal("{text} is too large. Keep numbers within {most}.", text=quoted(text), most=LARGEST)
    return int(digits) if sign in "+" else -int(digits)


def signed(value: int) -> str:
    """Write a number with its sign, such as +10 or −10."""
    return f"{value:+}".replace("-", "−")


def plain(value: int) -> str:
    """Write a number, with a true minus sign if it is negative."""
    return str(value).replace("-", "−")
