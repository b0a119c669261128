"""A session summed up. A recap is posted in the channel, so it is made from what everyone there may see."""

from collections import Counter

from bot.records.campaigns import Session
from bot.records.entries import EVERYONE, Contest, Entry, Event, Roll
from bot.storage import log
from bot.table.core import secrecy
from bot.table.core.acts import Visit
from rules.ruleset import Ruleset

NOTES_KEPT = 10


class Recap:
    """Takes entries newest first, so that it meets a test's last form before the forms that this replaced."""

    def __init__(self, session: Session, game: Ruleset) -> None:
        self.session = session
        self.complete = False
        """It has been given the entry that began the session."""
        self.title = ""
        self.tests = Counter[bool | None]()
        """By success."""
        self.best: Entry | None = None
        self.worst: Entry | None = None
        self.contests = Counter[str | None]()
        """By winner."""
        self.spent: dict[str, Counter[str]] = {}
        """By pool, then by character."""
        self.xp = Counter[str]()
        self.criticals = Counter[str]()
        """By victim."""
        self.notes: list[str] = []
        """The latest few, oldest first."""
        self.earlier_notes = 0
        self._game = game
        self._replaced: dict[int, Entry] = {}

    def take(self, entry: Entry) -> None:
        content, within = entry.content, entry.session == self.session.id
        if isinstance(content, Roll | Contest):
            # A test belongs to the session of its first die, even if it was corrected afterwards.
            last = self._replaced.pop(entry.id, entry)
            if content.replaces:
                self._replaced[content.replaces] = last
            elif within:
                self._outcome(last)
        if within and isinstance(content, Roll):
            for pool, amount in content.spent.items():
                if pool == self._game.reroll or not secrecy.is_veiled(entry, EVERYONE):
                    self._spend(pool, content.who.name, amount)
        elif within and isinstance(content, Event):
            self._event(content)

    def _outcome(self, entry: Entry) -> None:
        match entry.content:
            case Contest(sides=sides, winner=winner):
                self.contests[None if winner is None else sides[winner].name] += 1
            case Roll(result=result):
                self.tests[result.success] += 1
                # Being the best or the worst would say something of a hidden target.
                if result.face is None or result.success is None or secrecy.is_veiled(entry, EVERYONE):
                    return
                if result.success:
                    self.best = max(entry, self.best or entry, key=_margin)
                else:
                    self.worst = min(entry, self.worst or entry, key=_margin)

    def _event(self, event: Event) -> None:
        match event.kind:
            case "spend":
                for who in event.about:
                    self._spend(event.subject, who.name, 1)
            case "critical":
                self.criticals.update(who.name for who in event.about)
            case "xp":
                gained = sum(_points(each.after) - _points(each.before) for each in event.differences)
                self.xp.update({who.name: gained for who in event.about})
            case "note" if len(self.notes) < NOTES_KEPT:
                self.notes.insert(0, event.note)
            case "note":
                self.earlier_notes += 1
            case "session" if event.subject == "start":
                self.title, self.complete = event.note, True

    def _spend(self, pool: str, name: str, amount: int) -> None:
        self.spent.setdefault(pool, Counter())[name] += amount


def _points(text: str) -> int:
    """An imported log may hold anything where a number belongs."""
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _margin(entry: Entry) -> float:
    """How far under its target a die fell, as a share of the die, so that a d10 compares with a d100."""
    assert isinstance(entry.content, Roll)
    result = entry.content.result
    return (result.target.value - (result.face or 0)) / result.target.sides


async def recap(visit: Visit, session: Session) -> Recap:
    made = Recap(session, visit.game)
    async for entry in log.backwards(visit.store, visit.table.id, visit.onlookers):
        # The entry that began the session is not among these if it was made out of sight.
        if entry.session != session.id and entry.at < session.started:
            break
        if not entry.undone:
            made.take(entry)
        if made.complete:
            break
    return made
