"""Correcting a proposed mapping piece by piece, as the app's import page does."""

from fnexx.common.errors import Invalid
from fnexx.importing import corrections
from fnexx.importing.clues import Clues
from fnexx.importing.corrections import Shape
from fnexx.importing.reader import preview_file
from tests.support.leagues import refused
from tests.support.spreadsheets import write

ROSTER = """
    Driver | Team    | High | Medium | Low | Pace
    Gil    | Kestrel | 5    | 6      | 7   | 2
    Hal    | Kestrel | 4    | 4      | 4   | 1
"""


class Corrected:
    def __init__(self, league, rows):
        self.league, self.path = league, write("mine.xlsx", rows)
        proposal = preview_file(league, self.path)
        self.sheet, self.table = proposal.book.sheets[0], proposal.tables[0]

    def reshaped(self, kind, cells, header="", sideways=False):
        shape = Shape(kind, cells, header, sideways)
        return corrections.with_shape(self.table, shape, self.sheet, Clues())

    def added(self, table, kind="drivers"):
        return preview_file(self.league, self.path, mapping=[table]).outcome.kinds[kind].added


def test_a_column_feeds_only_the_field_that_it_is_given(league):
    file = Corrected(league, ROSTER)
    table = corrections.with_column(file.table, "F", "drivers", "wet")
    table = corrections.with_column(table, "C", "drivers", "low")
    gil = file.added(table)["Gil"]
    assert (gil["wet"], gil["low"], gil["medium"], gil.get("high")) == (2, 5, 6, None)
    assert "team" not in file.added(corrections.with_column(table, "B", "", ""))["Gil"]


def test_a_row_is_left_out_and_taken_back(league):
    file = Corrected(league, ROSTER)
    table = corrections.with_line_toggled(file.table, 2, file.sheet)
    assert [*file.added(table)] == ["Hal"]
    assert [*file.added(corrections.with_line_toggled(table, 2, file.sheet))] == ["Gil", "Hal"]


def test_a_shorter_range_keeps_the_columns_as_corrected(league):
    file = Corrected(league, ROSTER)
    file.table = corrections.with_column(file.table, "F", "drivers", "wet")
    added = file.added(file.reshaped("drivers", "A2:F2", "A1:F1"))
    assert {name: it["wet"] for name, it in added.items()} == {"Gil": 2}


def test_another_kind_has_its_columns_worked_out_anew(league):
    file = Corrected(league, "Name | High | Medium | Low\nVega | 5 | 4 | 3")
    vega = file.added(file.reshaped("engines", "A2:D", "A1:D1"), "engines")["Vega"]
    assert (vega["high"], vega["medium"], vega["low"]) == (5, 4, 3)


def test_a_table_with_no_header_is_told_column_by_column(league):
    file = Corrected(league, "Gil | 5\nHal | 4")
    with refused(Invalid, field="kind"):
        corrections.with_column(file.table, "A", "drivers", "name")
    table = file.reshaped("drivers", "A1:B2")
    for column, field in (("A", "name"), ("B", "high")):
        table = corrections.with_column(table, column, "drivers", field)
    assert {name: it["high"] for name, it in file.added(table).items()} == {"Gil": 5, "Hal": 4}


def test_a_range_that_is_none_is_refused_by_its_field(league):
    with refused(Invalid, field="range"):
        Corrected(league, ROSTER).reshaped("drivers", "F2:A1")


def test_a_table_of_mixed_lines_keeps_the_records_that_its_lines_use(league):
    file = Corrected(
        league,
        """
        Part    | Name  | High | Medium | Low
        Chassis | Lyra  | 3    | 4      | 4
        Engine  | Vega  | 5    | 4      | 3
        """,
    )
    table = corrections.without_idle_records(file.table, file.sheet)
    assert {record["says"] for record in table["record"]} == {"chassis", "engine"}
    assert [*file.added(table, "chassis"), *file.added(table, "engines")] == ["Lyra", "Vega"]
