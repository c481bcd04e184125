import pytest

from fnexx.common.errors import Invalid, NotAllowed, NotFound
from fnexx.league.races import racing
from fnexx.league.races.sanctions import Accused, impose, lift
from tests.support.leagues import refused, small_league
from tests.support.operations import accused, placings, standings, verdicts


def one_race_run():
    racing.race(small_league())


@pytest.fixture
def raced(built):
    return built(one_race_run)


def test_sanctions_change_the_result_and_the_standings_until_they_are_lifted(raced):
    first, second, third, *_others = placings(raced)
    impose(raced, 1, accused(raced, first), "disqualify", None, "underweight")
    impose(raced, 1, accused(raced, second), "demote", 1, "jump start")
    impose(raced, 1, accused(raced, first), "deduct", 5, "arguing")
    impose(raced, 1, accused(raced, "Red", "teams"), "deduct", 100, "spying")
    result, table = placings(raced), standings(raced)
    assert [result[name].position for name in (first, second, third)] == [None, 2, 1]
    assert (result[first].status, table[first].points, table[third].points) == ("dsq", -5, 25)
    assert standings(raced, "teams")["Red"].points < 0
    assert verdicts(raced) == {"ok"}
    lift(raced, 1, accused(raced, first))
    assert standings(raced)[first].points == 25
    with refused(NotFound, match="no penalty"):
        lift(raced, 1, accused(raced, first))


def test_a_sanction_needs_a_reason_and_a_finished_race(raced):
    with refused(NotFound, "run-round"):
        impose(raced, 2, accused(raced, "Ann"), "disqualify", None, "underweight")
    with refused(Invalid, "give-reason", "reason"):
        impose(raced, 1, accused(raced, "Ann"), "disqualify", None, " ")


@pytest.mark.parametrize(
    ("action", "amount", "field"),
    [
        *(("deduct", amount, "points") for amount in (-50, "-50", 0, None)),
        *(("demote", amount, "places") for amount in (-50, 0, 1.5, "1.5", None)),
        ("ban", 1, "action"),
    ],
)
def test_an_impossible_sanction_is_refused(raced, action, amount, field):
    winner, *_others = placings(raced)
    with refused(Invalid, field=field):
        impose(raced, 1, accused(raced, winner), action, amount, "cheating")


@pytest.mark.parametrize("action", ["disqualify", "demote"])
def test_a_team_can_only_lose_points(raced, action):
    with refused(NotAllowed, field="action"):
        impose(raced, 1, accused(raced, "Red", "teams"), action, 1, "spying")


@pytest.mark.parametrize(("kind", "other"), [("drivers", "teams"), ("teams", "drivers")])
def test_an_id_that_is_unknown_or_of_another_kind_is_refused(raced, kind, other):
    for stranger in (10**6, next(iter(standings(raced, other).values())).id):
        with refused(NotFound):
            impose(raced, 1, Accused(kind, stranger), "deduct", 5, "spying")
