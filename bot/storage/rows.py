"""Records and entries as rows, in the order of their tables' columns, and back."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import json, to_builtins

from bot.records.actions import KINDS, Action, AnyRecord, Change, kind_of
from bot.records.campaigns import Server
from bot.records.entries import Audience, Content, Entry, Roll, Spell
from bot.storage.schema import entries
from rules.searchable import searchable, texts_in

Row = tuple[Any, ...]
PER_ROW = 64
"""The bytes that a row's numbers count for."""

_encode = json.Encoder().encode
read_server = json.Decoder(Server).decode
read_record = json.Decoder(AnyRecord).decode
read_changes = json.Decoder(tuple[Change, ...]).decode
_read_content = json.Decoder(Content).decode


def size(row: Row) -> int:
    """The bytes that a row counts for in its server's quota."""
    return PER_ROW + sum([len(value) for value in row if type(value) is str])


def server_row(server: Server) -> Row:
    return server.id, server.left_at, _encode(server).decode()


def record_row(campaign: int, record: AnyRecord) -> Row:
    return campaign, KINDS[kind_of(record)], record.id, record.live, record.wakes, _encode(record).decode()


def action_row(campaign: int, action: Action, interaction: int | None) -> Row:
    return action.id, campaign, interaction, _encode(action.changes).decode() if action.changes else None


def entry_row(campaign: int, entry: Entry) -> Row:
    content, about = entry.content, entry.about
    skill = sides = face = passing = None
    if isinstance(content, Roll):
        result, target = content.result, content.result.target
        skill = target.key
        if result.face is not None and content.cause != "correction":
            sides, face = target.sides, None if content.physical else result.face - target.lowest + 1
            passing = None if result.success is None else target.highest_pass - target.lowest + 1
    return (
        campaign,
        entry.id,
        int(entry.audience),
        entry.confidant,
        entry.undone,
        entry.revealed,
        entry.kind,
        about[0].character if about else 0,
        about[1].character if len(about) > 1 else 0,
        entry.session,
        skill,
        sides,
        face,
        passing,
        searchable(_texts(content)),
        entry.action,
        entry.card,
        entry.at,
        entry.user,
        entry.channel,
        _encode(content).decode(),
        entry.cancelled_by,
    )


def _texts(content: Content) -> Iterable[str]:
    """All that users may have written in an entry. Of a test or a spell, nothing that could be veiled."""
    if not isinstance(content, Roll | Spell):
        return texts_in(to_builtins(content))
    tested = [content.result.target.key, content.purpose] if isinstance(content, Roll) else []
    return [*[who.given for who in content.about], *tested, content.note.text if content.note else ""]


ENTRY_COLUMNS = entries.c[
    "id",
    "action",
    "card",
    "at",
    "author",
    "channel",
    "session",
    "content",
    "audience",
    "confidant",
    "undone",
    "revealed",
    "cancelled_by",
]


def read_entry(row: Sequence[Any]) -> Entry:
    """From a row that starts with `ENTRY_COLUMNS`."""
    id_, action, card, at, user, channel, session, content, audience, confidant, undone, revealed, cancelled_by = row[
        :13
    ]
    return Entry(
        id_,
        action,
        card,
        at,
        user,
        channel,
        session,
        _read_content(content),
        Audience(audience),
        confidant,
        undone,
        revealed,
        cancelled_by,
    )
