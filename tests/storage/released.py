"""The facts in what the released bot showed, and whether today's bot still shows them.

The wording of format 1 is fixed for good, so it is read here. Today's is read by `tests.table.facts` alone.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from rules.games import GAMES
from tests.table.facts import Critical, Facts, Fighter, Roll, Wounds

FORMATS = Path(__file__).with_name("formats")
KNOWN = json.loads((FORMATS / "1.json").read_bytes())
USERS = KNOWN["ids"]["users"]

_LOG = [line for campaign in KNOWN["campaigns"].values() for line in campaign["log"]["gm"]]
_NAMES = {name for line in _LOG for name in [line.get("character"), *line.get("characters", ())] if name}
_TERMS = {line.get("skill") for line in _LOG if line.get("skill") not in (None, "Weapon Skill", "Ballistic Skill")}
_TERMS |= {*GAMES["wfrp2e"].combat.locations, *(name for game in GAMES.values() for name in game.conditions.known)}
_TERMS |= {"Wounds", "Fortune", "Fate", "Insanity", "Ki", "XP"}
_PROSE = ("text", "working", "remarks")
_VISIBILITIES = {"Secret: ": "secret", "Hidden: ": "hidden", "Blind: ": "blind"}
_BLOWS = {"❌ Miss": "miss", "jams": "jam", "explodes": "explosion", "Parried": "parried", "Dodged": "dodged"}
_BLOWS |= {"how do you meet it": "waiting", "Closed before": "unanswered", "💀": "critical", "✅ Hit": "hit"}


@dataclass
class Text(Facts):
    """A card that has been drawn and not posted."""

    text: str


def anonymous(text):
    """Users and roles now have names where they had mentions."""
    return re.sub(rf"(<@&?|user )?\d{{19}}>?|@?\b({'|'.join(USERS)}|storytellers)\b", "someone", text)


def _numbers(text):
    return [int(each) for each in re.findall(r"\d+", anonymous(text))]


def _int(text):
    return int(text.replace("−", "-")) if text else None


def assert_names_and_notes(old, new, *, terms=()):
    notes = re.findall("“(.+?)”", old) + re.findall("(?m)^(?:The GM set .+?|Corrected by the GM): (.+)", old)
    names = [name for name in {*_NAMES, *terms} if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", old)]
    assert [each for each in (*names, *notes) if anonymous(each) not in anonymous(new)] == [], (old, new)


def assert_told(old, new):
    """Whatever is not the card of a roll still has all its names, notes and numbers."""
    assert_names_and_notes(old, new, terms=_TERMS)
    assert not Counter(_numbers(old)) - Counter(_numbers(new)), (old, new)


def assert_log(old_log, new_log, *ignored):
    """Each key that format 1 exported has its value. A sentence may be reworded, but gains no number."""
    for old, new in zip(old_log, new_log, strict=True):
        keys = [key for key in old if key not in (*_PROSE, *ignored)]
        assert {key: anonymous(str(new[key])) for key in keys} == {key: anonymous(str(old[key])) for key in keys}
        assert [key for key in _PROSE if key in new] == [key for key in _PROSE if key in old]
        for before, now in ((str(old[key]), str(new[key])) for key in _PROSE if key in old):
            assert_told(before, now)
            assert set(_numbers(now)) == set(_numbers(before))


def assert_card(old, new):
    """`new` shows what the text `old` did, whatever sort of message that was."""
    old = re.sub(r"\A(<@\d+> ?)+\n", "", old)
    lines = old.splitlines()
    if re.match("⚔️ Round|The fight ended", old):
        _assert_tracker(lines, new)
    elif " attacks " in lines[0]:
        _assert_blow(old, new)
    elif len(lines) > 1 and re.match("The GM calls for\n|Opposed test\n|.+\n.+: (Succ|Fail|not att|target)", old):
        _assert_rolls(old, new)
    else:
        assert_told(old, new.text)
        return
    assert_names_and_notes(old, new.text)
    assert new.visibility == next((each for words, each in _VISIBILITIES.items() if words in lines[-1]), "public")


def assert_no_secret_is_out(old_public, old_for_gms, new_public):
    """A number up to 10 can be on a card by chance."""
    secrets = set(_numbers(old_for_gms)) - set(_numbers(old_public))
    assert {each for each in _numbers(new_public.text) if each in secrets and each > 10} == set(), new_public


def _assert_tracker(lines, new):
    expected = {}
    for line in lines[1:]:
        head, *facts = line.split(" · ")
        name, initiative = re.fullmatch(r"\S+ (.+?)(?: \((\d+)\))?", head).groups()
        wounds = facts.pop(0) if facts and re.search("Wounds|hurt|reeling", facts[0]) else None
        expected[name] = Fighter(_int(initiative), tuple(_numbers(wounds or "")) or wounds, facts)
    assert list(new.fighters.items()) == list(expected.items())
    assert _numbers(lines[0])[0] in new.numbers
    if up := [name for name, line in zip(expected, lines[1:], strict=True) if line.startswith("▶️")]:
        assert [new.up] == up


def _roll(die, verdict):
    """A roll from "05 against 17 (Fortune reroll, first die 90)" and "Success, 1 degree", in either order."""
    face, target = re.match(r"(\d+)(?: against (\S+))?", die).groups()
    first, ki = (re.search(each, die + verdict) for each in (r"first die (\d+)", r"(\d+) Ki spent"))
    degrees = re.search(r"(\d+) degree|Quality (\d+)", verdict)
    roll = Roll(int(face), _int(target), verdict.startswith(("Success", "Resisted")))
    roll.first_die, roll.ki = first and int(first[1]), int(ki[1]) if ki else 0
    if degrees:
        roll.degrees = int(degrees[1] or degrees[2])
    roll.marks = {"corrected"} if "(corrected" in die + verdict else set()
    return roll


def _assert_rolls(old, new):
    alone = re.search(r"(?ms)\A.+?\n[✅❌] [^\n]+: ([^\n]+).*^Rolled ([^\n]+)", old)
    listed = re.findall(r"(?m)^(?:[✅❌] (?!Resist).+?: )?(\d+(?: against \S+)?) · (.+)", old)
    expected = [_roll(alone[2], alone[1])] if alone else [_roll(*each) for each in listed]
    rolled = [each for each in new.rolls if each.die is not None]
    if "\nBlind: " in old:  # These now come best first.
        rolled, expected = (sorted(each, key=lambda roll: roll.die) for each in (rolled, expected))
    assert rolled == expected, (old, new)
    if resist := re.search(r"(?m)^[✅❌] Resist [^:]+: (\d+.*) · (.+)", old):
        assert new.resist == _roll(*resist.groups())
    for die, target in re.findall(r"Last attempt: (\d+) against (\d+)", old):
        assert {int(die), int(target)} in [set(pair) for pair in pairwise(_numbers(new.text))]
    targets = re.findall(r"(?m)(?:: t|^T)arget (\d+)", old)
    assert [each.target for each in new.rolls if each.state == "waiting" and each.target] == list(map(int, targets))
    assert new.winner == next(iter(re.findall("🏆 (.+) wins", old)), None)
    if old.startswith("Opposed"):
        standing = {"Stalemate": "stalemate", "No winner yet": "undecided", "Closed with": "closed", "🏆": "won"}
        assert new.outcome == next((each for words, each in standing.items() if words in old), "open")
    for pattern, fact in ((r"(\d+) of (\d+) succeeded", "tally"), (r"(\d+) of (\d+) successes in (\d+)", "progress")):
        if found := re.search(pattern, old):
            assert getattr(new, fact) == tuple(map(int, found.groups()))
    changes = re.findall(r"(?m)^(.+): (\w+) (\d+) → (\d+)", old)
    assert new.changes == [(who, pool, int(before), int(after)) for who, pool, before, after in changes]


def _assert_blow(old, new):
    """Damage is now rolled after the defence, so a blow that has not landed shows none."""
    attacker, victim = old.splitlines()[0].split(" attacks ")
    outcome = next(each for words, each in _BLOWS.items() if words in old)
    assert (new.blow.attacker, new.blow.victim, new.outcome) == (attacker, victim, outcome)
    assert old.splitlines()[2].startswith(new.weapon)
    if outcome != "unanswered" and (location := re.search("[Hh]it to the (.+)", old)):
        assert new.location == location[1]
    verdict = "Failure" if outcome in ("miss", "jam", "explosion") else "Success"
    dice = [(die, verdict) for die in re.findall("(?m)^Rolled (.+)", old)]
    dice += re.findall("(?m)^(?:Parry|Dodge)\n(.+) · (.+)", old)
    assert [each for each in new.rolls if each.die is not None] == [_roll(*each) for each in dice]
    if "\nWounds\n" in old:
        _assert_harm(old, new, victim)


def _assert_harm(old, new, victim):
    total, dice = re.search(r"\nDamage\n(\d*)(?:: di(?:e|ce) ([\d +]+))?", old).groups()
    rolled = _numbers(dice or total) + _numbers(" ".join(re.findall(r"(?:dropped a|Second test:) (\d+)", old)))
    assert not Counter(rolled) - Counter(_numbers(new.text)), (old, new)
    if total and (taken := re.search(r"takes (\d+).*: (\d+) → (\d+)", old)):
        assert new.wounds == Wounds(victim, *map(int, taken.groups()))
    else:
        roughly = "critical" if "💀" in old else next(iter(re.findall(r" is (.+)\.$", old)), "no harm")
        assert new.wounds == Wounds(victim, None, roughly=roughly), old
    if critical := re.search(r"(?:Critical Value \+(\d+).*d100 (\d+): )?[Ee]ffect (\d+)", old):
        value, die, effect = map(_int, critical.groups())
        assert new.critical == Critical(effect, value=value, die=die)
    assert [pool for pool in ("Fate", "Insanity") if pool in new.text] == [p for p in ("Fate", "Insanity") if p in old]
