"""/roll."""

from bot.records.base import Who
from bot.records.entries import Audience, Entry, PlainDice
from bot.table import cast
from bot.table.acts import Act
from bot.table.asks import Ask
from rules.dice import throw


def roll(act: Act, ask: Ask) -> Entry:
    caller = act.caller
    character = cast.played_by(act.table, caller.user)
    content = PlainDice(
        character.who if character else Who(caller.name, user=caller.user),
        throw(ask.dice, act.dice),
        ask.note,
    )
    return act.log(content, Audience.SECRET, caller.user) if ask.secret else act.log(content)
