"""Reading and writing the keys that every game's JSON sheets have."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from rules.errors import Refusal
from rules.json_flaws import flaw
from rules.language import Message, quoted
from rules.layout import FORMAT, Layout
from rules.progress import NO_PROGRESS, Progress
from rules.sheet import DETAILS, XP, Sheet
from rules.sheet_reading import counters, progress, trappings
from rules.sheet_reading.draft import NO_PLACE, Draft
from rules.sheet_reading.text import one_line, quote

JsonNumber = int | float | str
"""A number in a JSON sheet. A spreadsheet or a person may have written 31 as 31.0 or "31"."""


class Saved(Struct, frozen=True, kw_only=True):
    """The keys of the JSON format that every game has."""

    system: str
    name: str
    format: JsonNumber = FORMAT
    weapons: tuple[str, ...] = ()
    counters: dict[str, JsonNumber] = {}
    xp: JsonNumber | None = None
    progress: Progress = NO_PROGRESS


S = TypeVar("S", bound=Saved)


class JsonFormat(Layout):
    """The part of a layout that a game's own `load` and `dump` build on."""

    def begin_load(self, data: Mapping[str, Any], shape: type[S], draft: Draft) -> S:
        """Check the JSON's shape and read the keys that every game has."""
        given = {key: value for key, value in data.items() if value is not None}
        try:
            saved = msgspec.convert(given, shape)
            details = msgspec.convert({key: given[key] for key in DETAILS if key in given}, dict[str, str])
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Refusal(
                "The JSON is not a sheet: {error}. Compare it with a file from /char export.", error=flaw(error)
            ) from None
        if saved.format not in (FORMAT, str(FORMAT)):
            raise Refusal(
                "The sheet is in format {given}. Give one in format {wanted}, from /char export.",
                given=quoted(one_line(str(saved.format))),
                wanted=FORMAT,
            )
        if saved.system != draft.system:
            raise Refusal(
                "The sheet is for {given}. Give one for {wanted}.",
                given=quoted(saved.system),
                wanted=quoted(draft.system),
            )
        draft.read_fields([("name", saved.name), *details.items()])
        for weapon in saved.weapons:
            with draft.doubtful_item():
                draft.enter_weapon(quote(one_line(weapon)))
        for name, left in saved.counters.items():
            with draft.doubtful_item():
                draft.add_counter(name, counters.read_count(one_line(name), one_line(str(left)).removesuffix(".0")))
        with draft.doubtful_item():
            draft.set_progress(saved.progress)
        if saved.xp is not None:
            draft.read_fields([("xp", str(saved.xp))])
        for key in given:
            if key not in (*shape.__struct_fields__, *DETAILS):
                draft.leave_out(one_line(key), NO_PLACE)
        return saved

    def load_numbers(self, draft: Draft, numbers: Mapping[str, JsonNumber], allowed: Iterable[str]) -> None:
        """Read a JSON object of numbers into the draft. Any that is not `allowed` is left out with a warning."""
        vocabulary, keys = draft.vocabulary, set(allowed)
        headings = {name: vocabulary.heading(one_line(name)) for name in numbers}
        language = vocabulary.language(set(headings.values()))
        for name, value in numbers.items():
            if (key := vocabulary.key(headings[name], language)) and key in keys:
                draft.read_number(key, one_line(str(value)))
            else:
                draft.leave_out(name, Message("{text} is not one of these numbers, so it was left out."))

    def dumped(self, sheet: Sheet, **own: object) -> dict[str, Any]:
        """Build a sheet's JSON from the keys that every game has and the game's `own` keys."""
        weapons = {"weapons": list(sheet.weapons)} if sheet.weapons else {}
        counts = {name: str(counter) if counter.most else counter.left for name, counter in sheet.counters.items()}
        return {
            "format": FORMAT,
            "system": sheet.system,
            "name": sheet.name,
            **own,
            **({"progress": progress.dump(sheet.progress)} if sheet.progress != NO_PROGRESS else {}),
            **weapons,
            **({"counters": counts} if counts else {}),
            **({"xp": sheet.numbers[XP]} if XP in sheet.numbers else {}),
            **trappings.as_details(sheet, self.coinage),
        }
