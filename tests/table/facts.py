"""The facts that a message shows, read from its words.

This is the one place that knows how cards are worded, so a change of wording changes it and not the stories. It reads
only what a person sees. Where a card gives a fact twice, as an icon and in words, reading it checks that the two agree.

A field left out of an expected value matches anything. None means that the message does not show it.
"""

import re
from dataclasses import dataclass, replace

from bot.ui.core.cards import Colour

GM_ONLY = "Only a GM"
"""The cause of the commonest refusal."""


class _Anything:
    """Like `unittest.mock.ANY`, which a dataclass will not take as a default."""

    __hash__ = object.__hash__

    def __eq__(self, other):
        return True

    def __repr__(self):
        return "ANY"


ANY = _Anything()


@dataclass
class Roll:
    """One character's part in a card, or a roll in the log. Until it is rolled, `die` and `success` are None."""

    die: int | None = ANY
    target: int | None = ANY
    success: bool | None = ANY
    degrees: int | None = ANY
    """In Chaos Fantasy, the Quality."""
    who: str = ANY
    skill: str | None = ANY
    first_die: int | None = ANY
    """The die that Fortune replaced."""
    ki: int = ANY
    marks: set[str] = frozenset()
    """Any of "physical", "corrected", "automatic" and "critical". Left out, it means none."""
    rolled_by: str | None = ANY
    """Where its player did not: "the GM" or "the deadline"."""
    talents: list[str] = ANY
    """Those claimed on a call."""
    terms: dict[str, int] = ANY
    """What the target is made of, by name. "halved" is an untrained base, and "own" the player's own modifier."""
    state: str = ANY
    """One of "waiting", "ready", "rolled", "not attempted", "skipped", "untrained", "declined" and "left"."""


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


# Words that many cards share

_NUMBER = r"[+−]?\d+"
_ICONS = {"✅": True, "❌": False}
_ICON = "[✅❌🎲⏳➖]"
_VERDICT = (
    r"(?:Success|Failure|Automatic success|Automatic failure|Resisted|Not resisted|Rolled|Total \d+)"
    r"(?:, \d+ degrees?|, Quality \d+|, critically)?"
)
_DIE = rf"(?:no roll|\d+(?: (?:against|\+) {_NUMBER})?)"
_TERM_NAMES = {"untrained: half": "halved", "Player's own modifier": "own"}
_STATES = {
    "ready": "ready",
    "did not roll.": "skipped",
    "untrained, so cannot try.": "untrained",
    "declined.": "declined",
    "has left the campaign.": "left",
    "not attempted": "not attempted",
}
_BLOWS = {
    "miss": "❌ (?P<by>.+) misses (?P<at>.+)",
    "jam": "💥 (?P<by>.+) misses (?P<at>.+): The weapon jams",
    "explosion": "💥 (?P<by>.+) misses (?P<at>.+): The weapon explodes",
    "parried": "🛡️ (?P<at>.+) parries (?P<by>.+)",
    "dodged": "🛡️ (?P<at>.+) dodges (?P<by>.+)",
    "waiting": "⏳ (?P<by>.+) hits, unless (?P<at>.+) defends",
    "unanswered": "➖ (?P<by>.+) attacks (?P<at>.+), unanswered",
    "critical": "💀 (?P<by>.+) hits (?P<at>.+): (?P<harm>critical)",
    "hit": "(?:⚔️|🩸) (?P<by>.+) hits (?P<at>.+): (?P<harm>.+)",
}
_OFFERS = {"Fortune: reroll": "Fortune", "Fortune: extra parry": "Extra parry"}
_OFFERS |= {"GM: correct": "Correct", "GM: view": "View"}


def _number(text):
    return None if text is None else int(text.replace("−", "-"))


def _find(pattern, text):
    """The first group of the first match in any line, or None."""
    found = re.search(pattern, text, re.MULTILINE)
    return found and found[1]


def _names(listed):
    return re.split(", | and ", listed) if listed else []


def _terms(line):
    found = {}
    for label, value in re.findall(rf"(.+?):? ({_NUMBER})(?:, |$)", line):
        name = _TERM_NAMES.get(label, label.removesuffix(" (the lower)"))
        assert name not in found, f"{name} counts twice in {line!r}"
        found[name] = _number(value)
    return found


def _sum(text):
    """The terms of "Fellowship 33 + Mastery 10 − Hard 20", by name."""
    signed = re.sub(r" ([+−]) (.+?):? (\d+)(?= [+−] |$)", r", \2 \1\3", text)
    return _terms(signed)


def _pools(line):
    pairs = re.findall(r"(\w+) (\d+)(?:/(\d+))?", line)
    return {name: (int(left), int(most)) if most else int(left) for name, left, most in pairs}


def _roll(who, skill, die="", verdict="", extras="", icon=""):
    """A roll from its pieces, such as "05 against 17", "Success, 1 degree" and "physical die"."""
    success = None
    if verdict and not verdict.startswith(("Rolled", "Total")):
        success = verdict.startswith(("Success", "Automatic success", "Resisted"))
    assert not icon or _ICONS.get(icon) == success, f"{icon} is beside {verdict!r}"
    marks = {"physical": "physical die", "corrected": "corrected", "automatic": "Automatic", "critical": "critically"}
    return Roll(
        die=_number(_find(r"^(\d+)", die)),
        target=_number(_find(f"against ({_NUMBER})", die)),
        success=success,
        degrees=_number(_find(r"(\d+) degree", verdict) or _find(r"Quality (\d+)", verdict)),
        who=who,
        skill=skill,
        first_die=_number(_find(r"Fortune reroll, first die (\d+)", extras)),
        ki=int(_find(r"(\d+) Ki spent", extras) or 0),
        marks={mark for mark, words in marks.items() if words in verdict + extras},
        rolled_by=_find("rolled (?:by|at) (the GM|the deadline)", extras),
        talents=_names(_find(", with (.+?)(?:, after|$)", extras)),
        terms={},
        state="rolled",
    )


def _brief(who, skill, text, icon):
    """A roll in one line, such as "05 against 17 · Success, 1 degree", or what stands in its place."""
    if found := re.fullmatch(f"({_DIE}) · ({_VERDICT})(.*)", text[0].lower() + text[1:]):
        return _roll(who, skill, *found.groups(), icon)
    state = _STATES.get(text.lower(), "waiting" if icon == "⏳" else "not attempted")
    target = _number(_find(f"^[Tt]arget ({_NUMBER})", text))
    return replace(_roll(who, skill, extras=text), target=target, state=state)


def _with_working(roll, lines):
    """The roll with the sum among these lines, which must come to the target that the roll has."""
    for line in lines:
        if found := re.fullmatch(f"(.+), target ({_NUMBER})", line):
            target = _number(found[2])
            assert roll.target in (None, target), f"{line!r} is the working for {roll}"
            return replace(roll, target=target, terms=_terms(found[1]))
    return roll


def _sections(lines, heading):
    """Each line that matches, with the lines up to the next."""
    found = []
    for line in lines:
        if match := re.fullmatch(heading, line):
            found.append((match, []))
        elif found:
            found[-1][1].append(line)
    return found


# The rolls on each layout of card


def _rolls_of_test(lines):
    who, text = lines[0].split(" tends to ")[0], "\n".join(lines[2:])
    if found := re.fullmatch(f"({_ICON}) (.+): ({_VERDICT})", lines[1]):
        icon, skill, verdict = found.groups()
        rolled = _find("^Rolled (.+)", text) or ""
        roll = _roll(who, skill, rolled, verdict, rolled, icon)
    else:
        skill, _, state = lines[1].partition(": ")
        gone = next((line for line in lines[2:] if line.lower() in _STATES), None)
        roll = _brief(who, skill, gone or state or "to roll", "⏳")
    return [_with_working(roll, lines[2:])]


def _rolls_of_call(lines):
    skill = lines[1].removesuffix(": extended test")
    return [
        _with_working(_brief(row[2], skill, row[3], row[1]), below)
        for row, below in _sections(lines[2:], f"({_ICON}) (.+?): (.+)")
    ]


def _rolls_of_contest(lines):
    rolls = []
    for side, below in _sections(lines[2:], f"({_ICON}) ([^:]+), ([^:]+)"):
        state, *working = [line for line in below if not re.match(_ICON, line)]
        rolls.append(_with_working(_brief(side[2], side[3], state, side[1]), working))
    return rolls


def _die_with_sum(roll, die, sums):
    """The roll with its terms: the one that is named beside the die, or the first of these sums."""
    if alone := _find(rf"against {_NUMBER} \(([A-Z][^)]*)\)", die):
        return replace(roll, terms={alone: roll.target})
    for each in sums:
        if re.fullmatch(rf"[A-Z].* {_NUMBER}", each) and not each.startswith(("Damage ", "Parry", "Dodge")):
            terms = _sum(each)
            values, is_halved = list(terms.values()), any(name.endswith(("half", "halved")) for name in terms)
            assert sum(values[is_halved:]) == roll.target, f"{each!r} is the working for {roll}"
            return replace(roll, terms=terms)
    return roll


class Blow:
    """One blow: its headline, and the lines beneath that."""

    def __init__(self, headline, lines):
        [(self.outcome, found)] = [
            (name, found) for name, each in _BLOWS.items() if (found := re.fullmatch(each, headline))
        ][:1]
        self.attacker, self.victim, self._harm = found["by"], found["at"], found.groupdict().get("harm")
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
        return next((each for each in self._facts if re.fullmatch("head|body|(?:left|right) (?:arm|leg)", each)), None)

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
    return [Blow(headline[0], below) for headline, below in _sections(lines, heading) if below]


def _rolls_of_spell(lines):
    channelled = _find("^Channelling: (.+)", "\n".join(lines))
    return [_brief(lines[0].split(" casts ")[0], "Channelling", channelled, "")] if channelled else []


def rolls_told(text):
    """The rolls that are told as sentences, as in the log, an echo, a recap or a menu."""
    sentence = rf"^(?:<t:\d+:R> )?(?:🔒 )?([^:\n]+), ([^:\n]+): ({_VERDICT}) \(({_DIE})([^)]*)\)"
    return [
        _roll(who, skill, die, verdict, extras)
        for who, skill, verdict, die, extras in re.findall(sentence, text, re.MULTILINE)
    ]


class Facts:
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
        found = re.search(f"^({_ICON}) (Resist .+?): ({_DIE} · .+)", self.text, re.MULTILINE)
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
        found = re.findall(
            f"^The GM set (.+?) ({_NUMBER})(?: for this roll only)?(?:: (.+)|[.])$", self.text, re.MULTILINE
        )
        return [(name, _number(modifier), reason) for name, modifier, reason in found]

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
        """Whose turn it is, on the tracker or on the word to them."""
        [name] = re.findall(r"^(?:▶️ |Round \d+: )(.+?)(?: \(\d+\)| · | is up\.|$)", self.text, re.MULTILINE)
        return name

    @property
    def fighters(self):
        """Everyone on the tracker by name, in order."""
        found = {}
        for line in self._lines[1:]:
            head, *facts = line.split(" · ")
            name, initiative = re.fullmatch(r"(?:▶️|▫️) (.+?)(?: \((\d+)\))?", head).groups()
            assert name not in found, f"{name} is twice in {self}"
            wounds = None
            if health := facts and re.fullmatch(r"(\d+)/(\d+) Wounds|(?:un|badly )?hurt|reeling", facts[0]):
                wounds, facts = (int(health[1]), int(health[2])) if health[1] else health[0], facts[1:]
            found[name] = Fighter(_number(initiative), wounds, facts)
        return found

    @property
    def order(self):
        """The fighters' names."""
        return list(self.fighters)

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
