"""The question that /gm undo asks."""

from bot.records.entries import Entry
from bot.table.core.acts import Visit
from bot.table.log.undo import Unconfirmed
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Style, Tap, Verb
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.log import entry_cards
from bot.ui.rolls.pending_cards import label
from rules.names import listed

CONFIRMED = "sure"


def ask_to_undo(visit: Visit, asked: Unconfirmed) -> Card:
    """The question before an undo that would pass over something later, or remove a character."""
    table, skipped, text = visit.table, asked.skipped, []
    if isinstance(skipped, Entry):
        text.append(f"The latest action cannot be undone: {entry_cards.line(table, skipped, visit.viewer)}")
    elif skipped:
        text.append(f"The latest card, {escape(label(skipped))}, has no die to take back.")
    text.append(f"{'Before it' if skipped else 'To be undone'}: {entry_cards.line(table, asked.entry, visit.viewer)}")
    if asked.removed:
        played = [
            escape(each.name) + (f" (played by {entry_cards.person(table, each.owner)})" if each.owner else "")
            for each in asked.removed
        ]
        text.append(f"⚠️ Undoing that {bold('removes')} {listed(played, 'and')} from the campaign, for good.")
    names = listed([each.name for each in asked.removed], "and", 3)
    undo = Button(
        f"Undo, and remove {names}" if names else "Undo that",
        Tap(Verb.UNDO, table.id, asked.action, (CONFIRMED,)),
        Style.DANGER if names else Style.MAIN,
    )
    return Card("Undo?", lines(*text), Colour.GM, rows=[[undo, Button("Cancel", Tap(Verb.CANCEL, table.id))]])
