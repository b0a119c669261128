"""The second format: results that wait to be posted, where entries were made, and previews that expire."""

import json
import time

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_A_WEEK = 7 * 24 * 60 * 60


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
    _place_the_entries()
    _let_previews_expire()


def _place_the_entries() -> None:
    """What a deadline rolled had no channel, and gets that of its call. Every channel then gets a record."""
    op.execute(
        """
        UPDATE entries SET channel = coalesce(
            (SELECT channel FROM entries AS made WHERE made.campaign = entries.campaign AND made.id = entries.card), 0
        )
        WHERE channel = 0
        """
    )
    op.execute(
        r"""
        INSERT INTO records (campaign, kind, id, live, data)
        SELECT campaign, 'place', channel, true, '{"record"\:"place","id"\:' || channel || '}'
        FROM entries WHERE channel <> 0 GROUP BY campaign, channel
        """
    )


def _let_previews_expire() -> None:
    expires = int(time.time()) + _A_WEEK
    op.get_bind().execute(
        sa.text(
            "UPDATE records SET wakes = :expires, data = :start || substr(data, 2) WHERE kind IN ('draft', 'unread')"
        ),
        {"expires": expires, "start": f"{json.dumps({'expires': expires})[:-1]},"},
    )
