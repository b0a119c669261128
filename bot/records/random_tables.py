"""The random tables that a GM has written, and what a roll on one gave."""

from bot.records.base import Note, Writing
from rules.dice import Throw
from rules.random_tables.rows import Row, TableDice
from rules.roles import Count, Keyword, Stored


class RandomTable(Writing, frozen=True, tag="random table"):
    """Rows of text, one for each number of its dice."""

    dice: TableDice
    rows: tuple[Row, ...]
    lookup: Keyword = ""
    """Which of the game's tables it stands for, if cards look it up by themselves."""


class Piece(Stored, frozen=True):
    """A stretch of a row that was rolled. It is one of these three."""

    words: Note | None = None
    throw: Throw | None = None
    draw: "Draw | None" = None


class Draw(Stored, frozen=True):
    """One roll on one table. It holds the row's words, so that it outlasts any change to the table."""

    table: Note
    dice: TableDice
    number: Count
    pieces: tuple[Piece, ...]

    @property
    def with_nested(self) -> list["Draw"]:
        """This roll and all those that it led to, in the order in which they were made."""
        return [self, *(each for piece in self.pieces if piece.draw for each in piece.draw.with_nested)]
