"""Users and roles by name. Discord shows a mention as a bare number to anyone whose client has not met that user."""

import re

from bot.records.base import Note
from bot.records.entries import Entry, Viewer
from bot.records.places import Person
from bot.table.core.snapshot import Table
from bot.words import entry_words
from rules.language import say

_MENTION = re.compile(r"<@[!&]?(\d{1,20})>")


def name_of(table: Table, id_: int) -> str:
    """A user's or a role's name. It is empty if the campaign has not seen it."""
    person = table.get(Person, id_)
    return person.name if person else ""


def with_names(table: Table, text: str) -> str:
    """Plain text in which each mention of someone whom the campaign knows has become their @name."""
    return _MENTION.sub(lambda found: f"@{name}" if (name := name_of(table, int(found[1]))) else found[0], text)


def note_text(table: Table, note: Note | None) -> str:
    """A note as plain text, with names for its mentions. Empty if there is none."""
    return with_names(table, note.text) if note else ""


def sentence(table: Table, entry: Entry, viewer: Viewer, *, in_full: bool = False) -> str:
    """An entry as plain text. Only someone whose name the campaign has never seen is given by their id."""

    def person(id_: int, role: bool) -> str:
        return name_of(table, id_) or (str(id_) if role else say("user {id}", id=id_))

    return with_names(table, entry_words.sentence(entry, table.game, viewer, person, in_full=in_full))
