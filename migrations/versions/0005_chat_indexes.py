"""For each long chat, which messages have which audience."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "chat_indexes",
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("audiences", sa.Text, nullable=False),
        sa.Column("seqs", sa.LargeBinary, nullable=False),
    )
