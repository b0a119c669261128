"""/log show: a page of the entries that someone may see."""

from msgspec import Struct

from bot.records.actions import Post
from bot.records.entries import Entry
from bot.storage import log
from bot.storage.log import Search
from bot.table.acts import Visit

PER_PAGE = 10


class Page(Struct, frozen=True):
    entries: list[tuple[Entry, Post | None]]
    """Oldest first."""
    older: bool
    newer: bool


async def page(visit: Visit, search: Search, *, before: int = 0, after: int = 0) -> Page:
    """Next to an entry, or else the latest. Only what the viewer may see decides whether there is more."""
    found = await log.page(visit.store, visit.table.id, visit.viewer, search, PER_PAGE + 1, before=before, after=after)
    more = len(found) > PER_PAGE
    return Page(found[:PER_PAGE], True, more) if after else Page(found[-PER_PAGE:], more, bool(before))
