"""Which amounts are worth spending before a roll."""

from msgspec.structs import replace

from rules.ruleset import Ruleset
from rules.targets import Attempt, Roller


def helpful_boosts(game: Ruleset, roller: Roller, attempt: Attempt, available: int) -> list[int]:
    """The amounts that each raise the target and leave a roll that can pass."""
    if not game.spending.boost or not available:
        return []
    amounts = range(min(available, game.spending.boost.limit) + 1)
    targets = [game.target(roller, replace(attempt, boost=amount)) for amount in amounts]
    return [
        amount
        for amount in amounts[1:]
        if targets[amount].rolled and targets[amount].value > targets[amount - 1].value and not targets[amount].hopeless
    ]
