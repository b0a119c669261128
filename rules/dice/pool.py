"""Dice of one size thrown together, with their rerolls, explosions, keeps and drops."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct

from rules.dice.source import Dice
from rules.dice.working import Die, Handful
from rules.errors import Refusal


class Trigger(Struct, frozen=True):
    """The faces on which a die explodes (!), is rerolled until it shows another (r) or rerolled once (ro)."""

    mark: Literal["!", "r", "ro"]
    comparison: str
    number: int | None

    def faces(self, sides: int) -> range:
        """The faces that set this rule off, on a die with this many sides."""
        if self.number is None:
            return range(sides, sides + 1) if self.mark == "!" else range(1, 2)
        lowest = {"<": 1, "<=": 1, ">": self.number + 1}.get(self.comparison, self.number)
        highest = {">": sides, ">=": sides, "<": self.number - 1}.get(self.comparison, self.number)
        return range(max(lowest, 1), min(highest, sides) + 1)

    def spelling(self) -> str:
        return self.mark if self.number is None else f"{self.mark}{self.comparison}{self.number}"


class Selection(Struct, frozen=True):
    """A rule that keeps or drops some of the highest or lowest dice, such as kh3."""

    keep: bool
    highest: bool
    count: int

    def split(self, ranked: list[int]) -> tuple[list[int], list[int]]:
        """Split dice that are ranked from low to high into those kept and those dropped."""
        cut = max(len(ranked) - self.count, 0) if self.highest else self.count
        low, high = ranked[:cut], ranked[cut:]
        return (high, low) if self.keep == self.highest else (low, high)

    def spelling(self) -> str:
        return f"{'k' if self.keep else 'd'}{'h' if self.highest else 'l'}{self.count}"


class Pool(Struct, frozen=True):
    """One dice term of a roll, such as 4d6kh3, before it is thrown."""

    count: int
    sides: int
    spelling: str
    rerolls: range = range(0)
    rerolls_once: bool = False
    explodes: range = range(0)
    selections: tuple[Selection, ...] = ()
    fudge: bool = False

    def __str__(self) -> str:
        return self.spelling

    @classmethod
    def of(cls, count: int, sides: int, modifiers: Sequence[Trigger | Selection]) -> Self:
        """Build a pool, or refuse an impossible one. Modifiers come in any order, and are spelt as they apply."""
        if not count or not sides:
            raise Refusal("A roll needs at least one die with at least one side. Try 1d6.")
        if not modifiers:
            return cls(count, sides, f"{count}d{sides}")

        triggers = [each for each in modifiers if isinstance(each, Trigger)]
        reroll = _single_trigger([each for each in triggers if each.mark != "!"], sides)
        explosion = _single_trigger([each for each in triggers if each.mark == "!"], sides)
        selections = tuple([each for each in modifiers if isinstance(each, Selection)])
        marks = "".join([each.spelling() for each in (reroll, explosion, *selections) if each])
        pool = cls(
            count,
            sides,
            f"{count}d{sides}{marks}",
            rerolls=reroll.faces(sides) if reroll else range(0),
            rerolls_once=reroll is not None and reroll.mark == "ro",
            explodes=explosion.faces(sides) if explosion else range(0),
            selections=selections,
        )
        pool._check_it_ends()
        pool._check_selections()
        return pool

    @classmethod
    def of_fudge(cls, count: int, modifiers: Sequence[Trigger | Selection]) -> Self:
        """Build a pool of Fudge dice, such as 4dF. Each is a d3 that counts 2 less than it shows."""
        selections = tuple([each for each in modifiers if isinstance(each, Selection)])
        if not count or len(selections) < len(modifiers):
            raise Refusal("A Fudge roll needs at least one die, and cannot reroll or explode. Try 4dF or 4dF+2.")
        marks = "".join([each.spelling() for each in selections])
        pool = cls(count, 3, f"{count}dF{marks}", selections=selections, fudge=True)
        pool._check_selections()
        return pool

    def _check_it_ends(self) -> None:
        rerolls = range(0) if self.rerolls_once else self.rerolls
        # The lowest face in neither range, if there is one, is 1 or lies just past one of them.
        for face in (1, rerolls.stop, self.explodes.stop):
            if 1 <= face <= self.sides and face not in rerolls and face not in self.explodes:
                return
        raise Refusal(
            "{roll} would never end, because every face calls for another die. "
            "Leave at least one face that is neither rerolled nor explodes.",
            roll=self.spelling,
        )

    def _check_selections(self) -> None:
        left = self.count
        for selection in self.selections:
            if selection.keep and selection.count > left and not self.explodes:
                raise Refusal("{roll} keeps more dice than it has. Keep fewer or roll more.", roll=self.spelling)
            left = min(left, selection.count) if selection.keep else left - selection.count
            if left < 1:
                raise Refusal("{roll} can leave no dice to count. Keep at least one.", roll=self.spelling)

    def throw(self, dice: Dice) -> Handful:
        """Throw the dice, and apply their rerolls, explosions, keeps and drops."""
        fallen = []
        left_to_throw = self.count
        while left_to_throw:
            face = dice.roll(self.sides)
            while face in self.rerolls:
                fallen.append(Die(face, "rerolled"))
                face = dice.roll(self.sides)
                if self.rerolls_once:
                    break
            exploded = face in self.explodes
            fallen.append(Die(face, "kept", exploded))
            if not exploded:
                left_to_throw -= 1
        if self.selections:
            self._select(fallen)
        if self.fudge:
            fallen = [Die(die.face - 2, die.fate) for die in fallen]
        return Handful(self.sides, tuple(fallen), self.fudge)

    def _select(self, fallen: list[Die]) -> None:
        ranked = [place for place, die in enumerate(fallen) if die.fate == "kept"]
        ranked.sort(key=lambda place: fallen[place].face)
        for selection in self.selections:
            ranked, dropped = selection.split(ranked)
            for place in dropped:
                fallen[place] = Die(fallen[place].face, "dropped", fallen[place].exploded)


def _single_trigger(triggers: list[Trigger], sides: int) -> Trigger | None:
    if not triggers:
        return None
    if len(triggers) > 1:
        raise Refusal(
            "Dice take one rule for rerolls and one for explosions. "
            "To cover several faces, compare them, as in 4d6r<3 or 4d6!>4."
        )
    (trigger,) = triggers
    if not trigger.faces(sides):
        raise Refusal(
            "No face of a d{sides} matches {rule}. Name a face from 1 to {sides}.", sides=sides, rule=trigger.spelling()
        )
    return trigger
