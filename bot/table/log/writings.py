"""Putting back a random table or a saved roll."""

from bot.records.base import Writing
from bot.records.random_tables import RandomTable
from bot.table.core.acts import Act
from bot.table.random_tables import finding, keeping
from bot.table.rolls import saved_rolls
from rules.errors import Refusal
from rules.language import quoted


def restore(act: Act, writing: Writing) -> None:
    """Put it back, unless its writer has been erased, its name is taken, or it no longer fits in with the rest."""
    if not writing.writer:
        raise Refusal("That cannot come back, because its writer's data has been erased.")
    is_table = isinstance(writing, RandomTable)
    namesake = (
        finding.called(act.table, writing.name)
        if is_table
        else saved_rolls.called(act.table, writing.writer, writing.name)
    )
    if namesake and namesake.id != writing.id:
        raise Refusal("The name {text} has been used again since. Undo that first.", text=quoted(writing.name))
    act.put(writing)
    if is_table:
        keeping.check_together(act.table)
