"""Plain dice: their source, their notation and its evaluation."""

from rules.dice.notation import throw
from rules.dice.source import Dice, SystemDice
from rules.dice.working import Die, Handful, Throw

__all__ = ["Dice", "Die", "Handful", "SystemDice", "Throw", "throw"]
