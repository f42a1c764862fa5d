"""Numbers may have gaps, and a campaign knows the database that gave them out. Lost attempts keep their queue."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("numbered_in", sa.Text()))
    for name in ("skipped", "last_suggestion"):
        op.add_column("campaigns", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.add_column("jobs", sa.Column("failures_elsewhere", sa.Integer(), nullable=False, server_default="0"))
