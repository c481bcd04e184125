"""Each limit is refused, with its number, by a process that has 1 GB to do it in."""

import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.support.leagues import LEAGUE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")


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
    import resource

    if make:
        make()
    before = LEAGUE.read_bytes()
    done = small.process(
        line, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    assert limit in done.stderr.decode()
    assert LEAGUE.read_bytes() == before
