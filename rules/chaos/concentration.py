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
    # A failure holds for the round: rolling the Resist again does not shake it off.
    FOCUSED: Condition(lasts="round", settable=False, gives_way_to=UNFOCUSED),
    UNFOCUSED: Condition(lasts="round", settable=False),
}
_PRESSURES = frozenset({"Distracted", "Threatened", FIGHTING})
_BARS = {PRIMAL: "primal", UNFOCUSED: "unfocused"}
"""The conditions that allow no skill, each with the phrase that says so."""


class ChaosConditions(Conditions):
    known = CONDITIONS
    fighting = FIGHTING

    def prerequisite(self, roller: Roller, subject: str) -> str:
        return _before_a_skill(roller) if is_skill(subject) else ""

    def left_by(self, result: Result, conditions: tuple[str, ...]) -> str:
        subject = result.target.subject
        if not result.success:
            return {CONCENTRATION: UNFOCUSED, PRIMAL_NATURE: PRIMAL}.get(subject, "")
        # A success cannot be put by in a quiet moment.
        return FOCUSED if subject == CONCENTRATION and not _PRESSURES.isdisjoint(conditions) else ""

    def barred_by(self, result: Result) -> str:
        return _BARS.get(self.left_by(result, ()), "")

    def ended_by(self, subject: str) -> str:
        return INTERRUPTED if subject == CONCENTRATION else ""


def is_skill(subject: str) -> bool:
    """Whether a subject is a skill, and not a stat, a Resist or a bare number."""
    return subject not in RESISTS and subject not in STATS and not subject.isdecimal()


def _before_a_skill(roller: Roller) -> str:
    conditions = roller.conditions
    for condition, reason in _BARS.items():
        if condition in conditions:
            raise Barred.because(PHRASES, reason, roller.sheet)
    if INTERRUPTED in conditions or (FOCUSED not in conditions and not _PRESSURES.isdisjoint(conditions)):
        return CONCENTRATION
    return ""
