import csv
import io
import json

from wcwidth import wcswidth

from fnexx.common.table import Column, Table

NAMES = ["髙瀬 颯太", "Jürgen Weißhaupt", "007", "1e5", "=LOVE", "a|b <i>", "[red]x"]
TABLE = Table(
    [Column("name", "名前"), Column("points", "Points")],
    [{"name": name, "points": -index / 2} for index, name in enumerate(NAMES)],
)


def test_wide_and_accented_names_line_up_and_stay_as_typed():
    lines = TABLE.render("table").splitlines()
    assert len({wcswidth(line) for line in lines}) == 1
    assert all(line.startswith(name) for line, name in zip(lines[2:], NAMES, strict=True))


def test_json_keeps_numbers_and_names():
    assert json.loads(TABLE.render("json")) == TABLE.rows


def test_csv_guards_formulas_but_not_negative_numbers():
    rows = list(csv.reader(io.StringIO(TABLE.render("csv"))))
    assert (rows[0], rows[5]) == (["name", "points"], ["'=LOVE", "-2.0"])


def test_markdown_cannot_be_broken_by_a_name():
    assert r"a\|b &lt;i&gt;" in TABLE.render("markdown")


def test_names_survive_a_cp932_pipe(small):
    small("set drivers Ann --name 'Jürgen Weiß 髙瀬'")
    piped = small.process("list drivers", env={"PYTHONIOENCODING": "cp932"})
    assert "Jürgen Weiß 髙瀬" in piped.stdout.decode("utf-8")


def test_a_narrow_terminal_folds_cells_and_loses_nothing():
    wide = Table(
        [*TABLE.columns, Column("name", "Same again"), Column("name", "三度目")], TABLE.rows
    )
    fitted = wide.render("table", room=44)
    assert max(map(wcswidth, fitted.splitlines())) <= 44
    assert sorted("".join(fitted.replace("-", "").split())) == sorted(
        "".join(wide.render("table").replace("-", "").split())
    )
