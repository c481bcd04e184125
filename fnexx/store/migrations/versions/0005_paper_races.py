"""What a race sheet says beyond its result. The tables are new, so undo's rows still fit."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "paper_race",
        *_in_race("paper_race"),
        sa.Column("facts", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("season_id", "round", "sprint", name="pk_paper_race"),
    )
    op.create_table(
        "paper_car",
        *_in_race("paper_car"),
        sa.Column("driver_id", sa.Integer(), nullable=False),
        sa.Column("facts", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["season_id", "driver_id"],
            ["driver.season_id", "driver.id"],
            name="fk_paper_car_season_id_driver_id",
        ),
        sa.PrimaryKeyConstraint("season_id", "round", "sprint", "driver_id", name="pk_paper_car"),
    )


def _in_race(table: str) -> list[Any]:
    return [
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("sprint", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name=f"fk_{table}_season_id"),
        sa.ForeignKeyConstraint(
            ["season_id", "round"],
            ["calendar.season_id", "calendar.round"],
            name=f"fk_{table}_season_id_round",
        ),
    ]
