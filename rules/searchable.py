"""The words by which a database finds a stored value."""

from collections.abc import Iterable, Iterator

from rules.names import fold


def texts_in(value: object) -> Iterator[str]:
    """Every text in a JSON value, at any depth, apart from keys and the tags of types."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from texts_in([part for key, part in value.items() if key != "type"])
    elif isinstance(value, list | tuple):
        for part in value:
            yield from texts_in(part)


def searchable(texts: Iterable[str]) -> str:
    """The texts folded, and without the null character, which PostgreSQL's text cannot hold."""
    return " ".join([fold(each) for each in dict.fromkeys(texts) if each]).replace("\0", "")
