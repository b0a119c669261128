"""The states that a character can be in during a fight."""

from rules.parts import Condition, Conditions, Threshold
from rules.sheet import Sheet
from rules.targets import Result, Term, named
from rules.wfrp2e import fear
from rules.wfrp2e.pools import INSANITY

STUNNED, PRONE, GRAPPLED, HELPLESS = "Stunned", "Prone", "Grappled", "Helpless"
AFRAID, FRENZIED, DEAD = "Afraid", "Frenzied", "Dead"
ALL_OUT, GUARDED, DEFENSIVE = "All-out", "Guarded", "Defensive stance"
PARRYING, DISARMED, UNLOADED = "Parrying stance", "Disarmed", "Unloaded"
PARRIED, DODGED = "Parry used", "Dodge used"

CONDITIONS = {
    **dict.fromkeys((STUNNED, PRONE, GRAPPLED, HELPLESS, AFRAID, "Fleeing", FRENZIED, DISARMED), Condition()),
    DEAD: Condition(lasts="lifted"),
    **dict.fromkeys((DEFENSIVE, PARRYING), Condition(lasts="turn")),
    UNLOADED: Condition(lasts="fight", settable=False),
    **dict.fromkeys((ALL_OUT, GUARDED), Condition(lasts="turn", settable=False)),
    PARRIED: Condition(lasts="round", settable=False, also_called=("parried",)),
    DODGED: Condition(lasts="round", settable=False, also_called=("dodged",)),
}
_FRENZY = {"S": 10, "WP": 10, "WS": -10, "Int": -10}


class WfrpConditions(Conditions):
    known = CONDITIONS
    out_of_action = frozenset({STUNNED, HELPLESS, DEAD})
    dead = DEAD

    def threshold(self, sheet: Sheet) -> Threshold:
        return Threshold(INSANITY, 8 if "Strong-minded" in sheet.talents else 6, "Will Power", 6, "disorder")

    def consequence(self, result: Result) -> tuple[str, int] | None:
        return (INSANITY, 1) if result.target.subject in fear.MADDENING and not result.success else None


def frenzy(conditions: tuple[str, ...], characteristic: str) -> list[Term]:
    change = _FRENZY.get(characteristic) if FRENZIED in conditions else None
    return [named("Frenzy", change)] if change else []
