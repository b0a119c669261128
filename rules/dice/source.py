"""The source of random numbers for dice."""

import secrets
from collections import Counter
from collections.abc import Mapping
from typing import Protocol


class Dice(Protocol):
    """Anything that can throw a die."""

    def roll(self, sides: int) -> int:
        """Throw one die: 1 to `sides`, each as likely as the rest."""


class SystemDice:
    """Dice from the operating system's random source."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class KeptDice:
    """The dice of one action, by what each is for. Played again, it shows the same faces, and rolls only new ones."""

    def __init__(self, source: Dice, kept: Mapping[str, tuple[int, ...]]) -> None:
        self._source = source
        self._used = Counter[str]()
        self.faces = dict(kept)
        """Every die so far, including those that the action has no use for at present."""

    def roll(self, sides: int, purpose: str) -> int:
        """The next die for this purpose."""
        faces, place = self.faces.get(purpose, ()), self._used[purpose]
        self._used[purpose] += 1
        if place == len(faces):
            faces = self.faces[purpose] = (*faces, self._source.roll(sides))
        return faces[place]
