"""/roll."""

from bot.records.base import Who
from bot.records.entries import Audience, Entry, PlainDice
from bot.table.characters import finding
from bot.table.core.acts import Act
from bot.table.options.typed_options import Ask
from rules.dice import throw


def roll(act: Act, ask: Ask) -> Entry:
    caller = act.caller
    character = finding.played_by(act.table, caller.user)
    content = PlainDice(
        character.who if character else Who(caller.name, user=caller.user),
        throw(ask.dice, act.dice),
        act.note(ask.note),
    )
    return act.log(content, Audience.SECRET, caller.user) if ask.secret else act.log(content)
