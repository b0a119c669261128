"""The conditions that come between a character and a skill."""

from rules.chaos.names import CONCENTRATION, PRIMAL_NATURE, RESISTS, STATS
from rules.chaos.phrases import PHRASES
from rules.parts import Condition, Conditions
from rules.targets import Barred, Result, Roller

FIGHTING, INTERRUPTED, AWKWARD = "Fighting", "Interrupted", "Awkward"
FOCUSED, UNFOCUSED, PRIMAL = "Concentrating", "Concentration lost", "Primal Nature"

CONDITIONS = {
    "Distracted": Condition(),
    "Threatened": Condition(),
    FIGHTING: Condition(also_called=("combat", "in combat")),
    INTERRUPTED: Condition(calls=CONCENTRATION, also_called=("damaged", "hurt", "interference")),
    AWKWARD: Condition(),
    PRIMAL: Condition(),
    FOCUSED: Condition(lasts="round", settable=False),
    UNFOCUSED: Condition(lasts="round", settable=False),
}
_PRESSURES = frozenset({"Distracted", "Threatened", FIGHTING})


class ChaosConditions(Conditions):
    known = CONDITIONS
    fighting = FIGHTING

    def prerequisite(self, roller: Roller, subject: str) -> str:
        return _before_a_skill(roller) if is_skill(subject) else ""

    def after(self, conditions: tuple[str, ...], result: Result, instead_of: Result | None) -> tuple[str, ...]:
        if instead_of is None:
            return after(conditions, result)
        return amended(conditions, result) if result.success != instead_of.success else conditions


def is_skill(subject: str) -> bool:
    """Whether a subject is a skill, and not a stat, a Resist or a bare number."""
    return subject not in RESISTS and subject not in STATS and not subject.isdecimal()


def _before_a_skill(roller: Roller) -> str:
    conditions = roller.conditions
    if PRIMAL in conditions:
        raise Barred(PHRASES, "primal", roller.sheet)
    if UNFOCUSED in conditions:
        raise Barred(PHRASES, "unfocused", roller.sheet)
    if INTERRUPTED in conditions or (FOCUSED not in conditions and not _PRESSURES.isdisjoint(conditions)):
        return CONCENTRATION
    return ""


def after(conditions: tuple[str, ...], result: Result) -> tuple[str, ...]:
    if result.target.subject == CONCENTRATION:
        # A failure holds for the round: rolling the Resist again does not shake it off.
        held = FOCUSED if result.success and UNFOCUSED not in conditions else UNFOCUSED
        others = tuple(each for each in conditions if each not in (INTERRUPTED, FOCUSED, UNFOCUSED))
        # Nor can a success be put by in a quiet moment.
        return others if held == FOCUSED and _PRESSURES.isdisjoint(others) else (*others, held)
    if result.target.subject == PRIMAL_NATURE and not result.success and PRIMAL not in conditions:
        return (*conditions, PRIMAL)
    return conditions


def amended(conditions: tuple[str, ...], result: Result) -> tuple[str, ...]:
    """After a correction has turned a Resist the other way."""
    if result.target.subject == CONCENTRATION and {FOCUSED, UNFOCUSED}.isdisjoint(conditions):
        return conditions  # Its round is over.
    undone = {CONCENTRATION: UNFOCUSED, PRIMAL_NATURE: PRIMAL}.get(result.target.subject)
    return after(tuple(each for each in conditions if each != undone), result)
