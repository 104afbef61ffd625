"""Tables, characters, the journal, posts, offers and facts."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, autoincrement=False)


def _create(name: str, key: tuple[str, ...], *columns: sa.Column[Any]) -> None:
    if name != "tables":
        parent = sa.ForeignKey("tables.id", ondelete="CASCADE")
        columns = (sa.Column("table_id", sa.BigInteger, parent, nullable=False), *columns)
    document = _required("version", sa.SmallInteger), _required("body", sa.Text)
    op.create_table(name, _required("id", sa.BigInteger), *columns, *document, sa.PrimaryKeyConstraint(*key))


def _index_present(name: str, table: str, columns: list[str], present: str) -> None:
    where = sa.text(f"{present} IS NOT NULL")
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    _create(
        "tables",
        ("id",),
        _required("guild_id", sa.BigInteger),
        _required("channel_id", sa.BigInteger),
        sa.Column("parent_id", sa.BigInteger),
        _required("beat", sa.BigInteger),
        sa.Column("tick_at", sa.Double),
        sa.Column("gone_at", sa.Double),
        _required("warned", sa.Boolean),
        sa.Column("card_channel_id", sa.BigInteger),
        sa.Column("card_message_id", sa.BigInteger),
        sa.Column("card_posted_at", sa.Double),
        sa.Column("card_pings", sa.Text),
    )
    op.create_index("tables_by_channel", "tables", ["channel_id"], unique=True)
    op.create_index("tables_by_guild", "tables", ["guild_id"])
    _index_present("tables_by_tick", "tables", ["tick_at"], "tick_at")

    _create(
        "characters",
        ("table_id", "id"),
        _required("fate", sa.SmallInteger),
        sa.Column("died", sa.Integer),
        _required("key", sa.Text().with_variant(sa.Text(collation="C"), "postgresql")),
        sa.Column("owner", sa.BigInteger),
    )
    op.create_index("characters_by_fate", "characters", ["table_id", "fate", "died", "id"])
    _index_present("dead_by_name", "characters", ["table_id", "key", "id"], "died")

    _create(
        "journal",
        ("table_id", "revision"),
        _required("revision", sa.Integer),
        sa.Column("member", sa.BigInteger),
        _required("at", sa.Double),
        _required("standing", sa.Boolean),
        sa.Column("unreported_in", sa.BigInteger),
        _required("marks", sa.Text),
    )
    op.create_index("journal_by_id", "journal", ["id"], unique=True)
    _index_present("journal_unreported", "journal", ["unreported_in"], "unreported_in")

    _create(
        "posts", ("id",), _required("at", sa.Double), sa.Column("due_at", sa.Double), _required("attempts", sa.Integer)
    )
    op.create_index("posts_by_table", "posts", ["table_id"])
    _index_present("posts_by_due", "posts", ["due_at"], "due_at")

    _create("offers", ("id",), _required("at", sa.Double))
    op.create_index("offers_by_table", "offers", ["table_id"])

    op.create_table("facts", sa.Column("name", sa.Text, primary_key=True), _required("value", sa.Text))
