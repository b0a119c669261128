"""What a sheet keeps of how its character has grown."""

from rules.roles import Count, GameName, Stored


class OneOf(Stored, frozen=True):
    """A line of a career's skills or talents: one name, or a choice among several."""

    of: tuple[GameName, ...]
    pick: Count = 1


class Career(Stored, frozen=True):
    """What a career lets a character buy, and where it leads."""

    name: GameName
    advances: dict[GameName, Count] = {}
    """The most by which each number may have been raised, counting all earlier careers."""
    skills: tuple[OneOf, ...] = ()
    talents: tuple[OneOf, ...] = ()
    exits: tuple[GameName, ...] = ()


class Progress(Stored, frozen=True):
    """The advances behind a sheet's numbers, and what they cost."""

    taken: dict[GameName, Count] | None = None
    """How far advances have raised each number. None until the sheet or its player has said."""
    spent: Count = 0
    learnt: tuple[GameName, ...] = ()
    """The skills and talents gained in the present career, which gives each only once."""
    former: tuple[GameName, ...] = ()
    """Earlier careers, oldest first."""
    allowed: tuple[GameName, ...] = ()
    """Whatever a GM has allowed outside the book."""
    homebrew: Career | None = None
    """The present career, if it was pasted."""


NO_PROGRESS = Progress()
