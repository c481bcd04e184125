"""The calendar's own fields, sprints and pole, read from files."""

from pathlib import Path

import pytest

from fnexx.common.errors import NotAllowed
from fnexx.exporting import exports
from fnexx.league.races import racing
from fnexx.league.roster.fields import CALENDAR
from fnexx.views.results import result_table
from fnexx.views.roster import roster_table
from tests.support.hand_play import sitting
from tests.support.operations import change, placings, played, standings, start, verdicts
from tests.support.printed import opened
from tests.support.spreadsheets import imported, refused, remedies, write, write_text


def rounds(league):
    with league.reading() as season:
        return [(row.name, row.date, row.sprint, row.turns) for row in season.calendar.values()]


def points(league):
    return {name: row.points for name, row in standings(league).items() if row.points}


def test_a_japanese_calendar_gives_names_dates_sprints_and_lengths(league):
    rows = "ラウンド|大会名|サーキット|日付|スプリント|ターン数\n"
    rows += "1|豪州GP|Surfers Paradise|3月21日||25\n2|仏GP|Paul Ricard|2027/7/4|○|12"
    imported(write("a.xlsx", rows))
    assert rounds(league)[:2] == [
        ("豪州GP", "03-21", False, None),
        ("仏GP", "2027-07-04", True, 12),
    ]


def test_dates_with_two_readings_are_left_out_and_reported(league):
    outcome = imported(write_text("a.csv", "Round|Circuit|Date\n1|Surfers Paradise|4/6/2027"))
    assert rounds(league)[0][1] is None and "2027-04-06" in str(outcome.batch.skipped[0])


@pytest.mark.parametrize("name", ["roster.xlsx", "calendar.csv"])
def test_our_own_calendar_comes_back_as_it_was(league, name):
    change(league, "calendar", 2, name="=007", date="2027-07-04", sprint=True, turns=12)
    racing.race(league)
    exports.roster(league, Path("roster.xlsx")).save(False)
    with league.reading() as season:
        Path("calendar.csv").write_text(roster_table(season, CALENDAR).render("csv"), "utf-8")
    before = rounds(league)
    assert not imported(name).changes_anything
    start(league, "copy", source="2027", without=["calendar"])
    imported(name)
    assert [row[:3] for row in rounds(league)] == [row[:3] for row in before]
    with league.reading() as season:
        assert [row["turns"] for row in roster_table(season, CALENDAR).rows][:2] == [25, 12]


def test_a_result_finds_its_round_by_name_and_leaves_the_circuit_alone(league):
    change(league, "calendar", 2, name="仏GP")
    outcome = imported(write_text("a.csv", "グランプリ|ドライバー|順位\n仏GP|Ann|1\n仏GP|Bob|2"))
    assert played(league) == [2] and not any(outcome.kinds.values())


def test_a_sprint_stands_beside_its_grand_prix_in_either_order(league):
    file = write_text("a.csv", "Round|Driver|Position\n1|Ann|1\n1|Bob|2\n2|Ann|1")
    imported(file, sprint=True)
    assert (points(league), played(league)) == ({"Ann": 16, "Bob": 7}, [])
    imported(file)
    assert (points(league), played(league)) == ({"Ann": 66, "Bob": 25}, [1, 2])
    assert not imported(file, sprint=True).changes_anything
    assert [row[2] for row in rounds(league)] == [True, True, False]


@pytest.mark.parametrize("words", [("Session", "race", "sprint"), ("スプリント", "", "○")])
def test_a_column_tells_the_sessions_apart(league, words):
    rows = "Round|Driver|Position|{}|FL\n1|Ann|1|{}|no\n1|Ann|2|{}|no".format(*words)
    imported(write_text("a.csv", rows))
    assert points(league) == {"Ann": 32}


def test_a_sprints_own_csv_changes_nothing_and_its_log_is_guarded(league):
    change(league, "calendar", 1, sprint=True)
    racing.race(league)
    with league.reading() as season:
        Path("same.csv").write_text(result_table(season, 1, True).render("csv"), "utf-8")
    assert not imported("same.csv").changes_anything
    refused(write_text("a.csv", "Round|Driver|Position\n1|Ann|1"), NotAllowed, sprint=True)


def test_an_imported_grand_prix_ends_its_round_and_any_sprint_under_way(league):
    change(league, "calendar", 1, sprint=True)
    racing.qualify(league)
    with sitting(league) as play:
        play.play_turn()
    file = write_text("a.csv", "Round|Driver|Position\n1|Ann|1")
    outcome = imported(file, replace=True, confirmed=True)
    assert ("import-sprint", {}) in remedies(outcome.warnings)
    assert verdicts(league) == {"imported"} and racing.race(league).round == 2


def test_a_race_sheet_has_a_box_for_each_race(league):
    change(league, "calendar", 1, sprint=True)
    racing.qualify(league)
    exports.sheet(league, Path("sheet.xlsx")).save(False)
    for box, order in (("fnexx_sprint", range(6, 0, -1)), ("fnexx_result", range(1, 7))):
        workbook = opened("sheet.xlsx")
        ((title, cells),) = workbook.defined_names[box].destinations
        for line, position in zip(workbook[title][cells][1:], order, strict=True):
            line[3].value = position
        workbook.save("sheet.xlsx")
        imported("sheet.xlsx")
        assert played(league) == ([1] if box == "fnexx_result" else [])
    assert [line.grid for line in placings(league, sprint=True).values()] == [6, 5, 4, 3, 2, 1]
    assert [line.grid for line in placings(league).values()] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    "rows",
    [
        "Round|Driver|Position|Grid|Pole\n1|Ann|1|1|\n1|Bob|2|6|yes",
        "Round|Driver|Position|予選|グリッド\n1|Ann|1|2|1\n1|Bob|2|1|6",
        "Round|Driver|Position|Grid\n1|Ann|1|1\n1|Bob|2 P|6",
    ],
)
def test_pole_apart_from_grid_slot_1(league, rows):
    imported(write_text("a.csv", rows))
    imported(write_text("b.csv", "Round|Driver|Position\n1|Bob|1\n1|Ann|2"))
    assert [(p.grid, p.on_pole) for p in placings(league).values()] == [(6, True), (1, False)]


def test_two_poles_are_refused_by_cell(league):
    refusal = refused(write_text("a.csv", "Round|Driver|Position|Pole\n1|Ann|1|yes\n1|Bob|2|yes"))
    assert [str(problem.cell) for problem in refusal.problems] == ["a!D3"]


def test_a_transfer_and_a_shared_number_are_warned_of(league):
    outcome = imported(write_text("a.csv", "Driver|Team|No.\nAnn|Blue|7\nCy|Blue|7"))
    assert [str(warning) for warning in outcome.warnings] == [
        "That leaves Red with 1 car, Blue with 3 cars.",
        "These cars share their numbers: Ann, Cy.",
    ]
