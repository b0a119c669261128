"""The games that can be played. A new one is a folder beside these and a name on this list."""

from rules.chaos.ruleset import ChaosFantasy
from rules.ruleset import Ruleset
from rules.wfrp2e.ruleset import Wfrp2e

GAMES: dict[str, Ruleset] = {game.key: game for game in (Wfrp2e(), ChaosFantasy())}
DEFAULT_GAME = Wfrp2e.key
