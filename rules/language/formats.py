"""Numbers, dates, dice and punctuation in the language being spoken. Babel is loaded when first needed."""

import re
from collections.abc import Iterable
from datetime import date
from functools import reduce

from rules.language.catalogues import ENGLISH, spoken
from rules.language.messages import Value, say

_DICE = re.compile(r"(?<![a-wyz0-9!<>=%])([0-9]*)d([0-9]+|%|f\b)", re.IGNORECASE)
"""Leaves out the second d of 4d6d1, which drops a die, and would keep one as a k."""


def _locale() -> str:
    return "en_GB" if spoken() == ENGLISH else spoken()


def grouped(number: float, decimals: int = 0) -> str:
    """A number with its thousands marked: 12,345.6."""
    from babel.numbers import format_decimal

    return format_decimal(number, f"#,##0.{'0' * decimals}".rstrip("."), _locale())


def percentage(share: float, decimals: int = 0) -> str:
    """A share of 1 as a percentage, with up to this many decimals: 12.5%."""
    from babel.numbers import format_decimal

    return say("{number}%", number=format_decimal(round(100 * share, decimals), "0.##", _locale()))


def labelled(label: Value, text: Value) -> str:
    """A text after its label and a colon."""
    return say("{label}: {text}", label=label, text=text)


def clauses(parts: Iterable[str]) -> str:
    """Parts with semicolons between."""
    first, *others = list(parts) or [""]
    return reduce(lambda before, after: say("{before}; {after}", before=before, after=after), others, first)


def dice_notation(notation: str) -> str:
    """Dice with the reader's letter for a die: 2d10 + 4, which in Polish is 2k10 + 4."""
    return _DICE.sub(lambda found: found[1] + say("d{sides}", sides=found[2]), notation)


def day(when: date) -> str:
    """A date in full: Saturday, 2 January 2027."""
    from babel.dates import format_date

    return format_date(when, "full", _locale())


def language_name(code: str, in_language: str = "") -> str:
    """A language's name, in its own words unless another language is given: polski."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale(code).get_language_name(in_language or code) or code
    except UnknownLocaleError:
        return code
