from pathlib import Path

import pytest

from tests.support.leagues import by


def test_demo_plays_and_stores_a_whole_season(fnexx):
    printed = fnexx("demo --seed 5")
    table = fnexx.json("standings")
    results = [fnexx.json(f"results {number}") for number in range(1, 19)]
    assert len(table) == 26
    assert all(len(result) == 26 for result in results)
    assert sum(row["points"] for row in table) == sum(r["points"] for rs in results for r in rs)
    assert f"{table[0]['driver']} is the champion." in printed
    assert "is over" in fnexx.refuses("race")
    assert fnexx.json("records") == []
    written = sorted(path.name for path in Path("exports").iterdir())
    assert written == ["demo-report.html", "demo-round-01.xlsx", "demo-standings.xlsx"]


def test_demo_leaves_the_users_own_files_alone(small, short_sample):
    Path("exports").mkdir()
    Path("exports/demo-standings.xlsx").write_text("mine")
    assert "left as it is" in small.run("demo").stderr
    assert Path("exports/demo-standings.xlsx").read_text() == "mine"
    assert by(small.json("season list"), "name")["2027"]["current"]


def test_season_new_tells_the_seed_that_it_drew_or_was_given(small):
    printed = small("season new 2028 --from 2027")
    small("season new 2029 --from 2027 --seed 5")
    listed = by(small.json("season list"), "name")
    assert str(listed["2028"]["seed"]) in printed
    assert listed["2029"]["seed"] == 5


def test_without_takes_a_list_of_kinds_and_points_to_import(fnexx):
    assert "fnexx import" in fnexx("season new mine --without drivers,teams")
    assert fnexx.json("list drivers") == fnexx.json("list teams") == []
    assert len(fnexx.json("list calendar")) == 18


def test_deleting_takes_a_whole_name_and_says_which_season_is_current(small):
    small("season new 2028 --from 2027")
    assert "whole name" in small.refuses("season delete 8 --yes")
    assert "current season is 2027" in small("season delete 2028 --yes")


def test_qualifying_twice_shows_the_same_grid_and_says_so(small):
    grid = small.json("qualify")
    assert "already been run" in small.run("qualify").stderr
    assert small.json("qualify") == small.json("results 1 --qualifying") == grid


@pytest.mark.parametrize("line", ["standings", "race", "status", "undo", "season new x --from y"])
def test_only_demo_and_season_new_create_the_file(fnexx, line):
    assert "fnexx.db" in fnexx.refuses(line)
    assert not Path("seasons").exists()


def test_a_broken_ruleset_names_its_key_and_creates_nothing(fnexx):
    Path("rules.toml").write_text("[points]\nbest_results = -1\n")
    assert "points.best_results" in fnexx.refuses("season new x --rules rules.toml")
    assert not Path("seasons").exists()


def test_the_file_is_found_by_option_then_environment(fnexx, monkeypatch):
    monkeypatch.setenv("FNEXX_DB", "from env %20?.db")
    fnexx("season new a --empty")
    fnexx("--db other.db season new b --empty")
    assert [row["name"] for row in fnexx.json("season list")] == ["a"]
    assert [row["name"] for row in fnexx.json("season list --db other.db")] == ["b"]
    assert Path("from env %20?.db").exists()


def test_a_suggested_command_is_pointed_at_the_same_league_and_season(small):
    assert "give --season 2027" in small("--season 2027 status")
    assert 'give --db "my league.db"' in small.refuses("--db 'my league.db' status")
    assert "give --" not in small("status")


@pytest.mark.parametrize(
    "line", ["season new 2028 --from ''", "log 1 --driver ''", "--season nope records"]
)
def test_an_empty_or_unknown_name_is_not_taken_for_a_flag_left_out(small, line):
    small("race")
    assert " no " in small.refuses(line)


@pytest.mark.parametrize("line", ["season new 2029 --from 2028", "season use 2028"])
def test_hints_for_a_season_just_made_current_do_not_lead_back_to_the_old_one(small, line):
    small("season new 2028 --from 2027")
    assert "--season" not in small(f"--season 2027 {line}")


def test_a_knockout_grid_does_not_call_the_total_that_counts_the_best(small):
    small("rules set qualifying.format knockout")
    assert "Last part" in small("qualify")


def test_presets_are_offered_listed_and_applied(fnexx):
    assert "grand-prix: Our variant" in fnexx("season new one")
    assert "How it feels" in fnexx("rules preset")
    assert "automatic.style: bold → measured" in fnexx("rules preset grand-prix")
    assert "Our variant" not in fnexx("season new two --rules grand-prix")
    assert "automatic.style: measured → bold" in fnexx("rules preset original")
