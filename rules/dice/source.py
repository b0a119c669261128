"""The source of random numbers for dice."""

import secrets
from typing import Protocol


class Dice(Protocol):
    """Anything that can throw a die."""

    def roll(self, sides: int) -> int:
        """Throw one die: 1 to `sides`, each as likely as the rest."""


class SystemDice:
    """Dice from the operating system's random source."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1
