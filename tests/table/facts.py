"""The facts that a message shows, read from its words.

Only this, `roll_facts` and `fight_facts` know how cards are worded, so rewording one changes no story. They read
only what a person sees. Where a card gives a fact twice, as an icon and in words, reading it checks that the two agree.

A field left out of an expected value matches anything. None means that the message does not show it.
"""

import re

from bot.ui.core.cards import Colour
from tests.table.fight_facts import Critical, Fighter, FightFacts, Spell, Wounds
from tests.table.roll_facts import (
    _DIE,
    _ICON,
    _NUMBER,
    _OFFERS,
    ANY,
    Roll,
    _brief,
    _find,
    _names,
    _number,
    _pools,
    _rolls_of_call,
    _rolls_of_contest,
    _rolls_of_spell,
    _rolls_of_test,
    rolls_told,
)

__all__ = ["ANY", "GM_ONLY", "Critical", "Facts", "Fighter", "Roll", "Spell", "Wounds", "rolls_told"]

GM_ONLY = "Only a GM"
"""The cause of the commonest refusal."""


class Facts(FightFacts):
    """The facts of a message that has `text`, `buttons`, `private` and `colour`."""

    @property
    def _lines(self):
        """The card, without the mentions above it."""
        return re.sub(r"\A(<@\d+> ?)+\n", "", self.text).splitlines()

    def _match(self, pattern):
        found = re.search(pattern, self.text, re.MULTILINE)
        assert found, f"nothing like {pattern!r} is in {self}"
        return found

    # Any message

    def refuses(self, *causes):
        """Whether this is a private refusal that has each of these key phrases."""
        return self.private and self.colour == Colour.FAILURE and all(cause in self.text for cause in causes)

    @property
    def undone(self):
        """Whether the card has given way to word that it was undone."""
        return self._lines == ["This was undone by the GM."]

    @property
    def visibility(self):
        """Who the card says can know of it: "public", "secret", "hidden" or "blind"."""
        told = {"Secret: only the roller": "secret", "Hidden: only the GMs": "hidden", "Blind: only the GMs": "blind"}
        return next((name for words, name in told.items() if self._lines[-1].startswith(words)), "public")

    @property
    def numbers(self):
        """Every number on the card, for showing that it has no others."""
        return {int(each) for each in re.findall(r"\d+", "\n".join(self._lines))}

    @property
    def offers(self):
        """What the buttons do, in order."""
        return [_OFFERS.get(label, label) for label in self.buttons]

    @property
    def ki_on_offer(self):
        """The Ki that each button to roll would spend. It is empty when nobody can roll."""
        return [int(_find(r"with (\d+) Ki", label) or 0) for label in self.buttons if label.startswith("Roll")]

    @property
    def changes(self):
        """Each number that changed, as (who, what, before, after)."""
        pattern = r"^(.+?)(?: was edited| was awarded experience)?: (\w+) (\d+) → (\d+)"
        found = re.findall(pattern, self.text, re.MULTILINE)
        return [(who, what, int(before), int(after)) for who, what, before, after in found]

    # Tests, calls and contests

    @property
    def rolls(self):
        """Everyone's part in a test, a call, a contest, an attack or a spell."""
        lines = self._lines
        assert len(lines) > 1, f"{self} is not the card of a roll"
        if " casts " not in lines[0] and self.blows:
            return [roll for blow in self.blows for roll in blow.rolls]
        for pattern, read in [
            ("The GM calls for", _rolls_of_call),
            ("Opposed test", _rolls_of_contest),
            (".+ casts .+", _rolls_of_spell),
        ]:
            if re.fullmatch(pattern, lines[0]):
                return read(lines)
        return _rolls_of_test(lines)

    def roll(self, who=None):
        """That character's part. A card with only one needs no name."""
        found = [each for each in self.rolls if who in (None, each.who)]
        assert len(found) == 1, f"{self} does not have one roll by {who or 'anyone'}"
        return found[0]

    @property
    def resist(self):
        """The Resist that came before the skill, or None."""
        found = re.search(f"^({_ICON}) (Resist .+?): (.+ · {_DIE}.*)", self.text, re.MULTILINE)
        return found and _brief(self.roll().who, found[2], found[3], found[1])

    @property
    def targets(self):
        """The target of each character who has still to roll."""
        return {each.who: each.target for each in self.rolls if each.state == "waiting"}

    @property
    def waiting_for(self):
        """Who has still to roll."""
        names = list(self.targets)
        if self._lines[0] == "The GM calls for":
            assert _names(_find(r"Waiting for (.+)\.$", self.text)) == names, f"{self} disagrees with itself"
        return names

    @property
    def set_by_gm(self):
        """Each of the GM's difficulties that the card owns up to, as (name, modifier, reason)."""
        pattern = f"^The GM set (.+?)(?: ({_NUMBER}))?(?: for this roll only)?(?:: (.+)|[.])$"
        found = []
        for words, modifier, reason in re.findall(pattern, self.text, re.MULTILINE):
            name = words.replace("the difficulty", "Difficulty")
            summed = modifier or "".join(self._match(rf" ([+−]) {name} (\d+)").groups())
            found.append((name, _number(summed), reason))
        return found

    @property
    def tally(self):
        """How many passed a finished call, and how many tried."""
        return tuple(map(int, self._match(r"^(\d+) of (\d+) succeeded\.").groups()))

    @property
    def progress(self):
        """An extended test's successes, how many it needs, and the attempts made."""
        return tuple(map(int, self._match(r"(\d+) of (\d+) success(?:es)? in (\d+) attempt").groups()))

    @property
    def winner(self):
        """Who won a contest, on its card or in its echo, or None."""
        return _find("^🏆 (.+) wins$", self.text) or _find("^(.+) won against ", self.text)

    @property
    def outcome(self):
        """How a contest, an extended test or an attack stands."""
        title = self._lines[1]
        if self.blows:
            return self.blow.outcome
        if title.endswith(": extended test"):
            return "complete" if "\nComplete: " in self.text else "open" if " so far." in self.text else "stopped"
        assert self._lines[0] == "Opposed test", f"{self} has no outcome of its own"
        if "Closed with no winner." in self._lines:
            return "closed"
        return "won" if self.winner else {"Stalemate": "stalemate", "No winner yet": "undecided"}.get(title, "open")

    @property
    def rerolls(self):
        """How often a contest was rolled again for want of a winner."""
        return int(_find(r"After (\d+) re-roll", self.text) or 0)

    # Sheets

    @property
    def pools(self):
        """A sheet's pools by name: (left, most) for one that has a most, and otherwise the number."""
        return _pools(self._match("^Now\n(.+)")[1])

    @property
    def party(self):
        """Each character's pools, as a session begins."""
        rows = self._match("^The party\n((?s:.+))")[1].splitlines()
        return {name: _pools(pools) for name, pools in (row.split(" · ", 1) for row in rows)}

    @property
    def warnings(self):
        """What a preview asks to have checked, as text."""
        return self._match("^⚠️ Check these\n((?s:.+?))\n(?:Changes|Profile)$")[1]

    def skill(self, name):
        """The target that a sheet gives for a skill."""
        return int(self._match(rf"^{re.escape(name)} (\d+)(?: \(|$)")[1])

    # The log, recaps, luck and odds

    @property
    def logged(self):
        """The rolls that a page of the log or an echo tells of, oldest first."""
        return rolls_told(self.text)

    @property
    def pending(self):
        """For whom each open card waits, by the card's name."""
        found = re.findall("^(.+) waits for (.+?)(?: · |$)", self.text, re.MULTILINE)
        assert found or "Nothing is waiting" in self.text, f"{self} is not the list of open cards"
        return {card: _names(names) for card, names in found}

    @property
    def best_roll(self):
        """A recap's best roll."""
        return rolls_told(self._match("^Best roll: (.+)")[1])[0]

    @property
    def worst_roll(self):
        """A recap's worst roll."""
        return rolls_told(self._match("^Worst roll: (.+)")[1])[0]

    @property
    def tests(self):
        """How many of a recap's tests passed, and how many failed."""
        total, passed, failed = map(int, self._match(r"^Tests: (\d+) \((\d+) passed, (\d+) failed\)").groups())
        assert total == passed + failed, f"{self} disagrees with itself"
        return passed, failed

    @property
    def luck(self):
        """How many tests passed, out of how many, and how many were expected to."""
        passed, tests, expected = self._match(r"^(\d+) of (\d+) passed, against ([\d.]+) expected").groups()
        return int(passed), int(tests), float(expected)

    @property
    def odds(self):
        """The percentages to "succeed" and to "win", and to succeed with "Fortune" or with, say, "1 Ki"."""
        found = {"succeed": _find(r": ([\d.]+)% to succeed", self.text), "win": _find(r"^Win ([\d.]+)%", self.text)}
        found |= re.findall(r"^With (?:a )?(.+?)(?: reroll)?: ([\d.]+)%", self.text, re.MULTILINE)
        return {name: float(chance) for name, chance in found.items() if chance}
