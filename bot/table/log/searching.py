"""/log show: a search, and a page of the entries that it finds among those that someone may see."""

from msgspec import Struct

from bot.records.actions import Post
from bot.records.campaigns import Session
from bot.records.characters import Character
from bot.records.entries import KINDS, Entry
from bot.records.searches import Bookmark, Search
from bot.storage import log
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.log import text_search
from bot.table.log.text_search import Found, Wording
from rules.errors import Refusal
from rules.language import Plural, any_of, quoted
from rules.names import Names

PER_PAGE = 10
FROM_THE_START = -1
"""The value of `after` that asks for the oldest page."""
_KIND_NAMES = Names.of(KINDS)


class Page(Struct, frozen=True):
    search: Search
    entries: list[tuple[Entry, Post | None]]
    """Oldest first."""
    older: bool
    newer: bool
    forwards: bool = False
    """It was reached from an older page, so it has to begin with its first entry."""
    beside: int = 0
    """The id that it was asked to come before or after."""
    stopped_at: Entry | None = None
    """How far a search for words had come, if its time ran out before the page was full."""

    @property
    def edges(self) -> tuple[int, int]:
        """The ids that the older page comes before, and the newer page after."""
        ids = [entry.id for entry, _ in self.entries] + ([self.stopped_at.id] if self.stopped_at else [])
        return (min(ids), max(ids)) if ids else (self.beside + 1, self.beside - 1)


async def search_for(
    visit: Visit, *, character: str = "", skill: str = "", session: int = 0, kind: str = "", text: str = ""
) -> Search:
    """Build a search from the filters that a user typed."""
    sessions = visit.table.all(Session)
    if session and session not in sessions:
        raise Refusal(
            Plural(
                "There is no session {session}. This campaign has had {count} session.",
                "There is no session {session}. This campaign has had {count} sessions.",
                len(sessions),
                session=session,
            )
        )
    return Search(
        _character(visit, character).id if character else 0,
        await _skill(visit, skill) if skill else "",
        session,
        _kind(kind) if kind else "",
        text.strip(),
    )


def _character(visit: Visit, text: str) -> Character:
    """Find a character that the caller knows of. `finding.find` would confirm a guess at a hidden NPC's name."""
    if text.startswith("<@"):
        return finding.find(visit, text)
    known = {each.name: each for each in visit.table.all(Character).values() if finding.is_known(visit, each)}
    if name := Names.of(known).find(text, shown=str):
        return known[name]
    raise Refusal(
        "Nobody in this campaign is called {text}. Pick a name from the suggestions. "
        "For someone who has left, use /log show with text:.",
        text=quoted(text),
    )


async def _skill(visit: Visit, text: str) -> str:
    """Find a skill among the game's names, or else, more slowly, among the homebrew and combined ones in the log."""
    names, language = visit.game.subjects.names(visit.table.roller(0).sheet), visit.caller.language
    if len(exact := names.exact(text, language)) == 1:
        return exact[0]
    tested = Names.of(await log.skills(visit.store, visit.table.id, visit.viewer))
    if found := tested.find(text) or names.find(text, language):
        return found
    raise Refusal(
        "The log has no test of {text}. Pick a skill from the suggestions, or search with text:.", text=quoted(text)
    )


def _kind(text: str) -> str:
    if kind := _KIND_NAMES.find(text):
        return kind
    raise Refusal(
        "{text} is not a kind of entry. Choose {choices}.", text=quoted(text), choices=any_of(KINDS, limit=len(KINDS))
    )


async def page(visit: Visit, search: Search, wording: Wording, *, before: int = 0, after: int = 0) -> Page:
    """The page before or after an entry, or else the latest page. Entries hidden from the viewer never count."""
    most = PER_PAGE + 1
    if search.text:
        found = await text_search.find(visit, search, wording, most, before=before, after=after)
    else:
        found = Found(
            await log.page(visit.store, visit.table.id, visit.viewer, search, most, before=before, after=after)
        )
    entries, stopped_at = found.entries, found.stopped_at
    more = len(entries) == most or stopped_at is not None
    if after:
        return Page(search, entries[:PER_PAGE], after != FROM_THE_START, more, True, after, stopped_at)
    return Page(search, entries[-PER_PAGE:], more, bool(before), False, before, stopped_at)


def bookmark(act: Act, search: Search) -> int:
    return act.put(Bookmark(act.id, act.caller.user, search)).id


async def bookmarked(visit: Visit, id_: int) -> Search:
    """The search that a bookmark holds. The id 0 stands for the whole log."""
    if not id_:
        return log.EVERYTHING
    if found := await visit.fetch(Bookmark, id_):
        return found.search
    raise Refusal("That search has been erased. Start it again with /log show.")
