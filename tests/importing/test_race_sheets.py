"""A race played on `export sheet`, and its result box read back."""

import pytest

from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import speaking
from tests.support.printed import opened
from tests.support.spreadsheets import imported, refused, remedies


@pytest.fixture
def season(fnexx):
    fnexx("season new paper --seed 1")
    return fnexx


def fill_in(positions, name="fnexx_result"):
    """Returns the drivers, in the order of the box."""
    workbook = opened("sheet.xlsx")
    ((title, cells),) = workbook.defined_names[name].destinations
    _header, *lines = workbook[title][cells]
    for line, position in zip(lines, positions, strict=False):
        line[3].value = position
    workbook.save("sheet.xlsx")
    return [line[0].value for line in lines]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_filled_box_records_its_round_and_nothing_else(season, language):
    grid, drivers = season.json("qualify"), season.json("list drivers")
    season(f"--lang {language} export sheet -o sheet.xlsx")
    fill_in([2, 1, "DNF", *range(3, 26)])
    season("set drivers --name Renamed --name-ja 改名", grid[1]["driver"])
    imported("sheet.xlsx")
    result = season.json("results 1")
    assert [(row["driver"], row["grid"]) for row in result[:2]] == [
        ("Renamed", 2),
        (grid[0]["driver"], 1),
    ]
    assert [row["grid"] for row in result if row["status"] == "retired"] == [3]
    assert len(season.json("list drivers")) == len(drivers) == len(result)
    assert not imported("sheet.xlsx").changes_anything


def test_a_workbook_of_all_rounds_records_those_that_are_filled(season):
    for _ in range(len(season.json("list calendar")) - 2):
        season("remove calendar 3")
    season("export sheet --round all -o sheet.xlsx")
    drivers = fill_in([1, 2], "fnexx_result_2")
    imported("sheet.xlsx")
    assert [row["winner"] for row in season.json("list calendar")] == [None, drivers[0]]


def test_the_sheet_of_a_race_run_here_changes_nothing(season):
    winner = season.json("race")[0]["driver"]
    season("export sheet --round 1 -o sheet.xlsx")
    assert not imported("sheet.xlsx").changes_anything
    season("penalty 1 --disqualify --reason underweight", winner)
    season("--lang ja export sheet --round 1 -o sheet.xlsx")
    assert not imported("sheet.xlsx").changes_anything
    fill_in([2, 1])
    with speaking("en"):
        assert "after the last turn, but behind" in refused("sheet.xlsx").problems[0].cause
    workbook = opened("sheet.xlsx")
    del workbook.defined_names["fnexx_chart"]
    workbook.save("sheet.xlsx")
    assert refused("sheet.xlsx").remedy.action == "replace-race"


def test_an_unfilled_or_foreign_sheet_is_refused(season):
    season("export sheet -o sheet.xlsx")
    assert "result box of this race sheet is empty" in refused("sheet.xlsx").cause
    fill_in([1, 2])
    season("season new other")
    assert remedies([refused("sheet.xlsx", NotAllowed)]) == [("import-into", {"season": "paper"})]
    season("--db other.db season new paper")
    assert refused("sheet.xlsx", NotAllowed, db="other.db").remedy.action == "name-league"
