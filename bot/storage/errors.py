"""What can go wrong with the database."""


class Unusable(Exception):
    """The database cannot be opened. The message is one line for the host."""


class Unavailable(Exception):
    """A read or a write failed for now: the disk is full, or the database is locked or gone."""


class AlreadyDone(Exception):
    """An action with this interaction id has been committed before."""
