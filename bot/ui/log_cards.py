"""The cards of /log."""

from bot.records.actions import Post
from bot.records.entries import Entry
from bot.table import secrecy
from bot.table.acts import Visit
from bot.table.reading import Page
from bot.ui import entry_cards
from bot.ui.cards import Card
from bot.ui.controls import Tap, Verb, button
from bot.ui.text import lines, link, struck, when


def _line(visit: Visit, entry: Entry, post: Post | None) -> str:
    told = entry_cards.line(visit.table, entry, visit.viewer)
    lock = "" if secrecy.is_open(entry) else "🔒 "
    jump = f" [↗]({link(visit.caller.server, post)})" if post else ""
    return f"{when(entry.at, 'R')} {lock}{struck(told) if entry.undone else told}{jump}"


def page(visit: Visit, found: Page) -> Card:
    if not found.entries:
        return Card("Log", "Nothing has been logged yet.")
    first, last = found.entries[0][0].id, found.entries[-1][0].id
    turns = [
        button("Older", Tap(Verb.LOG, visit.table.id, 0, (first, 0)), disabled=not found.older),
        button("Newer", Tap(Verb.LOG, visit.table.id, 0, (0, last)), disabled=not found.newer),
    ]
    return Card(
        "Log", lines(*(_line(visit, *each) for each in found.entries)), rows=[turns] * (found.older or found.newer)
    )
