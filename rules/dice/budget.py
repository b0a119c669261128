"""Limits on the size of one dice command.

The limits are chosen together, so that a command's result fits in `SHOWN` characters. A die takes at most
13: six digits, "!", four to strike it out and ", ". The spellings take `LENGTH`, and so does the arithmetic
between the dice. Each repeat has 10 for its total and 5 for punctuation. The verdicts of comparisons
are words, and come on top.
"""

from itertools import accumulate

from rules.dice.source import Dice
from rules.errors import Refusal

LENGTH = 300
DEPTH = 10
DIGITS = 6
TOTAL_DIGITS = 9
REPEATS = 20
DICE = 200
SHOWN = 3500


def check_length(characters: int) -> None:
    """Refuse a roll that is written with too many characters."""
    if characters > LENGTH:
        raise Refusal(
            "A roll can be up to {most} characters long, written out in full with its repeats. "
            "Shorten it or split it into several rolls.",
            most=LENGTH,
        )


def check_depth(text: str) -> None:
    """Refuse brackets that are nested too deeply."""
    if text.count("(") > DEPTH and max(accumulate((c == "(") - (c == ")") for c in text)) > DEPTH:
        raise Refusal("Brackets can go up to {most} deep. Take some of them out.", most=DEPTH)


def read_number(digits: str) -> int:
    """Read a number in a roll, and refuse one with too many digits."""
    if len(digits) > DIGITS:
        raise Refusal("A number in a roll can have up to {most} digits. Use a smaller one.", most=DIGITS)
    return int(digits)


def check_repeats(repeats: int) -> None:
    """Refuse a roll that is repeated too often, or not at all."""
    if not 1 <= repeats <= REPEATS:
        raise Refusal(
            "One command can roll 1 to {most} times, counting all its repeats. Choose a number in that range.",
            most=REPEATS,
        )


def check_dice(count: int) -> None:
    """Refuse a command that throws too many dice."""
    if count > DICE:
        raise Refusal(
            "One command can throw up to {most} dice, counting repeats, rerolls and explosions, "
            "and this one needs more. Roll fewer dice at a time.",
            most=DICE,
        )


def check_total(total: int) -> None:
    """Refuse a total with too many digits."""
    if abs(total) >= 10**TOTAL_DIGITS:
        raise Refusal("The total has more than {most} digits. Use smaller numbers.", most=TOTAL_DIGITS)


class CountedDice:
    """Counts the dice of one command and refuses past the limit, so that rerolls and explosions always end."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._thrown = 0

    def roll(self, sides: int) -> int:
        self._thrown += 1
        if self._thrown > DICE:  # Saves a call for every die.
            check_dice(self._thrown)
        return self._dice.roll(sides)
