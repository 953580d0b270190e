"""When each table next needs the server, the alerts that wait to be sent, and who has a page in view."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _table_id() -> sa.Column[str]:
    return sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table("due", _table_id(), sa.Column("at", sa.Double, nullable=False))
    op.create_index("due_by_time", "due", ["at"])
    # A table with a bot or a clock is looked at once, which finds its real due time.
    op.execute(
        sa.text(
            "INSERT INTO due SELECT id, 0 FROM tables WHERE document LIKE :bot OR document NOT LIKE :no_clock"
        ).bindparams(bot='%"bot":"%', no_clock='%"clock":0,%')
    )
    op.create_table(
        "outbox",
        _table_id(),
        sa.Column("receiver", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("at", sa.Double),
        sa.Column("ended", sa.Integer, nullable=False),
        sa.Column("claim", sa.Text, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("held_until", sa.Double, nullable=False),
        sa.Column("told", sa.Text, nullable=False),
        sa.Column("told_at", sa.Double, nullable=False),
    )
    op.create_index("outbox_by_time", "outbox", ["at"])
    op.create_table(
        "server_keys",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("secret", sa.Text, nullable=False),
    )
    op.add_column("presence", sa.Column("looking", sa.Boolean, nullable=False, server_default=sa.false()))
