"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False) for name in names]


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False)


def upgrade() -> None:
    op.create_table("facts", sa.Column("name", sa.Text, primary_key=True), _text("value"))
    op.create_table("servers", _key("id"), sa.Column("left_at", sa.BigInteger), _text("data"))
    op.create_table("campaigns", _key("id"), *_numbers("server"))
    op.create_index("ix_campaigns_server", "campaigns", ["server"])
    op.create_table(
        "records",
        _key("campaign"),
        sa.Column("kind", sa.Text, primary_key=True),
        _key("id"),
        _flag("live"),
        sa.Column("wakes", sa.BigInteger),
        _text("data"),
    )
    op.create_index("ix_records_live", "records", ["campaign", "live"])
    waking = sa.text("wakes IS NOT NULL")
    op.create_index("ix_records_wakes", "records", ["wakes"], sqlite_where=waking, postgresql_where=waking)
    op.create_table(
        "actions",
        _key("id"),
        _key("campaign"),
        sa.Column("interaction", sa.BigInteger),
        sa.Column("changes", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_actions_interaction", "actions", ["interaction"], unique=True)
    changing = sa.text("changes IS NOT NULL")
    op.create_index(
        "ix_actions_changes", "actions", ["campaign", "id"], sqlite_where=changing, postgresql_where=changing
    )
    op.create_table("posts", _key("card"), _key("campaign"), *_numbers("channel", "message"), sqlite_with_rowid=False)
    op.create_table(
        "entries",
        _key("campaign"),
        _key("id"),
        sa.Column("audience", sa.Integer, nullable=False),
        *_numbers("confidant"),
        _flag("undone"),
        _flag("revealed"),
        _text("kind"),
        *_numbers("character", "opponent", "session"),
        sa.Column("skill", sa.Text),
        sa.Column("sides", sa.Integer),
        sa.Column("face", sa.Integer),
        sa.Column("passing", sa.Integer),
        _text("words"),
        *_numbers("action", "card", "at", "author", "channel"),
        _text("content"),
        sqlite_with_rowid=False,
    )
