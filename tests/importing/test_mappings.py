"""Telling the importer how to read a file: by letters, by a mapping, and from its memory."""

import random
import re
from pathlib import Path

import pytest

from fnexx.common.cells import address, column_letters
from fnexx.common.errors import Invalid, NotAllowed, NotFound
from fnexx.importing.cells.opening import open_book
from fnexx.importing.clues import Clues
from fnexx.importing.reader import preview_file
from fnexx.league.league import League
from tests.support.leagues import LEAGUE
from tests.support.spreadsheets import (
    imported,
    read,
    read_book,
    records,
    refused,
    remedies,
    unaccounted,
    write,
    write_text,
)

NAMES = ["Ann", "Total", "Engine", "Driver", "Low", "佐藤 琢磨", "※ note", "007", "DNF", "Team: K"]
HEADERS = ["Driver", "High", "Pos", "Round", "Total", "謎", "Notes", 1.0, 2.0, None]
FIELDS = {
    "drivers": {"team": NAMES, "number": range(99), "high": range(-3, 9), "low": range(9)},
    "engines": {"high": range(9), "medium": range(9), "low": range(9)},
    "circuits": {"country": NAMES, "laps": range(1, 99), "speed": ["high", "low"]},
}


def any_table(dice):
    """A sheet with junk around a table, the mapping of that table, and the records in it."""
    kind = dice.choice([*FIELDS])
    wanted = [
        {"name": name} | {field: dice.choice(values) for field, values in FIELDS[kind].items()}
        for name in dice.sample(NAMES, dice.randint(1, 8))
    ]
    order = dice.sample([*wanted[0], "junk", "junk"], len(wanted[0]) + 2)
    top, left, sideways = dice.randint(1, 9), dice.randint(0, 9), dice.random() < 0.3
    cells = {(dice.randrange(top), dice.randrange(20)): dice.choice(NAMES) for _junk in range(3)}
    if dice.random() < 0.7:
        cells |= {(top - 1, left + at): dice.choice(HEADERS) for at in range(len(order))}
    for row, record in enumerate(wanted, start=top):
        cells |= {
            (row, left + at): record.get(it, dice.choice(HEADERS)) for at, it in enumerate(order)
        }
    corners = [(top, left), (top + len(wanted) - 1, left + len(order) - 1)]
    if sideways:
        cells = {(column, row): cell for (row, column), cell in cells.items()}
        corners = [corner[::-1] for corner in corners]
    refer = (lambda at: f"row{at + 1}") if sideways else column_letters
    record = {it: refer(left + at) for at, it in enumerate(order) if it != "junk"} | {"kind": kind}
    span = ":".join(address(*corner) for corner in corners)
    rows = [[cells.get((row, column)) for column in range(22)] for row in range(22)]
    return rows, {"range": span, "sideways": sideways, "record": [record]}, kind, wanted


@pytest.mark.parametrize("seed", range(60))
def test_any_table_reads_back_through_its_mapping_and_no_cell_is_lost(seed):
    rows, mapping, kind, wanted = any_table(random.Random(seed))
    path = write_text("a.csv", rows) if seed % 3 else write("a.xlsx", rows)
    batch, pages = read_book(open_book(path), path, Clues(), [mapping], is_exact=True)
    assert ([item.values for item in batch.items[kind]], batch.problems) == (wanted, [])
    assert unaccounted(batch, pages) == []
    try:
        assert unaccounted(*read_book(open_book(path), path, Clues())) == []
    except (NotFound, Invalid) as refusal:
        assert refusal.problems


@pytest.mark.parametrize("top", ["", "My league\n", "Wer|Stall|Tempo\n", "List\n\nx|y|z\n"])
def test_a_table_that_is_told_needs_no_header(top):
    path = write("a.xlsx", top + "Ann|Engine|7\nLow|Kestrel|5\nCy|Kestrel")
    batch = read(path, {"A": "name", "B": "team", "C": "high"}, kind="drivers")
    assert records(batch)["drivers"] == [
        "Ann high=7 team=Engine",
        "Low high=5 team=Kestrel",
        "Cy team=Kestrel",
    ]


def test_a_told_table_may_begin_with_a_line_that_lacks_its_figures():
    batch = read(write("a.xlsx", "Ann||K\nBob|4|K"), {"A": "name", "B": "high"}, kind="drivers")
    assert records(batch) == {"drivers": ["Ann", "Bob high=4"]}


def test_a_sideways_table_is_told_by_its_rows():
    batch = read(write("a.xlsx", "V8|V10\n4|5"), {"row1": "name", "row2": "high"}, kind="engines")
    assert records(batch) == {"engines": ["V8 high=4", "V10 high=5"]}


@pytest.fixture
def empty(fnexx):
    fnexx("season new test --empty --seed 1")
    return fnexx


def test_sheets_that_are_told_to_be_results_are_rounds_in_order(empty):
    path = write(
        "a.xlsx", {"Port": "Pos|Driver\n1|Ann\n2|Bob", "Ridge": "Pos|Driver\n1|Bob\n2|Ann"}
    )
    assert remedies(refused(path).problems) == [("sheets-as-rounds", {})] * 2
    rounds = imported(path, kind="results").rounds
    assert [(it.round, it.circuit, it.winner) for it in rounds] == [
        (1, "Port", "Ann"),
        (2, "Ridge", "Bob"),
    ]


def ratings(fnexx, kind="drivers"):
    return {row["name"]: (row["high"], row["low"]) for row in fnexx.json(f"list {kind}")}


def edit(old, new):
    text = Path("m.toml").read_text(encoding="utf-8")
    assert old in text
    Path("m.toml").write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def saved(empty):
    path = write_text("may.csv", "Driver|High|Low|Wet pace\nAnn|7|5|1\nBob|4|6|2\nTotal|11|11|3")
    imported(path, dry_run=True, save_mapping="m.toml")
    return path


def test_a_mapping_is_corrected_and_then_remembered_for_a_longer_file(empty, saved):
    edit('low = "C"', 'low = "D"')
    imported(saved, mapping="m.toml")
    assert ratings(empty) == {"Ann": (7, 1), "Bob": (4, 2)}
    later = "Driver|High|Low|Wet pace\nAnn|7|5|1\nBob|4|6|2\nCy|3|3|0\nTotal|14|14|3"
    outcome = imported(write_text("may.csv", later))
    assert ratings(empty) == {"Ann": (7, 1), "Bob": (4, 2), "Cy": (3, 0)}
    assert ("read-afresh", {}) in remedies(outcome.warnings)
    imported("may.csv", afresh=True)
    assert ratings(empty)["Ann"] == (7, 5)
    assert not imported("may.csv").changes_anything


def test_what_was_told_serves_a_later_version_but_no_other_file(empty):
    imported(write_text("may.csv", "Name|High|Low\nV8|4|5\nV10|5|3"), kind="engines")
    imported(write_text("june.csv", "Name|High|Low\nV8|4|5\nV10|6|3\nW1|1|1\nW2|1|1\nW3|1|1"))
    assert len(ratings(empty, "engines")) == 5
    cars = write_text("cars.csv", "Name|High|Low\nArden|4|5\nLola|2|2")
    assert remedies(refused(cars).problems)[0][0] == "choose-kind"


def test_a_dry_run_and_an_undone_import_teach_nothing(empty):
    path = write_text("a.csv", "V8|4\nV10|5")
    told = {"kind": "engines", "columns": {"A": "name", "B": "high"}}
    imported(path, dry_run=True, **told)
    refused(path, NotFound)
    imported(path, **told)
    assert not imported(path).changes_anything
    empty("undo")
    refused(path, NotFound)


def test_a_mapping_is_saved_even_from_a_file_that_is_refused(empty):
    path = write_text("a.csv", "Ann|7\nBob|4")
    assert remedies(refused(path, save_mapping="m.toml").problems) == [("name-columns", {})]
    edit(
        '# [[table.record]]\n# kind = "drivers"\n# name = "A"',
        '[[table.record]]\nkind = "drivers"\nname = "A"\nhigh = "b"',
    )
    imported(path, mapping="m.toml")
    assert ratings(empty) == {"Ann": (7, None), "Bob": (4, None)}


def test_a_front_end_previews_a_file_corrects_its_mapping_and_imports_it(empty):
    league = League(Path(LEAGUE))
    path = write_text("a.csv", "Driver|High|Pace\nAnn|quick|7\nBob|3|4")
    proposal = preview_file(league, path)
    assert [str(problem.cell) for problem in proposal.refusal.problems] == ["a!B2"]
    assert proposal.refusal.remedy.action == "correct-or-map"
    assert proposal.book.sheets[0].rows[1][1] == "quick"
    proposal.tables[0]["record"][0]["high"] = "C"
    corrected = preview_file(league, path, mapping=proposal.tables)
    assert (list(corrected.outcome.kinds["drivers"].added), ratings(empty)) == (["Ann", "Bob"], {})
    imported(path, mapping=corrected.tables)
    assert ratings(empty) == {"Ann": (7, None), "Bob": (4, None)}


def test_saving_a_mapping_overwrites_nothing_else(saved):
    refused(saved, NotAllowed, save_mapping=saved)
    assert saved.read_text(encoding="utf-8").startswith("Driver")


def test_a_mapping_refuses_a_file_whose_columns_have_moved(saved):
    moved = write_text("b.csv", "Driver|Low|High|Wet pace\nAnn|5|7|1")
    assert 'expects "High" at b!B1' in str(refused(moved, mapping="m.toml"))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"drivers"', '"pilots"', 'Table 1 of the mapping: kind cannot be "pilots"'),
        ('low = "C"', 'slow = "C"', 'a key cannot be "slow"'),
        ('low = "C"', 'low = "Z"', "expected one of the range's A to D"),
        ('low = "C"', 'low = { column = "C", read = 5 }', 'read cannot be "5"'),
        ('low = "C"', "low = C", "m.toml is not valid TOML"),
        ('name = "A"', "", "name is missing"),
        ('"A2:D"', '"D9:A2"', "expected cells such as A2:F20"),
        ("line = 4", 'line = "x"', "expected a line such as 7"),
        ("[[table", "[[tables", "has no [[table]]"),
    ],
)
def test_an_unsound_mapping_is_refused_by_its_cause(saved, old, new, complaint):
    edit(old, new)
    with pytest.raises(Invalid, match=re.escape(complaint)):
        imported(saved, mapping="m.toml")


def test_a_remembered_round_is_not_given_to_the_next_races_file(empty):
    def race(name, order):
        lines = (f"{place}|{driver}|Arden" for place, driver in enumerate(order, 1))
        return write_text(name, "\n".join(["Pos|Driver|Team", *lines]))

    imported(write_text("calendar.csv", "Round|Circuit\n1|Spa\n2|Monza"))
    imported(race("R1.csv", ["Ann", "Bob", "Cy", "Di"]), dry_run=True, save_mapping="m.toml")
    imported("R1.csv", mapping="m.toml")
    imported(race("R2.csv", ["Bob", "Ann", "Cy", "Di"]))
    assert [empty.json(f"results {number}")[0]["driver"] for number in (1, 2)] == ["Ann", "Bob"]


def test_a_column_that_is_newer_than_the_mapping_earns_a_warning(saved):
    imported(saved, mapping="m.toml")
    later = "Driver|High|Low|Wet pace|Medium\nAnn|7|5|1|3\nBob|4|6|2|3\nTotal|11|11|3"
    outcome = imported(write_text("may.csv", later))
    assert any("Medium" in warning.message for warning in outcome.warnings)


def test_a_lesson_that_no_longer_fits_its_file_is_not_dropped_in_silence(saved):
    imported(saved, mapping="m.toml")
    outcome = imported(write_text("may.csv", "My league\nDriver|High|Low\nAnn|7|5"))
    assert "what you said of may.csv is not used" in outcome.warnings[0].message


@pytest.mark.parametrize("total", ["合計", "Average", "Kestrel total"])
def test_a_total_that_is_newer_than_the_mapping_is_no_driver(empty, total):
    lines = "Driver|Team|High\nAnn|Kestrel|2\nTotal|Kestrel|4"
    imported(write_text("a.csv", lines), dry_run=True, save_mapping="m.toml")
    text = Path("m.toml").read_text(encoding="utf-8")
    Path("m.toml").write_text(re.sub(r"(?s)skip = .*?\]\n", "", text), encoding="utf-8")
    imported("a.csv", mapping="m.toml")
    outcome = imported(write_text("a.csv", f"{lines}\n{total}||6"))
    assert [row["name"] for row in empty.json("list drivers")] == ["Ann", "Total"]
    assert [skip.cell.row for skip in outcome.batch.skipped] == [3]


def test_a_file_that_is_filled_in_afresh_for_each_race_is_asked_for_its_round(empty):
    imported(write_text("calendar.csv", "Round|Circuit\n1|Spa\n2|Monza"))
    path = write_text("result.csv", "Pos|Driver\n1|Ann\n2|Bob")
    imported(path, round=1, dry_run=True, save_mapping="m.toml")
    imported(path, mapping="m.toml")
    assert not imported(path).changes_anything
    write_text("result.csv", "Pos|Driver\n1|Bob\n2|Ann")
    assert refused(path).remedy.action == "name-round"
    imported(path, round=2)
    assert [empty.json(f"results {number}")[0]["driver"] for number in (1, 2)] == ["Ann", "Bob"]


def test_a_told_table_of_names_knows_its_header_by_the_numbers_beside_them():
    path = write_text("a.csv", "Wer|Wo|Wie\nAnn|Kestrel|5\nBob|Heron|4")
    batch = read(path, kind="drivers", columns={"A": "name", "B": "team"})
    assert records(batch)["drivers"] == ["Ann team=Kestrel", "Bob team=Heron"]


def test_whoever_named_the_kind_is_not_asked_to_name_it(empty):
    problems = refused(write_text("a.csv", "Wer|Wo\nAnn|Kestrel"), kind="drivers").problems
    assert remedies(problems) == [("map-header", {})]
