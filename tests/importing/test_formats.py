"""Getting at a file's cells, whatever saved it, and refusing what cannot or must not be opened."""

import datetime
import random
import re
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt

from fnexx.common import limits
from fnexx.common.errors import Refusal
from fnexx.common.table import csv_cell
from fnexx.importing.cells.cells import Fault
from fnexx.importing.cells.opening import open_book
from tests.support.spreadsheets import read, records, rewrite, write, write_ods_xml, write_text

ROSTER = "Driver | High\nAnn | 7"


def cells(path, **options):
    rows = open_book(Path(path), **options).sheets[0].rows
    return [list(row.values()) for row in rows.values()]


def with_rows(xml):
    def change(name, text):
        return re.sub("<sheetData>.*</sheetData>", f"<sheetData>{xml}</sheetData>", text)

    return rewrite(write("a.xlsx", ROSTER), change)


def text_file(content):
    Path("a.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path("a.csv")


@pytest.mark.parametrize("ending", [".xlsx", ".xls", ".ods"])
def test_a_format_is_known_by_its_content(ending):
    assert cells(write(f"a{ending}", ROSTER).rename("a.csv")) == [["Driver", "High"], ["Ann", 7]]


def test_a_workbook_with_macros():
    def as_xlsm(name, text):
        plain = "openxmlformats-officedocument.spreadsheetml.sheet.main"
        return text.replace(plain, "ms-excel.sheet.macroEnabled.main")

    path = rewrite(write("a.xlsx", ROSTER), as_xlsm).rename("a.xlsm")
    with zipfile.ZipFile(path, "a") as package:
        package.writestr("xl/vbaProject.bin", b"\xd0\xcf\x11\xe0")
    assert records(read(path)) == {"drivers": ["Ann high=7"]}


def test_strict_ooxml():
    def strict(name, text):
        for old, new in (("spreadsheetml/2006", "spreadsheetml"), ("ument/2006", "ument")):
            text = text.replace(old, new)
        return text.replace("schemas.openxmlformats.org/s", "purl.oclc.org/ooxml/s")

    assert cells(rewrite(write("a.xlsx", ROSTER), strict))[1] == ["Ann", 7]


def test_furigana_escapes_and_formulas_in_xlsx():
    row = (
        '<c t="inlineStr"><is><r><t>森</t></r><r><t>_x000D_蓮</t></r>'
        "<rPh><t>モリ</t></rPh></is></c>"
        '<c><f>4+3</f><v>7</v></c><c t="str"><f>""</f><v></v></c><c><f>A1</f></c>'
        '<c t="e"><f>1/0</f><v>#DIV/0!</v></c><c t="b"><v>1</v></c>'
    )
    found = cells(with_rows(f"<row>{row}</row>"))
    assert found == [["森\r蓮", 7, Fault("=A1"), Fault("#DIV/0!"), True]]


def test_a_number_is_what_its_format_shows():
    workbook = openpyxl.Workbook()
    for column, code in enumerate(("000", 'm"月"d"日"', '0.0" km"'), start=1):
        workbook.active.cell(1, column, 7).number_format = code
    workbook.save("a.xlsx")
    assert cells("a.xlsx") == [["007", datetime.datetime(1900, 1, 7), 7]]


def test_errors_and_dates_in_xls_are_not_taken_for_blanks_or_numbers():
    workbook = xlwt.Workbook()
    row = workbook.add_sheet("S").row(0)
    row.set_cell_error(0, "#REF!")
    row.write(1, datetime.date(2027, 1, 2), xlwt.easyxf(num_format_str="m-d"))
    workbook.save("a.xls")
    assert cells("a.xls") == [[Fault("#REF!"), datetime.datetime(2027, 1, 2)]]


def test_ods_repeats_comments_and_errors():
    row = (
        '<table:table-cell table:number-columns-repeated="2" office:value-type="string">'
        "<office:annotation><text:p>quick</text:p></office:annotation>"
        "<text:p>A<text:s/>B</text:p></table:table-cell>"
        '<table:table-cell table:formula="of:=1/0"><text:p>#DIV/0!</text:p></table:table-cell>'
    )
    assert cells(repeated_ods(row, 2)) == [["A B", "A B", Fault("#DIV/0!")]] * 2


def repeated_ods(row, times):
    rows = f'<table:table-row table:number-rows-repeated="{times}">{row}</table:table-row>'
    return write_ods_xml("a.ods", f'<table:table table:name="S">{rows}</table:table>')


def test_hidden_sheets_are_left_out_and_hidden_rows_kept():
    workbook = openpyxl.load_workbook(write("a.xlsx", {"New": ROSTER, "Old": "Driver|High\nZed|1"}))
    workbook["Old"].sheet_state, workbook["New"].row_dimensions[2].hidden = "hidden", True
    workbook.save("a.xlsx")
    batch = read("a.xlsx")
    assert records(batch) == {"drivers": ["Ann high=7"]}
    assert "hidden row 2 is included" in batch.read[0].message
    assert "hidden" in batch.skipped[0].message
    assert records(read("a.xlsx", sheets=["old"])) == {"drivers": ["Zed high=1"]}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Pérez", "Hämäläinen", "O’Rourke", "Émile", "João", "Süß")),
        *(
            (name, "cp932")
            for name in (
                "髙瀬 颯太",
                "ｻﾄｳ 太郎",
                "森 一郎",
                "日本GP",
                "Aチーム",
                "J・バトン",
                "ﾍﾞﾙｶﾞｰ",
                "鹿",
            )
        ),
        pytest.param("Éo", "cp1252", marks=pytest.mark.xfail(strict=True, reason="read as cp932")),
        ("Zoë Lîlâ-Façôvä", "utf-8"),
        ("Gë Lîlâ-Liçsôvä", "utf-8-sig"),
        *(
            ("Pérez 森", name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ),
    ],
)
def test_the_encoding_is_worked_out(name, encoding):
    assert cells(write_text("a.csv", f"Driver|High\n{name}|7", encoding))[1] == [name, "7"]


@pytest.mark.parametrize("names", ["セナ プロスト マンセル ベルガー", "ｾﾅ ﾌﾟﾛｽﾄ ﾋﾟｹ"])
def test_english_headers_over_nothing_but_katakana(names):
    text = "\n".join(["Driver|High", *(f"{name}|7" for name in names.split())])
    assert [row[0] for row in cells(write_text("a.csv", text, "cp932"))[1:]] == names.split()


def test_an_encoding_can_be_named():
    path = write_text("a.csv", "Driver|High\nПетров|7", "cp1251")
    assert cells(path, encoding="cp1251")[1][0] == "Петров"
    for encoding, complaint in (("utf-8", "Line 2 is not utf-8"), ("hex", "no encoding called")):
        with pytest.raises(Refusal, match=complaint):
            cells(path, encoding=encoding)


@pytest.mark.parametrize(
    "text",
    [
        'sep=;\r\nDriver;High\r\n"Lee, Ann";7,0\r\n',
        "A title, with a comma\rDriver\tHigh\rLee, Ann\t7\r",
        'Driver, High\n"Lee, Ann", ="7"\n\x1a',
        '"Driver" , "High"\n"Lee, Ann" , 7',
    ],
)
def test_separators_quotes_and_line_endings(text):
    assert records(read(text_file(text))) == {"drivers": ["Lee, Ann high=7"]}


def test_columns_lined_up_with_extra_tabs():
    lined_up = "Driver\t\tHigh\tLow\nVosskuhler\t5\t4\nKell\t\t3\t2\n"
    assert cells(text_file(lined_up))[1:] == [["Vosskuhler", "5", "4"], ["Kell", "3", "2"]]
    with_a_blank = "Driver\tHigh\tLow\nKell\t\t2\nOde\t3\n"
    assert records(read(text_file(with_a_blank))) == {"drivers": ["Kell low=2", "Ode high=3"]}


@pytest.mark.parametrize(
    "text",
    [
        "Driver\t\tHigh\tMedium\tLow\nVosskuhler\t5\t4\t3\nKell\t\t3\t\t2\n",
        "Driver\t\tHigh\tMedium\tLow\nVosskuhler\t5\t\t4\t\t3\nKell\t\t3\t\t\t\t2\n",
    ],
    ids=["stops of 8", "stops of 4"],
)
def test_a_blank_among_lined_up_columns_is_found_by_the_tab_stops(text):
    drivers = ["Vosskuhler high=5 low=3 medium=4", "Kell high=3 low=2"]
    assert records(read(text_file(text))) == {"drivers": drivers}


@pytest.mark.parametrize("name", ["=x", "'=x", "''+1", "#N/A", "'#N/A", "#7", "'t Hart"])
def test_any_name_survives_our_own_csv(name):
    assert cells(text_file(f"{csv_cell(name)},5")) == [[name, "5"]]


@pytest.mark.parametrize("both", ["<v>Ann</v>{}", "{}<v>Ann</v>"])
def test_a_cell_with_a_value_and_an_inline_string_is_read_once(both):
    cell = f'<c r="A2" t="inlineStr">{both.format("<is><t>Ann</t></is>")}</c>'
    path = rewrite(write("a.xlsx", ROSTER), lambda _, xml: re.sub('<c r="A2".*?</c>', cell, xml))
    assert cells(path)[1] == ["Ann", 7]


def test_only_our_own_guard_loses_its_apostrophe():
    assert cells(text_file("'=LOVE,'t Hart")) == [["=LOVE", "'t Hart"]]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("Driver,High,Low\nAnn,5,0,4\n", "D2: the row has more values than there are headings"),
        ('Driver,High\n"Ann,5\nBob,4\n', "Row 2 opens a quotation mark"),
        ("Driver,High\n#REF!,5\n", 'A2: Driver cannot be "#REF!"'),
        pytest.param("Driver,High" + "\n" * 2_000_000 + "Ann,5", "1,048,576 lines", id="empty"),
        (b"%PDF-1.7\n%\xe2\xe3", "is not a readable spreadsheet"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x81", "is not a readable spreadsheet"),
        ("<html><table>", "is not a readable spreadsheet"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "protected by a password"),
        (b"", "Found nothing to import"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(content, complaint):
    with pytest.raises(Refusal, match=re.escape(complaint)):
        read(text_file(content))


@pytest.mark.parametrize("ending", [".xlsx", ".xls", ".ods"])
def test_a_damaged_workbook_is_read_or_refused(ending):
    whole, dice = write(f"a{ending}", ROSTER).read_bytes(), random.Random(1)
    with pytest.raises(Refusal, match=r"^a.csv is damaged or incomplete[^\n]*$"):
        read(text_file(whole[: len(whole) // 3]))
    for _trial in range(60):
        damaged = bytearray(whole)
        damaged[dice.randrange(len(whole))] = dice.randrange(256)
        try:
            assert read(text_file(bytes(damaged))).items
        except Refusal as refusal:
            assert str(refusal)


def test_a_sheet_costs_only_its_filled_cells():
    stray = with_rows('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')
    empty = repeated_ods('<table:table-cell table:number-columns-repeated="16384"/>', 10**9)
    tracemalloc.start()
    found = cells(stray), cells(empty)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == ([[1]], [])
    assert peak < 100_000_000


def test_past_a_limit_a_file_is_refused_with_the_number(monkeypatch):
    filled = '<table:table-cell office:value-type="float" office:value="1"/>'
    for path in (repeated_ods(filled, 10**9), text_file("x\n" * 100_001)):
        with pytest.raises(Refusal, match="limit of 100,000 filled rows"):
            cells(path)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2_000_000)
    with zipfile.ZipFile(write("a.xlsx", ROSTER), "a", zipfile.ZIP_DEFLATED) as package:
        package.writestr("padding", b" " * 2_000_000)
    with pytest.raises(Refusal, match="limit of 2 MB, once unpacked"):
        cells("a.xlsx")
