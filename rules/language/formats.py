"""Numbers, dates and punctuation in the language being spoken. Babel is loaded only when it is first needed."""

from collections.abc import Iterable
from datetime import date
from functools import reduce

from rules.language.catalogues import ENGLISH, spoken
from rules.language.messages import Value, say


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
