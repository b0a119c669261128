"""Whether an interaction seems too old to answer, on a machine whose clock may be wrong."""

from collections import deque

ALLOWED = 3
"""Seconds that Discord waits for the first answer."""
DOUBTFUL = 2


class Clock:
    """An interaction's lateness is its age by this machine's clock: that clock's lead, plus any real delay."""

    def __init__(self) -> None:
        self._in_time = deque([0.0], maxlen=5)
        """The lateness of the last few that were in time. The least of them is nearest to the lead."""

    def doubts(self, lateness: float) -> bool:
        """Whether only Discord can say if the interaction is still in time."""
        return abs(lateness - min(self._in_time)) > DOUBTFUL

    def learn(self, lateness: float) -> None:
        """Take the lateness of an interaction that was in time."""
        if lateness - min(self._in_time) > ALLOWED:
            self._in_time.clear()  # No delay is that long, so the clock has been set.
        self._in_time.append(lateness)
