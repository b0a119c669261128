"""What a user is told when their command or tap fails."""

import logging
from typing import Literal

from bot.storage.errors import Unavailable
from rules.errors import Refusal
from rules.language import Message, say

log = logging.getLogger(__name__)

Outcome = Literal["nothing", "unknown", "saved"]
"""What is known to have been changed."""

_UNAVAILABLE: dict[Outcome, Message] = {
    "nothing": Message(
        "The database cannot be reached just now, so nothing was rolled or changed. "
        "Try again shortly, and tell the bot's host if it goes on."
    ),
    "unknown": Message(
        "The database failed partway, so that may have been saved. "
        "Check /log show before you try again, and tell the bot's host if it goes on."
    ),
    "saved": Message(
        "That was saved, but the database failed afterwards. Do not repeat it. "
        "Wait for its result, and tell the bot's host if it goes on."
    ),
}


def explain(error: Exception, outcome: Outcome) -> str:
    """What to tell the user whose interaction raised this. Whatever is not a refusal is logged too."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, Unavailable):
        log.warning("The database is unavailable: %s", error)
        return str(_UNAVAILABLE[outcome])
    log.error("An interaction failed", exc_info=error)
    return say(
        "Something went wrong in Rollwright. Check /log show to see whether it took effect, and tell the bot's host."
    )
