from fnexx.common.errors import NotFound
from fnexx.league import rule_changes
from fnexx.league.races import racing
from fnexx.views.standings import StandingsView, leader_lines
from tests.support.leagues import by, refused
from tests.support.operations import change, enter_results, run_season


def rows(league, after=None):
    with league.reading() as season:
        return by(StandingsView(season, "drivers", after).table().rows, "driver")


def test_movement_is_since_the_round_before(league):
    run_season(league)
    before = rows(league, after=2)
    for name, row in rows(league).items():
        assert row["movement"] == before[name]["position"] - row["position"]


def test_there_are_no_standings_after_a_round_still_to_come(league):
    with refused(NotFound, "run-round"):
        rows(league, after=2)


def test_tied_leaders_share_the_lead_and_each_has_terms(league):
    enter_results(league, "Ann Cy", "Cy Ann")
    with league.reading() as season:
        assert leader_lines(season)[:3] == [
            "Drivers: Ann, Cy share the lead on 43.",
            "Ann clinches it at round 3 with a win.",
            "Cy clinches it at round 3 with a win.",
        ]
    for number in (1, 2):
        change(league, "calendar", number, points_factor=0)
    with league.reading() as season:
        assert leader_lines(season)[0] == "Drivers: 6 share the lead on 0."


def test_the_terms_of_a_leader_who_is_out_of_the_race_rest_on_the_rival(league):
    enter_results(league, "Ann Cy", "Ann Cy")
    rule_changes.change(league, {"qualifying.grid_size": 5})
    change(league, "drivers", "Ann", low=-50)
    racing.qualify(league)
    with league.reading() as season:
        assert StandingsView(season, "drivers").title_lines() == [
            "Can still win the title: Ann, Cy.",
            "Ann clinches it at round 3 if Cy finishes P4 or lower.",
        ]
