"""The second format: facts in place of sentences, results that wait to be posted, and where entries were made."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op
from msgspec import json

from migrations.format_2 import Upgrade
from rules.searchable import searchable, texts_in

revision = "2"
down_revision = "1"

_A_WEEK = 7 * 24 * 60 * 60
_UNDO_REACH = 2000
_PAGE = 2000


def upgrade() -> None:
    op.create_table(
        "unsent",
        sa.Column("action", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("campaign", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("card", sa.BigInteger, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("tapped", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.add_column("entries", sa.Column("cancelled_by", sa.BigInteger, nullable=False, server_default="0"))
    for (campaign,) in _run("SELECT id FROM campaigns").all():
        learnt = _learn(campaign)
        _convert_records(campaign, learnt)
        _convert_entries(campaign, learnt)
        _forget_what_undo_cannot_reach(campaign)
        _convert_changes(campaign, learnt)
    _convert_erasures_under_way()
    columns, secret = ["campaign", "audience", "card", "kind", "undone", "revealed"], sa.text("audience != 0")
    op.create_index("ix_entries_secrets", "entries", columns, sqlite_where=secret, postgresql_where=secret)


def _run(statement: str, *rows: dict[str, Any], **values: Any) -> Any:
    return op.get_bind().execute(sa.text(statement), list(rows) or values)


def _text(value: object) -> str:
    return json.encode(value).decode()


def _pages(select: str, campaign: int, **values: Any) -> Iterator[Sequence[Any]]:
    """The rows of one campaign, in order of their ids. `select` ends in a WHERE clause."""
    statement = f"{select} AND campaign = :campaign AND id > :after ORDER BY id LIMIT {_PAGE}"
    after = -1
    while page := _run(statement, campaign=campaign, after=after, **values).all():
        yield page
        after = page[-1].id


def _records(campaign: int) -> Iterator[tuple[str, Sequence[Any]]]:
    for (kind,) in _run("SELECT DISTINCT kind FROM records WHERE campaign = :campaign", campaign=campaign).all():
        for page in _pages("SELECT id, data FROM records WHERE kind = :kind", campaign, kind=kind):
            yield kind, page


def _entries(campaign: int) -> Iterator[list[dict[str, Any]]]:
    for page in _pages("SELECT id, action, card, author, channel, undone, content FROM entries WHERE true", campaign):
        yield [
            {"id": id_, "action": action, "card": card, "user": user, "channel": channel, "content": json.decode(text)}
            | {"undone": bool(undone)}
            for id_, action, card, user, channel, undone, text in page
        ]


def _changes(campaign: int) -> Iterator[Sequence[Any]]:
    return _pages("SELECT id, changes FROM actions WHERE changes IS NOT NULL", campaign)


def _learn(campaign: int) -> Upgrade:
    learnt = Upgrade()
    for _, records in _records(campaign):
        for row in records:
            learnt.learn({"record": json.decode(row.data)})
    for actions in _changes(campaign):
        for change in (each for row in actions for each in json.decode(row.changes)):
            learnt.learn({"former": change})
    for entries in _entries(campaign):
        for entry in entries:
            learnt.learn({"entry": entry})
    return learnt


def _add(campaign: int, record: dict[str, Any], *, live: bool) -> None:
    _run(
        "INSERT INTO records (campaign, kind, id, live, data) VALUES (:campaign, :kind, :id, :live, :data)",
        {"campaign": campaign, "kind": record["record"], "id": record["id"], "live": live, "data": _text(record)},
    )


def _convert_records(campaign: int, learnt: Upgrade) -> None:
    where = "WHERE campaign = :campaign AND kind = :kind AND id = :id"
    expires = int(time.time()) + _A_WEEK
    for kind, page in _records(campaign):
        converted = []
        for id_, data in page:
            key = {"campaign": campaign, "kind": kind, "id": id_}
            if not (line := learnt.line({"record": json.decode(data)})):
                _run(f"DELETE FROM records {where}", key)
            elif kind in ("draft", "unread"):
                converted.append(key | {"data": _text(line["record"] | {"expires": expires}), "wakes": expires})
            else:
                converted.append(key | {"data": _text(line["record"]), "wakes": None})
        if converted:
            _run(f"UPDATE records SET data = :data, wakes = coalesce(:wakes, wakes) {where}", *converted)
    for record in learnt.new_records():
        _add(campaign, record, live=False)


def _convert_entries(campaign: int, learnt: Upgrade) -> None:
    """Each channel that has an entry also gets a record."""
    channels = set()
    for page in _entries(campaign):
        entries = [learnt.entry(each) for each in page]
        channels |= {each["channel"] for each in entries}
        _run(
            "UPDATE entries SET channel = :channel, content = :content, words = coalesce(:words, words) "
            "WHERE campaign = :campaign AND id = :id",
            *(
                each | {"campaign": campaign, "content": _text(each["content"]), "words": _words(each["content"])}
                for each in entries
            ),
        )
    for channel in channels - {0}:
        _add(campaign, {"record": "place", "id": channel}, live=True)


def _words(content: dict[str, Any]) -> str | None:
    """What a search finds an entry by. A test and a spell keep the words that they have."""
    return None if content["type"] in ("roll", "spell") else searchable(texts_in(content))


def _forget_what_undo_cannot_reach(campaign: int) -> None:
    """That is an action which is undone, which logged nothing, or which is too far back."""
    standing = "SELECT action FROM entries WHERE campaign = :campaign AND NOT undone"
    beyond = _run(f"{standing} ORDER BY id DESC LIMIT 1 OFFSET {_UNDO_REACH}", campaign=campaign).scalar() or 0
    _run(
        "UPDATE actions SET changes = NULL WHERE campaign = :campaign AND changes IS NOT NULL "
        f"AND id NOT IN ({standing} AND action > :beyond)",
        {"campaign": campaign, "beyond": beyond},
    )
    if beyond:
        _add(campaign, {"record": "undo horizon", "id": 0, "first": beyond + 1}, live=False)


def _convert_changes(campaign: int, learnt: Upgrade) -> None:
    def converted(changes: str) -> str:
        return _text(
            [{when: each and learnt.record(each) for when, each in one.items()} for one in json.decode(changes)]
        )

    for page in _changes(campaign):
        _run(
            "UPDATE actions SET changes = :changes WHERE campaign = :campaign AND id = :id",
            *({"campaign": campaign, "id": id_, "changes": converted(changes)} for id_, changes in page),
        )


def _convert_erasures_under_way() -> None:
    """An erasure that a stop cut short is finished at the next start, from a plan that now needs only ids."""
    for name, value in _run("SELECT name, value FROM facts WHERE name LIKE 'erasing %'").all():
        plan = json.decode(value)
        traces = plan.pop("traces")
        plan["characters"] = {campaign: list(map(int, each["sheets"])) for campaign, each in traces.items()}
        _run("UPDATE facts SET value = :value WHERE name = :name", name=name, value=_text(plan))
