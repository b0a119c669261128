"""Cards for log entries that have no request: plain dice, spells and changes."""

import re
from collections.abc import Sequence

from bot.records.entries import Entry, PlainDice, Roll, Spell, Viewer
from bot.table import secrecy, wording
from bot.table.snapshot import Table
from bot.ui import seat_lines
from bot.ui.cards import Card, Colour
from bot.ui.controls import Control
from bot.ui.text import bold, escape, lines, mention, struck
from rules.numbers import plain

# Wording is plain text, so a mention passes through it between characters that no user can type.
_PERSON = re.compile("\0(\\d+)(r?)\0")


def line(table: Table, entry: Entry, viewer: Viewer) -> str:
    """An entry as one line of markdown."""
    sentence = wording.sentence(entry, table.game, viewer, lambda id_, role: f"\0{id_}{'r' * role}\0")
    return _PERSON.sub(lambda found: mention(int(found[1]), bool(found[2])), escape(sentence))


def draw(table: Table, entries: Sequence[Entry], viewer: Viewer, *rows: Sequence[Control]) -> Card:
    last = entries[-1]
    footer = (
        ""
        if secrecy.is_open(last)
        else "Only you and the GMs know of this."
        if last.confidant
        else "Only the GMs know of this."
    )
    match last.content:
        case PlainDice(who=who, throws=throws, note=note):
            rolled = [f"{each.working(struck)} = {bold(plain(each.total))}" for each in throws]
            title = f"🎲 {throws[0].notation}" + (
                f": {plain(throws[0].total)}" if len(throws) == 1 else f", {len(throws)} times"
            )
            return Card(title, lines(note and f"“{escape(note)}”", *rolled), author=who.name, footer=footer, rows=rows)
        case Spell(who=who, casting=casting, note=name):
            outcome, *rest = wording.casting(casting, secrecy.is_veiled(last, viewer))
            channelling = [_channelling(table, entry, viewer) for entry in entries[:-1]]
            title = f"{'✨' if casting.success else '❌'} {outcome}"
            colour = Colour.GM if casting.backlash else seat_lines.COLOURS[casting.success]
            return Card(title, lines(*channelling, *rest), colour, f"{who.name} casts {name or 'a spell'}", rows=rows)
    return Card(
        title="📝 Note" if last.kind == "note" else "",
        text=lines(*(line(table, entry, viewer) for entry in entries)),
        colour=Colour.GM,
        footer=footer,
        rows=rows,
    )


def _channelling(table: Table, entry: Entry, viewer: Viewer) -> str:
    assert isinstance(entry.content, Roll)
    return f"Channelling: {seat_lines.outcome(table.game, entry.content.result, secrecy.is_veiled(entry, viewer))}"
