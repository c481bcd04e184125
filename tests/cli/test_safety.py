"""`undo`, `redo`, `backup`, `restore` and `verify`."""

from pathlib import Path

from tests.support.damage import change_a_die, rewrite_progress
from tests.support.leagues import LEAGUE, contents, sql


def test_undo_and_redo_say_which_step_they_took(small):
    small("race")
    assert "Took back: the race of round 1 (season 2027)." in small("undo")
    assert "Did again: the race of round 1 (season 2027)." in small("redo")
    assert "nothing to redo" in small.refuses("redo")


def test_backup_replaces_a_file_only_by_force_and_lists_its_folder(small):
    Path("mine.db").write_text("mine")
    assert "--force" in small.refuses("backup mine.db")
    assert "Wrote mine.db" in small("backup mine.db --force")
    assert contents("mine.db") == contents()
    written = small("backup")
    (listed,) = small.json("backup --list")
    assert listed["file"] in written


def test_restore_asks_first_and_says_where_the_old_league_is(small):
    small("backup")
    saved = contents()
    small("race")
    assert "--yes" in small.refuses("restore")
    assert contents() != saved
    assert "The file that it replaced is kept as" in small("restore --yes")
    assert contents() == saved


def test_a_backup_with_a_damaged_log_is_restored_with_a_warning(small):
    small("race")
    small("backup safe.db")
    sql("UPDATE race_log SET events = x'00'", path="safe.db")
    LEAGUE.unlink()
    restored = small.run("restore safe.db --yes")
    assert (restored.exit_code, "damaged too" in restored.stderr) == (0, True)


def test_verify_words_each_fault_and_fails(small):
    small("race")
    assert "is sound" in small("verify")
    sql("UPDATE result SET position = 9 WHERE position = 1")
    assert "stored result" in small.refuses("verify")
    rewrite_progress(change_a_die)
    assert "round 1: on turn 1, the log has" in small.refuses("verify")
    sql("UPDATE race_log SET events = x'00'")
    assert "cannot be read" in small.refuses("verify")
    sql("UPDATE change SET label = '{' WHERE id = 1")
    assert "`fnexx restore`" in small.refuses("verify")


def test_verify_counts_a_race_under_older_rules_and_passes(small):
    small("race")
    rewrite_progress(change_a_die)
    rewrite_progress(lambda progress: progress.update(engine=0))
    assert small.json("verify")[0]["older_rules"] == 1
