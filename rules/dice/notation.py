"""Parses dice notation, such as "4d6kh3+2" or "d100<=52; d10+4", and throws it."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import cast

from msgspec import Struct

from rules.dice import budget
from rules.dice.arithmetic import BLANK, NotASum, Operand, Parts, Sum, read_sum
from rules.dice.pool import Pool, Selection, Trigger
from rules.dice.source import Dice, SystemDice
from rules.dice.working import Comparison, Goal, Throw
from rules.errors import Refusal
from rules.language import quoted

_SIGNS = {"−": "-‐‑‒–—", "×": "*·⋅∗✕", "÷": "/", "<=": "≤", ">=": "≥"}
_TIDY_SIGNS = {ord(typed): sign for sign, spellings in _SIGNS.items() for typed in spellings}
SIGNS = "+<>=−×÷" + "".join(_SIGNS.values())
"""Every character that can be typed for arithmetic or a comparison."""

_COMPARISON = re.compile(r"[<>]=?|==?")
_KEEP_BY_FACE = re.compile(r"k ?[<>=]")
_NOT_EQUAL = re.compile(r"! ?=")
REPEATS = re.compile(r"([0-9]+) ?(?:x|#|times)|x ?([0-9]+) ")
_MODIFIER = re.compile(
    r"""
    (?P<mark> ! | e | ro | rr? ) [ ]? (?: (?: (?P<comparison> [<>]=? ) | = )? [ ]? (?P<face> [0-9]+ ) )?
    | (?P<action> k | d (?= [ ]? [hl] )
                | (?<![ ]) d (?= [ ]? [0-9] )  # After a space, as in "5d6 d4", this is likelier another die.
      ) [ ]? (?P<end> [hl] )? [ ]? (?P<selected> [0-9]+ )?
    """,
    re.VERBOSE,
)
_OPERAND = re.compile(
    rf"""
    (?: (?P<count> [0-9]+ ) [ ]? )? [dkw] [ ]? (?P<sides> [0-9]+ | % | f )
    (?P<modifiers> (?: [ ]? (?: {_MODIFIER.pattern} ) )* )
    | [0-9]+
    """,
    re.VERBOSE,
)


class _Roll(Struct, frozen=True):
    repeats: int
    spelling: str
    arithmetic: Sum
    operands: tuple[Operand, ...]
    goal: Goal | None
    dice: int
    """How many dice all its repeats throw, before any reroll or explosion."""
    length: int
    """How many characters all its repeats take on a card."""


def throw(notation: str, dice: Dice) -> tuple[Throw, ...]:
    """Throw each roll in `notation` once for each repeat, or raise a Refusal if it is unreadable or over budget."""
    budget.check_length(len(notation))
    counted = budget.CountedDice(dice)
    throws = []
    for roll in _read_several(notation) if ";" in notation else (_read(notation),):
        for _ in range(roll.repeats):
            parts: Parts = []
            total = roll.arithmetic.work_out(iter(roll.operands), counted, parts)
            budget.check_total(total)
            throws.append(Throw(roll.spelling, total, tuple(parts), roll.goal))
    return tuple(throws)


def _read_several(notation: str) -> list[_Roll]:
    """Read rolls that are parted by semicolons. They share one budget."""
    typed = [each for each in notation.split(";") if each.strip()] or [""]
    budget.check_repeats(len(typed))
    rolls = list(map(_read, typed))
    budget.check_repeats(sum([roll.repeats for roll in rolls]))
    budget.check_dice(sum([roll.dice for roll in rolls]))
    budget.check_length(sum([roll.length for roll in rolls]))
    return rolls


@lru_cache(maxsize=512)
def _read(notation: str) -> _Roll:
    typed = " ".join(notation.split())
    text = typed.lower().translate(_TIDY_SIGNS)
    repeats = 1
    if prefix := REPEATS.match(text):
        repeats, text = budget.read_number(prefix[1] or prefix[2]), text[prefix.end() :]
        budget.check_repeats(repeats)

    _check_one_reading(text)
    found: list[re.Match[str]] = []

    def blank_out(operand: re.Match[str]) -> str:
        found.append(operand)
        return BLANK

    # A comparison that belongs to a reroll or an explosion is blanked out with its dice, so any other is the goal.
    outline = _OPERAND.sub(blank_out, text)
    comparison = _COMPARISON.search(outline)
    start = 0
    try:
        arithmetic = read_sum(outline[: comparison.start()] if comparison else outline)
        if comparison:
            start = comparison.end()
            goal_sum = read_sum(outline[start:])
    except NotASum as error:
        place = start + error.place
        passed = found[: outline.count(BLANK, 0, place)]
        raise _unreadable(typed, text, place + sum(len(each[0]) - len(BLANK) for each in passed)) from None

    operands, goal = tuple(map(_operand, found)), None
    if comparison:
        before = outline.count(BLANK, 0, start)
        operands, goal = operands[:before], _goal(comparison[0], goal_sum, operands[before:])
    spelling = arithmetic.template.format(*operands)
    dice = repeats * sum([each.count for each in operands if isinstance(each, Pool)])
    length = repeats * len(f"{spelling} {goal}" if goal else spelling)
    budget.check_dice(dice)
    budget.check_length(length)
    return _Roll(repeats, spelling, arithmetic, operands, goal, dice, length)


def _check_one_reading(text: str) -> None:
    """Refuse what could be read here, but as a different roll from the one that other bots make of it."""
    if _KEEP_BY_FACE.search(text):
        raise Refusal("Dice are kept by rank and not by face. Write 4d6kh3 to keep three, or 4d6>3 to count dice.")
    if _NOT_EQUAL.search(text):
        raise Refusal("!= could mean an explosion or a comparison. Write d6!5 to explode, or d6=5 to compare.")


def _goal(comparison: str, arithmetic: Sum, operands: tuple[Operand, ...]) -> Goal:
    if any(isinstance(each, Pool) for each in operands):
        raise Refusal("A roll can be compared with a number, but not with dice. Try d100<=52, or d100; d100.")
    number = arithmetic.work_out(iter(operands), SystemDice(), [])
    budget.check_total(number)
    return Goal(cast("Comparison", comparison.replace("==", "=")), number)


def _operand(found: re.Match[str]) -> Operand:
    count, sides, modifiers = found.group("count", "sides", "modifiers")
    if not sides:
        return budget.read_number(found[0])
    many = budget.read_number(count) if count else 1
    rules = list(map(_modifier, _MODIFIER.finditer(modifiers))) if modifiers else ()
    if sides == "f":
        return Pool.of_fudge(many, rules)
    return Pool.of(many, 100 if sides == "%" else budget.read_number(sides), rules)


def _modifier(found: re.Match[str]) -> Trigger | Selection:
    mark, comparison, face, action, end, selected = found.groups()
    if action:
        keep = action == "k"
        return Selection(keep, end == "h" if end else keep, budget.read_number(selected or "1"))
    return Trigger(
        "!" if mark in ("!", "e") else "ro" if mark == "ro" else "r",
        comparison or "",
        budget.read_number(face) if face else None,
    )


def _as_typed(typed: str, rest: str) -> str:
    """The end of `typed` that became `rest` when its case and signs were tidied."""
    lengths = accumulate(len(each.lower().translate(_TIDY_SIGNS)) for each in reversed(typed))
    return typed[len(typed) - sum(length <= len(rest) for length in lengths) :]


def _unreadable(typed: str, text: str, place: int) -> Refusal:
    rest = text[place:]
    if not text:
        return Refusal("There is nothing to roll. Try d100, 2d10+20 or 4d6kh3.")
    if not rest:
        return Refusal("The roll stops too soon. Add the missing dice, number or closing bracket.")
    if place and re.match(r"x ?[0-9]", rest):
        return Refusal(
            "An x after dice could mean a repeat or a multiplication. Write 6x 3d6 to repeat, or 3d6*6 to multiply."
        )
    if _OPERAND.match(rest):
        return Refusal(
            "A sign is missing before {text}. Write 2d6 + 1d4 to add, 6x 3d6 to repeat, or 4d6dl1 to drop a die.",
            text=quoted(_as_typed(typed, rest)),
        )
    return Refusal(
        "The roll cannot be read from {text} on. Try d100, 2d10+20 or 4d6kh3.", text=quoted(_as_typed(typed, rest))
    )
