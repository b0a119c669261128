"""What a fight needs first: a game that has blows, and a character who can act."""

from bot.records.characters import Character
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


def require_able(table: Table, character: Character) -> None:
    """Refuse an attack, a spell or a healing by someone who is out of action."""
    for condition in table.conditions(character.id):
        if condition in table.game.conditions.out_of_action:
            raise Refusal(
                "{who} cannot act: {condition}. A GM lifts that with /gm condition and remove:true.",
                who=character.name,
                condition=Name(condition),
            )
