"""A message that waits in the database, as a preview's warning does: its key in the catalogues, and its values."""

from rules.language.messages import Message, Name, Plural, Value
from rules.roles import GameName, Keyword, MessageKey, Number, Stored, Text


class KeptName(Stored, frozen=True, tag="name"):
    key: GameName


class Kept(Stored, frozen=True, tag="message"):
    """Its English is filled in as a template, so no record that an archive can bring may hold one."""

    english: MessageKey
    values: dict[Keyword, "Text | Number | Kept | KeptName | tuple[Text | Number | Kept | KeptName, ...]"] = {}
    many: MessageKey = ""
    """The English plural, if it has one."""


def keep(message: Message) -> Kept:
    """A message in the form that is stored."""

    def one(value: Value) -> str | int | Kept | KeptName:
        assert not isinstance(value, tuple)
        return keep(value) if isinstance(value, Message) else KeptName(value.key) if isinstance(value, Name) else value

    values = {
        name: tuple(map(one, each)) if isinstance(each, tuple) else one(each) for name, each in message.values.items()
    }
    return Kept(message.english, values, message.many if isinstance(message, Plural) else "")


def restore(kept: str | int | Kept | KeptName | tuple[str | int | Kept | KeptName, ...]) -> Value:
    """The message or value that was kept. One that a newer release has reworded comes out in its old English."""
    if isinstance(kept, tuple):
        return tuple(map(restore, kept))
    if not isinstance(kept, Kept):
        return Name(kept.key) if isinstance(kept, KeptName) else kept
    values = {name: restore(each) for name, each in kept.values.items()}
    count = values.get("count")
    if kept.many and isinstance(count, int):
        return Plural(kept.english, kept.many, count, **values)
    return Message(kept.english, **values)
