"""What someone looks for in the log."""

from typing import ClassVar

from bot.records.base import Record
from rules.roles import Count, GameName, Id, Keyword, OwnerId, Stored, Text


class Search(Stored, frozen=True):
    character: Id = 0
    skill: GameName = ""
    session: Count = 0
    kind: Keyword = ""
    text: Text = ""


class Bookmark(Record, frozen=True, tag="bookmark"):
    """A search that found more than a page. It is too long for the buttons that turn the pages, so they name this."""

    user: OwnerId
    search: Search

    undoable: ClassVar[bool] = False
    archived: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False
