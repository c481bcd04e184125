from pathlib import Path

import pytest

from fnexx.common.errors import NotAllowed, NotFound, Refusal
from fnexx.league import backups, seasons
from fnexx.league.league import League
from fnexx.league.races import racing
from fnexx.league.verifying import check_file
from fnexx.store.backups import folder
from tests.support.leagues import LEAGUE, contents, refused, sql
from tests.support.operations import played, remove, run_season, season_id, standings, verdicts


def restore(file=None):
    return backups.restore(LEAGUE, backups.choose(LEAGUE, file and Path(file)))


def existing():
    return [backup.path for backup in backups.existing(LEAGUE)]


def test_restore_brings_a_backup_back_and_can_be_undone(league):
    racing.race(league)
    backups.back_up(league, "safe.db")
    saved = contents()
    run_season(league)
    latest = contents()
    kept = restore("safe.db")
    assert contents() == saved
    assert (kept, contents(kept)) == (existing()[-1], latest)
    assert league.undo().describe() == "restoring safe.db"
    assert contents() == latest
    assert league.undo().details == {"round": 3}
    assert played(league) == [1, 2]


def test_restoring_twice_does_not_go_round_in_a_circle(league):
    backups.back_up(league)
    saved = contents()
    racing.race(league)
    for _time in range(2):
        restore()
        assert contents() == saved


def test_restore_never_replaces_a_file_named_by_mistake(league):
    Path("ratings.xlsx").write_text("mine")
    with refused(Refusal, match="not an fnexx league"):
        backups.choose(Path("ratings.xlsx"), LEAGUE)
    assert Path("ratings.xlsx").read_text() == "mine"


def test_restore_mends_a_damaged_or_missing_league_and_keeps_the_wreck(league):
    backups.back_up(league)
    saved = contents()
    LEAGUE.write_bytes(b"wreck" * 1000)
    wreck = restore()
    assert contents() == saved
    assert list(folder(LEAGUE).glob("*.damaged")) == [wreck]
    assert wreck.read_bytes() == b"wreck" * 1000
    LEAGUE.unlink()
    assert restore() is None
    assert contents() == saved


@pytest.mark.parametrize(
    ("file", "kind", "remedy", "cause"),
    [
        (None, NotFound, "name-backup", "no backup"),
        ("lost.db", NotFound, "list-backups", "no backup"),
        ("cut.db", Refusal, None, "damaged"),
        ("foreign.db", Refusal, None, "not an fnexx league"),
        (LEAGUE, NotAllowed, None, "itself"),
    ],
)
def test_a_bad_backup_is_never_restored(league, file, kind, remedy, cause):
    Path("cut.db").write_bytes(LEAGUE.read_bytes()[:50_000])
    sql("CREATE TABLE other (x)", path="foreign.db")
    with refused(kind, remedy, match=cause):
        restore(file)


def test_backup_overwrites_nothing_unasked(league):
    Path("mine.db").write_text("mine")
    with refused(NotAllowed, "overwrite"):
        backups.back_up(league, "mine.db")
    assert Path("mine.db").read_text() == "mine"
    with refused(NotAllowed, match="itself"):
        backups.back_up(league, str(LEAGUE), overwrite=True)


def test_deletions_are_backed_up_first_and_only_those_backups_rotate(league, monkeypatch):
    monkeypatch.setattr("fnexx.store.backups.KEPT_AUTOMATIC", 2)
    mine = backups.back_up(league)
    for circuit in ("Monza", "Jerez", "Imola"):
        remove(league, "circuits", circuit)
    before = contents()
    seasons.erase(league, season_id(league, "2027"))
    manual, _removal, deletion = existing()
    assert (manual, contents(deletion)) == (mine, before)


def test_a_backup_named_by_the_user_is_neither_rotated_nor_taken_for_the_latest(
    league, monkeypatch
):
    monkeypatch.setattr("fnexx.store.backups.KEPT_AUTOMATIC", 1)
    names = ("9-before-import.db", "mine.db", "20200101-120000-000000-before-monaco.db")
    mine = {backups.back_up(league, str(folder(LEAGUE) / name)) for name in names}
    remove(league, "circuits", "Monza")
    saved = contents()
    remove(league, "circuits", "Jerez")
    assert set(existing()[:-1]) == mine
    restore()
    assert contents() == saved


def test_backup_makes_a_folder_that_is_named_as_one(league):
    backups.back_up(league, "safe/")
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
def test_damage_within_a_value_is_not_backed_up_and_restore_mends_it(league, damage):
    racing.race(league)
    backups.back_up(league, "safe.db")
    saved = contents()
    sql(damage)
    with refused(Refusal, "restore", match="damaged"):
        check_file(league, logs_too="race_log" in damage)
    with refused(Refusal, "restore", match="damaged"):
        backups.back_up(league, "safe.db", overwrite=True)
    restore("safe.db")
    assert contents() == saved
    assert verdicts(league) == {"ok"}


def test_a_backup_with_a_damaged_log_is_flawed_but_can_be_restored(league):
    racing.race(league)
    table, path = standings(league), backups.back_up(league, "safe.db")
    assert backups.choose(LEAGUE, path).is_flawless
    sql("UPDATE race_log SET events = x'00'", path=path)
    LEAGUE.unlink()
    chosen = backups.choose(LEAGUE, path)
    backups.restore(LEAGUE, chosen)
    assert (chosen.is_flawless, standings(League(LEAGUE))) == (False, table)
