"""Reads character sheets from files and pastes, and writes them as JSON files."""

import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.files.encodings import decode
from bot.files.sheet_tables import joined, read_plain, read_worksheets, with_warnings
from bot.files.spreadsheets import ZIP, Worksheet, worksheets_of
from rules.errors import Refusal
from rules.games import GAMES
from rules.language import ENGLISH, Message, Name, any_of, quoted, speaking
from rules.layout import MOST_SHEETS, Layout, Reading, check_count
from rules.names import fold
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.sheet_reading.draft import refusals_at

__all__ = ["LARGEST_FILE", "MOST_SHEETS", "check_size", "read_file", "read_text", "write_sheet"]

LARGEST_FILE = 1_000_000

UNREADABLE = (
    ".pdf",
    ".doc",
    ".docx",
    ".odt",
    ".rtf",
    ".xls",
    ".ods",
    ".zip",
    ".png",
    ".jpg",
    ".jpeg",
    ".webp",
)
_FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)
_JSON = re.compile(r"\s*+(?://[^\n]*+\s*+)?(?:\{\s*+[\"'}]|\[\s*+[\[\]{])")
_JSON_ERRORS = {
    each.english: each
    for each in (
        Message("Expecting value"),
        Message("Expecting property name enclosed in double quotes"),
        Message("Expecting ':' delimiter"),
        Message("Expecting ',' delimiter"),
        Message("Extra data"),
        Message("Unterminated string starting at"),
        Message("Invalid control character at"),
        Message(r"Invalid \escape"),
        Message(r"Invalid \uXXXX escape"),
        Message("Illegal trailing comma before end of object"),
        Message("Illegal trailing comma before end of array"),
    )
}
"""The errors of Python's JSON parser, listed so that they can be translated."""


def check_size(size: int) -> None:
    """Refuse a file or a paste that is too large to read."""
    if size > LARGEST_FILE:
        raise Refusal("That file is over 1 MB. Split it, or leave out everything but the characters.")


def read_file(data: bytes, filename: str, game: Ruleset | None) -> list[Reading]:
    """Every sheet in a file. Without a game, the content says which it is."""
    check_size(len(data))
    filename = filename.lower()
    if filename.endswith(UNREADABLE):
        raise Refusal("That kind of file cannot be read. Paste its text, or save it as text, CSV or xlsx.")
    if data.startswith(ZIP):
        return _check_batch(_read_workbook(worksheets_of(data), game))
    text, doubts = decode(data)
    first, *rest = _read(text, game, is_spreadsheet=filename.endswith((".csv", ".tsv")))
    return [with_warnings(first, doubts), *rest]


def read_text(text: str, game: Ruleset) -> list[Reading]:
    """Every sheet in a paste: stat blocks, JSON or rows copied from a spreadsheet."""
    check_size(len(text))
    return _read(text, game, is_spreadsheet=False)


def write_sheet(sheet: Sheet) -> bytes:
    """Write a sheet as the JSON file that /char export gives."""
    with speaking(ENGLISH):
        return f"{json.dumps(GAMES[sheet.system].layout.dump(sheet), ensure_ascii=False, indent=2)}\n".encode()


def _read(text: str, game: Ruleset | None, is_spreadsheet: bool) -> list[Reading]:
    text = _FENCE.sub("", text.removeprefix("\ufeff"))
    if not text.strip():
        raise Refusal("There is nothing in it to read. Give a stat block, a spreadsheet or an exported sheet.")
    if _JSON.match(text):
        return _check_batch(_read_json(text, game))
    return _check_batch(_read_by_game(text, game, lambda layout: read_plain(text, layout, is_spreadsheet)))


def _read_workbook(worksheets: list[Worksheet], game: Ruleset | None) -> list[Reading]:
    text = "\n".join(joined(worksheet.rows) for worksheet in worksheets)
    return _read_by_game(text, game, lambda layout: read_worksheets(worksheets, layout))


def _read_by_game(text: str, game: Ruleset | None, read: Callable[[Layout], list[Reading]]) -> list[Reading]:
    """Read the text with the layout of the game that it looks like, and refuse it if that is not `game`."""
    scores = {each: each.layout.familiarity(text) for each in GAMES.values()}
    likeliest = [each for each, score in scores.items() if score == max(scores.values())]
    if game:
        if GAMES[game.key] not in likeliest:
            raise _other_game(likeliest[0], game)
        return read(game.layout)
    found, refusals = [], []
    for each in likeliest:
        try:
            found.append(read(each.layout))
        except Refusal as refusal:
            refusals.append(refusal)
    if len(found) > 1:
        titles = any_of([Name(GAMES[readings[0].sheet.system].title) for readings in found])
        raise Refusal("This could be for {games}. Add more of the character's numbers.", games=titles)
    if not found:
        raise refusals[0]
    return found[0]


def _other_game(found: Ruleset, game: Ruleset) -> Refusal:
    return Refusal(
        "That is a {other} sheet, and this campaign plays {game}. Import it into its own game.",
        other=Name(found.title),
        game=Name(game.title),
    )


def _read_json(text: str, game: Ruleset | None) -> list[Reading]:
    try:
        loaded = json.loads(text, object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as error:
        raise Refusal(
            "The JSON is broken at line {number}: {error}. Mend it or export it again.",
            number=error.lineno,
            error=_JSON_ERRORS.get(error.msg, error.msg),
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("The JSON is nested too deeply or has a huge number. Export the sheet again.") from None
    if not isinstance(loaded, list):
        return [_load(loaded, game)]
    check_count(len(loaded))
    if not loaded:
        raise Refusal("The JSON list is empty. Give one with a sheet in it.")
    readings = []
    for at, data in enumerate(loaded, 1):
        with refusals_at(Message("Sheet {number}", number=at)):
            readings.append(_load(data, game))
    return readings


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal("The JSON gives {text} twice in one place. Keep one.", text=quoted(json.dumps(key)[1:-1]))
    return found


def _load(data: object, game: Ruleset | None) -> Reading:
    system = fold(str(data.get("system"))) if isinstance(data, dict) else ""
    if not isinstance(data, dict) or system not in GAMES:
        systems = any_of([f'"{key}"' for key in GAMES])
        raise Refusal(
            'The JSON is not a sheet: its "system" has to be {systems}. Use a file from /char export.', systems=systems
        )
    if game and game.key != system:
        raise _other_game(GAMES[system], game)
    return GAMES[system].layout.load(data | {"system": system})


def _check_batch(readings: list[Reading]) -> list[Reading]:
    """Refuse too many sheets, and add a warning to those that share a name."""
    check_count(len(readings))
    names = Counter(fold(reading.sheet.name) for reading in readings)
    return [
        replace(reading, warnings=(*reading.warnings, Message("Another sheet here has the same name.")))
        if names[fold(reading.sheet.name)] > 1
        else reading
        for reading in readings
    ]
