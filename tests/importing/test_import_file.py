"""Importing rosters into a league."""

from dataclasses import replace
from pathlib import Path

import pytest

from fnexx.common.cells import Place
from fnexx.common.errors import Ambiguous, Invalid
from fnexx.league.roster import fields
from tests.support.spreadsheets import imported, refused, remedies, write, write_text

DRIVERS = """
    Driver | Team    | High | Medium | Low | Street
    Ann    | Kestrel | 7    | 6      | 5   | 1
    Bob    | Kestrel | 4    | 5      | 6
"""
LEAGUE = {
    "Calendar": "Round|Circuit|Length|Laps|Speed\n1|Port|4.47|68|Medium\n2|Ridge|5.8|54|High",
    "Drivers": DRIVERS,
    "Teams": "Name|Chassis|Engine|Tyres\nKestrel|Arden|Voltra|Gripwell",
    "Chassis": "Name|High|Medium|Low\nArden|3|4|4",
    "Engines": "Name|High|Medium|Low\nVoltra|5|4|3",
    "Tyres": "Maker|Soft|Hard|Inter|Wet\nGripwell|3/12|2/20|2/16|2/20",
}


@pytest.fixture
def empty(fnexx):
    fnexx("season new test --empty --seed 1")
    return fnexx


def listed(fnexx, kind, *fields):
    return [tuple(row[field] for field in fields) for row in fnexx.json("list", kind)]


def test_a_whole_league_can_be_raced_at_once(empty):
    imported(write("a.xlsx", LEAGUE))
    empty("season run")
    assert {row["driver"] for row in empty.json("results 2")} == {"Ann", "Bob"}


def test_a_second_field_in_the_sample_league_is_pointed_out(fnexx):
    fnexx("season new sample")
    assert remedies(imported(write("a.xlsx", DRIVERS)).warnings) == [("race-own-field", {})]


def test_a_dry_run_tells_the_same_and_writes_nothing(empty):
    path, before = write("a.xlsx", LEAGUE), Path("seasons/fnexx.db").read_bytes()
    rehearsal = imported(path, dry_run=True)
    assert Path("seasons/fnexx.db").read_bytes() == before
    assert imported(path) == replace(rehearsal, dry_run=False)


def test_importing_twice_changes_nothing_and_one_undo_takes_it_back(empty):
    imported(write("a.xlsx", LEAGUE))
    assert not imported("a.xlsx").changes_anything
    assert "importing a.xlsx" in empty("undo")
    assert empty.json("list drivers") == empty.json("list calendar") == []


def test_an_update_touches_only_what_it_gives(empty):
    imported(write("a.xlsx", DRIVERS))
    outcome = imported(write_text("b.csv", "Name|Low|Street\nANN|9|\nＢｏｂ|6|-"))
    assert outcome.kinds["drivers"].changed == {"Ann": [(fields.DRIVERS.field("low"), 5, 9)]}
    assert listed(empty, "drivers", "name", "high", "low", "street") == [
        ("Ann", 7, 9, 1),
        ("Bob", 4, 6, 0),
    ]


def test_names_in_the_season_tell_what_a_bare_table_is(empty):
    imported(write("a.xlsx", LEAGUE))
    imported(write_text("b.csv", "Name|High\nVoltra|9"))
    assert listed(empty, "engines", "high") == [(9,)]


def test_accents_keep_names_apart_but_earn_a_warning(empty):
    imported(write("a.xlsx", "Driver|Team|High\nPérez|Kestrel|5"))
    outcome = imported(write("b.xlsx", "Driver|Team|High\nPerez|Kestrell|5"))
    assert remedies(outcome.warnings) == [
        ("merge", {"kind": "teams", "name": "Kestrell", "twin": "Kestrel"}),
        ("merge", {"kind": "drivers", "name": "Perez", "twin": "Pérez"}),
    ]
    assert listed(empty, "drivers", "name") == [("Pérez",), ("Perez",)]


def test_every_problem_is_listed_and_nothing_is_imported(empty):
    sheets = LEAGUE | {
        "Drivers": "Driver|High|Low\nAnn|fast|#REF!\nBob|=4+3|100\nAnn|1|1",
        "Results": "Round|Driver|Pos\n1|Ann|1\n1|Bob|1",
    }
    problems = refused(write("a.xlsx", sheets), Invalid).problems
    assert [(str(problem.cell), problem.field) for problem in problems] == [
        ("Drivers!B2", "high"),
        ("Drivers!C2", "low"),
        ("Drivers!B3", "high"),
        ("Drivers!C3", "low"),
        ("Drivers!A4", "name"),
        ("Results!C3", "position"),
    ]
    assert "shows an error" in problems[1].cause
    assert "no saved value" in problems[2].cause
    assert empty.json("list engines") == []


def test_problems_carry_their_kinds_cells_and_remedies(empty):
    sheets = {"Sheet1": "Driver|High|Low|Low\nAnn|5|1|2", "Sheet2": "Driver|High|Medium\nAnn|6|x"}
    problems = refused(write("a.xlsx", sheets)).problems
    assert [(type(problem), problem.cell) for problem in problems] == [
        (Ambiguous, Place("Sheet1", 0, 3)),
        (Ambiguous, Place("Sheet2", 1, 1)),
        (Invalid, Place("Sheet2", 1, 2)),
    ]
    assert remedies(problems) == [("skip-column", {"column": "D"}), ("name-sheet", {})]


def test_a_flood_of_problems_is_counted_and_cut_short(empty):
    rows = [["Driver", "High", "Low"], *([f"D{number}", 500.0, 500.0] for number in range(150))]
    refusal = refused(write_text("a.csv", rows))
    assert "300 problems" in refusal.cause
    assert len(refusal.problems) == 200


@pytest.mark.parametrize("option", [{"kind": "cars"}, {"round": 0}, {"columns": {"High": "pace?"}}])
def test_an_impossible_option_is_refused_by_its_name(empty, option):
    assert refused(write("a.xlsx", DRIVERS), Invalid, **option).field in option


def test_a_dry_run_never_advises_an_undo(empty):
    path = write("a.xlsx", "Driver|High\nAnn Lee / Bob Ray|5")
    assert [warning.remedy for warning in imported(path, dry_run=True).warnings] == [None]
    assert remedies(imported(path).warnings) == [("import-again", {})]


def test_replace_removes_the_rest_but_keeps_anyone_with_results(empty):
    imported(write("a.xlsx", LEAGUE))
    empty("race")
    empty("add drivers Cy")
    changes = imported(write("b.xlsx", "Driver|High\nAnn|8"), replace=True).kinds["drivers"]
    assert (changes.removed, changes.benched) == (["Cy"], ["Bob"])
    assert listed(empty, "drivers", "name", "role") == [("Ann", "race"), ("Bob", "reserve")]
    assert len(empty.json("list calendar")) == 2


def test_too_many_entries_are_refused(empty):
    rows = [["Driver", "High"], *([f"D{number}", 1.0] for number in range(201))]
    assert "at most 200 entries" in refused(write_text("a.csv", rows)).cause


@pytest.mark.parametrize("language", ["en", "ja"])
def test_our_own_lists_import_again(fnexx, language):
    kinds = ("chassis", "engines", "tyres", "teams", "drivers", "circuits", "calendar")
    fnexx("season new sample")
    fnexx("add drivers =LOVE --street -1 --role reserve")
    lists = {kind: fnexx.json("list", kind) for kind in kinds}
    for kind in kinds:
        Path(f"{kind}.csv").write_text(
            fnexx(f"--lang {language} list {kind} --format csv"), "utf-8"
        )
        assert not imported(f"{kind}.csv").changes_anything
    if language == "en":
        fnexx("season new copy --empty")
        for kind in kinds:
            imported(f"{kind}.csv")
        assert {kind: fnexx.json("list", kind) for kind in kinds} == lists
