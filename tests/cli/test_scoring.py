from pathlib import Path

import openpyxl
import pytest

from tests.support.leagues import LEAGUE, by


def points(fnexx, line="standings"):
    return {row.get("driver", row["team"]): row["points"] for row in fnexx.json(line)}


def test_changing_the_points_rescores_and_says_so(small):
    winner = small.json("race")[0]["driver"]
    assert "rescores the 1 round" in small("rules points 10-8-6")
    assert points(small)[winner] == 10
    small("rules points 9-6-4-3-2-1")
    assert by(small.json("rules show points"), "key")["points.best_results"]["value"] == 11
    assert "10-6-4-3-2-1" in small.refuses("rules points nineties")


def test_a_view_under_other_points_changes_nothing(small):
    winner = small.json("race")[0]["driver"]
    before = LEAGUE.read_bytes()
    assert points(small, "standings --points 9-6-4-3-2-1")[winner] == 9
    assert points(small, "standings --points 12,9")[winner] == 12
    assert LEAGUE.read_bytes() == before


def test_a_round_at_half_points_or_outside_the_championship(small):
    winner = small.json("race")[0]["driver"]
    assert "rescored" in small("set calendar 1 --points-factor 0.5")
    assert small.json("results 1")[0]["points"] == points(small)[winner] == 12.5
    small("set calendar 1 --points-factor 0")
    assert {row["position"] for row in small.json("standings")} == {1}


def test_standings_after_a_round_are_those_of_the_time(small):
    small("season run --until 2")
    then = small.json("standings")
    small("race")
    assert small.json("standings --after 2") == then
    before = by(then, "driver")
    for row in small.json("standings"):
        assert row["movement"] == before[row["driver"]]["position"] - row["position"]


def test_the_title_is_announced_when_it_is_clinched(small):
    small("set calendar 1 --points-factor 10")
    printed = small("race")
    winner = small.json("results 1")[0]["driver"]
    assert f"{winner} has clinched the title, with 2 rounds to go." in printed
    assert [row["driver"] for row in small.json("standings") if row["can_win"]] == [winner]
    assert by(small.json("records"), "driver")[winner]["titles"] == 1


def import_results(fnexx, *orders):
    """Each order names the finishers of one round, the winner first."""
    lines = [
        f"{number},{driver},{place}"
        for number, order in enumerate(orders, 1)
        for place, driver in enumerate(order.split(), 1)
    ]
    Path("results.csv").write_text("\n".join(["round,driver,position", *lines]), encoding="utf-8")
    fnexx("import results.csv")


def test_tied_leaders_share_the_lead_and_each_has_terms(small):
    import_results(small, "Ann Cy", "Cy Ann")
    status = small("status")
    assert "Drivers: Ann, Cy share the lead on 43." in status
    for name in ("Ann", "Cy"):
        assert f"{name} clinches it at round 3 with a win." in status
    for number in (1, 2):
        small(f"set calendar {number} --points-factor 0")
    assert "Drivers: 6 share the lead on 0." in small("status")


def test_a_driver_who_is_out_of_the_last_race_cannot_win_it(small):
    import_results(small, "Ann Cy Ed", "Ann Cy Ed")
    small("rules set qualifying.grid_size 4")
    for name in ("Ann", "Ed"):
        small(f"set drivers {name} --low -50")
    then = small("standings")
    assert "Can still win the title: Ann, Cy, Ed." in then
    small("qualify")
    now = small("standings")
    assert "Can still win the title: Ann, Cy." in now
    assert "Ann clinches it at round 3 if Cy finishes P4 or lower." in now
    assert small("standings --after 2") == then
    small("race --play", input="turn\nretire Cy\nturn\nquit\n")
    assert "Ann has clinched the title" in small("standings")
    assert small.json("odds --runs 3")[0]["chance_low"] == 1


def test_a_driver_in_the_race_under_way_has_a_row_whatever_the_roster_says(small):
    small("qualify")
    small("set drivers Ann --role reserve")
    assert "Ann" in by(small.json("standings"), "driver")


def test_records_refuse_an_unknown_season(small):
    assert 'no season called "nope"' in small.refuses("--season nope records")


def test_records_crown_whom_the_standings_do(small):
    import_results(small, "Ann Cy", "Ann Cy", "Bob Cy Ann")
    small("set calendar 3 --points-factor 0")
    small("penalty 3 Ann --points 20 --reason fraud")
    assert small.json("standings")[0]["driver"] == "Cy"
    assert small.json("records champions")[0]["driver"] == "Cy"
    careers = {row["driver"]: (row["starts"], row["points"]) for row in small.json("records")}
    assert careers == {"Cy": (2, 36), "Ann": (2, 30)}
    for number in (1, 2):
        small(f"set calendar {number} --points-factor 0")
    assert small.json("records champions") == []


def test_rulings_show_in_the_result_the_log_and_the_standings(small):
    first, second, third = (row["driver"] for row in small.json("race")[:3])
    small(f"penalty 1 {first} --disqualify --reason underweight")
    small(f"penalty 1 {second} --places 1 --reason 'jump start'")
    small(f"penalty 1 {first} --points 5 --reason arguing")
    small("penalty 1 Red --team --points 100 --reason spying")
    result = by(small.json("results 1"), "driver")
    assert [result[name]["position"] for name in (first, second, third)] == [None, 2, 1]
    assert (result[first]["status"], points(small)[first], points(small)[third]) == ("dsq", -5, 25)
    assert points(small, "standings teams")["Red"] < 0
    assert f"{first} is disqualified: underweight" in small("log 1")
    assert "is sound" in small("verify")
    small(f"penalty 1 {first} --lift")
    assert points(small)[first] == 25


def test_a_ruling_needs_a_reason_and_a_finished_race(small):
    assert "has not been run" in small.refuses("penalty 1 Ann --disqualify --reason x")
    small("race")
    assert "--reason" in small.refuses("penalty 1 Ann --disqualify")
    assert small.run("penalty 1 Ann --reason x").exit_code == 2


def test_rules_survive_export_and_load(small):
    small("rules set points.table 9,6,4")
    small("rules export -o mine.toml")
    changed = small.json("rules show")
    small("season new 2028")
    assert small.json("rules show") != changed
    assert "points.table" in small("rules load mine.toml")
    assert small.json("rules show") == changed


def test_records_agree_with_the_results_in_the_terminal_and_the_workbook(small):
    small("set drivers Ann --name =LOVE")
    small("season run")
    winners = [small.json(f"results {number}")[0]["driver"] for number in (1, 2, 3)]
    careers = small.json("records")
    assert all(row["wins"] == winners.count(row["driver"]) for row in careers)
    assert [row["latest_winner"] for row in small.json("records circuits")] == winners
    assert small.json("records champions")[0]["driver"] == small.json("standings")[0]["driver"]
    assert small.json("records head-to-head Bob Cy")[0]["races"] == 3
    assert {row["starts"] for row in small.json("records teams")} == {3}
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
