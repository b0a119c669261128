"""The rolls that users have saved under a name."""

from bot.records.base import Writing
from rules.roles import Text


class SavedRoll(Writing, frozen=True, tag="saved roll"):
    """Dice that /roll throws when their writer gives this name."""

    dice: Text
    note: Text = ""
    secret: bool = False
