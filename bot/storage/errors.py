"""What can go wrong with the database."""


class Unusable(Exception):
    """The database cannot be opened. The message is one line for the host."""


class Unavailable(Exception):
    """A read or a write failed for now: the disk is full, or the database is locked or gone.

    Unless it is `Uncertain`, a write that fails with this has written nothing.
    """


class Uncertain(Unavailable):
    """A write may have been committed, or may not: the answer to its COMMIT was lost, or the disk failed to sync."""


class AlreadyDone(Exception):
    """An action with this interaction id has been committed before."""
