"""The cards of /session. Both are public."""

from collections import Counter

from bot.records.campaigns import MAIN_PARTY, Session
from bot.records.characters import Character
from bot.records.entries import EVERYONE, Entry
from bot.records.events import SessionEnded
from bot.table.characters import finding
from bot.table.core import people
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.table.log import recaps
from bot.table.log.recaps import Recap
from bot.ui.characters import condition_lines
from bot.ui.core.cards import Card, Colour, as_fields
from bot.ui.core.markdown import bold, escape, lines, shorten
from bot.ui.log import entry_cards, session_controls
from rules.language import Name, labelled, say, say_plural, term

_LONGEST_NOTE = 250
Fields = list[tuple[str, str]]


async def draw(visit: Visit, entry: Entry) -> Card:
    """The card for the entry that began or ended a session, with what everyone in the caller's channel may see."""
    with visit.table.in_public():
        table, sessions = visit.table, visit.table.all(Session)
        if isinstance(entry.content, SessionEnded):
            return _end(table, await recaps.recap(visit, sessions[entry.session]))
        # A party that has just been formed looks back on the main party's last session.
        earlier = [each for each in sessions.values() if each.id < entry.session and each.ended is not None]
        own, main = ([each for each in earlier if each.party == party] for party in (table.party, MAIN_PARTY))
        last = max(own or main, key=lambda each: each.id, default=None)
        title = entry.content.note.text if entry.content.note else ""
        return _start(table, sessions[entry.session], title, await recaps.recap(visit, last) if last else None)


def _start(table: Table, session: Session, title: str, last_time: Recap | None) -> Card:
    party = as_fields(say("The party"), [_state(table, character) for character in finding.party(table)])
    heading = _heading(say("Session {number} begins", number=session.number), title)
    if not last_time:
        return Card(heading, colour=Colour.GM, fields=party)
    text = bold(_heading(say("Last time, in session {number}", number=last_time.session.number), last_time.title))
    return Card(heading, lines(text, *_figures(table, last_time)), Colour.GM, fields=_notes(table, last_time) + party)


def _end(table: Table, recap: Recap) -> Card:
    heading = _heading(say("Session {number} has ended", number=recap.session.number), recap.title)
    rows = [session_controls.public_buttons(table, recap.session.id)]
    return Card(heading, lines(*_figures(table, recap)), Colour.GM, fields=_notes(table, recap), rows=rows)


def _heading(words: str, title: str) -> str:
    return labelled(words, escape(title)) if title else words


def _state(table: Table, character: Character) -> str:
    rules = table.pool_rules(character)
    pools = [
        f"{escape(term(pool))} {rules[pool].shown(left)}"
        for pool, left in table.pools(character, apparent=True).items()
        if left or rules[pool].start
    ]
    return " · ".join([bold(escape(character.name)), *pools, *condition_lines.of(table, character.id, apparent=True)])


def _figures(table: Table, recap: Recap) -> list[str]:
    session, tests = recap.session, recap.tests
    figures = {
        say("Length"): _length((session.ended or session.started) - session.started),
        say("Tests"): say(
            "{total} ({passed} passed, {failed} failed)", total=tests.total(), passed=tests[True], failed=tests[False]
        )
        if tests
        else say("none"),
        say("Best roll"): entry_cards.line(table, recap.best, EVERYONE) if recap.best else "",
        say("Worst roll"): entry_cards.line(table, recap.worst, EVERYONE) if recap.worst else "",
        say("Contests"): _contests(recap.contests),
        say("Criticals suffered"): _shares(recap.criticals),
        **{
            say("{pool} spent", pool=Name(pool)): f"{spent.total()} ({_shares(spent)})"
            for pool, spent in sorted(recap.spent.items())
        },
        say("XP awarded"): _shares(recap.xp),
    }
    return [labelled(bold(name), figure) for name, figure in figures.items() if figure]


def _length(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    days, hours = divmod(hours, 24)
    parts = [
        say_plural("{count} day", "{count} days", days) if days else "",
        say_plural("{count} hour", "{count} hours", hours) if hours else "",
        say_plural("{count} minute", "{count} minutes", minutes) if minutes else "",
    ]
    return ", ".join(filter(None, parts)) or say("under a minute")


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    """Each name as markdown with its count, the highest count first."""
    return [(escape(name), count) for name, count in sorted(counts.items(), key=lambda each: (-each[1], each[0]))]


def _shares(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in _ranked(counts))


def _contests(winners: Counter[str | None]) -> str:
    won = _ranked(Counter({name: count for name, count in winners.items() if name is not None}))
    parts = [say_plural("{name} won {count}", "{name} won {count}", count, name=name) for name, count in won]
    if winners[None]:
        parts.append(say_plural("{count} without a winner", "{count} without a winner", winners[None]))
    return f"{winners.total()} ({', '.join(parts)})" if winners else ""


def _notes(table: Table, recap: Recap) -> Fields:
    rows = [f"📝 {escape(shorten(people.with_names(table, note), _LONGEST_NOTE))}" for note in recap.notes]
    if recap.earlier_notes or any(len(note) > _LONGEST_NOTE for note in recap.notes):
        rows.append(
            say_plural(
                "Read its {count} note in full with `/log show kind:note session:{number}`.",
                "Read its {count} notes in full with `/log show kind:note session:{number}`.",
                len(recap.notes) + recap.earlier_notes,
                number=recap.session.number,
            )
        )
    return as_fields(say("Notes"), rows)
