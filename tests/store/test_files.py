"""Files that are not a sound league of today's schema."""

import json
import random
import shutil
from pathlib import Path

import pytest
from alembic import op
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from fnexx.store import backups, health, migrations
from fnexx.store.database import Database
from tests.support.leagues import LEAGUE, contents, sql

RELEASED = Path(__file__).parent / "released"
COMMANDS = ["standings", "race", "season new x", "demo", "undo", "verify", "backup"]


def test_the_migrations_make_exactly_the_tables():
    with Database(Path("new.db"), create=True).transaction() as session:
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, SQLModel.metadata) == []
    scripts = ScriptDirectory.from_config(migrations.configuration())
    assert tuple(script.revision for script in scripts.walk_revisions())[::-1] == health.REVISIONS


@pytest.mark.parametrize("revision", health.REVISIONS)
def test_a_file_of_each_released_schema_opens_whole(fnexx, revision):
    shutil.copy(RELEASED / f"{revision}.db", "old.db")
    expected = json.loads((RELEASED / f"{revision}.json").read_text(encoding="utf-8"))
    for line, rows in expected.items():
        now = fnexx.json(f"--db old.db {line}")
        assert [{key: row[key] for key in rows[0]} for row in now] == rows, line
    assert "is sound" in fnexx("--db old.db verify")
    fnexx("--db old.db season run")
    for _step in range(4):
        fnexx("--db old.db undo")


def make_text():
    LEAGUE.write_text("name,team\n")


def make_one_byte():
    LEAGUE.write_text("x")


def make_foreign():
    LEAGUE.unlink()
    sql("CREATE TABLE season (name)")


def make_newer():
    sql("UPDATE alembic_version SET version_num = '9999'")


def make_truncated():
    LEAGUE.write_bytes(LEAGUE.read_bytes()[:50_000])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (make_text, "not an fnexx league"),
        (make_one_byte, "not an fnexx league"),
        (make_foreign, "not an fnexx league"),
        (make_newer, "newer version"),
        (make_truncated, "damaged"),
    ],
)
def test_a_file_that_is_not_ours_to_use_is_refused_untouched(small, spoil, cause):
    spoil()
    before = LEAGUE.read_bytes()
    for line in COMMANDS:
        assert cause in small.refuses(line), line
    assert LEAGUE.read_bytes() == before
    assert list(LEAGUE.parent.iterdir()) == [LEAGUE]


def test_damage_anywhere_gives_the_right_answer_or_a_refusal(small):
    small("season run --until 2")
    sound, standings = LEAGUE.read_bytes(), small("standings")
    pages = range(4096, len(sound), 4096)
    for page in random.Random(1).sample(pages, 12):
        damaged = sound[:page] + b"\xa5" * 4096 + sound[page + 4096 :]
        LEAGUE.write_bytes(damaged)
        result = small.run("standings")
        assert result.stdout == standings or "damaged" in result.stderr
        assert "damaged" in small.refuses("race")
        assert "damaged" in small.refuses("verify")
        assert LEAGUE.read_bytes() == damaged


def test_a_missing_table_is_damage(small):
    sql("DROP TABLE ruling")
    assert "damaged" in small.refuses("standings")


def test_a_failed_migration_leaves_the_old_file_and_its_backups(small, monkeypatch):
    def fail_half_way(connection):
        with Operations.context(MigrationContext.configure(connection)):
            op.drop_table("ruling")
        raise RuntimeError("half-way")

    monkeypatch.setattr(health, "REVISIONS", (*health.REVISIONS, "next"))
    monkeypatch.setattr(migrations, "upgrade", fail_half_way)
    before = LEAGUE.read_bytes()
    assert "could not be upgraded" in small.refuses("standings")
    assert LEAGUE.read_bytes() == before
    assert backups.existing(LEAGUE) == []


def test_released_workbooks_and_rulesets_still_load(fnexx):
    shutil.copy(RELEASED / "0001.db", "old.db")
    fnexx("--db old.db season use 2027")
    before = contents("old.db")
    fnexx("--db old.db import", RELEASED / "roster-1.xlsx")
    assert "already so" in fnexx("--db old.db rules load", RELEASED / "rules-1.toml")
    assert contents("old.db") == before
    fnexx("--db old.db race")
    fnexx("--db old.db import", RELEASED / "filled-sheet-1.xlsx")
    assert [row["position"] for row in fnexx.json("--db old.db results 5")] == [1, 2, 3, 4, 5, None]
