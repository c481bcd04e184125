"""The first schema."""

import uuid

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "change",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("sitting", sa.String(), nullable=True),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("rows", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_change"),
    )
    op.create_table(
        "identity",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_identity"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "league",
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("current_season_id", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("uid", name="pk_league"),
    )
    op.create_table(
        "season",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("is_demo", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_season"),
        sa.UniqueConstraint("name", name="uq_season_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "chassis",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_ja", sa.String(), nullable=True),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("high", sa.Integer(), nullable=True),
        sa.Column("medium", sa.Integer(), nullable=True),
        sa.Column("low", sa.Integer(), nullable=True),
        sa.CheckConstraint("abs(high) <= 99", name="ck_chassis_high"),
        sa.CheckConstraint("abs(low) <= 99", name="ck_chassis_low"),
        sa.CheckConstraint("abs(medium) <= 99", name="ck_chassis_medium"),
        sa.ForeignKeyConstraint(["id"], ["identity.id"], name="fk_chassis_id"),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_chassis_season_id"),
        sa.PrimaryKeyConstraint("season_id", "id", name="pk_chassis"),
    )
    op.create_table(
        "circuit",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_ja", sa.String(), nullable=True),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("country", sa.String(), nullable=True),
        sa.Column("length_km", sa.Float(), nullable=True),
        sa.Column("laps", sa.Integer(), nullable=True),
        sa.Column("speed", sa.String(), nullable=True),
        sa.Column("street", sa.Boolean(), nullable=False),
        sa.Column("rain", sa.Integer(), nullable=False),
        sa.Column("turns", sa.Integer(), nullable=True),
        sa.CheckConstraint("speed IN ('high', 'medium', 'low')", name="ck_circuit_speed"),
        sa.CheckConstraint("laps BETWEEN 1 AND 2000", name="ck_circuit_laps"),
        sa.ForeignKeyConstraint(["id"], ["identity.id"], name="fk_circuit_id"),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_circuit_season_id"),
        sa.PrimaryKeyConstraint("season_id", "id", name="pk_circuit"),
    )
    op.create_table(
        "engine",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_ja", sa.String(), nullable=True),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("high", sa.Integer(), nullable=True),
        sa.Column("medium", sa.Integer(), nullable=True),
        sa.Column("low", sa.Integer(), nullable=True),
        sa.CheckConstraint("abs(high) <= 99", name="ck_engine_high"),
        sa.CheckConstraint("abs(low) <= 99", name="ck_engine_low"),
        sa.CheckConstraint("abs(medium) <= 99", name="ck_engine_medium"),
        sa.ForeignKeyConstraint(["id"], ["identity.id"], name="fk_engine_id"),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_engine_season_id"),
        sa.PrimaryKeyConstraint("season_id", "id", name="pk_engine"),
    )
    op.create_table(
        "tyre_maker",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_ja", sa.String(), nullable=True),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["identity.id"], name="fk_tyre_maker_id"),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_tyre_maker_season_id"),
        sa.PrimaryKeyConstraint("season_id", "id", name="pk_tyre_maker"),
    )
    op.create_table(
        "calendar",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("circuit_id", sa.Integer(), nullable=True),
        sa.Column("points_factor", sa.Float(), nullable=False),
        sa.CheckConstraint("round BETWEEN 1 AND 200", name="ck_calendar_round"),
        sa.ForeignKeyConstraint(
            ["season_id", "circuit_id"],
            ["circuit.season_id", "circuit.id"],
            name="fk_calendar_season_id_circuit_id",
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_calendar_season_id"),
        sa.PrimaryKeyConstraint("season_id", "round", name="pk_calendar"),
    )
    op.create_table(
        "team",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_ja", sa.String(), nullable=True),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("chassis_id", sa.Integer(), nullable=True),
        sa.Column("engine_id", sa.Integer(), nullable=True),
        sa.Column("tyre_maker_id", sa.Integer(), nullable=True),
        sa.Column("colour", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["id"], ["identity.id"], name="fk_team_id"),
        sa.ForeignKeyConstraint(
            ["season_id", "chassis_id"],
            ["chassis.season_id", "chassis.id"],
            name="fk_team_season_id_chassis_id",
        ),
        sa.ForeignKeyConstraint(
            ["season_id", "engine_id"],
            ["engine.season_id", "engine.id"],
            name="fk_team_season_id_engine_id",
        ),
        sa.ForeignKeyConstraint(
            ["season_id", "tyre_maker_id"],
            ["tyre_maker.season_id", "tyre_maker.id"],
            name="fk_team_season_id_tyre_maker_id",
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_team_season_id"),
        sa.PrimaryKeyConstraint("season_id", "id", name="pk_team"),
    )
    op.create_table(
        "tyre",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("maker_id", sa.Integer(), nullable=False),
        sa.Column("compound", sa.String(), nullable=False),
        sa.Column("grip", sa.Integer(), nullable=True),
        sa.Column("life", sa.Integer(), nullable=True),
        sa.Column("fade", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "compound IN ('soft', 'hard', 'intermediate', 'wet')", name="ck_tyre_compound"
        ),
        sa.CheckConstraint("abs(fade) <= 99", name="ck_tyre_fade"),
        sa.CheckConstraint("abs(grip) <= 99", name="ck_tyre_grip"),
        sa.CheckConstraint("abs(life) <= 99", name="ck_tyre_life"),
        sa.ForeignKeyConstraint(
            ["season_id", "maker_id"],
            ["tyre_maker.season_id", "tyre_maker.id"],
            name="fk_tyre_season_id_maker_id",
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_tyre_season_id"),
        sa.PrimaryKeyConstraint("season_id", "maker_id", "compound", name="pk_tyre"),
    )
    op.create_table(
        "driver",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_ja", sa.String(), nullable=True),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("high", sa.Integer(), nullable=True),
        sa.Column("medium", sa.Integer(), nullable=True),
        sa.Column("low", sa.Integer(), nullable=True),
        sa.Column("team_id", sa.Integer(), nullable=True),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("nationality", sa.String(), nullable=True),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("street", sa.Integer(), nullable=False),
        sa.Column("wet", sa.Integer(), nullable=False),
        sa.CheckConstraint("role IN ('race', 'reserve')", name="ck_driver_role"),
        sa.CheckConstraint("abs(high) <= 99", name="ck_driver_high"),
        sa.CheckConstraint("abs(low) <= 99", name="ck_driver_low"),
        sa.CheckConstraint("abs(medium) <= 99", name="ck_driver_medium"),
        sa.CheckConstraint("abs(street) <= 99", name="ck_driver_street"),
        sa.CheckConstraint("abs(wet) <= 99", name="ck_driver_wet"),
        sa.ForeignKeyConstraint(["id"], ["identity.id"], name="fk_driver_id"),
        sa.ForeignKeyConstraint(
            ["season_id", "team_id"],
            ["team.season_id", "team.id"],
            name="fk_driver_season_id_team_id",
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_driver_season_id"),
        sa.PrimaryKeyConstraint("season_id", "id", name="pk_driver"),
    )
    op.create_table(
        "race_log",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("phase", sa.String(), nullable=False),
        sa.Column("setup", sa.LargeBinary(), nullable=False),
        sa.Column("grid", sa.LargeBinary(), nullable=False),
        sa.Column("play", sa.LargeBinary(), nullable=False),
        sa.Column("progress", sa.LargeBinary(), nullable=False),
        sa.Column("events", sa.LargeBinary(), nullable=False),
        sa.CheckConstraint(
            "phase IN ('qualifying', 'grid', 'racing', 'finished')", name="ck_race_log_phase"
        ),
        sa.ForeignKeyConstraint(
            ["season_id", "round"],
            ["calendar.season_id", "calendar.round"],
            name="fk_race_log_season_id_round",
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_race_log_season_id"),
        sa.PrimaryKeyConstraint("season_id", "round", name="pk_race_log"),
    )
    op.create_table(
        "result",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("driver_id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.Integer(), nullable=True),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=True),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("grid", sa.Integer(), nullable=True),
        sa.Column("fastest_lap", sa.Boolean(), nullable=False),
        sa.Column("laps_down", sa.Integer(), nullable=False),
        sa.Column("retired_on", sa.Integer(), nullable=True),
        sa.Column("cause", sa.String(), nullable=True),
        sa.CheckConstraint(
            "status IN ('finished', 'retired', 'dsq', 'dns', 'dnq', 'nc')", name="ck_result_status"
        ),
        sa.CheckConstraint("position >= 1", name="ck_result_position"),
        sa.ForeignKeyConstraint(
            ["season_id", "driver_id"],
            ["driver.season_id", "driver.id"],
            name="fk_result_season_id_driver_id",
        ),
        sa.ForeignKeyConstraint(
            ["season_id", "round"],
            ["calendar.season_id", "calendar.round"],
            name="fk_result_season_id_round",
        ),
        sa.ForeignKeyConstraint(
            ["season_id", "team_id"],
            ["team.season_id", "team.id"],
            name="fk_result_season_id_team_id",
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_result_season_id"),
        sa.PrimaryKeyConstraint("season_id", "round", "driver_id", name="pk_result"),
    )
    op.create_table(
        "ruling",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("driver_id", sa.Integer(), nullable=True),
        sa.Column("team_id", sa.Integer(), nullable=True),
        sa.Column("amount", sa.Float(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.CheckConstraint("action IN ('disqualify', 'demote', 'deduct')", name="ck_ruling_action"),
        sa.ForeignKeyConstraint(
            ["season_id", "driver_id"],
            ["driver.season_id", "driver.id"],
            name="fk_ruling_season_id_driver_id",
        ),
        sa.ForeignKeyConstraint(
            ["season_id", "round"],
            ["calendar.season_id", "calendar.round"],
            name="fk_ruling_season_id_round",
        ),
        sa.ForeignKeyConstraint(
            ["season_id", "team_id"],
            ["team.season_id", "team.id"],
            name="fk_ruling_season_id_team_id",
        ),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_ruling_season_id"),
        sa.PrimaryKeyConstraint("season_id", "round", "sequence", name="pk_ruling"),
    )
    op.execute(sa.text("INSERT INTO league (uid) VALUES (:uid)").bindparams(uid=uuid.uuid4().hex))
