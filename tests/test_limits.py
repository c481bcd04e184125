"""What passes a limit is refused, with its number, and all else fits in 1 GB."""

import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from fnexx.common import limits
from fnexx.exporting import saving
from fnexx.exporting.workbooks.pages import Binder
from fnexx.league import backups
from tests.support.app import visitor
from tests.support.leagues import LEAGUE
from tests.support.operations import run_season

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


def big_file():
    with Path("in").open("wb") as file:
        file.truncate(50_000_001)


def workbook_that_unpacks_too_far():
    openpyxl.Workbook().save("plain.xlsx")
    with (
        zipfile.ZipFile("plain.xlsx") as plain,
        zipfile.ZipFile("in", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
    ):
        for name in plain.namelist():
            with packed.open(name, "w") as part:
                part.write(plain.read(name))
                for _megabyte in range(501 if name.endswith("sheet1.xml") else 0):
                    part.write(b" " * 1_000_000)


def table(header, row, count):
    return lambda: Path("in").write_text(
        "\n".join([header, *(row.format(number) for number in range(1, count + 1))])
    )


@pytest.mark.parametrize(
    ("make", "line", "limit"),
    [
        (big_file, "import in", "50 MB"),
        (workbook_that_unpacks_too_far, "import in", "500 MB"),
        (table("round,driver,position", "1,Ann,1", 100_001), "import in", "100,000"),
        (table("driver,team,high,medium,low", "Driver {},Red,5,5,5", 201), "import in", "200"),
        (table("round,circuit", "{},Fuji", 201), "import in", "200"),
        (None, f"add drivers {'x' * 201}", "200"),
        (None, "set drivers Ann --low -100", "-99"),
        (None, "set circuits Fuji --laps 2001", "2000"),
        (None, "odds --runs 1000001", "1,000,000"),
    ],
    ids=["file", "unpacked", "rows", "entries", "rounds", "name", "rating", "laps", "runs"],
)
def test_a_limit_is_refused_within_a_gigabyte(small, make, line, limit):
    if make:
        make()
    before = LEAGUE.read_bytes()
    done = small.process(line, preexec_fn=cap_memory)
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    assert limit in done.stderr.decode()
    assert LEAGUE.read_bytes() == before


def test_a_file_takes_no_more_memory_than_its_size_whatever_its_limit(small, league):
    backups.back_up(league)
    assert small.process("restore --yes", preexec_fn=cap_memory).returncode == 0


@pytest.mark.parametrize("line", ["standings", "sheet --round all -o a.xlsx"])
def test_a_long_workbook_holds_the_cells_of_one_round_at_a_time(small, league, monkeypatch, line):
    add, filled = Binder.add, []

    def add_and_count(binder, title):
        filled.append(sum(bool(sheet._cells) for sheet in binder.workbook))
        return add(binder, title)

    run_season(league)
    monkeypatch.setattr(Binder, "add", add_and_count)
    small(f"export {line}")
    assert 0 < max(filled) < 6 < len(filled)


def test_too_long_a_pdf_is_refused_and_the_smaller_ways_work(small, monkeypatch):
    for limit in ("SHEET_PDF_LINES", "STANDINGS_PDF_LINES"):
        monkeypatch.setattr(limits, limit, 70)
    monkeypatch.setattr(saving, "find_libreoffice", lambda: "soffice")
    monkeypatch.setattr(saving, "_convert", lambda *_args: b"%PDF")
    for line in ("standings", "sheet --round all"):
        assert "hold 2 races, not 3" in small.refuses(f"export {line} -o a.pdf")
    reply = visitor().post("/seasons/1/print/standings", data={"ending": ".pdf"}).json
    assert "hold 2 races" in reply["refused"]
    small("export sheet --round 2 -o a.pdf")
    small("export standings -o a.xlsx")
