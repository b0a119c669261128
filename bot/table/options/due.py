"""When a call falls due."""

import re

from bot.table.options import dates, time_words
from rules.errors import Refusal
from rules.language import quoted

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST = 90 * DAY
_UNITS = {"minutes": MINUTE, "mins": MINUTE, "hours": HOUR, "hrs": HOUR, "days": DAY, "weeks": 7 * DAY}
_WORDS = {"tomorrow": "1d", "an hour": "1h", "a day": "1d", "a week": "1w", "hour": "1h", "week": "1w"}
_SPAN = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?) ?([a-z]+) ?")
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::\w)?>")


def read(text: str, now: int) -> int:
    """Read "2h", "in 1 day 12 hours", a Discord timestamp, or a day as `dates` reads it, in any language understood."""
    if (wait := _wait(text, now)) is None and (wait := _wait(time_words.in_english(text), now)) is None:
        raise Refusal(
            "{text} is not a length of time or a day. Write it like 12h, 2 days, friday, fri 18:00 or 5 March. "
            "A day ends at 23:59, in UTC unless you add a zone such as UTC+1 or Europe/Warsaw.",
            text=quoted(text),
        )
    if not MINUTE <= wait <= LONGEST:
        raise Refusal("A call can be due from a minute to {days} days from now.", days=LONGEST // DAY)
    return now + wait


def _wait(text: str, now: int) -> int | None:
    words = " ".join(text.lower().split()).removeprefix("in ")
    words = _WORDS.get(words, words)
    spans = [(float(count.replace(",", ".")), _seconds(unit)) for count, unit in _SPAN.findall(words)]
    if stamp := _TIMESTAMP.fullmatch(words):
        return int(stamp[1]) - now
    if spans and not _SPAN.sub("", words) and all(seconds for _, seconds in spans):
        return round(sum(count * seconds for count, seconds in spans))
    moment = dates.read(text, now)
    return None if moment is None else moment - now


def _seconds(unit: str) -> int:
    return next((seconds for name, seconds in _UNITS.items() if name.startswith(unit)), 0)


def reminder(now: int, due: int) -> int:
    """When to remind the players: with a quarter of the time left, or a day if that is less."""
    return due - min(DAY, (due - now) // 4)
