"""The parts of a game with which characters are rolled, and spend their experience."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from rules.dice import Dice
from rules.language import Message
from rules.progress import Career
from rules.roles import Count, GameName, Stored, Text
from rules.sheet import Sheet

Kind = Literal["number", "skill", "talent", "career"]


class Advance(Struct, frozen=True):
    """One thing that experience can buy."""

    kind: Kind
    name: str
    before: int | None = None
    after: int | None = None
    """These two are a number's value or a skill's level. None is one that is not there."""
    cost: int | None = None
    """None where the game's price is unknown."""
    objection: Message | None = None
    """Why it takes a GM's leave, if it does."""
    homebrew: Career | None = None
    """The pasted career that it enters."""


class Advances(ABC):
    """What experience buys in one game."""

    def offers(self, sheet: Sheet) -> Sequence[Advance]:
        """Whatever the book lets the character buy now, at a known price."""
        return ()

    @abstractmethod
    def names(self, sheet: Sheet) -> Iterable[str]:
        """What to suggest besides the offers."""

    @abstractmethod
    def find(self, sheet: Sheet, text: str, language: str) -> Advance:
        """The advance that a typed name means, whether or not the book allows it."""

    @abstractmethod
    def apply(self, sheet: Sheet, advance: Advance) -> Sheet:
        """The sheet with the advance. Paying for it is left to the caller."""


class Recruit(Stored, frozen=True):
    """A character who is being rolled: what the dice have given, and what has been chosen so far."""

    rolled: Sheet
    """The name, race, career and profile, and any random talents."""
    kit: tuple[Text, ...] = ()
    """The trappings and money that involve no choice, with their dice rolled."""
    answers: dict[Count, GameName] = {}
    """By the number of their question."""
    allowed: bool = False
    """Whether a GM has allowed a career that the book does not give this race."""
    declined: bool = False
    """Whether a GM has turned such a career down."""
    chose_career: bool = False
    """Whether the career was named, and not rolled."""


class Question(Struct, frozen=True):
    """A choice that a new character has yet to make."""

    number: int
    label: Message
    options: tuple[str, ...]


class Careers(ABC):
    """Rolling a character into a career, and following them through it."""

    names: Sequence[str]

    @abstractmethod
    def first_careers(self, race: str) -> Sequence[str]:
        """The careers that a typed race can start in. None for a race that is not known."""

    @abstractmethod
    def roll(self, name: str, race: str, career: str, dice: Dice, language: str) -> Recruit:
        """Roll a character of a typed race, and their career unless one is typed too."""

    @abstractmethod
    def questions(self, recruit: Recruit) -> Sequence[Question]:
        """The choices that are still open."""

    @abstractmethod
    def sheet(self, recruit: Recruit) -> Sheet:
        """The sheet as it stands with the choices made so far."""

    @abstractmethod
    def present(self, sheet: Sheet) -> Career | None:
        """The character's career, if it is a listed or a pasted one."""

    @abstractmethod
    def is_finished(self, sheet: Sheet) -> bool:
        """Whether the character has all that their career asks for."""

    @abstractmethod
    def trappings(self, career: str) -> Sequence[Sequence[str]]:
        """What someone needs before they enter a career, each with its alternatives."""

    @abstractmethod
    def with_history(self, sheet: Sheet, career: str, taken: str, learnt: str) -> Sheet:
        """The sheet with its player's typed word on the career, the advances taken and the skills gained in it."""

    @abstractmethod
    def rewritten(self, before: Sheet, after: Sheet) -> Sheet:
        """`after`, with its progress following suit if an edit or an import has named another career."""

    @abstractmethod
    def pasted(self, sheet: Sheet, name: str, scheme: str) -> Advance:
        """The advance that enters a homebrew career, or that gives the present career its scheme."""
