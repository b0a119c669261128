"""/log show: a search, and a page of the entries that it finds among those that someone may see."""

from typing import get_args

from msgspec import Struct

from bot.records.actions import Post
from bot.records.campaigns import Session
from bot.records.characters import Character
from bot.records.entries import Entry, EventKind
from bot.records.searches import Bookmark, Search
from bot.storage import log
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from rules.errors import Refusal
from rules.language import quoted
from rules.names import Names, listed
from rules.numbers import counted

PER_PAGE = 10
FROM_THE_START = -1
"""What the oldest page comes after."""
KINDS = ("test", "contest", "dice", "spell", *get_args(EventKind))
_KIND_NAMES = Names.of(KINDS)


class Page(Struct, frozen=True):
    search: Search
    entries: list[tuple[Entry, Post | None]]
    """Oldest first."""
    older: bool
    newer: bool
    forwards: bool = False
    """It was reached from an older page, so it has to begin with its first entry."""


async def search_for(
    visit: Visit, *, character: str = "", skill: str = "", session: int = 0, kind: str = "", text: str = ""
) -> Search:
    """Filters as they were typed."""
    sessions = visit.table.all(Session)
    if session and session not in sessions:
        raise Refusal(f"There is no session {session}. This campaign has had {counted(len(sessions), 'session')}.")
    return Search(
        _character(visit, character).id if character else 0,
        await _skill(visit, skill) if skill else "",
        session,
        _kind(kind) if kind else "",
        text.strip(),
    )


def _character(visit: Visit, text: str) -> Character:
    """`cast.find` would give a player any NPC whose whole name they guess, and so confirm the guess."""
    if text.startswith("<@"):
        return finding.find(visit, text)
    known = {each.name: each for each in visit.table.all(Character).values() if finding.is_known(visit, each)}
    if name := Names.of(known).find(text):
        return known[name]
    raise Refusal(
        f"Nobody in this campaign is called {quoted(text)}. Pick a name from the suggestions. "
        "For someone who has left, use /log show with text:."
    )


async def _skill(visit: Visit, text: str) -> str:
    """The game's own spellings come first. The log also has homebrew and combined skills, but takes longer to ask."""
    names, language = visit.game.subject_names(visit.table.roller(0).sheet), visit.caller.language
    if len(exact := names.exact(text, language)) == 1:
        return exact[0]
    tested = Names.of(await log.skills(visit.store, visit.table.id, visit.viewer))
    if found := tested.find(text) or names.find(text, language):
        return found
    raise Refusal(f"The log has no test of {quoted(text)}. Pick a skill from the suggestions, or search with text:.")


def _kind(text: str) -> str:
    if kind := _KIND_NAMES.find(text):
        return kind
    raise Refusal(f"{quoted(text)} is not a kind of entry. Choose {listed(KINDS, limit=len(KINDS))}.")


async def page(visit: Visit, search: Search, *, before: int = 0, after: int = 0) -> Page:
    """Next to an entry, or else the latest. Only what the viewer may see decides whether there is more."""
    found = await log.page(visit.store, visit.table.id, visit.viewer, search, PER_PAGE + 1, before=before, after=after)
    more = len(found) > PER_PAGE
    if after:
        return Page(search, found[:PER_PAGE], after != FROM_THE_START, more, forwards=True)
    return Page(search, found[-PER_PAGE:], more, bool(before))


def bookmark(act: Act, search: Search) -> int:
    return act.put(Bookmark(act.id, act.caller.user, search)).id


async def bookmarked(visit: Visit, id_: int) -> Search:
    """Reading the whole log takes no bookmark."""
    if not id_:
        return log.EVERYTHING
    if found := await visit.fetch(Bookmark, id_):
        return found.search
    raise Refusal("That search has been erased. Start it again with /log show.")
