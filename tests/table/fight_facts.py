"""The facts of attacks, spells and turn cards. See `facts`."""

import re
from dataclasses import dataclass

from tests.table.roll_facts import ANY, _die_with_sum, _find, _number, _roll, _sections, _sum

_BLOWS = {
    "miss": "❌ (?P<by>.+) misses (?P<at>.+)",
    "jam": "💥 (?P<by>.+) misses (?P<at>.+): The weapon jams",
    "explosion": "💥 (?P<by>.+) misses (?P<at>.+): The weapon explodes",
    "parried": "🛡️ (?P<at>.+) parries (?P<by>.+)",
    "dodged": "🛡️ (?P<at>.+) dodges (?P<by>.+)",
    "waiting": "⏳ (?P<by>.+) hits, unless (?P<at>.+) defends",
    "unanswered": "➖ (?P<by>.+) attacks (?P<at>.+), unanswered",
    "critical": "💀 (?P<by>.+) hits (?P<at>.+): (?P<harm>critical)",
    "manoeuvre": "🤼 (?P<by>.+) hits (?P<at>.+): (?P<result>.+)",
    "hit": "(?:⚔️|🩸) (?P<by>.+) hits (?P<at>.+): (?P<harm>.+)",
    "harmed": "(?:⚔️|🩸|💀) (?P<by>)(?P<at>.+) is hit: (?P<harm>.+)",
}


@dataclass
class Wounds:
    """What a blow cost its victim."""

    who: str
    taken: int | None = ANY
    before: int | None = ANY
    after: int | None = ANY
    protection: dict[str, int] = ANY
    roughly: str | None = ANY
    """All that players are told of an NPC, such as "badly hurt"."""


@dataclass
class Critical:
    """A critical hit's effect, and how it was found."""

    effect: int
    location: str = ANY
    value: int | None = ANY
    die: int | None = ANY


@dataclass
class Fighter:
    """A line of the tracker."""

    initiative: int | None = ANY
    wounds: tuple[int, int] | str | None = ANY
    """What is left and the most, or for an NPC roughly."""
    conditions: list[str] = ANY


@dataclass
class Spell:
    """A casting roll."""

    works: bool = ANY
    all_ones: bool = ANY
    backlash: dict[str, int] = ANY
    """The d100 on each table."""


class Blow:
    """One blow: its headline, and the lines beneath that."""

    def __init__(self, headline, lines):
        [(self.outcome, found)] = [
            (name, found) for name, each in _BLOWS.items() if (found := re.fullmatch(each, headline))
        ][:1]
        self.attacker, self.victim, self._harm = found["by"], found["at"], found.groupdict().get("harm")
        self.result = found.groupdict().get("result")
        """How a manoeuvre went, such as "stunned for 3 rounds"."""
        self._lines, self._text = lines, "\n".join(lines)
        self._die, *self._facts = lines[0].removeprefix("🎲 ").split(" · ")

    @property
    def rolls(self):
        verdict = "Failure" if self.outcome in ("miss", "jam", "explosion") else "Success"
        attack = _roll(self.attacker, None, self._die, verdict, self._die)
        rolls = [_die_with_sum(attack, self._die, self._lines[1:2] if attack.target is not None else [])]
        for defence, failed, die, working in re.findall(
            "^(Parry|Dodge)( failed)?: (.+?)(?: · (.+))?$", self._text, re.M
        ):
            roll = _roll(self.victim, defence, die, "Failure" if failed else "Success", die)
            rolls.append(_die_with_sum(roll, die, [working]))
        return rolls

    @property
    def location(self):
        facts = [self._die, *self._facts]  # Damage that is a plain number has no die.
        return next((each for each in facts if re.fullmatch("head|body|(?:left|right) (?:arm|leg)", each)), None)

    @property
    def weapon(self):
        return self._facts[-1].split(", ")[0]

    @property
    def wounds(self):
        if not self._harm:
            return None
        if not (found := re.search(r"^Damage (.+) · \w+ (\d+) → (\d+)$", self._text, re.MULTILINE)):
            return Wounds(self.victim, None, None, None, {}, self._harm)
        sums, before, after = re.sub(r" \(.*?\)", "", found[1]), int(found[2]), int(found[3])
        taken = max(0, sum(_number(sign + value) for sign, value in re.findall(r"(?:^|([+−]) )[^\d+−]*(\d+)", sums)))
        assert self._harm in ("critical", "no harm") or self._harm.startswith(f"{taken} Wound"), self._text
        assert after == max(0, before - taken), self._text
        protection = _sum(f"Dealt 0{_find('( − Toughness.*)', sums) or ''}")
        return Wounds(self.victim, taken, before, after, {key: n for key, n in protection.items() if n}, None)

    @property
    def critical(self):
        found = re.search(r"^Critical effect (\d+)(?: \(\+(\d+).*, d100 (\d+)\))?: Table", self._text, re.MULTILINE)
        return found and Critical(int(found[1]), self.location, _number(found[2]), _number(found[3]))


def _blows(lines):
    heading = "|".join(re.sub(r"\?P<\w+>", "?:", each) for each in _BLOWS.values())
    # On a card of several blows, a miss has its die beside it.
    lines = [part for line in lines for part in re.split(" · (?=🎲)", line)]
    return [Blow(headline[0], below) for headline, below in _sections(lines, heading) if below]


class FightFacts:
    """The part of `Facts` that reads attacks, spells and the turn card."""

    # Attacks and spells

    @property
    def blows(self):
        """Each blow on the card of an attack or a spell."""
        return _blows(self._lines)

    @property
    def blow(self):
        """The card's only blow."""
        assert len(self.blows) == 1, f"{self} does not have one blow"
        return self.blows[0]

    @property
    def location(self):
        """Where a blow landed, or None."""
        return self.blow.location

    @property
    def weapon(self):
        """What an attack was made with."""
        return self.blow.weapon

    @property
    def wounds(self):
        """What a blow cost, or None."""
        return self.blow.wounds

    @property
    def critical(self):
        """A blow's critical, or None."""
        return self.blow.critical

    @property
    def spell(self):
        """How a casting went."""
        icon, verdict, all_ones = self._match("^([✨❌]) The spell (works|fails)(, with all ones)?$").groups()
        assert (icon == "✨") == (verdict == "works"), f"{self} disagrees with itself"
        backlash = re.findall(r"^(.+): d100 (\d+)$", self.text, re.MULTILINE)
        return Spell(verdict == "works", bool(all_ones), {table: int(die) for table, die in backlash})

    # The tracker

    @property
    def round(self):
        """The round of a fight or a contest."""
        return int(self._match(r"^(?:⚔️ )?Round (\d+)")[1])

    @property
    def up(self):
        """Whose turn it is: a name, or for a band such as "Mutant ×3"."""
        name = self._match(r"^⚔️ Round \d+: (.+)")[1]
        assert re.findall(r"^▶️ (.+?)(?: \(\d+\)| · |$)", self.text, re.MULTILINE) == [name], (
            f"{self} disagrees with itself"
        )
        return name

    @property
    def fighters(self):
        """Everyone on the turn card by name, in order."""
        found = {}
        for head, below in _sections(self._lines, r"(?:▶️|▫️) (.+?)(?: ×(\d+))?(?: \((\d+)\))?(?: · (.+))?"):
            name, size, initiative, state = head.groups()
            members = {name: state}
            if size:
                rows = [re.fullmatch(r"↳ (.+?)(?: · (.+))?", line) for line in below if line.startswith("↳")]
                states = {int(number): row[2] for row in rows for number in row[1].split(", ")}
                members = {f"{name} {number}": states[number] for number in sorted(states)}
                assert len(members) == int(size), f"{self} disagrees with itself"
            for member, said in members.items():
                assert member not in found, f"{member} is twice in {self}"
                wounds, facts = None, said.split(" · ") if said else []
                if health := facts and re.fullmatch(r"(\d+)/(\d+) \w+|(?:un|badly )?hurt|reeling", facts[0]):
                    wounds, facts = (int(health[1]), int(health[2])) if health[1] else health[0], facts[1:]
                found[member] = Fighter(_number(initiative), wounds, facts)
        return found

    @property
    def order(self):
        """The fighters' names."""
        return list(self.fighters)
