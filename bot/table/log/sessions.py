"""/session: an evening's play, from start to end."""

from msgspec.structs import replace

from bot.records import events
from bot.records.campaigns import Session
from bot.records.entries import Entry
from bot.table.characters import finding
from bot.table.core.acts import Act
from rules.errors import Refusal
from rules.language import Message


def start(act: Act, title: str) -> Entry:
    """Start the session of the party that plays here."""
    act.require_gm(Message("Only a GM can start a session."))
    if running := act.table.session:
        raise Refusal("Session {number} is still running. End it first with /session end.", number=running.number)
    number = max(act.table.all(Session), default=0) + 1
    act.put(Session(number, number, act.caller.now, party=act.table.party, channel=act.caller.channel))
    return act.log(events.SessionBegan(number, note=act.note(title)))


def end(act: Act) -> Session:
    act.require_gm(Message("Only a GM can end a session."))
    session = act.table.session
    if not session:
        raise Refusal("No session is running. Start one with /session start.")
    act.log(events.SessionEnded(session.number))  # While it still runs, so that this entry belongs to it.
    return act.put(
        replace(session, ended=act.caller.now, characters=tuple(each.id for each in finding.party(act.table)))
    )
