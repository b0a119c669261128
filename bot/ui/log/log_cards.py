"""The cards of /log."""

from itertools import accumulate

import discord
from msgspec.structs import replace

from bot.files.exports import Export
from bot.records.actions import Post
from bot.records.characters import Character
from bot.records.entries import Entry
from bot.records.searches import Search
from bot.table.characters import finding
from bot.table.core import secrecy
from bot.table.core.acts import Visit
from bot.table.log.searching import FROM_THE_START, Page
from bot.ui.core.cards import TEXT_LIMIT, Card
from bot.ui.core.controls import Button, Tap, Verb
from bot.ui.core.markdown import escape, lines, link, struck, when
from bot.ui.log import entry_cards
from rules.numbers import counted

_SIGNED = frozenset({"create", "edit", "give", "delete", "adjust", "xp", "campaign", "gm", "undo"})
"""The kinds of entry for which it matters who did it."""


def scope(visit: Visit, search: Search) -> str:
    """What a search is limited to, for a title."""
    character = visit.table.get(Character, search.character)
    filters = [
        character.name
        if character and finding.is_known(visit, character)
        else "one character" * bool(search.character),
        search.skill,
        f"session {search.session}" * bool(search.session),
        search.kind,
        search.text and f"“{search.text}”",
    ]
    return escape(" · ".join(filter(None, filters)) or visit.table.campaign.name)


def _line(visit: Visit, entry: Entry, post: Post | None) -> str:
    told = entry_cards.line(visit.table, entry, visit.viewer)
    author = entry_cards.person(visit.table, entry.user) if entry.user else ""
    parts = [
        when(entry.at, "R"),
        "" if secrecy.is_open(entry) else "🔒",
        # Without its mark, a note could be made to read like a roll.
        f"📝 {author or 'Note'}:" if entry.kind == "note" else "",
        f"{struck(told)} (undone)" if entry.undone else told,
        f"By {author}." if author and entry.kind in _SIGNED else "",
        f"[↗]({link(visit.caller.server, post)})" if post else "",
    ]
    return " ".join(filter(None, parts))


def fit(visit: Visit, page: Page) -> tuple[Page, str]:
    """As much of a page as a card holds, and its text. The rest is left for the next page in the same direction."""
    told = [_line(visit, *each) for each in page.entries]
    lengths = accumulate(len(each) + 1 for each in (told if page.forwards else reversed(told)))
    count = max(1, sum(length <= TEXT_LIMIT for length in lengths))
    if count >= len(told):
        return page, lines(*told)
    if page.forwards:
        return replace(page, entries=page.entries[:count], newer=True), lines(*told[:count])
    return replace(page, entries=page.entries[-count:], older=True), lines(*told[-count:])


def draw(visit: Visit, page: Page, text: str, bookmark: int) -> Card:
    title = f"Log: {scope(visit, page.search)}"
    if not page.entries:
        return Card(title, "Nothing has been logged yet." if page.search == Search() else "No entry matches.")
    first, last = page.entries[0][0].id, page.entries[-1][0].id
    turns = [
        Button(label, Tap(Verb.LOG, visit.table.id, bookmark, (before, after)), disabled=not more)
        for label, before, after, more in (
            ("Oldest", 0, FROM_THE_START, page.older),
            ("Older", first, 0, page.older),
            ("Newer", 0, last, page.newer),
            ("Newest", 0, 0, page.newer),
        )
    ]
    return Card(title, text, rows=[turns] if page.older or page.newer else ())


def export(visit: Visit, made: Export, part: int) -> Card:
    """One file to a message, which keeps each within the limit on a whole request."""
    path, parts = made.files[part - 1], len(made.files)
    text = lines(
        f"{counted(made.entries, 'entry', 'entries')}.",
        "It holds the secrets, so keep it from the players. `secrets:false` leaves them out."
        if made.secrets
        else "It leaves out the secrets.",
        f"This is part {part} of {parts}. Each part can be read by itself." * (parts > 1),
    )
    return Card(f"Log: {escape(visit.table.campaign.name)}", text, files=[discord.File(path)])
