"""Targets, dice and verdicts in words."""

from collections.abc import Callable, Sequence

from bot.records.base import Note, Who
from bot.records.entries import Roll, RolledBy
from bot.records.remarks import Corrected, OldRemark, Overruled, Remark, SetByGm, TargetChanged
from rules.combat import Casting
from rules.difficulties import UNNAMED
from rules.games import other_name, phrase, phrase_in_a_sum
from rules.language import Message, Name, Value, cached_wording, say, term
from rules.numbers import plain, signed
from rules.ruleset import Ruleset
from rules.targets import Difficulty, Result, Stop, Target, Term

Emphasis = Callable[[str], str]


def tested(subject: str, second: str, sides: int) -> str:
    """What a test is called: its skill, its two combined skills, or its die if it has only a number."""
    if second:
        return say("{skill} with {second}", skill=Name(subject), second=Name(second))
    return term(subject) if subject else say("d{sides} test", sides=sides)


def subject(target: Target) -> str:
    """What a target's test is called."""
    return tested(target.subject, target.second, target.sides)


def face(target: Target, value: int) -> str:
    """A face as the die shows it: 05 on percentile dice."""
    return f"{value:02}" if target.sides == 100 else str(value)


@cached_wording
def label(part: Term) -> str:
    """A term's label, such as "Fellowship 33, untrained: half"."""
    return str(phrase(part.kind).of(name=Name(part.name), base=part.base, other=other_name(part)))


def terms(parts: Sequence[Term]) -> str:
    """Such as "Mastery +10, Hard −20"."""
    return ", ".join([f"{label(part)} {signed(part.value)}" for part in parts])


def sum_of(parts: Sequence[Term], first: str = "") -> str:
    """Terms as a sum, such as "Fellowship 33 + Mastery 10 − Hard 20". With `first`, they are added to that."""
    if not first:
        base, *parts = parts
        first = f"{label(base)} {plain(base.value)}"
    return " ".join([first, *map(_added, parts)])


@cached_wording
def _added(part: Term) -> str:
    """Such as "− Hard 20"."""
    name = str(phrase_in_a_sum(part.kind).of(name=Name(part.name), base=part.base, other=other_name(part)))
    return f"{'−' if part.value < 0 else '+'} {_apart(name)} {abs(part.value)}"


def _apart(name: str) -> str:
    """A term's label, with a colon if it would otherwise run into its value, as "2 to 1" does."""
    return f"{name}:" if name[-1:].isdigit() else name


def working(target: Target) -> str:
    """A target as exports give it, such as "Fellowship 33, untrained: half 17, Challenging −10, target 7"."""
    if target.method == "passes":
        return say("No roll is needed.")
    if target.method == "fails":
        return say("Cannot succeed.") if target.trained else say("Untrained.")
    base, *rest = target.terms
    parts = [f"{label(base)} {plain(base.value)}", terms(rest), aim(target) if target.method == "under" else ""]
    return ", ".join(filter(None, parts))


def aim(target: Target) -> str:
    """What a die still to be rolled is up against."""
    if target.method == "passes":
        return say("needs no roll")
    if target.method == "fails":
        return say("cannot succeed") if target.trained else say("untrained")
    if target.method == "total":
        return say("d{sides} + {bonus}", sides=target.sides, bonus=plain(target.value))
    return say("target {target}", target=plain(target.value))


def verdict(game: Ruleset, result: Result, veiled: bool, *, in_full: bool = False) -> str:
    """The outcome. If it is veiled, that is only pass or fail."""
    if not veiled:
        return str(game.full_verdict(result) if in_full else game.verdict(result))
    return say("Rolled") if result.success is None else say("Success") if result.success else say("Failure")


def die(result: Result, veiled: bool, strong: Emphasis = str) -> str:
    """Such as "05 against 17"."""
    target = result.target
    if result.face is None:
        return say("no roll")
    shown = strong(face(target, result.face))
    if veiled:
        return shown
    value = strong(plain(target.value))
    return f"{shown} + {value}" if target.method == "total" else say("{die} against {target}", die=shown, target=value)


def marks(game: Ruleset, roll: Roll, veiled: bool) -> list[str]:
    """What is out of the ordinary about a roll."""
    found, reroll = [], game.spending.reroll
    if roll.first is not None:
        found.append(say("{pool} reroll, first die {die}", pool=Name(reroll), die=face(roll.result.target, roll.first)))
    for pool, amount in roll.spent.items():
        if amount < 0 and (pool == reroll or not veiled):
            found.append(say("{amount} {pool} returned", amount=-amount, pool=Name(pool)))
        elif pool != reroll and not veiled:
            found.append(say("{amount} {pool} spent", amount=amount, pool=Name(pool)))
    if roll.physical:
        found.append(say("physical die"))
    if roll.cause == "correction":
        found.append(say("corrected"))
    return found + rolled_by(roll.rolled_by)


def rolled_by(who: RolledBy) -> list[str]:
    """The mark of a roll that was made in its player's place, if it was."""
    return [say("rolled by the GM") if who == "gm" else say("rolled at the deadline")] if who else []


def difficulty(which: Difficulty) -> Value:
    """Such as "Hard −20"."""
    name = Name(which.name)
    return name if which.ruling else Message("{difficulty} {modifier}", difficulty=name, modifier=signed(which.value))


def _set_by_gm(made: SetByGm, in_the_sum: bool) -> Value:
    which = difficulty(made.difficulty)
    if in_the_sum:
        which = Message("the difficulty") if made.difficulty.name == UNNAMED else Name(made.difficulty.name)
    match made:
        case SetByGm(once=True, reason=Note(text=reason)):
            return Message("The GM set {difficulty} for this roll only: {reason}", difficulty=which, reason=reason)
        case SetByGm(once=True):
            return Message("The GM set {difficulty} for this roll only.", difficulty=which)
        case SetByGm(reason=Note(text=reason)):
            return Message("The GM set {difficulty}: {reason}", difficulty=which, reason=reason)
    return Message("The GM set {difficulty}.", difficulty=which)


def remark(made: Remark, summed: Sequence[Term] = ()) -> Value:
    """What a card says beneath a target. It does not repeat the number of a term that is `summed` above it."""
    match made:
        case SetByGm():
            return _set_by_gm(made, made.difficulty.term in summed)
        case Overruled():
            own = difficulty(made.difficulty)
            return Message("The player's own difficulty, {difficulty}, was not applied.", difficulty=own)
        case Corrected(reason=Note(text=reason)):
            return Message("Corrected by the GM: {reason}", reason=reason)
        case Corrected():
            return Message("Corrected by the GM.")
        case TargetChanged():
            return Message("The target has changed since this card was posted. Check it, then roll.")
        case OldRemark():
            return made.text


def stop(why: Stop | None, who: Who) -> str:
    """Why a character rolled no die. Empty if they did."""
    return (why.text or str(phrase(why.reason).of(who=who.name, name=Name(why.name)))) if why else ""


def casting(made: Casting, veiled: bool) -> list[str]:
    """A spell's outcome, its dice, and then any backlash."""
    if made.all_ones:
        outcome = say("The spell fails, with all ones")
    else:
        outcome = say("The spell works") if made.success else say("The spell fails")
    if made.uncounted:
        dice = say("Dice {dice} and {extra}, not counted", dice=made.dice, extra=made.uncounted)
    else:
        dice = say("Dice {dice}", dice=made.dice)
    total = say("total {total} against {number}", total=plain(made.total), number=made.number)
    backlash = [say("{table}: d100 {die}", table=phrase(each.table), die=f"{each.face:02}") for each in made.backlash]
    return [outcome, *([] if veiled else [", ".join(filter(None, [dice, terms(made.terms), total]))]), *backlash]
