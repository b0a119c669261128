"""Parses dice notation, such as 4d6kh3+2, and throws it."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.dice import budget
from rules.dice.arithmetic import BLANK, NotASum, Operand, Parts, Sum, read_sum
from rules.dice.pool import Pool, Selection, Trigger
from rules.dice.source import Dice
from rules.dice.working import Throw
from rules.errors import Refusal
from rules.language import quoted

_SIGNS = {"−": "-‐‑‒–—", "×": "*·⋅∗✕", "÷": "/", "<=": "≤", ">=": "≥"}
_TIDY_SIGNS = {ord(typed): sign for sign, spellings in _SIGNS.items() for typed in spellings}

_REPEATS = re.compile(r"([0-9]+) ?(?:x|#|times)|x ?([0-9]+) ")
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
    (?: (?P<count> [0-9]+ ) [ ]? )? [dkw] [ ]? (?P<sides> [0-9]+ | % )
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


def throw(notation: str, dice: Dice) -> tuple[Throw, ...]:
    """Throw `notation` once for each repeat, or raise a Refusal if it is unreadable or over budget."""
    budget.check_length(len(notation))
    roll = _read(notation)
    counted = budget.CountedDice(dice)
    throws = []
    for _ in range(roll.repeats):
        parts: Parts = []
        total = roll.arithmetic.work_out(iter(roll.operands), counted, parts)
        budget.check_total(total)
        throws.append(Throw(roll.spelling, total, tuple(parts)))
    return tuple(throws)


@lru_cache(maxsize=512)
def _read(notation: str) -> _Roll:
    text = " ".join(notation.lower().split()).translate(_TIDY_SIGNS)
    repeats = 1
    if prefix := _REPEATS.match(text):
        repeats, text = budget.read_number(prefix[1] or prefix[2]), text[prefix.end() :]
        budget.check_repeats(repeats)

    found: list[re.Match[str]] = []

    def blank_out(operand: re.Match[str]) -> str:
        found.append(operand)
        return BLANK

    outline = _OPERAND.sub(blank_out, text)
    try:
        arithmetic = read_sum(outline)
    except NotASum as error:
        passed = found[: outline.count(BLANK, 0, error.place)]
        raise _unreadable(text, error.place + sum(len(each[0]) - len(BLANK) for each in passed)) from None

    operands = tuple(map(_operand, found))
    spelling = arithmetic.template.format(*operands)
    budget.check_dice(repeats * sum([each.count for each in operands if isinstance(each, Pool)]))
    budget.check_length(repeats * len(spelling))
    return _Roll(repeats, spelling, arithmetic, operands)


def _operand(found: re.Match[str]) -> Operand:
    count, sides, modifiers = found.group("count", "sides", "modifiers")
    if not sides:
        return budget.read_number(found[0])
    return Pool.of(
        budget.read_number(count) if count else 1,
        100 if sides == "%" else budget.read_number(sides),
        list(map(_modifier, _MODIFIER.finditer(modifiers))) if modifiers else (),
    )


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


def _unreadable(text: str, place: int) -> Refusal:
    rest = text[place:]
    if not text:
        return Refusal("There is nothing to roll. Try d100, 2d10+20 or 4d6kh3.")
    if not rest:
        return Refusal("{text} stops too soon. Add the missing dice, number or closing bracket.", text=quoted(text))
    if place and re.match(r"x ?[0-9]", rest):
        return Refusal(
            "An x after dice could mean a repeat or a multiplication. Write 6x 3d6 to repeat, or 3d6*6 to multiply."
        )
    if _OPERAND.match(rest):
        return Refusal(
            "A sign is missing before {text}. Write 2d6 + 1d4 to add, 6x 3d6 to repeat, or 4d6dl1 to drop a die.",
            text=quoted(rest),
        )
    return Refusal("The roll cannot be read from {text} on. Try d100, 2d10+20 or 4d6kh3.", text=quoted(rest))
