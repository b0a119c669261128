"""Plain dice: their source, their notation and its evaluation."""

from rules.dice.source import Dice, SystemDice

__all__ = ["Dice", "SystemDice"]
