"""The question that /gm undo asks."""

from bot.records.entries import Entry
from bot.table.core.acts import Visit
from bot.table.log.undo import Unconfirmed
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Style, Tap, Verb, cancel_button
from bot.ui.core.markdown import escape, lines
from bot.ui.log import entry_cards
from bot.ui.rolls.pending_cards import label
from rules.language import all_of, say

CONFIRMED = "sure"


def ask_to_undo(visit: Visit, asked: Unconfirmed) -> Card:
    """The question before an undo that would pass over something later, or remove a character."""
    table, skipped, text = visit.table, asked.skipped, []
    if isinstance(skipped, Entry):
        latest = entry_cards.line(table, skipped, visit.viewer)
        text.append(say("The latest action cannot be undone: {entry}", entry=latest))
    elif skipped:
        text.append(say("The latest card, {card}, has no die to take back.", card=escape(label(skipped))))
    entry = entry_cards.line(table, asked.entry, visit.viewer)
    text.append(say("Before it: {entry}", entry=entry) if skipped else say("To be undone: {entry}", entry=entry))
    if asked.removed:
        played = [
            say("{name} (played by {player})", name=escape(each.name), player=entry_cards.person(table, each.owner))
            if each.owner
            else escape(each.name)
            for each in asked.removed
        ]
        text.append(say("⚠️ Undoing that **removes** {names} from the campaign, for good.", names=all_of(played)))
    names = [each.name for each in asked.removed]
    undo = Button(
        say("Undo, and remove {names}", names=all_of(names, 3)) if names else say("Undo that"),
        Tap(Verb.UNDO, table.id, asked.action, (CONFIRMED,)),
        Style.DANGER if names else Style.MAIN,
    )
    return Card(say("Undo?"), lines(*text), Colour.GM, rows=[[undo, cancel_button(table.id)]])
