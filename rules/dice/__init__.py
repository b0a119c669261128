"""Plain dice: their source, their notation and its evaluation."""

from rules.dice.notation import throw
from rules.dice.notes import split_note, without_lead
from rules.dice.source import Dice, KeptDice, SystemDice
from rules.dice.working import Die, Goal, Handful, Throw

__all__ = ["Dice", "Die", "Goal", "Handful", "KeptDice", "SystemDice", "Throw", "split_note", "throw", "without_lead"]
