"""The tables. Records and entries are JSON; the columns beside them are what queries need.

The migrations create them, with the same partial indexes on PostgreSQL. Saying so here would load that dialect, which
takes 2 MB, in every bot.
"""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text, text

REVISION = "2"
"""The newest migration. Knowing it here lets an ordinary start skip loading Alembic."""

metadata = MetaData()

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("left_at", BigInteger),
    Column("data", Text, nullable=False),
)

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("server", BigInteger, nullable=False, index=True),
)

records = Table(
    "records",
    metadata,
    Column("campaign", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("live", Boolean, nullable=False),
    Column("wakes", BigInteger),
    Column("data", Text, nullable=False),
    Index("ix_records_live", "campaign", "live"),
    Index("ix_records_wakes", "wakes", sqlite_where=text("wakes IS NOT NULL")),
)

# Ids grow with time. Leading with them here and in `posts` keeps a whole batch on the table's last page.
actions = Table(
    "actions",
    metadata,
    Column("id", BigInteger, primary_key=True),
    Column("campaign", BigInteger, primary_key=True),
    Column("interaction", BigInteger),
    Column("changes", Text),
    Index("ix_actions_interaction", "interaction", unique=True),
    # For erasures and archives. A plain roll changes nothing, so it does not pay for this.
    Index("ix_actions_changes", "campaign", "id", sqlite_where=text("changes IS NOT NULL")),
    sqlite_with_rowid=False,
)

posts = Table(
    "posts",
    metadata,
    Column("card", BigInteger, primary_key=True),
    Column("campaign", BigInteger, primary_key=True),
    Column("channel", BigInteger, nullable=False),
    Column("message", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# A row is written with its action, and deleted once the result is in its channel. So it is nearly always empty.
unsent = Table(
    "unsent",
    metadata,
    Column("action", BigInteger, primary_key=True),
    Column("campaign", BigInteger, primary_key=True),
    Column("card", BigInteger, nullable=False),
    Column("token", Text, nullable=False),
    Column("tapped", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Stored in campaign order, so that every read of a log is one range, and a public roll has no other index to pay for.
entries = Table(
    "entries",
    metadata,
    Column("campaign", BigInteger, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("audience", Integer, nullable=False),
    Column("confidant", BigInteger, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("revealed", Boolean, nullable=False),
    Column("kind", Text, nullable=False),
    Column("character", BigInteger, nullable=False),
    Column("opponent", BigInteger, nullable=False),
    Column("session", BigInteger, nullable=False),
    Column("skill", Text),
    Column("sides", Integer),  # Null unless a new die was rolled for a test.
    Column("face", Integer),  # Counted from 1. Null for a physical die.
    Column("passing", Integer),  # How many faces would have passed. Null for a total.
    Column("words", Text, nullable=False),  # Narrows a search for a name or a note. It holds nothing veiled.
    Column("action", BigInteger, nullable=False),
    Column("card", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("author", BigInteger, nullable=False),
    Column("channel", BigInteger, nullable=False),
    Column("content", Text, nullable=False),
    Column("cancelled_by", BigInteger, nullable=False, server_default="0"),
    # All that /gm secrets asks of a row, or SQLite would rather read the table. A public roll does not pay for this.
    Index(
        "ix_entries_secrets",
        *("campaign", "audience", "card", "kind", "undone", "revealed"),
        sqlite_where=text("audience != 0"),
    ),
    sqlite_with_rowid=False,
)
