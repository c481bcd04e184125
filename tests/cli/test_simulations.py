import re
from pathlib import Path

import pytest

from tests.support.leagues import LEAGUE, by

COMMANDS = ["odds", "odds --race", "strategy Ann", "balance"]


def play_turns(fnexx, turns):
    fnexx("qualify")
    fnexx("race --play", input="turn\n" * turns + "quit\n")


def rules_file(text):
    Path("mine.toml").write_text(text, encoding="utf-8")
    return "mine.toml"


def test_title_odds_name_each_team_and_need_no_seed_once_the_season_is_over(small):
    small("race")
    rows = small.json("odds teams --runs 10")
    assert {row["team"]: row["points"] for row in rows} == {
        row["team"]: row["points"] for row in small.json("standings teams")
    }
    assert all(row["chance_low"] <= row["chance"] <= row["chance_high"] for row in rows)
    small("season run")
    printed = small("odds teams")
    assert ("100%" in printed, "--seed" in printed) == (True, False)


def test_race_odds_say_where_they_start_and_show_each_car_in_its_place_and_seat(small):
    assert "before qualifying" in small("odds --race --runs 5")
    small("rules set qualifying.grid_size 5")
    grid = small.json("qualify")
    small("set drivers Bob --team Blue")
    rows = by(small.json("odds --race --runs 1"), "driver")
    assert [rows[line["driver"]]["position"] for line in grid] == [1, 2, 3, 4, 5, None]
    assert rows["Bob"]["team"] == "Red"
    play_turns(small, 3)
    assert "from the start of turn 4" in small("odds --race --runs 5")


@pytest.mark.parametrize("command", COMMANDS)
def test_the_printed_seed_repeats_the_figures_and_nothing_is_written(fnexx, small, command):
    play_turns(fnexx, 3)
    before = LEAGUE.read_bytes()
    first = fnexx(f"{command} --runs 6")
    seed = int(re.search(r"--seed (\d+)", first)[1])
    assert fnexx(f"{command} --runs 6 --seed {seed}") == first
    assert f"--seed {seed}." not in fnexx(f"{command} --runs 6")
    assert LEAGUE.read_bytes() == before


@pytest.mark.parametrize("command", COMMANDS)
def test_a_count_of_zero_is_not_taken_for_the_default(small, command):
    assert "1 to 1,000,000" in small.refuses(f"{command} --runs 0")
    assert "at least one core" in small.refuses(f"{command} --jobs 0")


def test_strategy_words_its_plans_and_keeps_its_notes_out_of_a_csv(small):
    assert re.search(r"\d +\w+, no stop", small("strategy Ann --runs 2 --seed 1"))
    small("race")
    result = small.run("strategy Cy --runs 30 --seed 1 --format csv")
    assert re.search(r"Di's plan: \w+ → \w+ on turn \d+", result.stderr)
    assert "within noise of the best" in result.stderr
    assert "Di's plan" not in result.stdout
    best, *_others = small.json("strategy Cy --runs 2 --seed 1")
    assert (best["rank"], best["against_best"], list(best["stops"][0])) == (
        1,
        0,
        ["turn", "compound"],
    )


def test_balance_has_the_same_keys_in_japanese(fnexx, small):
    assert fnexx.json("--lang ja balance --races 3 --seed 1") == fnexx.json(
        "balance --races 3 --seed 1"
    )


def test_one_run_claims_no_interval(fnexx, small):
    assert "± means nothing" in fnexx("balance --races 1")


def test_a_comparison_marks_what_the_other_rules_change(small):
    text = small("balance --races 60 --seed 1 --rules", rules_file("[checks]\ntrouble_double = 0"))
    assert re.search(r"Retirements .* \*\n", text)
    assert "checks.trouble_double: 1 → 0" in text
