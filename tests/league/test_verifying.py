from fnexx.league.races import racing
from fnexx.league.verifying import Finding, check_round
from tests.support.damage import change_a_die, rewrite_progress
from tests.support.leagues import LEAGUE, sql
from tests.support.operations import placings


def finding(league):
    with league.reading() as season:
        return check_round(season, 1)


def test_verifying_finds_the_first_difference_and_changes_nothing(league):
    racing.race(league)
    rewrite_progress(change_a_die)
    before, found = LEAGUE.read_bytes(), finding(league)
    assert (found.verdict, found.is_fault) == ("differs", True)
    assert (found.difference.turn, found.difference.stored.kind) == (1, "start")
    assert LEAGUE.read_bytes() == before


def test_verifying_notices_an_edited_result_or_an_unreadable_log(league):
    racing.race(league)
    sql("UPDATE result SET position = 9 WHERE position = 1")
    assert finding(league) == Finding(1, "differs", "result")
    sql("UPDATE race_log SET events = x'00'")
    assert finding(league) == Finding(1, "unreadable")


def test_a_race_under_older_rules_still_reads_and_is_not_called_damaged(league):
    racing.race(league)
    result = placings(league)
    rewrite_progress(change_a_die)
    rewrite_progress(lambda progress: progress.update(engine=0))
    assert (finding(league).verdict, finding(league).is_fault) == ("older-rules", False)
    assert placings(league) == result
