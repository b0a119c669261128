"""Reads a day as people type it: "friday", "fri 18:00", "2027-03-05" or "5 March 6pm UTC+1".

Discord does not tell a bot anyone's time zone. A general date parser would also guess at "01/02", or at a lone "5".
"""

import calendar
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from rules.errors import Refusal
from rules.language import quoted

END_OF_DAY = time(23, 59)
_DAYS_FROM_TODAY = {"today": 0, "tomorrow": 1}
_SHORTEST_NAME = 3
_MOMENT = re.compile(
    r"(?:by |on )?(?P<day>.+?)"
    r"(?: (?:at )?(?P<clock>\d\d?:\d\d(?: ?[ap]m)?|\d\d? ?[ap]m|\d\d?h(?:\d\d)?))?"
    r"(?: (?P<zone>(?:utc|gmt)(?:[-+]\d\d?(?::[0-5]\d)?)?|[a-z]+(?:/[a-z_-]+){1,2}))?",
    re.IGNORECASE | re.ASCII,
)
_CLOCK = re.compile(r"(\d+)(?:[:h](\d+)?)? ?([ap]m)?")
_OFFSET = re.compile(r"(?:utc|gmt)(?:([-+])(\d+)(?::(\d+))?)?")
_ISO = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)")
_NUMBERS = re.compile(r"(\d\d?)(?:/|[.-](?=\d+[.-]))(\d\d?)(?:[/.-](\d{4}))?")
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>[a-z]+)", r"(?: (?P<year>\d{4}))?"
_WITH_MONTH_NAME = (re.compile(f"{_DAY} (?:of )?{_MONTH}{_YEAR}"), re.compile(f"{_MONTH} {_DAY}{_YEAR}"))


def read(text: str, now: int) -> int | None:
    """The moment that a text names, or None if it names no day. It is 23:59 and in UTC unless the text says."""
    found = _MOMENT.fullmatch(" ".join(text.replace(",", " ").split()))
    if not found:
        return None
    try:
        zone = _zone(found["zone"] or "UTC")
        here = datetime.fromtimestamp(now, zone)
        clock = _clock(found["clock"].lower()) if found["clock"] else END_OF_DAY
        day = _day(found["day"].lower(), here.date(), may_be_today=bool(found["clock"]) and clock > here.time())
    except ValueError:
        raise Refusal("There is no such date or time as {text}. Correct it.", text=quoted(text)) from None
    return int(datetime.combine(day, clock, zone).timestamp()) if day else None


def _zone(text: str) -> tzinfo:
    if found := _OFFSET.fullmatch(text.lower()):
        offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset) if offset else UTC
    for key in (text, text.title()):
        with suppress(ZoneInfoNotFoundError, OSError):
            return ZoneInfo(key)
    raise Refusal("{text} is not a known time zone. Write it like Europe/Warsaw or UTC+1.", text=quoted(text))


def _clock(text: str) -> time:
    found = _CLOCK.fullmatch(text)
    assert found
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if half and not 1 <= hour <= 12:
        raise ValueError(text)
    return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)


def _day(text: str, today: date, *, may_be_today: bool) -> date | None:
    """`may_be_today` says what the name of today's weekday means: today, or a week from now."""
    if text in _DAYS_FROM_TODAY:
        return today + timedelta(_DAYS_FROM_TODAY[text])
    if (weekday := _place_among(calendar.day_name[:], text)) is not None:
        return today + timedelta((weekday - today.weekday()) % 7 or (0 if may_be_today else 7))
    if found := _ISO.fullmatch(text):
        return date(*map(int, found.groups()))
    if found := _NUMBERS.fullmatch(text):
        month, day = sorted((int(found[1]), int(found[2])))
        if 0 < month < day <= 12:
            raise Refusal(
                "{text} could have the day or the month first. Name the month, as in 5 March, or write 2027-03-05.",
                text=quoted(text),
            )
        return _date(found[3], month, day, today)
    for pattern in _WITH_MONTH_NAME:
        if (found := pattern.fullmatch(text)) and (named := _place_among(calendar.month_name[:], found["month"])):
            return _date(found["year"], named, int(found["day"]), today)
    return None


def _place_among(names: Sequence[str], word: str) -> int | None:
    places = (at for at, name in enumerate(names) if name.lower().startswith(word))
    return next(places, None) if len(word) >= _SHORTEST_NAME else None


def _date(year: str | None, month: int, day: int, today: date) -> date:
    """Without a year, the next such date."""
    return date(int(year) if year else today.year + ((month, day) < (today.month, today.day)), month, day)
