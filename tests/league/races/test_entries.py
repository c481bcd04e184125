import pytest

from fnexx.common.errors import NotAllowed
from fnexx.league import rule_changes
from fnexx.league.races import entries, racing
from tests.support.leagues import refused, sample_league
from tests.support.operations import add, add_driver, change, events, placings, played, run_season


def test_the_authors_example_comes_to_twenty(built):
    with built(sample_league).reading() as season:
        ids = season.find("drivers", "Chapman").id, season.find("circuits", "Surfers").id
        *_, dry = entries.driving_value(season, *ids, "soft", "fine")
        *_, wet = entries.driving_value(season, *ids, "soft", "heavy")
    terms = [dry[term] for term in ("driver", "street", "chassis", "engine", "tyre")]
    assert (terms, sum(dry.values())) == ([7, 1, 4, 5, 3], 20)
    assert (wet["weather"], wet["mismatch"]) == (-2, -6)


def test_a_team_without_an_engine_cannot_race(league):
    (noted,) = change(league, "teams", "Red", engine="").gaps
    with refused(NotAllowed) as caught:
        racing.race(league)
    (gap,) = caught.value.problems
    assert (gap.cause, gap.field, gap.remedy.action) == (noted.cause, "engine", "fill-in")
    assert gap.remedy.facts == {"kind": "teams", "name": "Red", "fields": ["engine"]}


def test_a_later_incomplete_round_stops_the_run_before_it_starts(league):
    add(league, "circuits", "Nowhere")
    add(league, "calendar", "Nowhere")
    with refused(NotAllowed) as caught:
        run_season(league)
    (gap,) = caught.value.problems
    assert (gap.remedy.facts["name"], gap.field) == ("Nowhere", "length_km")
    run_season(league, until=3)
    assert played(league) == [1, 2, 3]


@pytest.mark.parametrize(("order", "source"), [("opening-grid", 1), ("previous-grid", 2)])
def test_qualifying_runs_in_an_earlier_grid_reversed_after_newcomers(league, order, source):
    rule_changes.change(league, {"qualifying.running_order": order})
    run_season(league, until=2)
    add_driver(league, "Gus", "Red")
    meeting, _just_run = racing.qualify(league)
    with league.reading() as season:
        names = season.car_names(meeting.setup)
    earlier = placings(league, source)
    ran = [names[event.car] for event in events(league, 3) if event.kind == "attempt"]
    assert ran[:7] == ["Gus", *sorted(earlier, key=lambda name: -earlier[name].grid)]
