import re
from pathlib import Path

import pytest

from fnexx.common import parallel
from fnexx.league import forecasts
from tests.support.leagues import LEAGUE, by, small_season

COMMANDS = ["odds", "odds --race", "strategy Ann", "balance"]


def play_turns(fnexx, turns):
    fnexx("qualify")
    fnexx("race --play", input="turn\n" * turns + "quit\n")


def rules_file(text):
    Path("mine.toml").write_text(text, encoding="utf-8")
    return "mine.toml"


@pytest.mark.parametrize("options", ["drivers", "teams"])
def test_title_chances_sum_to_one_and_lie_in_their_intervals(fnexx, small, options):
    fnexx("race")
    rows = fnexx.json(f"odds {options} --runs 40 --seed 1")
    name = options[:-1]
    standings = by(fnexx.json(f"standings {options}"), name)
    assert sum(row["chance"] for row in rows) == pytest.approx(1)
    assert by(rows, name).keys() == standings.keys()
    for row in rows:
        assert row["chance_low"] <= row["chance"] <= row["chance_high"]
        assert standings[row[name]]["points"] == row["points"] < row["expected_points"]


def test_a_finished_season_gives_its_champion_certainty(fnexx, small):
    fnexx("season run")
    first, *others = fnexx.json("odds")
    assert first["driver"] == fnexx.json("standings")[0]["driver"]
    assert first["chance"] == first["chance_low"] == 1
    assert {row["chance_high"] for row in others} == {0}
    assert "100%" in fnexx("odds teams")
    assert "is over" in fnexx.refuses("odds --race")
    assert "is over" in fnexx.refuses("strategy Ann")


def test_a_replaced_driver_keeps_a_row_and_has_no_plans(fnexx, small):
    fnexx("race")
    fnexx("set drivers Ann --role reserve")
    ann = by(fnexx.json("odds --runs 10"), "driver")["Ann"]
    assert ann["expected_points"] == ann["points"]
    assert "not entered for round 2" in fnexx.refuses("strategy Ann")


def test_a_race_that_has_begun_keeps_its_cars_and_seats(fnexx, small):
    fnexx("qualify")
    fnexx("set drivers Ann --role reserve")
    fnexx("set drivers Bob --team Blue")
    for championship, count in (("drivers", 6), ("teams", 3)):
        rows = fnexx.json(f"odds {championship} --runs 20 --seed 1")
        assert (len(rows), sum(row["chance"] for row in rows)) == (count, pytest.approx(1))
    assert by(fnexx.json("odds --race --runs 1"), "driver")["Bob"]["team"] == "Red"


def test_race_odds_start_from_the_grid_and_then_from_the_turn(fnexx, small):
    assert "before qualifying" in fnexx("odds --race --runs 5")
    fnexx("rules set qualifying.grid_size 5")
    grid = fnexx.json("qualify")
    rows = by(fnexx.json("odds --race --runs 20 --seed 1"), "driver")
    assert [rows[line["driver"]]["position"] for line in grid] == [1, 2, 3, 4, 5, None]
    assert rows[grid[-1]["driver"]]["chance_high"] == 0
    assert "is out of round 1" in fnexx.refuses("strategy", grid[-1]["driver"])
    play_turns(fnexx, 24)
    assert "from the start of turn 25" in fnexx("odds --race --runs 5")
    favourite = fnexx.json("odds --race --runs 100 --seed 1")[0]
    assert favourite["position"] <= 2
    assert favourite["chance"] > 0.5


def test_title_odds_finish_the_race_in_progress(fnexx):
    small_season(fnexx, rounds=1)
    play_turns(fnexx, 24)
    title, race = (by(fnexx.json(f"{c} --runs 50 --seed 1"), "driver") for c in COMMANDS[:2])
    assert {name: row["chance"] for name, row in title.items()} == {
        name: row["chance"] for name, row in race.items()
    }


def test_the_seasons_own_dice_play_no_part(fnexx):
    small_season(fnexx, "A", seed=1)
    foreseen = fnexx.json("odds --race --runs 1 --seed 1")
    points = {row["driver"]: row["points"] for row in fnexx.json("race")}
    assert {row["driver"]: row["expected_points"] for row in foreseen} != points
    small_season(fnexx, "B", seed=2)
    assert fnexx.json("odds --race --runs 1 --seed 1") == foreseen


@pytest.mark.parametrize("command", COMMANDS)
def test_the_printed_seed_repeats_the_figures_and_nothing_is_written(fnexx, small, command):
    play_turns(fnexx, 3)
    before = LEAGUE.read_bytes()
    first = fnexx(f"{command} --runs 6")
    seed = int(re.search(r"--seed (\d+)", first)[1])
    assert fnexx(f"{command} --runs 6 --seed {seed}") == first
    assert f"--seed {seed}." not in fnexx(f"{command} --runs 6")
    assert LEAGUE.read_bytes() == before


@pytest.mark.parametrize("command", ["odds", "strategy Ann", "balance"])
def test_the_figures_do_not_depend_on_the_jobs(fnexx, small, monkeypatch, command):
    monkeypatch.setattr(parallel, "_POOL_SECONDS", 0)
    monkeypatch.setattr(forecasts, "_CHUNK_EFFORT", 1000)
    one, two = (fnexx.json(f"{command} --runs 12 --seed 5 --jobs {jobs}") for jobs in (1, 2))
    assert one == two


def test_bad_counts_are_refused(fnexx, small):
    for command in COMMANDS:
        for runs in (0, -5, 1_000_001):
            assert "1 to 1,000,000" in fnexx.refuses(f"{command} --runs {runs}")
        assert "at least one core" in fnexx.refuses(f"{command} --jobs 0")


def test_an_incomplete_season_says_what_is_missing(fnexx, small):
    fnexx("add drivers Gus --team Red")
    for command in COMMANDS:
        assert "fnexx set drivers Gus --high N" in fnexx.refuses(command)
    fnexx("season new Bare --empty")
    for command in ("odds", "odds --race", "balance"):
        assert "The calendar is empty." in fnexx.refuses(command)


def test_plans_are_ranked_within_the_pit_windows_and_clear_of_the_team_mate(fnexx, small):
    fnexx("race")  # Paul Ricard is next, where the pit lane opens on even turns
    result = fnexx.run("strategy Cy --runs 30 --seed 1 --format csv")
    theirs = set(map(int, re.findall(r"turn (\d+)", result.stderr.split("Di's plan")[1])))
    rows = fnexx.json("strategy Cy --runs 30 --seed 1")
    ours = {stop["turn"] for row in rows for stop in row["stops"]}
    assert ours and theirs and not ours & theirs
    assert all(turn % 2 == 0 for turn in ours)
    points = [row["expected_points"] for row in rows]
    assert points == sorted(points, reverse=True)
    assert rows[-1]["against_best"] == pytest.approx(points[-1] - points[0])


def test_strategy_tells_a_real_difference_from_noise(fnexx, small):
    assert "within noise of the best" in fnexx("strategy Ann --runs 30 --seed 1")
    fnexx("set tyres Yokosuka --compound soft --grip 9 --life 40")
    fnexx("set drivers Ann --medium 9")
    fnexx("rules set points.table 10")
    text = fnexx("strategy Ann --runs 150 --seed 1")
    assert re.search(r"1 +soft, no stop", text)
    assert "Plan 1 beats every other" in text


def test_balance_adds_up(fnexx, small):
    means = fnexx.json("balance --races 60 --seed 1")
    assert sum(means["retirements_by_cause"].values()) == pytest.approx(means["retirements"])
    assert 0 < means["pile_ups"] < means["safety_cars"] < means["retirements"]
    makers = means["points_by_tyre_maker"]
    assert 50 < 4 * makers["Yokosuka"] + 2 * makers["Vacheron"] <= 25 + 18 + 15 + 12 + 10 + 8
    assert means["rating_point"] > 0


def test_balance_has_the_same_keys_in_japanese(fnexx, small):
    assert fnexx.json("--lang ja balance --races 3 --seed 1") == fnexx.json(
        "balance --races 3 --seed 1"
    )


def test_a_share_that_never_failed_is_not_certain(fnexx, small):
    row = by(fnexx.json("balance --races 20 --seed 1")["measures"], "measure")["wins_by_best_six"]
    assert (row["value_low"], row["value_high"]) == pytest.approx((0.8389, 1), abs=1e-4)


def test_one_run_claims_no_interval(fnexx, small):
    assert "± means nothing" in fnexx("balance --races 1")


def test_a_comparison_marks_what_the_other_rules_change(fnexx, small):
    file = rules_file("[checks]\ntrouble_double = 0")
    means = fnexx.json("balance --races 60 --seed 1 --rules", file)
    assert means["retirements"] == 0
    assert means["season"]["retirements"] == -means["difference"]["retirements"] > 1
    assert by(means["measures"], "measure")["retirements"]["exceeds_noise"]
    text = fnexx("balance --races 60 --seed 1 --rules", file)
    assert re.search(r"Retirements .* \*\n", text)
    assert "checks.trouble_double: 1 → 0" in text


def test_the_same_rules_meet_the_same_dice(fnexx, small):
    means = fnexx.json("balance --races 30 --rules", rules_file("[pits]\nloss = 6"))
    assert {(row["difference"], row["exceeds_noise"]) for row in means["measures"]} == {(0, False)}


def test_other_rules_set_their_own_race_lengths(fnexx, small):
    file = rules_file("[length]\nup_to_laps = []\ndivisors = [100]")
    assert fnexx.json("balance --races 6 --rules", file)["stops"] == 0


def test_a_lone_car_has_no_correlation_to_report(fnexx, small):
    fnexx("rules set qualifying.grid_size 1")
    assert "grid_correlation" not in fnexx.json("balance --races 5")


def test_the_sample_league_lands_in_the_bands(fnexx):
    fnexx("season new Sample")
    means = fnexx.json("balance --races 360 --seed 1 --jobs 1")
    assert 4 <= means["retirements"] <= 9
    assert 0.7 <= means["safety_cars"] <= 2
    assert 0.25 <= means["pile_ups"] <= 0.7
    assert 0.7 <= means["wins_by_best_six"] <= 0.97
    assert 0.5 <= means["grid_correlation"] <= 0.85
