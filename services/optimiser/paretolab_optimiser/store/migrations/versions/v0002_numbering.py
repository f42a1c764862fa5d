"""Numbers may have gaps, and a campaign knows the database that gave them out. Lost attempts keep their queue.

A campaign holds copies of the earlier ones that it learns from.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("numbered_in", sa.Text()))
    for name in ("skipped", "last_suggestion"):
        op.add_column("campaigns", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.add_column("jobs", sa.Column("failures_elsewhere", sa.Integer(), nullable=False, server_default="0"))
    op.create_table(
        "earlier",
        sa.Column("campaign_id", sa.Text(), sa.ForeignKey("campaigns.id"), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.JSON(), nullable=False) for name in ("parameters", "outcomes", "units")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("digest", "results")),
    )
