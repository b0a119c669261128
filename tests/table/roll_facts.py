"""The rolls that a card or a sentence shows, read from its words. See `facts`."""

import re
from dataclasses import dataclass, replace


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
_OFFERS = {"Fortune: reroll": "Fortune", "Fortune: extra parry": "Extra parry"}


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


def _degrees(die, verdict):
    """A bare verdict has none, if its target is shown."""
    told = _find(r"(\d+) degree", verdict) or _find(r"Quality (\d+)", verdict)
    return 0 if verdict in ("Success", "Failure") and " against " in die else _number(told)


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
        degrees=_degrees(die, verdict),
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
    """A roll in one line, such as "Success, 1 degree · 05 against 17", or what stands in its place."""
    if found := re.fullmatch(f"({_VERDICT}) · ({_DIE})(.*)", text):
        return _roll(who, skill, found[2], found[1], found[3], icon)
    said = "ready" if text.startswith("Ready") else text.lower()
    state = _STATES.get(said, "waiting" if icon == "⏳" else "not attempted")
    target = _number(_find(f"^(?:Ready, t|[Tt])arget ({_NUMBER})", text))
    return replace(_roll(who, skill, extras=text), target=target, state=state)


def _with_working(roll, lines):
    """The roll with the terms that these lines give, which must come to the target that the roll has."""
    if roll.target is None:
        return roll
    if alone := _find(rf"(?:against|[Tt]arget) {_NUMBER} \((?!Fortune reroll)([A-Z][^)]*)\)", lines[0]):
        return replace(roll, terms={alone: roll.target})
    halved = [f"{line} {roll.target}" for line in lines[1:] if re.fullmatch("[A-Z].*: half", line)]
    sums = [line for line in lines[1:] if re.fullmatch(r"[A-Z][^→]* [+−] .+ \d+", line) and " · " not in line]
    return _die_with_sum(roll, "", halved + sums)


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
        rolled = _find(f"^🎲 ({_DIE}.*)", text) or _find(r"^(\(.+\))$", text) or ""
        roll, state = _roll(who, skill, rolled, verdict, rolled, icon), rolled
    else:
        skill, _, state = lines[1].partition(": ")
        gone = next((line for line in lines[2:] if line.lower() in _STATES), None)
        roll = _brief(who, skill, gone or state or "to roll", "⏳")
    return [_with_working(roll, [state, *lines[2:]])]


def _rolls_of_call(lines):
    skill = lines[1].removesuffix(": extended test")
    return [
        _with_working(_brief(row[2], skill, row[3], row[1]), [row[3], *below])
        for row, below in _sections(lines[2:], f"({_ICON}) (.+?): (.+)")
    ]


def _rolls_of_contest(lines):
    rolls = []
    for side, below in _sections(lines[2:], f"({_ICON}) ([^:]+), ([^:]+)"):
        told = [line for line in below if not re.match(_ICON, line)]
        rolls.append(_with_working(_brief(side[2], side[3], told[0], side[1]), told))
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
