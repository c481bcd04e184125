import numpy as np
import pytest

from fnexx.league import forecasts, rule_changes, simulations
from fnexx.league.races import racing, sanctions
from fnexx.league.simulations import KeptRounds, Recombined, Runs
from fnexx.season.fixtures import Stretch, play_stretches
from fnexx.season.recombination import MILLIONTHS, Pool
from fnexx.season.standings import standings
from tests.support.hand_play import sitting
from tests.support.leagues import small_league
from tests.support.operations import accused, add, change, remove

RUNS = Runs(6, 1, 1)


def five_short_rounds():
    """Surfers and Monaco are street circuits, and only Monaco is slow."""
    league = small_league(rounds=5)
    for number in range(1, 6):
        change(league, "calendar", number, turns=3)
    return league


def one_round_played():
    league = five_short_rounds()
    racing.race(league)
    return league


def title_odds(league, championship="drivers"):
    with league.reading() as season:
        return forecasts.title_odds(season, championship)


def finished(simulation, effort=1):
    for count, part in simulation.instalments(effort):
        simulation.take(count, part)
    return vars(simulation.found())


@pytest.fixture
def played_again(monkeypatch):
    """The rounds that had to be simulated after an act. The figures must be as if none was kept."""
    rounds, real = set(), Stretch.play

    def watched(stretch, *args):
        rounds.update(it.round for it in stretch.fixtures)
        return real(stretch, *args)

    def after(league, act):
        kept = KeptRounds()
        finished(Recombined(title_odds(league), RUNS, kept))
        act(league)
        rounds.clear()
        odds = title_odds(league)
        found, again = finished(Recombined(odds, RUNS, kept)), sorted(rounds)
        assert found == vars(forecasts.simulate(odds, RUNS))
        return again

    monkeypatch.setattr(Stretch, "play", watched)
    return after


def rules(**values):
    changes = {key.replace("__", "."): value for key, value in values.items()}
    return lambda league: rule_changes.change(league, changes)


@pytest.mark.parametrize(
    ("act", "outdated"),
    [
        (racing.race, []),
        (racing.qualify, [2]),
        (lambda it: sanctions.impose(it, 1, accused(it, "Ann"), "deduct", 5, "late"), []),
        (lambda it: change(it, "drivers", "Ann", name="Anne"), []),
        (lambda it: change(it, "drivers", "Ann", low=9), [3]),
        (lambda it: change(it, "drivers", "Ann", wet=2), [2, 3, 4, 5]),
        (lambda it: change(it, "drivers", "Ann", team="Green"), [2, 3, 4, 5]),
        (lambda it: change(it, "tyres", "Vacheron", compound="soft", life=2), [2, 3, 4, 5]),
        (lambda it: change(it, "circuits", "Suzuka", rain=0), [4]),
        (lambda it: change(it, "calendar", 5, points_factor=2), []),
        (lambda it: change(it, "calendar", 4, sprint=True), [4]),
        (lambda it: remove(it, "calendar", 2), []),
        (lambda it: add(it, "calendar", "Fuji", turns=3), [6]),
        (rules(points__table="9,6,4", points__pole=1, points__best_results=2), []),
        (rules(pits__loss=3), [2, 3, 4, 5]),
    ],
)
def test_a_change_drops_the_rounds_that_it_outdates_and_no_others(
    built, played_again, act, outdated
):
    assert played_again(built(one_round_played), act) == outdated


def test_rounds_are_outdated_by_the_grid_that_sets_their_running_order(built, played_again):
    league = built(five_short_rounds)
    assert played_again(league, racing.qualify) == [1, 2, 3, 4, 5]
    assert played_again(league, racing.race) == []
    rules(qualifying__running_order="previous-grid")(league)
    assert played_again(league, racing.race) == [3, 4]


def test_points_matter_to_a_measured_driver_and_results_to_pre_qualifying(built, played_again):
    league = built(one_round_played)
    rules(automatic__style="measured")(league)
    assert played_again(league, rules(points__table="1")) == [2, 3, 4, 5]
    rules(qualifying__pre_qualifying=5, qualifying__grid_size=5)(league)
    assert played_again(league, rules(points__table="2")) == [2, 3, 4, 5]


def test_the_opening_grid_that_orders_a_run_is_that_runs_own(built):
    first, second, *_later = title_odds(built(five_short_rounds)).stretches
    grids = {}
    second.play(1, 0, grids)
    (opening,) = first.play(1, 0, {})
    assert {p.driver_id: p.grid for p in grids[1]} == {
        p.driver_id: p.grid for p in opening.placings
    }


@pytest.mark.parametrize("championship", ["drivers", "teams"])
def test_a_race_under_way_scores_as_the_standings_would(built, championship):
    league = built(one_round_played)
    rules(points__pole=1, points__fastest_lap=1, points__best_results=3, points__team_cars=1)(
        league
    )
    sanctions.impose(league, 1, accused(league, "Ann"), "deduct", 5, "late")
    change(league, "calendar", 3, sprint=True, points_factor=0.5)
    with sitting(league) as play:
        play.skip_to_turn(2)
    change(league, "drivers", "Bob", team="Blue")
    with league.reading() as season:
        odds, past = forecasts.title_odds(season, championship), list(season.scored.values())
    assert odds.fixtures[0].start.turn == 2
    picks = np.array([[0, 1, 2], [1, 2, 0], [2, 2, 1], [0, 0, 1]])
    points = Pool(odds, play_stretches(odds.stretches, 1, [0] * 4, range(3)), 3).points(picks)
    for ours, runs in zip(points / MILLIONTHS, picks.T, strict=True):
        ahead = [race for n, it in enumerate(odds.stretches) for race in it.play(1, runs[n], {})]
        final = {
            it.id: it.points for it in standings(championship, past + ahead, odds.fight.system)
        }
        assert list(ours) == [final[row.id] for row in odds.fight.table]


def test_full_pools_leave_only_sums_whatever_was_kept_and_however_the_runs_came(built, monkeypatch):
    monkeypatch.setattr(simulations, "_POOL_SCORES", 0)
    monkeypatch.setattr(simulations, "_FEWEST_POOLED", 4)
    odds, kept, runs = title_odds(built(one_round_played)), KeptRounds(), Runs(9, 1, 1)
    finished(Recombined(odds, RUNS, kept))
    simulation = Recombined(odds, runs, kept)
    assert simulation.done == 6
    assert finished(simulation) == finished(Recombined(odds, runs), effort=10**6)
    assert [len(it) for it in simulation._waiting] == [it.record_size for it in odds.stretches]
    assert finished(Recombined(odds, RUNS, kept)) == finished(Recombined(odds, RUNS))
    assert Recombined(odds, runs._replace(seed=2), kept).done == 0


def test_the_rounds_longest_unused_make_room(monkeypatch):
    monkeypatch.setattr(simulations, "_MOST_KEPT_BYTES", 4)
    kept = KeptRounds()
    kept.extend("a", 0, b"12")
    kept.extend("b", 0, b"34")
    kept.extend("b", 0, b"34")
    kept.get("a")
    kept.extend("c", 0, b"5")
    assert [kept.get(key) for key in "abc"] == [b"12", b"", b"5"]
