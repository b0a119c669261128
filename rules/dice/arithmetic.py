"""The arithmetic of a roll, apart from its dice and numbers: 2d10+20 and d6+d4 are both "blank plus blank".

Lark takes several times longer to parse a roll than the dice take to throw. People type endless different
rolls but few different sums, so only the sum goes through lark, and each is parsed once.
"""

import operator
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TypeAlias, cast

from msgspec import Struct

from rules.dice import budget
from rules.dice.pool import Pool
from rules.dice.source import Dice
from rules.dice.working import Handful
from rules.errors import Refusal

BLANK = "0"

_GRAMMAR = f"""
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: factor | product (TIMES | OVER) factor -> operation
    ?factor: atom | (PLUS | MINUS) atom -> signed
    atom: "{BLANK}" -> blank | "(" sum ")" -> bracket

    PLUS: "+"
    MINUS: "−"
    TIMES: "×"
    OVER: "÷"
    %ignore " "
"""

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}

Operand: TypeAlias = Pool | int
Parts: TypeAlias = list[Handful | str]


class Sum(Struct, frozen=True):
    """An expression that is one blank operand. Its subclasses are the expressions built from several."""

    template: str
    """The tidy spelling, with {} for each blank."""

    def work_out(self, operands: Iterator[Operand], dice: Dice, parts: Parts) -> int:
        """Fill the blanks from `operands` and return the value, adding the working to `parts`."""
        operand = next(operands)
        if isinstance(operand, int):
            parts.append(str(operand))
            return operand
        handful = operand.throw(dice)
        parts.append(handful)
        return sum([die.face for die in handful.dice if die.fate == "kept"])


class Bracket(Sum, frozen=True):
    """An expression in brackets."""

    inner: Sum

    def work_out(self, operands: Iterator[Operand], dice: Dice, parts: Parts) -> int:
        parts.append("(")
        value = self.inner.work_out(operands, dice, parts)
        parts.append(")")
        return value


class Negation(Sum, frozen=True):
    """An expression with a minus sign before it."""

    inner: Sum

    def work_out(self, operands: Iterator[Operand], dice: Dice, parts: Parts) -> int:
        parts.append("−")
        return -self.inner.work_out(operands, dice, parts)


class Operation(Sum, frozen=True):
    """Two expressions that are added, subtracted, multiplied or divided."""

    left: Sum
    sign: str
    right: Sum

    def work_out(self, operands: Iterator[Operand], dice: Dice, parts: Parts) -> int:
        left = self.left.work_out(operands, dice, parts)
        parts.append(f" {self.sign} ")
        right = self.right.work_out(operands, dice, parts)
        if self.sign == "÷" and right == 0:
            raise Refusal("That roll divides by zero. Divide by something that cannot come to 0.")
        return _OPERATIONS[self.sign](left, right)


class NotASum(Exception):
    """The arithmetic could not be parsed. `place` is the index at which parsing stopped."""

    def __init__(self, place: int) -> None:
        self.place = place


@lru_cache(maxsize=256)
def read_sum(outline: str) -> Sum:
    """Parse a roll in which `BLANK` stands for each operand."""
    # Imported on first use, because lark is slow to load and most of the host's commands throw no dice.
    from lark import UnexpectedInput, UnexpectedToken

    budget.check_depth(outline)
    try:
        return cast("Sum", _parser()(outline))
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise NotASum(len(outline) if ended else error.pos_in_stream or 0) from None


@cache
def _parser() -> Callable[[str], object]:
    from lark import Lark

    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_SumBuilder()).parse


class _SumBuilder:
    """Lark calls the method named after each rule as it is reduced, so no parse tree is built."""

    def blank(self, children: tuple[()]) -> Sum:
        return Sum("{}")

    def bracket(self, children: tuple[Sum]) -> Sum:
        (inner,) = children
        return Bracket(f"({inner.template})", inner)

    def signed(self, children: tuple[str, Sum]) -> Sum:
        sign, inner = children
        return inner if sign == "+" else Negation(f"−{inner.template}", inner)

    def operation(self, children: tuple[Sum, str, Sum]) -> Sum:
        left, sign, right = children
        return Operation(f"{left.template} {sign} {right.template}", left, str(sign), right)
