"""The list of /gm secrets."""

from collections.abc import Sequence

from bot.records.entries import Entry
from bot.table.core import people
from bot.table.core.acts import Visit
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Choice, Tap, Verb, menu
from bot.ui.core.markdown import lines, when
from bot.ui.log import entry_cards


def secrets(visit: Visit, cards: Sequence[tuple[Entry, int]], page: int, *, more: bool) -> Card:
    """A page of secret cards, each given as its last roll and its number of rolls."""
    table = visit.table
    rows = [
        f"{when(last.at, 'R')} {entry_cards.line(table, last, visit.viewer)}"
        + f" And {rolls - 1} more on this card." * (rolls > 1)
        for last, rolls in cards
    ]
    choices = [Choice(people.sentence(table, last, visit.viewer), last.card) for last, _ in cards]
    turns = [
        Button(label, Tap(Verb.SECRETS, table.id, 0, (to,)), disabled=not possible)
        for label, to, possible in (("Previous", page - 1, page > 0), ("Next", page + 1, more))
    ]
    return Card(
        "Secrets",
        lines(*rows) or "Nothing has been rolled out of sight.",
        Colour.GM,
        footer="Secret and blind rolls come first, then those with hidden numbers." * (more or page > 0),
        rows=[menu("Open a card, to read or reveal it", Tap(Verb.VIEW, table.id), choices), turns * (more or page > 0)],
    )
