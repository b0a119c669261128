"""What each stored number and text stands for. Erasure, archives and their checks go by these, never by a field's name.

Each role also carries its limits, which msgspec checks whenever a value is read from a database or an archive.
"""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import replace

T = TypeVar("T")


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value that is written to the database. A field that its type does not know is an error, and never dropped."""


class Role(StrEnum):
    ID = "id"
    """A time in nanoseconds that names an action, an entry, a card or a character."""
    OF_CHARACTER = "of character"
    """The id of the character that a record exists for. The record goes when the character does."""
    USER = "user"
    """A user who is mentioned. Erasing them clears it."""
    OWNER = "owner"
    """The user that a record exists for. Erasing them drops the record."""
    CHANNEL = "channel"
    OTHER_ID = "other id"
    """A role, a server or a campaign."""
    TIME = "time"
    NUMBER = "number"
    KEYWORD = "keyword"
    """One of the bot's or a game's own fixed words, which is never shown as it is."""
    GAME_NAME = "game name"
    """The English name of a skill, a talent, a weapon or the like. It may be one that a user made up."""
    TEXT = "text"
    """Something that a user typed, or their name."""


def _meta(role: Role, **limits: Any) -> Meta:
    return Meta(extra_json_schema={"role": role}, **limits)


_OUR_IDS = {"ge": 0, "lt": 2**62}
"""A clock can be wrong by years, and this still leaves room for all the ids that follow."""
_DISCORD_IDS = {"ge": 0, "le": 2**63 - 1}
_TYPED = {"max_length": 8000}
"""Above all that Discord lets anyone type into one option or box."""

Id = Annotated[int, _meta(Role.ID, **_OUR_IDS)]
OfCharacter = Annotated[int, _meta(Role.OF_CHARACTER, **_OUR_IDS)]
UserId = Annotated[int, _meta(Role.USER, **_DISCORD_IDS)]
OwnerId = Annotated[int, _meta(Role.OWNER, **_DISCORD_IDS)]
ChannelId = Annotated[int, _meta(Role.CHANNEL, **_DISCORD_IDS)]
OtherId = Annotated[int, _meta(Role.OTHER_ID, **_DISCORD_IDS)]
Time = Annotated[int, _meta(Role.TIME, ge=0, lt=2**33)]
Number = Annotated[int, _meta(Role.NUMBER, ge=-(2**53), le=2**53)]
Count = Annotated[int, _meta(Role.NUMBER, ge=0, le=2**53)]
Keyword = Annotated[str, _meta(Role.KEYWORD, max_length=100)]
MessageKey = Annotated[str, _meta(Role.KEYWORD, **_TYPED)]
GameName = Annotated[str, _meta(Role.GAME_NAME, **_TYPED)]
Text = Annotated[str, _meta(Role.TEXT, **_TYPED)]


@cache
def roles_of(kind: type[Struct]) -> dict[str, list[tuple[type, Role]]]:
    """For each field, the plain types within it with their roles, in the order in which they are written."""
    hints = get_type_hints(kind, include_extras=True)
    return {name: list(_leaves(hints[name])) for name in kind.__struct_fields__}


def _leaves(hint: Any) -> Iterator[tuple[type, Role]]:
    if get_origin(hint) is Annotated:
        plain, meta = get_args(hint)
        yield plain, meta.extra_json_schema["role"]
    else:
        for part in get_args(hint):
            yield from _leaves(part)


def with_role(value: Struct, role: Role) -> list[Any]:
    """The values of a struct's own fields that have this role."""
    return [getattr(value, name) for name in fields_with(type(value), role)]


@cache
def fields_with(kind: type[Struct], role: Role) -> list[str]:
    """The names of a struct's own fields that have this role."""
    return [name for name, leaves in roles_of(kind).items() if [each for _, each in leaves] == [role]]


def rewritten(value: T, change: Callable[[Any, Role | None], Any]) -> T:
    """A copy in which `change` has had each number and text, with its role, and then each struct, with None.

    A dict keeps its keys.
    """

    def walk(part: Any, leaves: list[tuple[type, Role]]) -> Any:
        if isinstance(part, Struct):
            fields = {name: walk(getattr(part, name), each) for name, each in roles_of(type(part)).items()}
            # A default is left out of the JSON only while it is the very same object.
            altered = {name: new for name, new in fields.items() if new != getattr(part, name)}
            return change(replace(part, **altered) if altered else part, None)
        if isinstance(part, tuple):
            return tuple([walk(each, leaves) for each in part])
        if isinstance(part, dict):
            return {key: walk(each, leaves[1:]) for key, each in part.items()}
        role = next((role for plain, role in leaves if type(part) is plain), None)
        return change(part, role) if role else part

    changed: T = walk(value, [])
    return changed
