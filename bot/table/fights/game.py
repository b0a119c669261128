"""Whether the campaign's game has blows at all."""

from bot.table.core.snapshot import Table
from rules.combat import Combat
from rules.errors import Refusal
from rules.games import GAMES
from rules.language import Name, all_of


def combat_of(table: Table, command: str = "/attack") -> Combat:
    """The game's rules for blows. A game without any refuses the command."""
    if not table.game.combat:
        raise Refusal(
            "{command} is for {games} only, and this campaign plays {game}. Use /test or /roll.",
            command=command,
            games=all_of([Name(game.title) for game in GAMES.values() if game.combat]),
            game=Name(table.game.title),
        )
    return table.game.combat
