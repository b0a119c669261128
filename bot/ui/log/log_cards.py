"""The cards of /log."""

from datetime import UTC, datetime
from itertools import accumulate

import discord
from msgspec.structs import replace

from bot.files.exports import Export
from bot.records.actions import Post
from bot.records.characters import Character
from bot.records.entries import Entry, Viewer
from bot.records.searches import Search
from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.table.log.searching import FROM_THE_START, Page
from bot.ui.core.cards import TEXT_LIMIT, Card
from bot.ui.core.controls import Button, Tap, Verb
from bot.ui.core.markdown import escape, lines, link, struck, when
from bot.ui.log import entry_cards
from bot.words import roll_words
from rules.language import Message, day, known, say, say_plural, term

_SIGNED = frozenset({"create", "edit", "improve", "give", "delete", "adjust", "xp", "campaign", "gm", "undo"})
"""The kinds of entry whose line in the log names the user who made it."""
_UNDONE, _CANCELLED = Message("{entry} (undone)"), Message("{entry} (cancelled by a later change)")

_KIND_NAMES = (
    known("test"),
    known("contest"),
    known("dice"),
    known("saved"),
    known("table"),
    known("tables"),
    known("spell"),
    known("note"),
    known("call"),
    known("challenge"),
    known("decline"),
    known("allow"),
    known("correct"),
    known("close"),
    known("difficulty"),
    known("advance"),
    known("condition"),
    known("create"),
    known("edit"),
    known("improve"),
    known("give"),
    known("delete"),
    known("adjust"),
    known("spend"),
    known("xp"),
    known("attack"),
    known("defend"),
    known("damage"),
    known("critical"),
    known("fight"),
    known("turn"),
    known("session"),
    known("campaign"),
    known("gm"),
    known("reveal"),
    known("undo"),
    known("erase"),
)
"""Puts each kind of entry in the message catalogue, for the suggestions and the title of /log show."""


def skill_name(key: str) -> str:
    """The reader's name for a skill as the log stores it, which may be two skills combined."""
    first, _, second = key.partition(" with ")
    return roll_words.tested(first, second, 0) if second and term(key) == key else term(key)


def scope(visit: Visit, search: Search) -> str:
    """What a search is limited to, for a title."""
    character = visit.table.get(Character, search.character)
    filters = [
        character.name
        if character and finding.is_known(visit, character)
        else say("one character") * bool(search.character),
        search.skill and skill_name(search.skill),
        say("session {number}", number=search.session) * bool(search.session),
        search.kind and term(search.kind),
        search.text and say("“{text}”", text=search.text),
    ]
    return escape(" · ".join(filter(None, filters)) or visit.table.campaign.name)


def wording(table: Table, viewer: Viewer, entry: Entry) -> str:
    """An entry as a viewer reads it in the log, without its time and its link. A search matches this and no more."""
    told = entry_cards.line(table, entry, viewer)
    author = entry_cards.person(table, entry.user) if entry.user else ""
    parts = [
        "" if entry.is_open else "🔒",
        # Without its mark, a note could be made to read like a roll.
        f"📝 {say('{label}:', label=author or say('Note'))}" if entry.kind == "note" else "",
        told if entry.stands else str((_UNDONE if entry.undone else _CANCELLED).of(entry=struck(told))),
        say("By {author}.", author=author) if author and entry.kind in _SIGNED else "",
    ]
    return " ".join(filter(None, parts))


def _line(visit: Visit, entry: Entry, post: Post | None) -> str:
    told = f"{when(entry.at, 'R')} {wording(visit.table, visit.viewer, entry)}"
    return f"{told} [↗]({link(visit.caller.server, post)})" if post else told


def fit(visit: Visit, page: Page) -> tuple[Page, str]:
    """Trim a page to the entries that fit on a card, and return it with its text. The rest go on the next page."""
    told = [_line(visit, *each) for each in page.entries]
    lengths = accumulate(len(each) + 1 for each in (told if page.forwards else reversed(told)))
    count = max(1, sum(length <= TEXT_LIMIT for length in lengths))
    if count >= len(told):
        return page, lines(*told)
    if page.forwards:
        return replace(page, entries=page.entries[:count], newer=True, stopped_at=None), lines(*told[:count])
    return replace(page, entries=page.entries[-count:], older=True, stopped_at=None), lines(*told[-count:])


def draw(visit: Visit, page: Page, text: str, bookmark: int) -> Card:
    title = say("Log: {scope}", scope=scope(visit, page.search))
    if not (page.entries or page.older or page.newer):
        return Card(title, say("Nothing has been logged yet.") if page.search == Search() else say("No entry matches."))
    footer = ""
    if page.stopped_at:
        reached = day(datetime.fromtimestamp(page.stopped_at.at, UTC).date())
        footer = say("The log is long, and the search got as far as {date}. Turn the page to go on.", date=reached)
    first, last = page.edges
    turns = [
        Button(label, Tap(Verb.LOG, visit.table.id, bookmark, (before, after)), disabled=not more)
        for label, before, after, more in (
            (say("Oldest"), 0, FROM_THE_START, page.older),
            (say("Older"), first, 0, page.older),
            (say("Newer"), 0, last, page.newer),
            (say("Newest"), 0, 0, page.newer),
        )
    ]
    return Card(
        title,
        text or say("Nothing matches in this part of the log."),
        footer=footer,
        rows=[turns] if page.older or page.newer else (),
    )


def export(visit: Visit, made: Export, part: int) -> Card:
    """The card for one file of an export. Each file has its own message, as Discord limits a message's size."""
    path, parts = made.files[part - 1], len(made.files)
    text = lines(
        say_plural("{count} entry.", "{count} entries.", made.entries),
        say("It holds the secrets, so keep it from the players. `secrets:false` leaves them out.")
        if made.secrets
        else say("It leaves out the secrets."),
        say("This is part {part} of {parts}. Each part can be read by itself.", part=part, parts=parts) * (parts > 1),
    )
    return Card(say("Log: {scope}", scope=escape(visit.table.campaign.name)), text, files=[discord.File(path)])
