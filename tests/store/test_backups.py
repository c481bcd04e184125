from pathlib import Path

import pytest

from fnexx.store import backups
from fnexx.store.packing import pack, unpack
from tests.support.leagues import LEAGUE, contents, sql


def test_restore_brings_a_backup_back_and_can_be_undone(small):
    small("race")
    small("backup safe.db")
    saved = contents()
    small("season run")
    latest = contents()
    assert "--yes" in small.refuses("restore safe.db")
    small("restore safe.db --yes")
    assert contents() == saved
    assert contents(backups.existing(LEAGUE)[-1]) == latest
    assert "restoring safe.db" in small("undo")
    assert contents() == latest
    assert "the race of round 3" in small("undo")
    assert small.json("status")["played"] == 2


def test_restoring_twice_does_not_go_round_in_a_circle(small):
    small("backup")
    saved = contents()
    small("race")
    for _time in range(2):
        small("restore --yes")
        assert contents() == saved


def test_restore_never_replaces_a_file_named_by_mistake(small):
    Path("ratings.xlsx").write_text("mine")
    assert "not an fnexx league" in small.refuses("--db ratings.xlsx restore --yes", LEAGUE)
    assert Path("ratings.xlsx").read_text() == "mine"


def test_restore_mends_a_damaged_or_missing_league_and_keeps_the_wreck(small):
    small("backup")
    saved = contents()
    LEAGUE.write_bytes(b"wreck" * 1000)
    small("restore --yes")
    assert contents() == saved
    (wreck,) = backups.folder(LEAGUE).glob("*.damaged")
    assert wreck.read_bytes() == b"wreck" * 1000
    LEAGUE.unlink()
    small("restore --yes")
    assert contents() == saved


def test_a_bad_backup_is_never_restored(small):
    before = LEAGUE.read_bytes()
    Path("cut.db").write_bytes(before[:50_000])
    sql("CREATE TABLE other (x)", path="foreign.db")
    assert "no backup" in small.refuses("restore --yes")
    assert "damaged" in small.refuses("restore cut.db --yes")
    assert "not an fnexx league" in small.refuses("restore foreign.db --yes")
    assert "itself" in small.refuses("restore --yes", LEAGUE)
    assert LEAGUE.read_bytes() == before


def test_backup_overwrites_nothing_unasked(small):
    Path("mine.db").write_text("mine")
    assert "--force" in small.refuses("backup mine.db")
    assert "itself" in small.refuses("backup --force", LEAGUE)


def test_deletions_are_backed_up_first_and_only_those_backups_rotate(small, monkeypatch):
    monkeypatch.setattr(backups, "KEPT_AUTOMATIC", 2)
    small("backup")
    for circuit in ("Monza", "Jerez", "Imola"):
        small(f"remove circuits {circuit}")
    before = contents()
    small("season delete 2027 --yes")
    manual, _removal, deletion = backups.existing(LEAGUE)
    assert "before" not in manual.name
    assert contents(deletion) == before


def test_a_backup_named_by_the_user_is_neither_rotated_nor_taken_for_the_latest(small, monkeypatch):
    monkeypatch.setattr(backups, "KEPT_AUTOMATIC", 1)
    names = ("9-before-import.db", "mine.db", "20200101-120000-000000-before-monaco.db")
    mine = [backups.folder(LEAGUE) / name for name in names]
    for path in mine:
        small("backup", path)
    small("remove circuits Monza")
    saved = contents()
    small("remove circuits Jerez")
    listed = [Path(row["file"]) for row in small.json("backup --list")]
    assert set(listed[:-1]) == set(mine)
    small("restore --yes")
    assert contents() == saved


def test_backup_makes_a_folder_that_is_named_as_one(small):
    small("backup safe/")
    assert [contents(path) for path in Path("safe").iterdir()] == [contents()]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE change SET rows = x'00' WHERE id = 1",
        "UPDATE change SET label = '{' WHERE id = 1",
        "UPDATE race_log SET events = substr(events, 1, 99)",
        "UPDATE season SET rules = '{'",
    ],
)
def test_damage_within_a_value_is_not_backed_up_and_restore_mends_it(small, damage):
    small("race")
    small("backup safe.db")
    saved = contents()
    sql(damage)
    small.refuses("verify")
    assert "damaged" in small.refuses("backup safe.db --force")
    small("restore safe.db --yes")
    assert contents() == saved
    small("verify")


def test_a_backup_with_a_damaged_log_is_restored_with_a_warning(small):
    result = small.json("race")
    small("backup safe.db")
    sql("UPDATE race_log SET events = x'00'", path="safe.db")
    LEAGUE.unlink()
    restored = small.run("restore safe.db --yes")
    assert (restored.exit_code, "damaged too" in restored.stderr) == (0, True)
    assert small.json("standings")[0]["driver"] == result[0]["driver"]


def rewrite(column, change):
    ((blob,),) = sql(f"SELECT {column} FROM race_log")
    data = unpack(blob)
    change(data)
    sql(f"UPDATE race_log SET {column} = ?", pack(data))


def change_a_die(progress):
    dice = next(a[3] for a in progress["answers"] if a[0] == 1 and a[1] == "start")
    dice[0] = dice[0] % 6 + 1


def test_verify_reports_the_first_difference_and_changes_nothing(small):
    small("race")
    rewrite("progress", change_a_die)
    before = LEAGUE.read_bytes()
    assert "round 1: on turn 1, the log has" in small.refuses("verify")
    assert LEAGUE.read_bytes() == before


def test_verify_notices_an_edited_result_or_an_unreadable_log(small):
    small("race")
    sql("UPDATE result SET position = 9 WHERE position = 1")
    assert "stored result" in small.refuses("verify")
    sql("UPDATE race_log SET events = x'00'")
    assert "cannot be read" in small.refuses("verify")


def test_a_race_under_older_rules_still_reads_and_is_not_called_damaged(small):
    result = small.json("race")
    rewrite("progress", change_a_die)
    rewrite("progress", lambda progress: progress.update(engine=0))
    assert small.json("verify")[0]["older_rules"] == 1
    assert small.json("results 1") == result
