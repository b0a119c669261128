"""A game's difficulties, by name or by number."""

from collections.abc import Iterable

from rules.errors import Refusal
from rules.language import ENGLISH, Name, any_of, known, quoted
from rules.names import Names
from rules.numbers import number
from rules.targets import Difficulty

UNNAMED = known("Difficulty")


class Difficulties:
    def __init__(self, game: str, steps: Iterable[Difficulty], other_names: Names | None = None) -> None:
        """`game` is the game's title, for a refusal."""
        self._game = game
        self.by_name = {each.name: each for each in steps}
        self.names = Names.of(self.by_name) + (other_names or Names(()))

    def read(self, text: str, language: str = ENGLISH) -> Difficulty:
        """The difficulty that a typed name or number means."""
        if (value := number(text)) is not None:
            return self.numeric(value)
        if name := self.names.find(text, language):
            return self.by_name[name]
        raise Refusal(
            "{text} is not a difficulty in {game}. Give a number such as -5, or {names}.",
            game=Name(self._game),
            text=quoted(text),
            names=any_of(list(map(Name, self.by_name)), limit=12),
        )

    def on(self, subject: str, difficulty: Difficulty) -> Difficulty:
        """A difficulty under the name that it has for a test of this subject."""
        return difficulty

    def reaches(self, subject: str) -> bool:
        """Whether a difficulty that the GM has set without naming a skill applies to a test of this subject."""
        return True

    def numeric(self, value: int) -> Difficulty:
        """The difficulty with this modifier, under its name if it has one."""
        named = (each for each in self.by_name.values() if each.value == value and not each.ruling)
        return next(named, Difficulty(UNNAMED, value))
