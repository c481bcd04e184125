"""`fnexx import` of rosters, from the first file to a race."""

from pathlib import Path

import pytest

from tests.support.spreadsheets import write, write_text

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
    assert "fnexx season run" in empty("import", write("a.xlsx", LEAGUE))
    empty("season run")
    assert {row["driver"] for row in empty.json("results 2")} == {"Ann", "Bob"}


def test_a_sheet_of_drivers_leads_to_a_race(fnexx):
    fnexx("season new mine --without drivers,teams")
    report = fnexx("import", write("a.xlsx", DRIVERS))
    assert "so incomplete: Kestrel" in report
    assert "fnexx set teams Kestrel --chassis NAME" in report
    assert "Chassis: Sigmatec, " in report
    assert "Kestrel" in fnexx.refuses("race")
    fnexx("set teams Kestrel --chassis Sigmatec --engine DMW --tyre-maker Yokosuka")
    assert len(fnexx.json("race")) == 2


def test_a_second_field_in_the_sample_league_is_pointed_out(fnexx):
    fnexx("season new sample")
    result = fnexx.run("import", write("a.xlsx", DRIVERS))
    assert "--without drivers,teams" in result.stderr


def test_a_dry_run_tells_the_same_and_writes_nothing(empty):
    path, before = write("a.xlsx", LEAGUE), Path("seasons/fnexx.db").read_bytes()
    account, _verdict = empty("import --dry-run", path).split("Dry run")
    assert Path("seasons/fnexx.db").read_bytes() == before
    assert empty("import", path).startswith(account)


def test_importing_twice_changes_nothing_and_one_undo_takes_it_back(empty):
    empty("import", write("a.xlsx", LEAGUE))
    assert "No differences" in empty("import a.xlsx")
    assert "import a.xlsx" in empty("undo")
    assert empty.json("list drivers") == empty.json("list calendar") == []


def test_an_update_touches_only_what_it_gives(empty):
    empty("import", write("a.xlsx", DRIVERS))
    report = empty("import", write_text("b.csv", "Name|Low|Street\nANN|9|\nＢｏｂ|6|-"))
    assert "~ Ann (Low: 5 → 9)" in report
    assert listed(empty, "drivers", "name", "high", "low", "street") == [
        ("Ann", 7, 9, 1),
        ("Bob", 4, 6, 0),
    ]


def test_names_in_the_season_tell_what_a_bare_table_is(empty):
    empty("import", write("a.xlsx", LEAGUE))
    empty("import", write_text("b.csv", "Name|High\nVoltra|9"))
    assert listed(empty, "engines", "high") == [(9,)]


def test_accents_keep_names_apart_but_earn_a_warning(empty):
    empty("import", write("a.xlsx", "Driver|Team|High\nPérez|Kestrel|5"))
    result = empty.run("import", write("b.xlsx", "Driver|Team|High\nPerez|Kestrell|5"))
    assert "fnexx merge drivers Perez Pérez" in result.stderr
    assert '"Kestrell" resembles "Kestrel"' in result.stderr
    assert listed(empty, "drivers", "name") == [("Pérez",), ("Perez",)]


def test_every_problem_is_listed_and_nothing_is_imported(empty):
    sheets = LEAGUE | {
        "Drivers": "Driver|High|Low\nAnn|fast|#REF!\nBob|=4+3|100\nAnn|1|1",
        "Results": "Round|Driver|Pos\n1|Ann|1\n1|Bob|1",
    }
    refusal = empty.refuses("import", write("a.xlsx", sheets))
    cells = [line.split(":")[0].strip() for line in refusal.splitlines()[1:]]
    assert cells == [*(f"Drivers!{cell}" for cell in ("B2", "C2", "B3", "C3", "A4")), "Results!C3"]
    assert empty.json("list engines") == []


def test_replace_removes_the_rest_but_keeps_anyone_with_results(empty):
    empty("import", write("a.xlsx", LEAGUE))
    empty("race")
    empty("add drivers Cy")
    report = empty("import --replace", write("b.xlsx", "Driver|High\nAnn|8"))
    assert "so removed: Cy" in report
    assert "kept as reserves for their results: Bob" in report
    assert listed(empty, "drivers", "name", "role") == [("Ann", "race"), ("Bob", "reserve")]
    assert len(empty.json("list calendar")) == 2


def test_too_many_entries_are_refused(empty):
    rows = [["Driver", "High"], *([f"D{number}", 1.0] for number in range(201))]
    assert "at most 200 entries" in empty.refuses("import", write_text("a.csv", rows))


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
        assert "No differences" in fnexx(f"import {kind}.csv")
    if language == "en":
        fnexx("season new copy --empty")
        for kind in kinds:
            fnexx(f"import {kind}.csv")
        assert {kind: fnexx.json("list", kind) for kind in kinds} == lists
