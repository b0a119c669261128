"""A session summed up. A recap is posted in the channel, so it is made from what everyone there may see."""

from collections import Counter

from bot.records import events
from bot.records.base import Who
from bot.records.campaigns import Session
from bot.records.entries import EVERYONE, Decision, Entry, Roll
from bot.storage import log
from bot.table.core.acts import Visit
from rules.ruleset import Ruleset

NOTES_KEPT = 10


class Recap:
    """A session's totals. Give it entries newest first, so it sees a reroll before the roll that was replaced."""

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
        self._spent: dict[str, Counter[str]] = {}
        self.xp = Counter[str]()
        self.criticals = Counter[str]()
        """By victim."""
        self.notes: list[str] = []
        """The latest few, oldest first."""
        self.earlier_notes = 0
        self._game = game
        self._replaced: dict[int, Entry] = {}
        self._names: dict[int, str] = {}
        """Each character's latest name, so that one who was renamed is counted once."""

    def take(self, entry: Entry) -> None:
        content, within = entry.content, entry.session == self.session.id
        for who in entry.about:
            self._names.setdefault(who.character, who.name)
        if isinstance(content, Roll | Decision):
            # A test belongs to the session of its first die, even if it was corrected afterwards.
            last = self._replaced.pop(entry.id, entry)
            if content.replaces:
                self._replaced[content.replaces] = last
            elif within:
                self._outcome(last)
        if within and isinstance(content, Roll):
            for pool, amount in content.spent.items():
                if pool == self._game.spending.reroll or not entry.is_veiled_from(EVERYONE):
                    self._spend(pool, self._name(content.who), amount)
        elif within and isinstance(content, events.Event):
            self._event(content)

    def _outcome(self, entry: Entry) -> None:
        match entry.content:
            case Decision(about=sides, winner=winner):
                self.contests[None if winner is None else self._name(sides[winner])] += 1
            case Roll(result=result):
                self.tests[result.success] += 1
                # Being the best or the worst would say something of a hidden target.
                if result.face is None or result.success is None or entry.is_veiled_from(EVERYONE):
                    return
                if result.success:
                    self.best = max(entry, self.best or entry, key=_margin)
                else:
                    self.worst = min(entry, self.worst or entry, key=_margin)

    def _event(self, event: events.Event) -> None:
        match event:
            case events.PointSpent():
                for who in event.about:
                    self._spend(event.pool, self._name(who), 1)
            case events.CriticalSuffered():
                self.criticals.update(map(self._name, event.about))
            case events.Awarded():
                self.xp.update({self._name(who): event.after - event.before for who in event.about})
            case events.Noted() if event.note and len(self.notes) < NOTES_KEPT:
                self.notes.insert(0, event.note.text)
            case events.Noted():
                self.earlier_notes += 1
            case events.SessionBegan():
                self.title, self.complete = event.note.text if event.note else "", True

    def _name(self, who: Who) -> str:
        return self._names[who.character] if who.character else who.name

    def _spend(self, pool: str, name: str, amount: int) -> None:
        totals = self._spent.setdefault(pool, Counter())
        totals[name] += amount

    @property
    def spent(self) -> dict[str, Counter[str]]:
        """What was spent and not returned, by pool and then by character."""
        return {pool: +totals for pool, totals in self._spent.items() if +totals}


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
        if entry.stands:
            made.take(entry)
        if made.complete:
            break
    return made
