"""The days and times that `due` takes."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.table.options import due
from rules.errors import Refusal

MONDAY_NOON = int(datetime(2027, 1, 4, 12, tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("friday", "2027-01-08 23:59"),
        ("Fri 18:00", "2027-01-08 18:00"),
        ("by thurs at 6:30pm", "2027-01-07 18:30"),
        ("monday", "2027-01-11 23:59"),
        ("mon 18:00", "2027-01-04 18:00"),
        ("mon 12am", "2027-01-11 00:00"),
        ("today", "2027-01-04 23:59"),
        ("tomorrow", "2027-01-05 12:00"),
        ("tomorrow 9am", "2027-01-05 09:00"),
        ("2027-03-05", "2027-03-05 23:59"),
        ("5 March", "2027-03-05 23:59"),
        ("Mar 5th, 2027 8pm", "2027-03-05 20:00"),
        ("25/01", "2027-01-25 23:59"),
        ("1/25", "2027-01-25 23:59"),
        ("02.02.2027", "2027-02-02 23:59"),
        ("fri 18:00 UTC-5", "2027-01-08 23:00"),
        ("fri 18:00 utc+5:30", "2027-01-08 12:30"),
        ("fri europe/warsaw", "2027-01-08 22:59"),
        ("1 April 18:00 America/New_York", "2027-04-01 22:00"),
    ],
)
def test_a_day(text, expected):
    assert f"{datetime.fromtimestamp(due.read(text, MONDAY_NOON), UTC):%F %R}" == expected


def test_a_date_without_a_year_is_the_next_one():
    assert due.read("4 Jan 12:00", MONDAY_NOON - 10 * due.DAY) == MONDAY_NOON


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02", "the day or the month first"),
        ("01.02.2027", "the day or the month first"),
        ("30 February", "no such date"),
        ("fri 25:00", "no such date"),
        ("fri 13pm", "no such date"),
        ("fri UTC+30", "no such date"),
        ("fri Empire/Altdorf", "not a known time zone"),
        ("3 January", "from a minute to 90 days"),
        ("today 9am", "from a minute to 90 days"),
        ("9999-12-31 UTC-12", "from a minute to 90 days"),
        ("next friday", "in UTC unless"),
        ("5", "in UTC unless"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        due.read(text, MONDAY_NOON)


async def test_a_call_shows_its_day_in_each_readers_zone(wfrp):
    card = await wfrp.gm("/gm call swim due:fri 18:00")
    moment = datetime.fromtimestamp(int(re.search(r"<t:(\d+):f>", card.text)[1]), UTC)
    assert f"{moment:%A %R}" == "Friday 18:00"
    assert moment - datetime.now(UTC) <= timedelta(days=7)
    assert (await wfrp.gm("/gm call swim due:01/02")).refuses("the day or the month first")
