"""/log note: a line of story."""

from bot.records.entries import Audience, Entry, Event
from bot.table.core.acts import Act
from rules.errors import Refusal

LONGEST = 1000


def note(act: Act, text: str, *, secret: bool) -> Entry:
    """A GM's secret note is for whoever is a GM. A player's is also for that player."""
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST:
        raise Refusal(f"A note has from 1 to {LONGEST} characters. Write a longer one as several.")
    event = Event("note", note=text)
    if not secret:
        return act.log(event)
    return act.log(event, Audience.GMS) if act.gm else act.log(event, Audience.SECRET, act.caller.user)
