"""A league of an earlier schema, brought up to date."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from fnexx.common.errors import NotAllowed
from fnexx.league import backups
from fnexx.league.league import League
from fnexx.league.races import racing
from fnexx.league.winter import winters
from fnexx.store.packing import pack
from tests.support.leagues import LEAGUE, contents, sql
from tests.support.operations import change, standings, verdicts

FIRST = Path(__file__).parent / "released" / "0001.db"
DIE_AT = """
import os, sys
from pathlib import Path
from sqlalchemy import Engine, event
from fnexx.league.league import League

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_rest):
    if statement.strip().startswith(sys.argv[2]):
        os._exit(9)

League(Path(sys.argv[1]))
"""


@pytest.fixture(autouse=True)
def old_file(isolated):
    LEAGUE.parent.mkdir()
    shutil.copy(FIRST, LEAGUE)


def all_the_way(step):
    steps = 0
    with suppress(NotAllowed):
        while step():
            steps += 1
    return steps


def tyre_weathers():
    return set(sql("SELECT compound, weather FROM tyre"))


def test_every_row_is_kept_and_the_old_file_is_backed_up():
    League(LEAGUE)
    for table in contents(FIRST).keys() - {"alembic_version"}:
        names = sql(f"SELECT name FROM pragma_table_info('{table}')", path=FIRST)
        query = f"""SELECT {", ".join(f'"{name}"' for (name,) in names)} FROM "{table}" """
        assert set(sql(query)) == set(sql(query, path=FIRST)), table
    assert ("wet", "heavy") in tyre_weathers() and len(tyre_weathers()) == 4
    (backup,) = backups.existing(LEAGUE)
    assert contents(backup.path) == contents(FIRST)


def test_the_whole_history_can_be_undone_and_redone():
    league = League(LEAGUE)
    upgraded, weathers = contents(), tyre_weathers()
    ((done,),) = sql("SELECT count(*) FROM change WHERE NOT undone")
    assert all_the_way(league.undo) == done > 10
    assert sql("SELECT * FROM season") == sql("SELECT * FROM result") == []
    for _step in range(done):
        league.redo()
    assert contents() == upgraded and tyre_weathers() == weathers
    assert verdicts(league) == {"ok", "imported"}


def test_rows_that_only_the_journal_holds_come_back_in_the_new_shape():
    tyre = {"season_id": 1, "compound": "wet", "grip": 9, "life": 9, "fade": 1}
    ((tyre["maker_id"],),) = sql("SELECT min(maker_id) FROM tyre WHERE season_id = 1")
    ((driver,),) = sql("SELECT min(id) FROM driver WHERE season_id = 1")
    ruling = {"season_id": 1, "round": 1, "sequence": 9, "action": "deduct", "driver_id": driver}
    ruling |= {"team_id": None, "amount": 1.0, "reason": "late"}
    rows = [["tyre", [1, tyre["maker_id"], "wet"], tyre], ["ruling", [1, 1, 9], ruling]]
    sql("INSERT INTO change VALUES (999, ?, NULL, 0, ?)", '{"label": "test"}', pack(rows))
    League(LEAGUE).undo()
    assert sql("SELECT weather FROM tyre WHERE grip = 9") == [("heavy",)]
    assert sql("SELECT round, sprint FROM ruling WHERE sequence = 9") == [(1, 0)]


def test_the_paused_race_goes_on_from_its_question():
    league = League(LEAGUE)
    with league.reading() as season:
        assert season.round_under_way
        assert not racing.next_meeting(season).weekend.resumed_from_checkpoint
    racing.race(league)
    assert verdicts(league) == {"ok", "imported"}


def test_a_saved_winter_goes_on_from_its_question():
    shutil.copy(FIRST.with_name("0004.db"), LEAGUE)
    with League(LEAGUE).reading("Next") as season:
        play = winters.under_way(season)
        assert [line.dice for line in play.report().lines] == [(3, 5), (1, 2)]
        assert play.question.purpose == "budget"


def test_a_backup_of_the_first_schema_is_restored_and_left_as_it_is():
    league = League(LEAGUE)
    (backup,), before = backups.existing(LEAGUE), standings(league)
    content = backup.path.read_bytes()
    racing.race(league)
    change(league, "drivers", "Ann", name="Anne")
    backups.restore(LEAGUE, backups.choose(LEAGUE, backup.path))
    assert standings(league) == before and backup.path.read_bytes() == content
    league.undo()
    assert "Anne" in standings(league)


def test_a_damaged_step_of_undo_does_not_keep_the_league_shut():
    sql("UPDATE change SET rows = x'00' WHERE id = 1")
    assert "Ann" in standings(League(LEAGUE))


@pytest.mark.parametrize("statement", ["DROP TABLE", "UPDATE change", "UPDATE alembic_version"])
def test_a_league_killed_during_the_upgrade_is_whole(statement):
    killed = subprocess.run([sys.executable, "-c", DIE_AT, LEAGUE, statement], check=False)
    assert killed.returncode == 9
    assert contents() == contents(FIRST)
    assert verdicts(League(LEAGUE)) == {"ok", "imported"}
