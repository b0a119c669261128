"""/session: an evening's play, from start to end."""

from msgspec.structs import replace

from bot.records.campaigns import Session
from bot.records.entries import Difference, Event
from bot.table.core.acts import Act
from rules.errors import Refusal


def start(act: Act, title: str) -> Session:
    act.require_gm("start a session")
    if running := act.table.session:
        raise Refusal(f"Session {running.number} is still running. End it first with /session end.")
    number = max(act.table.all(Session), default=0) + 1
    session = act.put(Session(number, number, act.caller.now))
    _log(act, session, "start", title)
    return session


def end(act: Act) -> Session:
    act.require_gm("end a session")
    session = act.table.session
    if not session:
        raise Refusal("No session is running. Start one with /session start.")
    _log(act, session, "end")
    return act.put(replace(session, ended=act.caller.now))


def _log(act: Act, session: Session, what: str, title: str = "") -> None:
    """While the session runs, so that both of its ends belong to it."""
    act.log(Event("session", (), what, (Difference("Session", "", str(session.number)),), title))
