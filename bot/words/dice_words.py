"""Plain dice in words, for cards, the log and exports alike."""

from collections.abc import Sequence
from itertools import groupby

from rules.dice import Throw
from rules.language import dice_notation, say, say_plural
from rules.numbers import plain


def asked(throw: Throw) -> str:
    """The dice with their comparison, such as "1d100 ≤ 52"."""
    dice = dice_notation(throw.notation)
    return f"{dice} {throw.goal}" if throw.goal else dice


def by_roll(throws: Sequence[Throw]) -> list[tuple[str, list[Throw]]]:
    """Each roll of a command, with its repeats."""
    return [(dice, list(repeats)) for dice, repeats in groupby(throws, asked)]


def verdict(throw: Throw) -> str:
    """How a throw that has a comparison did: its total and, if there are several, its dice."""
    outcome, count = say("Success") if throw.success else say("Failure"), len(throw.faces)
    if count < 2:
        return outcome
    return say_plural(
        "{outcome} on the total, {count} die of {dice} passes",
        "{outcome} on the total, {count} dice of {dice} pass",
        throw.passing or 0,
        outcome=outcome,
        dice=count,
    )


def judged(throw: Throw, total: str) -> str:
    """A throw's total, as the caller has written it, with the verdict if there is one."""
    return say("{total} ({verdict})", total=total, verdict=verdict(throw)) if throw.goal else total


def results(throws: Sequence[Throw]) -> str:
    """Every roll with what it came to, such as "1d100 ≤ 52: 37 (Success); 1d10 + 4: 9"."""
    return "; ".join(
        say("{dice}: {totals}", dice=dice, totals=tuple(judged(each, plain(each.total)) for each in repeats))
        for dice, repeats in by_roll(throws)
    )
