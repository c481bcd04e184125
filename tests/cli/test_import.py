"""What the terminal adds to an import: its flags, its report, and remedies as commands."""

import pytest

from tests.support.spreadsheets import write, write_text

DRIVERS = "Driver|Team|High|Medium|Low\nAnn|Kestrel|7|6|5\nBob|Kestrel|4|5|6"


@pytest.fixture
def empty(fnexx):
    fnexx("season new test --empty --seed 1")
    return fnexx


def test_a_sheet_of_drivers_leads_to_a_race(fnexx):
    fnexx("season new mine --without drivers,teams")
    report = fnexx("import", write("a.xlsx", DRIVERS))
    assert "so incomplete: Kestrel" in report
    assert "fnexx set teams Kestrel --chassis NAME" in report
    assert "Chassis: Sigmatec, " in report
    assert "Kestrel" in fnexx.refuses("race")
    fnexx("set teams Kestrel --chassis Sigmatec --engine DMW --tyre-maker Yokosuka")
    assert len(fnexx.json("race")) == 2


def test_the_report_tells_each_change_and_a_dry_run_the_same(empty):
    empty("import", write("a.xlsx", DRIVERS))
    assert "No differences" in empty("import a.xlsx")
    path = write("b.xlsx", "Driver|Low|BMI\nAnn|9|30")
    account, _verdict = empty("import --replace --dry-run", path).split("Dry run")
    assert "~ Ann (Low: 5 → 9)\n  - not in the file, so removed: Bob" in account
    assert "known header. To say what a column holds, add --map HEADER=FIELD." in account
    assert empty("import --replace", path).startswith(account)


def test_the_report_of_results_tells_how_to_go_on(empty):
    empty("rules set points.table 9,6,4")
    report = empty("import --round 1", write_text("a.csv", "Pos|Driver\n1|Ann\n2|Cy"))
    assert "scored 9,6,4." in report
    assert "fnexx add calendar" in report
    report = empty("import --round 1", write_text("a.csv", "Pos|Driver\nDNF|Ann\n1|Di"))
    assert "~ Ann (Position: 1 → -, Status: finished → retired)" in report
    assert "+ added to the round: Di\n    - not in the file, so removed: Cy" in report


def test_flags_say_what_a_file_holds(empty):
    path = write("a.xlsx", {"One": "Name|Power|Medium|Low\nVoltra|5|4|3", "Two": DRIVERS})
    empty("import --sheet One --as engine --map Power＝high", path)
    assert [(row["name"], row["high"]) for row in empty.json("list engines")] == [("Voltra", 5)]
    assert empty.json("list drivers") == []
    assert "expected HEADER=FIELD" in empty.refuses("import --map Power", path)


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        ("Name|High|Medium|Low\nArden|3|4|4", "Add --as drivers | --as chassis | --as engines."),
        ("Driver|High|High\nAnn|3|4", "a!B1. Rename one. To leave it out, add --map C=skip."),
        ("Pos|Driver\n1|Ann\n2|Bob", "For a result, add --round N."),
    ],
)
def test_each_problem_is_followed_by_its_flag(empty, rows, advice):
    assert advice in empty.refuses("import", write_text("a.csv", rows))


def test_a_warning_gives_a_command_to_paste(empty):
    empty("import", write("a.xlsx", "Driver|High\nJo Pérez|5"))
    result = empty.run("import", write("b.xlsx", "Driver|High\nJo Perez|5"))
    assert 'fnexx merge drivers "Jo Perez" "Jo Pérez"' in result.stderr


def test_replacing_a_race_takes_two_flags(small):
    small("race")
    path = write_text("r1.csv", "Pos|Driver\n1|Ann")
    assert "--replace --yes" in small.refuses("import", path)
    assert "Add --yes" in small.refuses("import --replace", path)
    assert "Next: round 2" in small("import --replace --yes", path)


def test_a_mapping_is_saved_used_and_forgotten(empty):
    path = write_text("a.csv", "Name|High|Low\nV8|4|5")
    assert "The mapping is in m.toml" in empty(
        "import --as engines --dry-run --save-mapping m.toml", path
    )
    assert "+ V8" in empty("import --mapping m.toml", path)
    assert "--as engines" not in empty("import", path)
    assert "already says" in empty.refuses("import --mapping m.toml --as drivers", path)
