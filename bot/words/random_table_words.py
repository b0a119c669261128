"""Random tables and saved rolls in words, for cards, the log and exports alike."""

from bot.records.events import RandomTableChanged, SavedRollChanged
from bot.records.random_tables import Draw, Piece
from rules.language import Message, dice_notation, say
from rules.numbers import plain

_TABLES = {
    "add": Message("A table was added."),
    "replace": Message("A table was replaced."),
    "delete": Message("A table was deleted."),
}
_ROLLS = {"save": Message("{who} saved a roll."), "forget": Message("{who} forgot a saved roll.")}


def change(event: RandomTableChanged | SavedRollChanged) -> str:
    """A change as a sentence, without the name, which is its note."""
    if isinstance(event, RandomTableChanged):
        return str(_TABLES[event.how])
    return str(_ROLLS[event.how].of(who=event.about[0].name))


def result(draw: Draw) -> str:
    """The row that came up, with what its dice and the tables that it names gave in their places."""
    return "".join(map(_piece, draw.pieces))


def die(draw: Draw) -> str:
    """Such as "Road, d100: 37"."""
    dice = dice_notation(str(draw.dice))
    return say("{table}, {dice}: {number}", table=draw.table.text, dice=dice, number=draw.number)


def _piece(piece: Piece) -> str:
    if piece.throw:
        return say("{total} ({dice})", total=plain(piece.throw.total), dice=dice_notation(piece.throw.notation))
    if piece.draw:
        return result(piece.draw)
    return piece.words.text if piece.words else ""
