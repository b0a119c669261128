"""The exception that tells a user why something cannot be done."""

from typing import Any

from rules.language import Message, Value


class Refusal(Exception):
    """Something cannot be done. The message is plain text for the user: the cause, then what to do next."""

    def __init__(self, message: str | Message, /, **values: Value) -> None:
        """Take a whole English message with its values, or one that has been made already, such as a `Plural`."""
        self.message = Message(message, **values) if isinstance(message, str) else message
        super().__init__(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it as it is. By default it would be rebuilt through `__init__`, which differs in each subclass."""
        return Exception.__new__, (type(self), *self.args), vars(self)
