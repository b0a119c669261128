"""The list of /gm secrets."""

from collections.abc import Sequence

from bot.records.entries import Entry
from bot.table.core import people
from bot.table.core.acts import Visit
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Choice, Tap, Verb, menu
from bot.ui.core.markdown import lines, when
from bot.ui.log import entry_cards
from rules.language import say, say_plural


def secrets(visit: Visit, cards: Sequence[tuple[Entry, int]], page: int, *, more: bool) -> Card:
    """A page of secret cards, each given as its last roll and its number of rolls."""
    table = visit.table
    rows = []
    for last, rolls in cards:
        row = f"{when(last.at, 'R')} {entry_cards.line(table, last, visit.viewer)}"
        others = say_plural("And {count} more on this card.", "And {count} more on this card.", rolls - 1)
        rows.append(f"{row} {others}" if rolls > 1 else row)
    choices = [Choice(people.sentence(table, last, visit.viewer), last.card) for last, _ in cards]
    turns = [
        Button(label, Tap(Verb.SECRETS, table.id, 0, (to,)), disabled=not possible)
        for label, to, possible in ((say("Previous"), page - 1, page > 0), (say("Next"), page + 1, more))
    ]
    return Card(
        say("Secrets"),
        lines(*rows) or say("Nothing has been rolled out of sight."),
        Colour.GM,
        footer=say("Secret and blind rolls come first, then those with hidden numbers.") * (more or page > 0),
        rows=[
            menu(say("Open a card, to read or reveal it"), Tap(Verb.VIEW, table.id), choices),
            turns * (more or page > 0),
        ],
    )
