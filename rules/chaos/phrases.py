"""The words for Chaos Fantasy's own kinds of term and reasons for not rolling. Only their keys are stored."""

from rules.language import Message

PHRASES = {
    "lower skill": Message("{name} (the lower)"),
    "no skill": Message("Untrained"),
    "stat bonus": Message("{name} {base}:"),
    "primal": Message("{who} is lost to Primal Nature and can use no skill until the scene ends or the GM lifts it."),
    "unfocused": Message("{who} has lost concentration and can use no skill until the next round."),
}
PHRASES_IN_A_SUM = {"stat bonus": Message("{name} bonus")}
