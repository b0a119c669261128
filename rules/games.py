"""The games that can be played. A new one is a folder beside these and a name on this list."""

from rules.chaos.ruleset import ChaosFantasy
from rules.language import Message, Name, Value
from rules.phrases import PHRASES
from rules.ruleset import Ruleset
from rules.targets import Term
from rules.wfrp2e.ruleset import Wfrp2e
from rules.wfrp2e.talent_names import weapon_group_shown

GAMES: dict[str, Ruleset] = {game.key: game for game in (Wfrp2e(), ChaosFantasy())}
DEFAULT_GAME = Wfrp2e.key


[BOOST] = [game.spending.boost for game in GAMES.values() if game.spending.boost]
"""What /test has an option for. One game has such a pool so far."""
HOUSE_RULES = {name: rule for game in GAMES.values() for name, rule in game.house_rules.items()}
"""Each is an option of /campaign settings."""
_IN_A_SUM = {key: words for game in GAMES.values() for key, words in game.phrases_in_a_sum.items()}


def phrase_in_a_sum(key: str) -> Message:
    """The label of a kind of term within a sum, where a game has a shorter one for that."""
    return _IN_A_SUM.get(key) or phrase(key)


def phrase(key: str) -> Message:
    """The words for a stored keyword, from whichever game it is. A campaign's log can outlast a change of game."""
    return PHRASES.get(key) or next(game.phrases[key] for game in GAMES.values() if key in game.phrases)


def other_name(part: Term) -> Value:
    """The reader's name for the second thing that a term's label mentions."""
    return weapon_group_shown(part.other) if part.kind == "unfamiliar" else Name(part.other)
