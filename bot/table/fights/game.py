"""The one place that asks which game is being played."""

from bot.table.core.acts import Visit
from rules.errors import Refusal
from rules.wfrp2e.ruleset import Wfrp2e


def is_wfrp(visit: Visit) -> bool:
    return isinstance(visit.game, Wfrp2e)


def require_wfrp(visit: Visit, command: str) -> None:
    if not is_wfrp(visit):
        raise Refusal(f"{command} is for WFRP only, and this campaign plays {visit.game.title}. Use /test or /roll.")
