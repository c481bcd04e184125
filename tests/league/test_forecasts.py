import pytest

from fnexx.common import parallel
from fnexx.common.errors import Invalid, NotAllowed
from fnexx.league import forecasts, rule_changes
from fnexx.league.races import racing
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.rulesets import default_rules
from fnexx.views.balance import BalanceView, Maker
from fnexx.views.strategy import strategy_notes
from tests.support.hand_play import sitting
from tests.support.leagues import by, refused, sample_league, small_league
from tests.support.operations import add, change, run_season, standings, start


def title_study(league, championship="drivers"):
    with league.reading() as season:
        return forecasts.title_odds(season, championship)


def race_study(league):
    with league.reading() as season:
        return forecasts.race_odds(season, "drivers")


def strategy_study(league, driver="Ann"):
    with league.reading() as season:
        return forecasts.strategy(season, season.find("drivers", driver).id)


def balance_study(league, other_rules=None):
    with league.reading() as season:
        return forecasts.balance(season, other_rules and default_rules().with_values(other_rules))


def simulate(study, runs, jobs=1):
    return forecasts.simulate(study, forecasts.runs_for(study, runs, seed=1, jobs=jobs))


def chances(study, runs):
    """The favourite first."""
    return study.chances(simulate(study, runs))


def ranked(study, runs):
    return study.ranked(simulate(study, runs))


def means(league, runs, other_rules=None):
    with league.reading() as season:
        makers = {key: Maker(row.name, row.name) for key, row in season.tyre_makers.items()}
    study = balance_study(league, other_rules)
    return BalanceView(study, simulate(study, runs), makers).summary()


def play_to_turn(league, turn):
    with sitting(league) as play:
        play.skip_to_turn(turn)


@pytest.mark.parametrize("championship", ["drivers", "teams"])
def test_title_chances_sum_to_one_and_lie_in_their_intervals(league, championship):
    racing.race(league)
    rows = chances(title_study(league, championship), 40)
    points = {row.id: row.points for row in standings(league, championship).values()}
    assert sum(row.title.value for row in rows) == pytest.approx(1)
    assert {row.standing.id: row.standing.points for row in rows} == points
    for row in rows:
        assert row.title.low <= row.title.value <= row.title.high
        assert row.standing.points < row.points.value


def test_a_finished_season_gives_its_champion_certainty(league):
    run_season(league)
    first, *others = chances(title_study(league), 1)
    assert first.standing == next(iter(standings(league).values()))
    assert first.title.value == first.title.low == 1
    assert {row.title.high for row in others} == {0}
    for study in (race_study, strategy_study):
        with refused(NotAllowed, "next-season"):
            study(league)


def test_a_replaced_driver_keeps_a_row_and_has_no_plans(league):
    racing.race(league)
    change(league, "drivers", "Ann", role="reserve")
    ann = standings(league)["Ann"]
    (row,) = [row for row in chances(title_study(league), 10) if row.standing == ann]
    assert row.points.value == ann.points
    with refused(NotAllowed, match="not entered for round 2"):
        strategy_study(league)


def test_a_race_that_has_begun_keeps_its_cars_and_seats(league):
    meeting, _just_run = racing.qualify(league)
    change(league, "drivers", "Ann", role="reserve")
    change(league, "drivers", "Bob", team="Blue")
    for championship, count in (("drivers", 6), ("teams", 3)):
        rows = chances(title_study(league, championship), 20)
        assert (len(rows), sum(row.title.value for row in rows)) == (count, pytest.approx(1))
    assert race_study(league).fixture.start.setup.entries == meeting.setup.entries


def test_race_odds_start_from_the_grid_and_then_from_the_turn(league):
    assert race_study(league).fixture.start.phase == "qualifying"
    rule_changes.change(league, {"qualifying.grid_size": 5})
    meeting, _just_run = racing.qualify(league)
    *grid, left_out = (line.car for line in meeting.weekend.grid)
    ids, study = [car.driver_id for car in meeting.setup.entries], race_study(league)
    assert [car.index for car in study.fixture.start.order] == grid
    assert {row.id: row.win.high for row in chances(study, 20)}[ids[left_out]] == 0
    with refused(NotAllowed, match="is out of round 1"), league.reading() as season:
        forecasts.strategy(season, ids[left_out])
    play_to_turn(league, 25)
    study = race_study(league)
    favourite = chances(study, 100)[0]
    assert study.fixture.start.turn == 25
    assert favourite.id in [ids[car.index] for car in study.fixture.start.order[:2]]
    assert favourite.win.value > 0.5


def test_title_odds_finish_the_race_in_progress():
    league = small_league(rounds=1)
    play_to_turn(league, 25)
    title = {row.standing.id: row.title.value for row in chances(title_study(league), 400)}
    race = {row.id: row.win.value for row in chances(race_study(league), 400)}
    assert max(race.values()) > 0.5
    assert title == pytest.approx(race, abs=0.08)


def test_the_seasons_own_dice_play_no_part(league):
    foreseen = chances(race_study(league), 1)
    racing.race(league)
    points = {row.id: row.points for row in standings(league).values()}
    assert {row.id: row.points.value for row in foreseen} != points
    small_league("other", seed=2)
    assert chances(race_study(league), 1) == foreseen


@pytest.mark.parametrize("gather", [title_study, strategy_study, balance_study])
def test_the_figures_do_not_depend_on_the_jobs(league, monkeypatch, gather):
    monkeypatch.setattr(parallel, "_POOL_SECONDS", 0)
    monkeypatch.setattr(forecasts, "_CHUNK_EFFORT", 1000)
    one, two = (simulate(gather(league), 12, jobs) for jobs in (1, 2))
    assert vars(one) == vars(two)


@pytest.mark.parametrize(
    ("field", "count"), [("runs", 0), ("runs", -5), ("runs", 1_000_001), ("jobs", 0)]
)
def test_bad_counts_are_refused(league, field, count):
    with refused(Invalid, field=field):
        forecasts.runs_for(race_study(league), **{field: count})


@pytest.mark.parametrize("gather", [title_study, race_study, strategy_study, balance_study])
def test_an_incomplete_driver_stops_every_forecast(league, gather):
    add(league, "drivers", "Gus", team="Red")
    with refused(NotAllowed) as caught:
        gather(league)
    (gap,) = caught.value.problems
    assert (gap.remedy.facts["name"], gap.field) == ("Gus", "high")


@pytest.mark.parametrize("gather", [title_study, race_study, balance_study])
def test_an_empty_season_says_what_is_missing(league, gather):
    start(league, "Bare", without=ROSTER_KINDS)
    with refused(NotAllowed) as caught:
        gather(league)
    assert [gap.remedy.action for gap in caught.value.problems] == ["import", "add-round"]


def test_plans_are_ranked_within_the_pit_windows_and_clear_of_the_team_mate(league):
    racing.race(league)  # Paul Ricard is next, where the pit lane opens on even turns
    study = strategy_study(league, "Cy")
    rows = ranked(study, 30)
    theirs = {stop.turn for plan in study.team_mates.values() for stop in plan.stops}
    ours = {stop.turn for row in rows for stop in row.plan.stops}
    assert ours and theirs and not ours & theirs
    assert all(turn % 2 == 0 for turn in ours)
    points = [row.points.value for row in rows]
    assert points == sorted(points, reverse=True)
    assert rows[-1].against_best.value == pytest.approx(points[-1] - points[0])


def test_strategy_tells_a_real_difference_from_noise(league):
    assert any(row.is_within_noise for row in ranked(strategy_study(league), 30)[1:])
    change(league, "tyres", "Yokosuka", compound="soft", grip=9, life=40)
    change(league, "drivers", "Ann", medium=9)
    rule_changes.change(league, {"points.table": "10"})
    study = strategy_study(league)
    best, *others = rows = ranked(study, 150)
    assert (best.plan.start, list(best.plan.stops)) == ("soft", [])
    assert others and not any(row.is_within_noise for row in others)
    assert strategy_notes(study, rows, "ABCDEF")[0].startswith("Plan 1 beats every other")


def test_balance_adds_up(league):
    found = means(league, 60)
    assert sum(found["retirements_by_cause"].values()) == pytest.approx(found["retirements"])
    assert 0 < found["pile_ups"] < found["safety_cars"] < found["retirements"]
    makers = found["points_by_tyre_maker"]
    assert 50 < 4 * makers["Yokosuka"] + 2 * makers["Vacheron"] <= 25 + 18 + 15 + 12 + 10 + 8
    assert found["rating_point"] > 0


def test_a_share_that_never_failed_is_not_certain(league):
    row = by(means(league, 20)["measures"], "measure")["wins_by_best_six"]
    assert (row["value_low"], row["value_high"]) == pytest.approx((0.8389, 1), abs=1e-4)


def test_a_comparison_finds_what_the_other_rules_change(league):
    found = means(league, 60, {"checks.trouble_double": 0})
    assert found["retirements"] == 0
    assert found["season"]["retirements"] == -found["difference"]["retirements"] > 1
    assert by(found["measures"], "measure")["retirements"]["exceeds_noise"]


def test_the_same_rules_meet_the_same_dice(league):
    measures = means(league, 30, {"pits.loss": 6})["measures"]
    assert {(row["difference"], row["exceeds_noise"]) for row in measures} == {(0, False)}


def test_other_rules_set_their_own_race_lengths(league):
    assert means(league, 6, {"length.up_to_laps": [], "length.divisors": [100]})["stops"] == 0


def test_a_lone_car_has_no_correlation_to_report(league):
    rule_changes.change(league, {"qualifying.grid_size": 1})
    assert "grid_correlation" not in means(league, 5)


def test_the_sample_league_lands_in_the_bands(built):
    found = means(built(sample_league), 360)
    assert 4 <= found["retirements"] <= 9
    assert 0.7 <= found["safety_cars"] <= 2
    assert 0.25 <= found["pile_ups"] <= 0.7
    assert 0.7 <= found["wins_by_best_six"] <= 0.97
    assert 0.5 <= found["grid_correlation"] <= 0.85
