"""Sheets in and out of files."""

import msgspec

from rules.errors import Refusal
from rules.games import GAMES
from rules.layout import Reading
from rules.ruleset import Ruleset
from rules.sheet import Sheet

LARGEST_FILE = 1_000_000
MOST_SHEETS = 500


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal("That file is over 1 MB. Split it, or leave out everything but the characters.")


def read_file(data: bytes, filename: str, game: Ruleset | None) -> list[Reading]:
    check_size(len(data))
    loaded = msgspec.json.decode(data)
    sheets = loaded if isinstance(loaded, list) else [loaded]
    return [(game or GAMES[each["system"]]).layout.load(each) for each in sheets]


def read_text(text: str, game: Ruleset) -> list[Reading]:
    return read_file(text.encode(), "", game)


def write_sheet(sheet: Sheet) -> bytes:
    return msgspec.json.format(msgspec.json.encode(GAMES[sheet.system].layout.dump(sheet)))
