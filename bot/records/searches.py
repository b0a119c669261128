"""What someone looks for in the log."""

from typing import ClassVar

from msgspec import Struct

from bot.records.base import Record


class Search(Struct, frozen=True, omit_defaults=True):
    character: int = 0
    skill: str = ""
    session: int = 0
    kind: str = ""
    text: str = ""


class Bookmark(Record, frozen=True):
    """A search that found more than a page. It is too long for the buttons that turn the pages, so they name this."""

    user: int
    search: Search

    undoable: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False
