"""What a card says beneath a target about how it came to be."""

from bot.records.base import Note
from rules.roles import Stored, Text
from rules.targets import Difficulty


class SetByGm(Stored, frozen=True, tag="set by gm"):
    difficulty: Difficulty
    reason: Note | None = None
    once: bool = False
    """It was set for the next roll, so this one has ended it."""


class Overruled(Stored, frozen=True, tag="overruled"):
    """The player's own difficulty, which the GM's has replaced."""

    difficulty: Difficulty


class Corrected(Stored, frozen=True, tag="corrected"):
    reason: Note | None = None


class TargetChanged(Stored, frozen=True, tag="target changed"):
    """The target is no longer the one that the card first showed."""


class OldRemark(Stored, frozen=True, tag="text"):
    """A sentence from format 1 that none of the others stands for."""

    text: Text


Remark = SetByGm | Overruled | Corrected | TargetChanged | OldRemark
