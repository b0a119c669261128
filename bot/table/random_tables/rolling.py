"""/table roll."""

from bot.records.base import Note, Who
from bot.records.entries import Audience, Entry, TableRoll
from bot.records.random_tables import Draw, Piece, RandomTable
from bot.table.characters.finding import played_by
from bot.table.core.acts import Act
from bot.table.random_tables import finding, nesting
from rules.dice import throw
from rules.dice.budget import CountedDice
from rules.errors import Refusal
from rules.language import Message, grouped
from rules.random_tables import inserts
from rules.random_tables.inserts import Part
from rules.random_tables.rows import row_at

MOST_DRAWS = 20
MOST_TEXT = 3000
"""These two are for one command, with all the tables that it leads to."""


def roll(act: Act, name: str, *, secret: bool) -> Entry:
    """Roll on a table and log what it gave. A player rolls in the open, so that nobody reads a table unseen."""
    if secret:
        act.require_gm(Message("Only a GM can roll on a table in secret."))
    draw = _Drawing(act).draw((finding.find(act, name),))
    caller = act.caller
    character = None if act.gm else played_by(act.table, caller.user)
    content = TableRoll(character.who if character else Who(caller.name, user=caller.user), draw)
    return act.log(content, Audience.GMS if secret else Audience.PUBLIC)


class _Drawing:
    """The rolls of one command, which share a budget."""

    def __init__(self, act: Act) -> None:
        self._table, self._dice = act.table, CountedDice(act.dice)
        self._draws = self._characters = 0

    def draw(self, chain: tuple[RandomTable, ...]) -> Draw:
        """Roll on the last of a chain of tables, each of which was named by the one before."""
        rolled = chain[-1]
        dice = rolled.dice
        number = sum(self._dice.roll(dice.sides) for _ in range(dice.count)) - dice.from_zero
        row = row_at(rolled.rows, number)
        assert row
        self._spend(len(row.text))
        pieces = tuple(piece for part in inserts.parts(row.text) for piece in self._pieces(part, chain))
        return Draw(Note(rolled.name, rolled.writer), dice, number, pieces)

    def _pieces(self, part: Part, chain: tuple[RandomTable, ...]) -> list[Piece]:
        if part.kind == "dice":
            return [Piece(throw=each) for each in throw(part.meaning, self._dice)]
        if part.kind == "table" and (named := finding.called(self._table, part.meaning)):
            nesting.check_chain((*chain, named))
            return [Piece(draw=self.draw((*chain, named)))]
        return [Piece(Note(part.written, chain[-1].writer))]

    def _spend(self, characters: int) -> None:
        self._draws += 1
        self._characters += characters
        if self._draws > MOST_DRAWS or self._characters > MOST_TEXT:
            raise Refusal(
                "Nothing was rolled, because it led to more than {rolls} rolls on tables or {characters} characters. "
                "The GM can let its rows name fewer tables.",
                rolls=MOST_DRAWS,
                characters=grouped(MOST_TEXT),
            )
