from pathlib import Path

import pytest

from tests.support.leagues import LEAGUE, by, contents, small_season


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


def test_demo_leaves_a_real_season_alone_and_current(small, short_sample):
    before = small.json("list drivers")
    Path("exports").mkdir()
    Path("exports/demo-standings.xlsx").write_text("mine")
    assert "left as it is" in small.run("demo").stderr
    assert Path("exports/demo-standings.xlsx").read_text() == "mine"
    assert by(small.json("season list"), "name")["2027"]["current"]
    assert small.json("list drivers") == before


def test_the_same_seed_gives_the_same_season_at_once_or_race_by_race(small):
    small("season run")
    at_once = [small.json(f"log {number}") for number in (1, 2, 3)]
    small_season(small, "again")
    for _round in range(3):
        small("qualify")
        small("race")
    assert [small.json(f"log {number}") for number in (1, 2, 3)] == at_once
    small_season(small, "other", seed=2)
    small("race")
    assert small.json("log 1") != at_once[0]


def test_a_season_without_a_seed_gets_its_own(small):
    printed = small("season new 2028 --from 2027")
    seed = by(small.json("season list"), "name")["2028"]["seed"]
    assert seed != 1
    assert str(seed) in printed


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


def test_without_keeps_the_parts_and_calendar(fnexx):
    assert "fnexx import" in fnexx("season new mine --without drivers,teams")
    assert fnexx.json("list drivers") == fnexx.json("list teams") == []
    assert len(fnexx.json("list calendar")) == 18
    assert "no race drivers" in fnexx.refuses("season run")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("season new 2027", "already a season"),
        ("season use 2072", 'Did you mean "2027"'),
        ("season delete 2027", "--yes"),
        ("season delete 7 --yes", "whole name"),
        ("season run --until 9", "no round 9"),
        ("season run --until 1", "already been run"),
        ("results 3", "has not been run"),
        ("log 0", "no round 0"),
        ("standings --after 2", "has not been run"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(small, line, cause):
    small("race")
    before = LEAGUE.read_bytes()
    assert cause in small.refuses(line)
    assert LEAGUE.read_bytes() == before


def test_a_later_incomplete_round_stops_the_run_before_it_starts(small):
    small("add circuits Nowhere")
    small("add calendar Nowhere")
    assert "fnexx set circuits Nowhere --length-km N" in small.refuses("season run")
    assert small.json("status")["played"] == 0
    small("season run --until 3")


def test_qualifying_freezes_the_set_up(small):
    small("race")
    unedited = small.json("log 1")
    small("undo")
    grid = small.json("qualify")
    assert "applies from round 2" in small("set drivers Ann --medium 50")
    small("rules set pits.loss 1")
    assert small.json("qualify") == grid
    small("race")
    assert small.json("log 1") == unedited


@pytest.mark.parametrize(("order", "source"), [("opening-grid", 1), ("previous-grid", 2)])
def test_qualifying_runs_in_an_earlier_grid_reversed_after_newcomers(small, order, source):
    small(f"rules set qualifying.running_order {order}")
    small("season run --until 2")
    small("add drivers Gus --team Red --high 5 --medium 5 --low 5")
    small("qualify")
    grid = [row["driver"] for row in small.json(f"results {source} --qualifying")]
    ran = [row["driver"] for row in small.json("log 3") if "attempt" in row["kind"]]
    assert ran[:7] == ["Gus", *reversed(grid)]


def test_a_race_in_which_every_car_retires_ends_normally(small):
    rows = [f"{low}-{high}" for low in range(1, 7) for high in range(low, 7)]
    pile_ups = "".join(f'[trouble.{row}]\neffect = "pile-up"\namount = 99\n' for row in rows)
    Path("carnage.toml").write_text(pile_ups)
    small("rules load carnage.toml")
    small("set circuits Surfers --turns 200")
    result = small.json("race")
    assert [(row["status"], row["position"]) for row in result] == [("retired", None)] * 6
    assert {row["points"] for row in small.json("standings")} == {0}


def test_three_seasons_of_changes_leave_the_first_as_it_was(small):
    def first_season():
        lines = ["standings", "standings teams", "list drivers", "list calendar", "rules show"]
        lines += [f"{view} {number}" for view in ("results", "log") for number in (1, 2, 3)]
        return [small.json(f"--season 2027 {line}") for line in lines]

    small("season run")
    before = first_season()
    small("season new 2028 --from 2027 --seed 2")
    small("set drivers Ann --team Blue --name Annie --high 9")
    small("rules points 9-6-4-3-2-1")
    small("rules set qualifying.format knockout")
    small("remove drivers Flo")
    small("season run")
    small("season new 2029 --from 2028 --seed 3")
    small("set teams Red --name Crimson --engine Raiden")
    small("rules set lapping.enabled true")
    small("remove calendar 1")
    small("season run")
    assert first_season() == before
    careers = by(small.json("records"), "driver")
    assert (careers["Annie"]["starts"], careers["Flo"]["starts"]) == (8, 3)
    assert sum(career["titles"] for career in careers.values()) == 3
    assert "is sound" in small("verify")
    assert small.json("records head-to-head Ann Bob")[0]["driver"] == "Annie"


def test_deleting_the_current_season_hands_over_to_another(small):
    before = contents()
    small("season new 2028 --from 2027")
    small("race")
    assert "current season is 2027" in small("season delete 2028 --yes")
    after = contents()
    assert [name for name in before if before[name] != after[name]] == ["league"]


def test_a_suggested_command_is_pointed_at_the_same_league_and_season(small):
    assert "give --season 2027" in small("--season 2027 status")
    assert 'give --db "my league.db"' in small.refuses("--db 'my league.db' status")
    assert "give --" not in small("status")


@pytest.mark.parametrize(
    "line", ["season new 2028 --from ''", "log 1 --driver ''", f"log {10**30}"]
)
def test_an_empty_name_or_a_huge_round_is_refused(small, line):
    small("race")
    assert " no " in small.refuses(line)


@pytest.mark.parametrize("line", ["season new 2029 --from 2028", "season use 2028"])
def test_hints_for_a_season_just_made_current_do_not_lead_back_to_the_old_one(small, line):
    small("season new 2028 --from 2027")
    assert "--season" not in small(f"--season 2027 {line}")


def test_a_knockout_grid_does_not_call_the_total_that_counts_the_best(small):
    small("rules set qualifying.format knockout")
    assert "Last part" in small("qualify")
