"""The one way that anything says no."""


class Refusal(Exception):
    """Something cannot be done. The message is plain text for the user: the cause, then what to do next."""


def quoted(text: str, limit: int = 60) -> str:
    """Repeat a user's words inside a refusal, briefly."""
    words = " ".join(text.split())
    return f"“{words}”" if len(words) <= limit else f"“{words[: limit - 1]}…”"
