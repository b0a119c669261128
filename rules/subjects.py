"""What can be tested in a game, and which of those things a typed name means."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence

from rules.errors import Refusal
from rules.language import ENGLISH, Name, any_of, quoted
from rules.names import Names
from rules.numbers import number
from rules.sheet import Sheet
from rules.targets import Attempt


class Subjects(ABC):
    stats = Names(())
    """What the option `stat` may name."""

    def read(self, text: str, sheet: Sheet, language: str = ENGLISH) -> str:
        """What `text` asks to test, in the game's spelling. A bare number stays a number."""
        value = number(unicodedata.normalize("NFKC", text))
        if value is None and text.isdecimal():
            raise Refusal("Write {text} with the digits 0 to 9.", text=quoted(text))
        if value is None:
            return text if text in sheet.skills else self.find(text, sheet, language)
        if value < 0:
            raise Refusal("{text} is a modifier. Put a skill or a target before it.", text=quoted(text))
        return str(value)

    @abstractmethod
    def names(self, sheet: Sheet) -> Names:
        """All that this character could be asked to test."""

    @abstractmethod
    def find(self, text: str, sheet: Sheet, language: str) -> str:
        """The one subject that a name means, or a refusal."""

    def innate(self, sheet: Sheet) -> Sequence[str]:
        """What this character can test apart from skills, such as characteristics."""
        return [name for name in self.names(sheet).suggest("") if name not in sheet.skills]

    def basic(self, sheet: Sheet) -> Sequence[str]:
        """The listed skills that this character lacks, and may try all the same."""
        return ()

    def advanced(self, sheet: Sheet) -> Sequence[str]:
        """The listed skills that this character lacks, and may try only if the GM allows it."""
        return ()

    def stat(self, text: str, language: str = ENGLISH) -> str:
        """The stat that a typed name means."""
        if found := self.stats.find(text, language):
            return found
        stats = any_of(list(map(Name, self.stats.suggest(""))), limit=12)
        raise Refusal("{text} is not one of {choices}.", text=quoted(text), choices=stats)

    def needs_stat(self, attempt: Attempt) -> bool:
        """Whether the attempt is incomplete until a stat is named."""
        return False

    def opponent(self, subject: str) -> str:
        """What usually opposes this subject."""
        return subject

    def check_opposable(self, subject: str, other: str) -> None:  # noqa: B027
        """Refuse two tests whose results cannot be compared."""
