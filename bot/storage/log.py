"""Reading the log. Every query takes a viewer, and `_visible` alone decides which entries are theirs to see."""

from collections.abc import AsyncIterator, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlalchemy import BigInteger, ColumnElement, Select, and_, bindparam, func, or_, select, text, true, union_all

from bot.records.actions import Action, Post
from bot.records.entries import FINAL, Audience, Entry, Viewer
from bot.records.searches import Search
from bot.storage.rows import ENTRY_COLUMNS, read_changes, read_entry
from bot.storage.schema import actions, entries, posts
from bot.storage.store import Store

_STREAMED = 250
"""Entries read at a time: few enough that working through them does not hold up a roll."""
_NO_LATER_ID = 2**63 - 1
_ONLY_WORDED = ("spell", "table", "campaign")
"""The kinds that can read otherwise than their `words` say: by a veiled term, joined rows or a language's name."""

EVERYTHING = Search()


def _visible(viewer: Viewer) -> ColumnElement[bool]:
    if viewer.gm:
        return true()
    reader = bindparam("reader", viewer.user, BigInteger)
    own_secret = and_(entries.c.audience == int(Audience.SECRET), entries.c.confidant == reader)
    confided = [own_secret] if viewer.user and viewer.confided else []
    told = or_(entries.c.audience <= int(Audience.VEILED), entries.c.revealed, *confided)
    if not viewer.shut_out:
        return told
    # Written into the statement, since a campaign by post can have more threads than a statement has parameters.
    places = bindparam("shut_out", sorted(viewer.shut_out), BigInteger, expanding=True, literal_execute=True)
    return and_(told, or_(entries.c.channel.not_in(places), *([entries.c.author == reader] if viewer.user else [])))


def _like(viewer: Viewer) -> Viewer:
    """The viewer without their id, for a query that serves all of their sort."""
    return replace(viewer, user=bool(viewer.user))


def matching(campaign: int, viewer: Viewer, search: Search = EVERYTHING) -> list[ColumnElement[bool]]:
    """The conditions of a search. Its text, which must be folded words that only users write, merely narrows it."""
    where = [entries.c.campaign == bindparam("of", campaign, BigInteger), _visible(viewer)]
    if search.character:
        # Only the first two whom an entry is about have columns. A call or a fight can be about more.
        among_more = and_(entries.c.opponent != 0, entries.c.content.contains(f'"character":{search.character}'))
        where.append(or_(entries.c.character == search.character, entries.c.opponent == search.character, among_more))
    for column, value in (
        (entries.c.skill, search.skill),
        (entries.c.session, search.session),
        (entries.c.kind, search.kind),
    ):
        if value:
            where.append(column == value)
    unlisted = entries.c.kind.in_(_ONLY_WORDED)
    return where + [or_(entries.c.words.contains(word, autoescape=True), unlisted) for word in search.text.split()]


def _with_posts(*where: ColumnElement[bool]) -> Select[Any]:
    posted = and_(posts.c.card == entries.c.card, posts.c.campaign == entries.c.campaign)
    return (
        select(*ENTRY_COLUMNS, posts.c.channel.label("posted_in"), posts.c.message)
        .outerjoin(posts, posted)
        .where(*where)
    )


class Batch:
    """Entries with their posts. Each is decoded only when it is reached, so the worker can be left to do that."""

    def __init__(self, store: Store, campaign: int, found: Sequence[Any]) -> None:
        self._rows = list(map(tuple, found))
        self._unsaved = {card: post for (its, card), post in store.unsaved_posts.items() if its == campaign}

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[tuple[Entry, Post | None]]:
        for row in self._rows:
            yield read_entry(row), self._unsaved.get(row[2]) or (Post(row[-2], row[-1]) if row[-1] else None)


async def nearest(
    store: Store, campaign: int, viewer: Viewer, search: Search, size: int, *, before: int = 0, after: int = 0
) -> Batch:
    """The entries nearest to an id on one side of it, or else the latest. Nearest first."""
    query = _page_query(_like(viewer), search, size, forwards=bool(after))
    found = await store.query(query, of=campaign, reader=viewer.user, next_to=after or before or _NO_LATER_ID)
    return Batch(store, campaign, found)


async def page(
    store: Store, campaign: int, viewer: Viewer, search: Search, size: int, *, before: int = 0, after: int = 0
) -> list[tuple[Entry, Post | None]]:
    """The `nearest` entries, oldest first."""
    found = list(await nearest(store, campaign, viewer, search, size, before=before, after=after))
    return found if after else found[::-1]


@lru_cache(maxsize=64)
def _page_query(like: Viewer, search: Search, size: int, *, forwards: bool) -> Select[Any]:
    """For any campaign, and any viewer of this sort. Building a query takes longer than reading a page with it."""
    query, next_to = _with_posts(*matching(0, like, search)).limit(size), bindparam("next_to", 0, BigInteger)
    if forwards:
        return query.where(entries.c.id > next_to).order_by(entries.c.id)
    return query.where(entries.c.id < next_to).order_by(entries.c.id.desc())


async def stream(
    store: Store, campaign: int, viewer: Viewer, search: Search = EVERYTHING, *, after: int = 0
) -> AsyncIterator[Batch]:
    """All the entries, oldest first, a few at a time. No read stays open between them."""
    query = _with_posts(*matching(campaign, viewer, search), entries.c.id > bindparam("after"))
    query = query.order_by(entries.c.id).limit(_STREAMED)
    while found := await store.query(query, after=after):
        yield Batch(store, campaign, found)
        after = found[-1][0]


async def backwards(store: Store, campaign: int, viewer: Viewer) -> AsyncIterator[Entry]:
    """The entries from the latest back, for as long as the reader wants them."""
    query, before = _earlier(_like(viewer)), _NO_LATER_ID
    while found := await store.query(query, of=campaign, reader=viewer.user, before=before):
        for row in found:
            yield read_entry(row)
        before = found[-1].id


@lru_cache(maxsize=64)
def _earlier(like: Viewer) -> Select[Any]:
    where = *matching(0, like), entries.c.id < bindparam("before")
    return select(*ENTRY_COLUMNS).where(*where).order_by(entries.c.id.desc()).limit(_STREAMED)


async def skills(store: Store, campaign: int, viewer: Viewer) -> list[str]:
    """All that the viewer knows to have been tested."""
    query = select(entries.c.skill).distinct().where(*matching(campaign, viewer), entries.c.skill != "")
    return [row.skill for row in await store.query(query)]


# The queries behind taps and undo are built once, for the same reason.
_OURS = entries.c.campaign == bindparam("of", type_=BigInteger)
_STANDING = select(*ENTRY_COLUMNS).where(_OURS, ~entries.c.undone).limit(bindparam("most"))
_ONE = select(*ENTRY_COLUMNS).where(_OURS, entries.c.id == bindparam("id"))
_UNREVEALED = and_(
    _OURS,
    ~entries.c.undone,
    ~entries.c.revealed,
    text("audience != 0"),  # As the index has it, since a parameter would keep a database from using that.
    entries.c.kind.in_(("test", "dice", "table", "spell")),
)
_OUT_OF_SIGHT = [int(each) for each in Audience if each != Audience.PUBLIC]
# The cards up to a page's end are among as many of the newest of each audience, so no others are grouped.
_NEWEST_OF_EACH = [
    select(entries.c.card)
    .distinct()
    .where(_UNREVEALED, entries.c.audience == audience)
    .order_by(entries.c.card.desc())
    .limit(bindparam("reach"))
    .subquery()
    for audience in _OUT_OF_SIGHT
]
_SECRET_CARDS = (
    select(func.max(entries.c.id), func.count())
    .where(_UNREVEALED, entries.c.audience.in_(_OUT_OF_SIGHT))
    .where(entries.c.card.in_(union_all(*map(select, _NEWEST_OF_EACH))))
    .group_by(entries.c.card)
    .order_by(func.max(entries.c.audience) == int(Audience.VEILED), entries.c.card.desc())
    .limit(bindparam("most"))
    .offset(bindparam("skipped"))
)
_BY_ID = select(*ENTRY_COLUMNS).where(_OURS, entries.c.id.in_(bindparam("ids", expanding=True)))
_LATEST = _STANDING.where(entries.c.kind != "undo").order_by(entries.c.id.desc())
_OF_ACTION = _STANDING.where(entries.c.id >= bindparam("action")).order_by(entries.c.id)
_OF_CARD = (
    select(*ENTRY_COLUMNS)
    .where(_OURS, entries.c.id >= bindparam("card"), entries.c.card == bindparam("card"))
    .where(~entries.c.undone, entries.c.cancelled_by == 0)
    .order_by(entries.c.id)
)
_ACTED = _STANDING.where(
    entries.c.id > bindparam("since"),
    entries.c.character.in_(bindparam("characters", expanding=True)),
    entries.c.kind.in_(("test", "spell", "condition")),
    entries.c.audience <= int(Audience.VEILED),
)
_DICE_BY = _STANDING.where(
    entries.c.id > bindparam("since"), entries.c.kind == "dice", entries.c.author == bindparam("user")
).order_by(entries.c.id.desc())
_UNDOABLE = _STANDING.where(*(entries.c.kind != kind for kind in sorted(FINAL))).order_by(entries.c.id.desc())
_SINCE = (
    _STANDING.add_columns(actions.c.changes)
    # An action's first entry shares its id, and brings its changes along.
    .outerjoin(actions, and_(actions.c.id == entries.c.id, actions.c.campaign == entries.c.campaign))
    .where(entries.c.id >= bindparam("since"), entries.c.kind != "undo")
    .order_by(entries.c.id)
)


_LAST_BEYOND = (
    select(entries.c.action)
    .where(_OURS, ~entries.c.undone, entries.c.kind != "undo")
    .order_by(entries.c.id.desc())
    .offset(bindparam("reach"))
    .limit(1)
    .scalar_subquery()
)
_OLD_CHANGES = select(func.max(actions.c.id)).where(
    actions.c.campaign == bindparam("of", type_=BigInteger),
    actions.c.changes.is_not(None),
    actions.c.id <= _LAST_BEYOND,
)


async def last_action_beyond(store: Store, campaign: int, reach: int) -> int | None:
    """The latest action that still has its changes, though more than this many standing entries begin with its own."""
    [(found,)] = await store.query(_OLD_CHANGES, of=campaign, reach=reach)
    return int(found) if found else None


async def entry(store: Store, campaign: int, id_: int) -> Entry | None:
    """One entry, whoever may see it."""
    found = await store.query(_ONE, of=campaign, id=id_)
    return read_entry(found[0]) if found else None


async def rolled_since(store: Store, campaign: int, viewer: Viewer, character: int, since: int, card: int) -> bool:
    """Whether the viewer knows of a later die for this character, on another card."""
    query = _later_die(_like(viewer))
    return bool(await store.query(query, of=campaign, reader=viewer.user, whose=character, since=since, own=card))


@lru_cache(maxsize=64)
def _later_die(like: Viewer) -> Select[Any]:
    is_die = or_(entries.c.kind == "spell", entries.c.sides.is_not(None))
    later = (
        entries.c.id > bindparam("since"),
        entries.c.card != bindparam("own"),
        ~entries.c.undone,
        entries.c.cancelled_by == 0,
    )
    whose = entries.c.character == bindparam("whose")
    return select(entries.c.id).where(*matching(0, like), whose, is_die, *later).limit(1)


async def secrets(store: Store, campaign: int, skipped: int, limit: int) -> list[tuple[Entry, int]]:
    """The cards that not everyone has seen whole, each as its last roll and its number of rolls.

    Secret and blind rolls come first, since they have no public card to be found by. Then the newest come first.
    """
    cards = await store.query(_SECRET_CARDS, of=campaign, skipped=skipped, most=limit, reach=skipped + limit)
    found = {row.id: read_entry(row) for row in await store.query(_BY_ID, of=campaign, ids=[id_ for id_, _ in cards])}
    return [(found[id_], rolls) for id_, rolls in cards if id_ in found]


class Places(NamedTuple):
    """Only these channels or, with `but`, all others."""

    channels: frozenset[int] = frozenset()
    but: bool = True


ANYWHERE = Places()


def _within(query: Select[Any], places: Places) -> Select[Any]:
    if places == ANYWHERE:
        return query
    listed = bindparam("places", sorted(places.channels), BigInteger, expanding=True, literal_execute=True)
    return query.where(entries.c.channel.not_in(listed) if places.but else entries.c.channel.in_(listed))


async def latest(store: Store, campaign: int, places: Places = ANYWHERE) -> Entry | None:
    """The last entry that still stands and is not itself an undo, whoever may see it."""
    found = await store.query(_within(_LATEST, places), of=campaign, most=1)
    return read_entry(found[0]) if found else None


async def of_action(store: Store, campaign: int, action: int, limit: int) -> list[Entry]:
    """An action's first entries that still stand, whoever may see them."""
    found = await store.query(_OF_ACTION, of=campaign, action=action, most=limit)
    return [read_entry(row) for row in found if row.action == action]


async def of_card(store: Store, campaign: int, card: int) -> list[Entry]:
    """A card's entries that are neither undone nor cancelled, whoever may see them."""
    return [read_entry(row) for row in await store.query(_OF_CARD, of=campaign, card=card)]


async def have_acted(store: Store, campaign: int, characters: Sequence[int], since: int) -> bool:
    """Whether any of these characters has openly rolled, cast or changed a condition after this id."""
    return bool(await store.query(_ACTED, of=campaign, characters=characters, since=since, most=1))


async def dice_by(store: Store, campaign: int, user: int, since: int, limit: int) -> list[Entry]:
    """The plain dice that a user has thrown after this id, newest first."""
    return [read_entry(row) for row in await store.query(_DICE_BY, of=campaign, user=user, since=since, most=limit)]


async def authors(store: Store, campaign: int) -> list[tuple[int, int]]:
    """Each channel in which entries were made, with each user who made one there."""
    query = select(entries.c.channel, entries.c.author).distinct().where(entries.c.campaign == campaign)
    return [(channel, author) for channel, author in await store.query(query)]


async def places_of(store: Store, campaign: int, user: int) -> list[int]:
    """The channels and threads in which a user has acted, the latest first."""
    query = select(entries.c.channel).where(entries.c.campaign == campaign, entries.c.author == user)
    query = query.group_by(entries.c.channel).order_by(func.max(entries.c.id).desc())
    return [channel for (channel,) in await store.query(query)]


async def undoable(store: Store, campaign: int, limit: int, places: Places = ANYWHERE) -> list[Entry]:
    """The latest entries of actions that could be undone, newest first."""
    return [read_entry(row) for row in await store.query(_within(_UNDOABLE, places), of=campaign, most=limit)]


async def standing_since(store: Store, campaign: int, since: int, limit: int) -> list[tuple[Action, list[Entry]]]:
    """The logged actions from this one on that have not been undone, oldest first, from at most `limit` entries."""
    found: dict[int, tuple[Action, list[Entry]]] = {}
    for row in await store.query(_SINCE, of=campaign, since=since, most=limit):
        if row.action not in found:
            found[row.action] = Action(row.action, read_changes(row.changes) if row.changes else ()), []
        found[row.action][1].append(read_entry(row))
    return list(found.values())
