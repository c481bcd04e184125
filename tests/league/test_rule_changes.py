from fnexx.common.errors import NotFound
from fnexx.league import rule_changes
from fnexx.league.races import racing
from tests.support.leagues import refused
from tests.support.operations import placings, standings


def test_changing_the_points_rescores_the_rounds_already_run(league):
    racing.race(league)
    winner, *_others = placings(league)
    amendment = rule_changes.score_by(league, "10-8-6")
    assert (amendment.rescored_rounds, amendment.first_round) == (1, None)
    assert standings(league)[winner].points == 10
    assert rule_changes.score_by(league, "9-6-4-3-2-1").changes["points.best_results"] == (0, 11)


def test_an_unknown_preset_is_refused_with_those_there_are(league):
    with refused(NotFound, match="10-6-4-3-2-1"):
        rule_changes.score_by(league, "nineties")
