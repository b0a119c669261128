"""Writing a sheet as a stat block that reads back the same."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress

from rules.errors import Refusal
from rules.sheet import XP, Sheet
from rules.sheet_reading import progress, trappings
from rules.sheet_reading.text import quote
from rules.sheet_reading.text_reading import TextReading

Quote = Callable[[str], str]


class TextWriting(TextReading):
    """The part of a layout that writes stat blocks. It reads each one back, to see whether its text needs quotes."""

    def write(self, sheet: Sheet) -> str:
        block = self._block(sheet, str)
        with suppress(Refusal):
            if [reading.sheet for reading in self.read(block)] == [sheet]:
                return block
        # Some text on this sheet looks like a label, a list or a number.
        return self._block(sheet, quote)

    def _block(self, sheet: Sheet, text: Quote) -> str:
        sections = {
            **self.lists(sheet, text),
            "Weapons": [text(weapon) for weapon in sheet.weapons],
            "Counters": [f"{text(name)} {counter}" for name, counter in sheet.counters.items()],
            "Career Progress": progress.write(sheet.progress, text),
            XP: [str(sheet.numbers[XP])] if XP in sheet.numbers else [],
            **{key.title(): [text(detail)] for key, detail in trappings.as_details(sheet, self.coinage).items()},
        }
        labelled = [f"{label}: {', '.join(entries)}" for label, entries in sections.items() if entries]
        return "\n".join([f"Name: {text(sheet.name)}", *self.profile_lines(sheet), *labelled])

    @abstractmethod
    def profile_lines(self, sheet: Sheet) -> list[str]:
        """Write the lines of a stat block that hold the sheet's numbers."""

    @abstractmethod
    def lists(self, sheet: Sheet, text: Quote) -> dict[str, list[str]]:
        """The game's own lists in a stat block, by label. Every name passes through `text`."""
