"""A message that has to wait in the database, as a preview's warning does: a number for its wording, and its values."""

import zlib
from functools import cache

from rules.language.catalogues import TEMPLATE
from rules.language.messages import Message, Name, Plural, Value
from rules.roles import GameName, Keyword, Number, Stored, Text


class KeptName(Stored, frozen=True, tag="name"):
    key: GameName


class Kept(Stored, frozen=True, tag="message"):
    wording: Number
    """The CRC-32 of the message's English."""
    values: dict[Keyword, "Text | Number | Kept | KeptName | tuple[Text | Number | Kept | KeptName, ...]"] = {}


def keep(message: Message) -> Kept:
    """A message in the form that is stored."""

    def one(value: Value) -> str | int | Kept | KeptName:
        assert not isinstance(value, tuple)
        return keep(value) if isinstance(value, Message) else KeptName(value.key) if isinstance(value, Name) else value

    values = message.values.items()
    _recent[wording := _number(message.english)] = (message.english, getattr(message, "many", ""))
    return Kept(
        wording, {name: tuple(map(one, each)) if isinstance(each, tuple) else one(each) for name, each in values}
    )


def restore(kept: str | int | Kept | KeptName | tuple[str | int | Kept | KeptName, ...]) -> Value:
    """The message or value that was kept. A wording that a newer release no longer has is said to be missing."""
    if isinstance(kept, tuple):
        return tuple(map(restore, kept))
    if not isinstance(kept, Kept):
        return Name(kept.key) if isinstance(kept, KeptName) else kept
    if not (wording := _recent.get(kept.wording) or _catalogued().get(kept.wording)):
        return Message("A warning from before the bot was upgraded. Import the sheet again to read it.")
    values = {name: restore(each) for name, each in kept.values.items()}
    count = values.get("count")
    return Plural(*wording, count, **values) if wording[1] and isinstance(count, int) else Message(wording[0], **values)


_recent: dict[int, tuple[str, str]] = {}
"""The wordings that this process has kept, which spares reading the template until after a restart."""


def _number(english: str) -> int:
    return zlib.crc32(english.encode())


@cache
def _catalogued() -> dict[int, tuple[str, str]]:
    from babel.messages import pofile

    with TEMPLATE.open("rb") as file:
        wordings = [(each.id, "") if isinstance(each.id, str) else each.id for each in pofile.read_po(file)]
    return {_number(one): (one, many) for one, many in wordings}
