"""A character's conditions in words, each with its modifier and the time that it has left."""

from bot.table.characters.marks import time_left
from bot.table.core.snapshot import Table
from bot.ui.core.markdown import escape
from bot.words import event_words


def of(table: Table, character: int, *, apparent: bool, but: str = "") -> list[str]:
    """One piece of markdown for each condition, sorted, since their order could tell of a secret."""
    marks = [each for each in table.marks(character, apparent=apparent) if each.condition != but]
    told = {
        event_words.condition(
            each.condition, each.modifier, each.lasts if each.until else None, time_left(table, character, each)
        )
        for each in marks
    }
    return sorted(map(escape, told))
