"""How a game's sheets are read, written and edited."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from rules.errors import Refusal
from rules.language import Message
from rules.money import Coinage
from rules.sheet import Sheet

FORMAT = 1
"""The version of the JSON format."""
MOST_SHEETS = 500


def check_count(sheets: int) -> None:
    """Refuse a file or a paste that holds too many sheets."""
    if sheets > MOST_SHEETS:
        raise Refusal("There are more than {most} sheets here. Split them into smaller files.", most=MOST_SHEETS)


class Reading(Struct, frozen=True):
    """A sheet that has been read, with the warnings to show its user."""

    sheet: Sheet
    warnings: tuple[Message, ...] = ()
    """What was left out or guessed at, and anything else that the user should check."""
    states_money: bool = False
    """Tells a purse that is said to be empty from one that is not mentioned."""


class Blank(Struct, frozen=True):
    """One box of the form that creates a character."""

    key: str
    """Identifies the box in posted forms and stored answers, so it never changes and is never translated."""
    label: Message
    example: Message
    prefill: str = ""
    long: bool = False
    required: bool = True


class Layout(ABC):
    """Reads, writes and edits one game's sheets. It returns only valid sheets, and refuses what is uncertain."""

    blanks: tuple[Blank, ...]
    """The boxes of the form that creates a character. Discord allows at most five."""
    coinage = Coinage()
    races: tuple[str, ...] = ()
    """The races that a character can be rolled of."""
    weapon_kinds: Sequence[str] = ()
    """The English names of the listed weapons that `count_as` offers. A Discord menu holds at most 25."""

    @abstractmethod
    def load(self, data: Mapping[str, Any]) -> Reading:
        """Read one sheet of the JSON format."""

    @abstractmethod
    def dump(self, sheet: Sheet) -> dict[str, Any]:
        """Write a sheet in the JSON format that `load` reads."""

    @abstractmethod
    def read(self, text: str) -> list[Reading]:
        """Read one or many stat blocks."""

    @abstractmethod
    def write(self, sheet: Sheet) -> str:
        """Write a stat block that `read` reads."""

    @abstractmethod
    def read_line(self, line: str) -> Reading:
        """Read a name with any few numbers and skills: "Watchman WS 31 Int 30 Perception"."""

    @abstractmethod
    def read_form(self, answers: Mapping[str, str]) -> Reading:
        """Read what was typed in the `blanks`, by each one's key."""

    @abstractmethod
    def editable(self) -> tuple[str, ...]:
        """The English names of everything that `edit` can set."""

    def numbers_called(self, text: str) -> list[str]:
        """The keys in `Sheet.numbers` that a text spells, as "HP" does Hitpoints."""
        return []

    @abstractmethod
    def edit(self, sheet: Sheet, what: str, value: str, language: str) -> Reading:
        """Set the name, a number, a detail, the weapons or the counters. "+Lantern, -Rope" changes a list.

        Here and in the next two methods, the warnings say what was guessed at or left out.
        """

    @abstractmethod
    def edit_skill(
        self, sheet: Sheet, name: str, level: int | None, stat: str, limit_break: bool | None, language: str
    ) -> Reading:
        """Add a skill, or change what is given of one. A stat makes an unknown name a homebrew skill.

        Here and in the three methods below, `name` may be a list with commas.
        """

    @abstractmethod
    def edit_talent(self, sheet: Sheet, name: str, skill: str, rank: str) -> Reading:
        """Add a talent, or change its rank."""

    @abstractmethod
    def remove_skill(self, sheet: Sheet, name: str, language: str) -> Sheet: ...

    @abstractmethod
    def remove_talent(self, sheet: Sheet, name: str, skill: str) -> Sheet: ...

    def check(self, sheet: Sheet) -> None:
        """Refuse a stored sheet, such as an archive's, that is not within this game's limits."""
        self.load(self.dump(sheet))

    def without_effect(self, sheet: Sheet) -> Sequence[Message]:
        """Whatever the sheet holds that the rules will not act on, and whatever they need that it lacks."""
        return ()

    def unknown_weapons(self, sheet: Sheet) -> Sequence[str]:
        """The sheet's weapons that the rules cannot attack with, as the sheet names them."""
        return ()

    def count_as(self, sheet: Sheet, weapon: str, kind: str) -> Sheet:
        """Let one of the `unknown_weapons` attack as one of the `weapon_kinds`. It keeps its name."""
        return sheet

    def read_rows(self, rows: Sequence[Sequence[str]]) -> list[Reading]:
        """Read a spreadsheet with a character a row. Without a row of this game's headings, it holds none."""
        return []

    def add_lists(self, reading: Reading, lists: Sequence[tuple[str, str]]) -> Reading:
        """Add (field, text) lists, such as skills from another worksheet, to a sheet that has just been read."""
        raise Refusal("This game cannot read a separate table of skills. List them with the character.")

    def familiarity(self, text: str) -> int:
        """How many of this game's numbers the text names. A file is for the game that finds the most."""
        return 0
