import openpyxl
import pytest

from tests.support.leagues import LEAGUE, by


def points(fnexx, line="standings"):
    return {row.get("driver", row["team"]): row["points"] for row in fnexx.json(line)}


def test_changing_the_points_says_that_it_rescores(small):
    small("race")
    assert "rescores the 1 round" in small("rules points 9-6-4-3-2-1")
    assert by(small.json("rules show points"), "key")["points.best_results"]["value"] == 11


def test_standings_after_a_round_print_as_they_did_then(small):
    small("season run --until 2")
    then = small("standings")
    small("qualify")
    assert small("standings --after 2") == then
    small("race")
    assert small("standings --after 2") == then != small("standings")


def test_a_view_under_other_points_changes_nothing(small):
    winner = small.json("race")[0]["driver"]
    before = LEAGUE.read_bytes()
    assert points(small, "standings --points 9-6-4-3-2-1")[winner] == 9
    assert points(small, "standings --points 12,9")[winner] == 12
    assert LEAGUE.read_bytes() == before


def test_the_title_is_announced_when_it_is_clinched(small):
    small("set calendar 1 --points-factor 10")
    printed = small("race")
    winner = small.json("results 1")[0]["driver"]
    assert f"{winner} has clinched the title, with 2 rounds to go." in printed
    assert [row["driver"] for row in small.json("standings") if row["can_win"]] == [winner]


def test_penalty_reads_its_flags_and_shows_in_the_log(small):
    first, second, *_others = (row["driver"] for row in small.json("race"))
    for line, verdict in (
        (f"{first} --disqualify", f"{first} is disqualified: late"),
        (f"{second} --places 1", f"{second} drops 1 place: late"),
        (f"{first} --points 5", f"{first} loses 5 points: late"),
        ("Red --team --points 100", "Red loses 100 points: late"),
    ):
        assert verdict in small(f"penalty 1 {line} --reason late")
        assert verdict in small("log 1")
    assert by(small.json("results 1"), "driver")[first]["status"] == "dsq"
    assert "lifted" in small(f"penalty 1 {first} --lift")
    assert points(small)[first] == 25
    assert small.run("penalty 1 Ann --reason x").exit_code == 2


def test_rules_survive_export_and_load(small):
    small("rules set points.table 9,6,4")
    small("rules export -o mine.toml")
    changed = small.json("rules show")
    small("season new 2028")
    assert small.json("rules show") != changed
    assert "points.table" in small("rules load mine.toml")
    assert small.json("rules show") == changed


def test_each_kind_of_record_is_shown_and_the_workbook_has_the_same_careers(small):
    small("set drivers Ann --name =LOVE")
    small("season run")
    winners = [small.json(f"results {number}")[0]["driver"] for number in (1, 2, 3)]
    careers = small.json("records")
    assert [row["latest_winner"] for row in small.json("records circuits")] == winners
    assert small.json("records champions")[0]["driver"] == small.json("standings")[0]["driver"]
    assert small.json("records head-to-head Bob Cy")[0]["races"] == 3
    assert {row["team"] for row in small.json("records teams")} == {"Red", "Blue", "Green"}
    small("export records")
    sheet = openpyxl.load_workbook("exports/fnexx-records.xlsx")["Drivers' careers"]
    assert [cell.value for cell in sheet["A"][2:]] == [row["driver"] for row in careers]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}


@pytest.mark.parametrize(
    "line", ["rules export -o", "games settings tycoon -o", "games area-race --save"]
)
def test_not_even_force_writes_over_a_league(small, line):
    assert "is a league" in small.refuses(line, LEAGUE, "--force", input="quit\n")
    small("verify")
