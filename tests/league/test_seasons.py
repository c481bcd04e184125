import pytest

from fnexx.common.errors import Invalid, NotAllowed, NotFound
from fnexx.league import rule_changes, seasons
from fnexx.league.league import League
from fnexx.league.races import entries, racing
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.views.roster import roster_table
from tests.support.leagues import LEAGUE, contents, refused, sample_league
from tests.support.operations import (
    careers,
    change,
    played,
    remove,
    run_season,
    season_id,
    standings,
    start,
    verdicts,
)


def test_the_sample_league_has_every_kind_of_circuit(built):
    with built(sample_league).reading() as season:
        assert (len(season.teams), len(season.drivers)) == (13, 26)
        circuits = [season.circuits[row.circuit_id] for row in season.calendar.values()]
        turns = [entries.turns_in_force(season, circuit) for circuit in circuits]
    assert {circuit.speed for circuit in circuits} == {"high", "medium", "low"}
    facts = [(c.name, c.length_km, c.laps, c.street) for c in circuits]
    assert (facts[0], turns[0]) == (("Surfers Paradise", 4.47, 68, True), 25)
    assert (facts[6], turns[6]) == (("Paul Ricard", 5.8, 54, False), 23)


def test_a_season_without_a_seed_gets_its_own(league):
    seeds = {start(league, name, source="2027").seed for name in ("2028", "2029")}
    assert len(seeds - {1}) == 2


def test_without_keeps_the_parts_and_calendar(league):
    start(league, "mine", without=("drivers", "teams"))
    with league.reading() as season:
        assert (season.drivers, season.teams, len(season.calendar)) == ({}, {}, 18)
        assert season.chassis and season.engines and season.tyres
    with refused(NotAllowed) as caught:
        run_season(league)
    assert [gap.remedy.action for gap in caught.value.problems] == ["import"]


def test_a_new_season_needs_a_free_name_and_a_real_source(league):
    with refused(NotAllowed, "use-season", "name"):
        start(league, "2027")
    with refused(Invalid, field="name"):
        start(league, " ")
    with refused(NotFound, "list-seasons"):
        start(league, "2028", source="")


def test_a_mistyped_season_is_refused_with_the_nearest(league):
    with refused(NotFound) as caught:
        season_id(league, "2072")
    assert caught.value.candidates == ["2027"]


@pytest.mark.parametrize("act", [seasons.use, seasons.erase])
def test_a_season_that_has_gone_is_refused(league, act):
    with refused(NotFound, "list-seasons"):
        act(league, 99)


def test_a_demo_leaves_a_real_season_current_and_stays_out_of_the_records(league, short_sample):
    before = standings(league)
    demo = seasons.play_demo(league, seasons.NewSeason("demo"), lambda: None)
    assert played(League(LEAGUE, demo.name)) == [1, 2, 3]
    with league.reading() as season:
        assert season.name == "2027"
    assert (standings(league), careers(league)) == (before, {})


def test_three_seasons_of_changes_leave_the_first_as_it_was(league):
    def first_season():
        with league.reading("2027") as season:
            return (
                [season.standings(championship) for championship in ("drivers", "teams")],
                [roster_table(season, kind).rows for kind in ROSTER_KINDS.values()],
                [(season.race(n).setup, season.race(n).events) for n in (1, 2, 3)],
                season.results,
                season.rules,
            )

    run_season(league)
    before = first_season()
    start(league, "2028", source="2027", seed=2)
    change(league, "drivers", "Ann", team="Blue", name="Annie", high=9)
    rule_changes.score_by(league, "9-6-4-3-2-1")
    rule_changes.change(league, {"qualifying.format": "knockout"})
    remove(league, "drivers", "Flo")
    run_season(league)
    start(league, "2029", source="2028", seed=3)
    change(league, "teams", "Red", name="Crimson", engine="Raiden")
    rule_changes.change(league, {"lapping.enabled": True})
    remove(league, "calendar", 1)
    run_season(league)
    assert first_season() == before
    drivers = careers(league)
    assert (drivers["Annie"].starts, drivers["Flo"].starts) == (8, 3)
    assert sum(career.titles for career in drivers.values()) == 3
    assert verdicts(league) == {"ok"}


def test_deleting_the_current_season_hands_over_to_another(league):
    before = contents()
    doomed = start(league, "2028", source="2027")
    racing.race(league)
    assert seasons.erase(league, doomed.id).name == "2027"
    after = contents()
    assert [name for name in before if before[name] != after[name]] == ["league"]
