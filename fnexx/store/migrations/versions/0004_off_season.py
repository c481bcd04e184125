"""Ages, contracts, teams' accounts and the saved winter.

The new columns may be empty, so the rows that undo holds still fit.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("driver", sa.Column("age", sa.Integer()))
    op.add_column("driver", sa.Column("contract", sa.Integer()))
    op.add_column("team", sa.Column("balance", sa.Integer()))
    op.create_table(
        "winter",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_winter_season_id"),
        sa.PrimaryKeyConstraint("season_id", "finished", name="pk_winter"),
    )
