"""Tells a profile's numbers from the remarks that people write beside them: "WS 41 (includes a talent)"."""

import re

from rules.errors import Refusal
from rules.language import Message, quoted
from rules.sheet_reading.draft import Draft
from rules.sheet_reading.vocabulary import HINTS

_AFTER_NUMBER = re.compile(r"(?<=[\d%*]) ?[(\[](?=[^()\[\]]*?[a-z]{2})[^()\[\]]*+[)\]]")
_ALTERNATIVE = "|".join(sorted(HINTS["alternatives"]))
_ANOTHER_VALUE = re.compile(rf"\W*?(?:(?:{_ALTERNATIVE})\b[ :=]*|[>→=] ?)\d|\W*\d+%? (?:now|current|currently|total)\b")


def blank_remarks(mask: str) -> tuple[str, list[tuple[int, int]]]:
    """Blank out the words in brackets after each number of a masked line. Also return where each remark stood."""
    spans = [found.span() for found in _AFTER_NUMBER.finditer(mask)]
    return _AFTER_NUMBER.sub(lambda found: " " * len(found[0]), mask), spans


def read_remark(remark: str, draft: Draft) -> None:
    """Leave a remark out with a warning. Refuse one that offers another value, such as "or 46" or "(now 46)"."""
    if _ANOTHER_VALUE.match(remark.lower()):
        raise Refusal(
            "{text} gives a second value, so it is not certain which counts. Write just the current number.",
            text=quoted(remark),
        )
    draft.leave_out(remark, Message("The remark {text} among the numbers was left out."))
