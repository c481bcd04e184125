"""Named rounds, sprints, awards, pole apart from the grid, and any tyre compounds."""

import zlib
from typing import Any

import sqlalchemy as sa
from alembic import op

from fnexx.store.packing import pack, unpack

revision = "0002"
down_revision = "0001"

_RACE_TABLES = ("race_log", "result", "ruling")
_WEATHERS = {"soft": "fine", "hard": "fine", "intermediate": "light", "wet": "heavy"}


def upgrade() -> None:
    op.add_column("calendar", sa.Column("name", sa.String()))
    op.add_column("calendar", sa.Column("date", sa.String()))
    op.add_column("calendar", _sprint())
    op.add_column("calendar", sa.Column("turns", sa.Integer()))
    _rebuild_races()
    _rebuild_tyres()
    _rewrite_journal()


def _rebuild_races() -> None:
    _rebuild(
        "race_log",
        *_race_key("race_log"),
        sa.Column("phase", sa.String(), nullable=False),
        *(
            sa.Column(name, sa.LargeBinary(), nullable=False)
            for name in ("setup", "grid", "play", "progress", "events")
        ),
        sa.CheckConstraint(
            "phase IN ('qualifying', 'grid', 'racing', 'finished')", name="ck_race_log_phase"
        ),
        sa.PrimaryKeyConstraint("season_id", "round", "sprint", name="pk_race_log"),
    )
    _rebuild(
        "result",
        *_race_key("result"),
        sa.Column("driver_id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.Integer()),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer()),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("grid", sa.Integer()),
        sa.Column("fastest_lap", sa.Boolean(), nullable=False),
        sa.Column("laps_down", sa.Integer(), nullable=False),
        sa.Column("retired_on", sa.Integer()),
        sa.Column("cause", sa.String()),
        sa.Column("pole", sa.Boolean()),
        sa.CheckConstraint(
            "status IN ('finished', 'retired', 'dsq', 'dns', 'dnq', 'nc')", name="ck_result_status"
        ),
        sa.CheckConstraint("position >= 1", name="ck_result_position"),
        _in_season("result", "driver_id", "driver"),
        _in_season("result", "team_id", "team"),
        sa.PrimaryKeyConstraint("season_id", "round", "sprint", "driver_id", name="pk_result"),
    )
    _rebuild(
        "ruling",
        *_race_key("ruling"),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("driver_id", sa.Integer()),
        sa.Column("team_id", sa.Integer()),
        sa.Column("amount", sa.Float(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.CheckConstraint(
            "action IN ('disqualify', 'demote', 'deduct', 'award')", name="ck_ruling_action"
        ),
        _in_season("ruling", "driver_id", "driver"),
        _in_season("ruling", "team_id", "team"),
        sa.PrimaryKeyConstraint("season_id", "round", "sprint", "sequence", name="pk_ruling"),
    )


def _rebuild_tyres() -> None:
    _rebuild(
        "tyre",
        sa.Column("maker_id", sa.Integer(), nullable=False),
        sa.Column("compound", sa.String(), nullable=False),
        sa.Column("weather", sa.String(), nullable=False, server_default="fine"),
        sa.Column("grip", sa.Integer()),
        sa.Column("life", sa.Integer()),
        sa.Column("fade", sa.Integer(), nullable=False),
        sa.CheckConstraint("weather IN ('fine', 'light', 'heavy')", name="ck_tyre_weather"),
        *(
            sa.CheckConstraint(f"abs({name}) <= 99", name=f"ck_tyre_{name}")
            for name in ("fade", "grip", "life")
        ),
        _in_season("tyre", "maker_id", "tyre_maker"),
        sa.PrimaryKeyConstraint("season_id", "maker_id", "compound", name="pk_tyre"),
    )
    for compound, weather in _WEATHERS.items():
        op.execute(f"UPDATE tyre SET weather = '{weather}' WHERE compound = '{compound}'")


def _rewrite_journal() -> None:
    """Undo holds rows of the old shape: a race's key gains `sprint`, and a tyre its weather."""
    run = op.get_bind().exec_driver_sql
    for (step,) in run("SELECT id FROM change").all():
        try:
            rows = unpack(run("SELECT rows FROM change WHERE id = ?", (step,)).scalar_one())
        except (zlib.error, ValueError, TypeError):
            continue  # one damaged step must not lock the league away
        for table, key, image in rows:
            if table in _RACE_TABLES:
                key.insert(2, 0)
            elif table == "tyre" and image:
                image["weather"] = _WEATHERS[image["compound"]]
        run("UPDATE change SET rows = ? WHERE id = ?", (pack(rows), step))


def _rebuild(table: str, *parts: Any) -> None:
    """SQLite cannot alter a key or a check. No other table refers to these, so renaming is safe."""
    old = op.get_bind().exec_driver_sql(f"SELECT name FROM pragma_table_info('{table}')")
    columns = ", ".join(f'"{name}"' for name in old.scalars())
    op.rename_table(table, "replaced")
    op.create_table(
        table,
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name=f"fk_{table}_season_id"),
        *parts,
    )
    op.execute(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM replaced")
    op.drop_table("replaced")


def _race_key(table: str) -> list[Any]:
    round_ = sa.Column("round", sa.Integer(), nullable=False)
    return [round_, _sprint(), _in_season(table, "round", "calendar", "round")]


def _sprint() -> sa.Column[bool]:
    return sa.Column("sprint", sa.Boolean(), nullable=False, server_default=sa.text("0"))


def _in_season(table: str, column: str, target: str, key: str = "id") -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["season_id", column],
        [f"{target}.season_id", f"{target}.{key}"],
        name=f"fk_{table}_season_id_{column}",
    )
