"""The cards of /session. Both are public."""

from collections import Counter

from bot.records.campaigns import Session
from bot.records.characters import Character
from bot.records.entries import EVERYONE, Entry, Event
from bot.table.characters import finding
from bot.table.core import people
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.table.log import recaps
from bot.table.log.recaps import Recap
from bot.ui.core.cards import Card, Colour, as_fields
from bot.ui.core.markdown import bold, escape, lines, shorten
from bot.ui.log import entry_cards
from rules.numbers import counted

_LONGEST_NOTE = 250
Fields = list[tuple[str, str]]


async def draw(visit: Visit, entry: Entry) -> Card:
    """The card for the entry that began or ended a session, with what everyone in the caller's channel may see."""
    table, sessions = visit.table, visit.table.all(Session)
    assert isinstance(entry.content, Event)
    if entry.content.subject == "end":
        return _end(table, await recaps.recap(visit, sessions[entry.session]))
    last = sessions.get(entry.session - 1)
    return _start(table, sessions[entry.session], entry.content.note, await recaps.recap(visit, last) if last else None)


def _start(table: Table, session: Session, title: str, last_time: Recap | None) -> Card:
    party = as_fields("The party", [_state(table, character) for character in finding.party(table)])
    heading = _heading(f"Session {session.number} begins", title)
    if not last_time:
        return Card(heading, colour=Colour.GM, fields=party)
    text = bold(_heading(f"Last time, in session {last_time.session.number}", last_time.title))
    return Card(heading, lines(text, *_figures(table, last_time)), Colour.GM, fields=_notes(table, last_time) + party)


def _end(table: Table, recap: Recap) -> Card:
    heading = _heading(f"Session {recap.session.number} has ended", recap.title)
    return Card(heading, lines(*_figures(table, recap)), Colour.GM, fields=_notes(table, recap))


def _heading(words: str, title: str) -> str:
    return f"{words}: {escape(title)}" if title else words


def _state(table: Table, character: Character) -> str:
    rules, status = table.pool_rules(character), table.status(character.id)
    pools = [
        f"{pool} {rules[pool].shown(left)}"
        for pool, left in table.pools(character, apparent=True).items()
        if left or rules[pool].start
    ]
    return " · ".join([bold(escape(character.name)), *pools, *status.apparent_conditions])


def _figures(table: Table, recap: Recap) -> list[str]:
    session, tests = recap.session, recap.tests
    figures = {
        "Length": _length((session.ended or session.started) - session.started),
        "Tests": f"{tests.total()} ({tests[True]} passed, {tests[False]} failed)" if tests else "none",
        "Best roll": entry_cards.line(table, recap.best, EVERYONE) if recap.best else "",
        "Worst roll": entry_cards.line(table, recap.worst, EVERYONE) if recap.worst else "",
        "Contests": _contests(recap.contests),
        "Criticals suffered": _shares(recap.criticals),
        **{f"{pool} spent": f"{spent.total()} ({_shares(spent)})" for pool, spent in sorted(recap.spent.items())},
        "XP awarded": _shares(recap.xp),
    }
    return [f"{bold(f'{name}:')} {figure}" for name, figure in figures.items() if figure]


def _length(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    days, hours = divmod(hours, 24)
    parts = [counted(count, unit) for count, unit in ((days, "day"), (hours, "hour"), (minutes, "minute")) if count]
    return ", ".join(parts) or "under a minute"


def _shares(counts: Counter[str], verb: str = "") -> str:
    ranked = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
    return ", ".join(f"{escape(name)} {verb}{count}" for name, count in ranked)


def _contests(winners: Counter[str | None]) -> str:
    won = _shares(Counter({name: count for name, count in winners.items() if name is not None}), "won ")
    undecided = f"{winners[None]} without a winner" if winners[None] else ""
    return f"{winners.total()} ({', '.join(filter(None, [won, undecided]))})" if winners else ""


def _notes(table: Table, recap: Recap) -> Fields:
    rows = [f"📝 {escape(shorten(people.with_names(table, note), _LONGEST_NOTE))}" for note in recap.notes]
    if recap.earlier_notes or any(len(note) > _LONGEST_NOTE for note in recap.notes):
        count = counted(len(recap.notes) + recap.earlier_notes, "note")
        rows.append(f"Read its {count} in full with `/log show kind:note session:{recap.session.number}`.")
    return as_fields("Notes", rows)
