"""Cards for log entries that have no request: plain dice, spells and changes."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.records.entries import Entry, PlainDice, Roll, Spell, TableRoll, Viewer
from bot.table.core import people
from bot.table.core.snapshot import Table
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Control
from bot.ui.core.markdown import bold, escape, lines, mention, quotation, struck
from bot.ui.random_tables import table_cards
from bot.ui.rolls import seat_lines
from bot.words import dice_words, roll_words
from rules.dice import Throw
from rules.language import say, say_plural
from rules.numbers import plain


def line(table: Table, entry: Entry, viewer: Viewer) -> str:
    """An entry as one line of markdown."""
    return escape(people.sentence(table, entry, viewer))


def person(table: Table, id_: int, *, role: bool = False) -> str:
    """A user or a role in markdown: by name, or as a mention if the campaign has not seen the name."""
    return escape(people.name_of(table, id_)) or mention(id_, role)


def draw(table: Table, entries: Sequence[Entry], viewer: Viewer, *rows: Sequence[Control]) -> Card:
    """The card of an action's entries, for one user or for everyone."""
    with table.in_public(unless=bool(viewer.user)):
        return _card(table, entries, viewer, rows)


def _card(table: Table, entries: Sequence[Entry], viewer: Viewer, rows: Sequence[Sequence[Control]]) -> Card:
    last = entries[-1]
    footer = (
        ""
        if last.is_open
        else say("Only you and the GMs know of this.")
        if last.confidant
        else say("Only the GMs know of this.")
    )
    match last.content:
        case PlainDice(who=who, throws=throws, note=note):
            title, rolled = _dice(throws)
            verdicts = {each.success for each in throws}
            return Card(
                f"🎲 {escape(title)}",
                lines(quotation(people.note_text(table, note)), *rolled),
                seat_lines.COLOURS[verdicts.pop() if len(verdicts) == 1 else None],
                author=who.name,
                footer=footer,
                rows=rows,
            )
        case TableRoll():
            return replace(table_cards.rolled(table, last.content), footer=footer, rows=rows)
        case Spell(who=who, casting=casting, note=name):
            outcome, *rest = roll_words.casting(casting, last.is_veiled_from(viewer))
            channelling = [_channelling(table, entry, viewer) for entry in entries[:-1]]
            title = f"{'✨' if casting.success else '❌'} {outcome}"
            colour = Colour.GM if casting.backlash else seat_lines.COLOURS[casting.success]
            return Card(
                title,
                lines(*channelling, *rest),
                colour,
                say("{who} casts {spell}", who=who.name, spell=name.text)
                if name
                else say("{who} casts a spell", who=who.name),
                rows=rows,
            )
    return Card(
        title=f"📝 {say('Note by {author}', author=person(table, last.user))}" if last.kind == "note" else "",
        text=lines(*(line(table, entry, viewer) for entry in entries)),
        colour=Colour.GM,
        footer=footer,
        rows=rows,
    )


def _dice(throws: Sequence[Throw]) -> tuple[str, list[str]]:
    """The plain title of a card of dice, and a line of markdown for each throw."""
    rolls = dice_words.by_roll(throws)
    titles, rolled = [], []
    for dice, repeats in rolls:
        titles.append(
            f"{dice}: {plain(repeats[0].total)}"
            if len(repeats) == 1
            else say_plural("{dice}, {count} time", "{dice}, {count} times", len(repeats), dice=dice)
        )
        label = f"{escape(dice)}: " if len(rolls) > 1 else ""
        rolled += [
            f"{label}{each.working(struck)} = {dice_words.judged(each, bold(plain(each.total)))}" for each in repeats
        ]
    return "; ".join(titles), rolled


def _channelling(table: Table, entry: Entry, viewer: Viewer) -> str:
    assert isinstance(entry.content, Roll)
    outcome = seat_lines.outcome(table.game, entry.content.result, entry.is_veiled_from(viewer))
    return say("Channelling: {outcome}", outcome=outcome)
