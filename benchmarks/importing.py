"""What an import costs: against pandas reading the same file, at scale, and on sparse sheets.

Usage: python benchmarks/importing.py
"""

import random
import shutil
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from measure import Command, Report, compare, fnexx, python, run, scratch_folder
from openpyxl import Workbook

ROUNDS = 200
DRIVERS = (("Driver", "Team", "High", "Medium", "Low"), ("Ann Lee", "Kestrel", 7, 6, 5))


def results_workbook(name: str, entries: int) -> str:
    dice, workbook = random.Random(1), Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.append(
        ("round", "circuit", "driver", "team", "position", "status", "grid", "fastest_lap")
    )
    for number in range(1, ROUNDS + 1):
        for place, car in enumerate(dice.sample(range(entries), entries), start=1):
            ending = (place, "finished") if place <= 0.8 * entries else (None, "retired")
            names = (f"Circuit {number % 20}", f"Driver {car}", f"Team {car // 2}")
            sheet.append((number, *names, *ending, car + 1, "yes" if place == 2 else None))
    workbook.save(name)
    return name


def roster_with(name: str, extra_rows: Iterable[bytes]) -> str:
    """The rows are streamed in as XML: a child's peak memory counts what this process holds."""
    workbook = Workbook()
    for row in DRIVERS:
        workbook.worksheets[0].append(row)
    workbook.save("plain.xlsx")
    with ZipFile("plain.xlsx") as plain, ZipFile(name, "w", ZIP_DEFLATED) as padded:
        for part in plain.namelist():
            before, end_of_rows, after = plain.read(part).partition(b"</sheetData>")
            with padded.open(part, "w") as stream:
                stream.writelines(
                    chain([before], extra_rows if after else (), [end_of_rows, after])
                )
    return name


def formatted_row(number: int) -> bytes:
    cells = "".join(f'<c r="{letter}{number}" s="0"/>' for letter in "ABC")
    return f'<row r="{number}" ht="20" customHeight="1">{cells}</row>'.encode()


def importing(name: str) -> Command:
    return fnexx("--db", f"{Path(name).stem}.db", "import", name)


def start_afresh() -> None:
    for name in ("small", "large", "stray", "empty"):
        shutil.copy("blank.db", f"{name}.db")


def main() -> None:
    report = Report()
    with scratch_folder():
        run(fnexx("--db", "blank.db", "season", "new", "bench", "--empty"))
        small, large = results_workbook("small.xlsx", 20), results_workbook("large.xlsx", 200)
        pandas = python(f"import pandas; pandas.read_excel({small!r}, engine='openpyxl')")
        ratio, _cost = compare(importing(small), pandas, 5, start_afresh)
        report.at_most("import of 4,000 result rows / pandas.read_excel", ratio, 3)
        ratio, _cost = compare(importing(large), importing(small), 3, start_afresh)
        report.at_most("import of 40,000 result rows / of 4,000", ratio, 12)
        stray = roster_with("stray.xlsx", [b'<row r="5000"><c r="XFD5000"><v>1</v></c></row>'])
        cost = run(importing(stray))
        report.at_most("memory with a stray cell at XFD5000", cost.megabytes, 300, "MB")
        empty = roster_with("empty.xlsx", map(formatted_row, range(3, 1_000_003)))
        cost = run(importing(empty))
        report.at_most("memory with a million formatted empty rows", cost.megabytes, 300, "MB")
    report.finish()


if __name__ == "__main__":
    main()
