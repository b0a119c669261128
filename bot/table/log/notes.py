"""/log note: a line of story."""

from bot.records import events
from bot.records.entries import Audience, Entry
from bot.table.core.acts import Act
from rules.errors import Refusal

LONGEST = 1000


def note(act: Act, text: str, *, secret: bool) -> Entry:
    """Log a note. A secret one is visible to the GMs and, if a player wrote it, to that player."""
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST:
        raise Refusal("A note has from 1 to {most} characters. Write a longer one as several.", most=LONGEST)
    event = events.Noted(note=act.note(text))
    if not secret:
        return act.log(event)
    return act.log(event, Audience.GMS) if act.gm else act.log(event, Audience.SECRET, act.caller.user)
