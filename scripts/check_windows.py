"""Run the launcher, the portable zip and the app under Wine, as Japanese Windows.

Usage: python scripts/check_windows.py [launcher] [zip]

Needs Debian's wine, wine64, locales and binutils, micromamba, and the `lint` extra.
Wine is not Windows: it has its own cmd and console, and no Explorer, PowerShell or Excel.
"""

import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import tomllib
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import openpyxl
from build_windows_zip import ROOT, UV, build, fetch_python, for_windows, run
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart
from wine import PATIENCE_SECONDS, Window, Wine, japanese_windows

LAUNCHER = r".\start-fnexx.bat"
PAUSED = "続けるには"
ADDRESS = r"http://127\.0\.0\.1:\d+/\?token=\w{48}"
DRIVERS = {
    "髙橋 凛": "暁レーシング",
    "Théo Garnier": "暁レーシング",
    "ソニア・表": "Kestrel",
    "Ann Lee": "Kestrel",
}


@contextmanager
def checking(what: str) -> Iterator[None]:
    began = time.monotonic()
    yield
    print(f"ok: {what} ({time.monotonic() - began:.0f} s)", flush=True)


def until(condition: Callable[[], object], window: Window) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline and window.process.poll() is None, window.text
        time.sleep(0.1)


def players_workbook() -> bytes:
    book = openpyxl.Workbook()
    drivers, teams = book.worksheets[0], book.create_sheet("チーム")
    drivers.append(["ドライバー", "チーム", "高速", "中速", "低速"])
    for rating, (name, team) in enumerate(DRIVERS.items(), 4):
        drivers.append([name, team, rating, 6, 5])
    teams.append(["チーム", "シャシー", "エンジン", "タイヤ"])
    teams.append(["暁レーシング", "Kurogane", "Raiden", "Vacheron"])
    teams.append(["Kestrel", "Sigmatec", "DMW", "Yokosuka"])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def check_race_sheet(content: bytes) -> None:
    book = openpyxl.load_workbook(io.BytesIO(content))
    cells = {str(cell) for sheet in book for row in sheet.values for cell in row}
    assert cells >= {*DRIVERS, "ドライバー"}, book.sheetnames
    assert any(cell.startswith("=") for cell in cells)


class Browser:
    def __init__(self, address: str) -> None:
        self._origin, _slash, entrance = address.rpartition("/")
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.first_page = self.get(f"/{entrance}").decode()

    def get(self, path: str, body: bytes | None = None, kind: str = "") -> bytes:
        request = Request(self._origin + path, body, {"Content-Type": kind} if kind else {})
        with self._opener.open(request, timeout=PATIENCE_SECONDS) as response:
            return bytes(response.read())

    def post(self, path: str, **form: Any) -> Any:
        boundary, body = encode_multipart(form)
        reply = json.loads(self.get(path, body, f'multipart/form-data; boundary="{boundary}"'))
        assert not reply.get("refused"), reply
        return reply


def double_click(wine: Wine, folder: Path, **variables: str) -> Window:
    """In place of a browser is a program that notes the address in opened.txt."""
    browser = wine.drive / "browser.bat"
    browser.write_text("@echo %*>C:\\opened.txt\n", newline="\r\n")
    (wine.drive / "opened.txt").unlink(missing_ok=True)
    return wine.start(folder, LAUNCHER, BROWSER=wine.path(browser), **variables)


def opened(wine: Wine, window: Window) -> str:
    address, note = window.wait_for(ADDRESS), wine.drive / "opened.txt"
    until(lambda: note.exists() and address in note.read_text(), window)
    return address


def fails_and_stays_open(window: Window, *words: str) -> None:
    window.wait_for(PAUSED)
    assert window.process.poll() is None
    window.press_return()
    said = window.ends(1)
    assert all(word in said for word in words), said


def use_the_app(wine: Wine, folder: Path, window: Window) -> None:
    address = opened(wine, window)
    browser = Browser(address)
    assert 'lang="ja"' in browser.first_page
    assert "<code>start-fnexx.bat</code>" in browser.first_page
    assert "すべて展開" in browser.get("/manual/install").decode()
    with checking("a second double-click opens the same app"):
        second = double_click(wine, folder)
        assert address in second.ends() and opened(wine, second) == address
    with checking("the app imports a workbook, prints a sheet, gives odds and runs the season"):
        import_page = browser.post("/seasons", name="二〇二七", seed="1", origin="workbook")["go"]
        season = import_page.removesuffix("/import")
        file = FileStorage(io.BytesIO(players_workbook()), "名簿.xlsx")
        browser.post(browser.post(import_page, file=file)["go"])
        check_race_sheet(browser.get(browser.post(f"{season}/print/sheet")["download"]))
        forecast = browser.post(f"{season}/odds", runs="200")["address"]
        until(lambda: json.loads(browser.get(forecast))["state"] == "finished", window)
        assert "髙橋 凛" in json.loads(browser.get(forecast))["chart"]
        winners = []
        while "progress" in (reply := browser.post(f"{season}/run")):
            winners += [name for name in DRIVERS if name in reply["lines"][0]]
        assert len(winners) > 9, winners  # of 17 rounds: in some, none of four cars finishes
        assert "チャンピオン" in browser.get(season).decode()
    browser.post("/quit")
    assert "Traceback" not in window.ends()


def fetch_wheels(version: str, folder: Path) -> Path:
    """What pip would fetch, since Wine is given no way to the network."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    folder.mkdir()
    (wanted := folder / "wanted.in").write_text("\n".join([*needs, "editables"]))
    pinned = folder / "pinned.txt"
    run(*UV, "pip", "compile", *for_windows(version), wanted, "--output-file", pinned)
    target = ("--platform", "win_amd64", "--python-version", version, "--only-binary", ":all:")
    pip = (sys.executable, "-m", "pip", "download", "-qq", "--disable-pip-version-check")
    run(*pip, "--no-deps", *target, "--dest", folder, "--requirement", pinned)
    return folder


def copy_checkout(folder: Path) -> None:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)


def check_launcher(wine: Wine, python: Path) -> None:
    folder = wine.home / "デスクトップ" / "fnexx (1)"
    folder.mkdir(parents=True)
    with checking("the launcher, alone and with too old a Python, says what to do"):
        shutil.copy(ROOT / "start-fnexx.bat", folder)
        fails_and_stays_open(double_click(wine, folder), "Extract All", "すべて展開")
        copy_checkout(folder)
        old = {"WINEPATH": wine.path(fetch_python("3.10", wine.folder / "old"))}
        assert "3.10" in wine.start(folder, "python", "--version", **old).ends()
        fails_and_stays_open(double_click(wine, folder, **old), "python.org", "3.11 以降")

    # Where python.org's installer puts it, and off the PATH.
    shutil.copytree(python, wine.home / "AppData/Local/Programs/Python/Python311")
    wheels = wine.path(fetch_wheels("3.11", wine.folder / "wheels"))
    settings = old | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": wheels, "PIP_COMPILE": "0"}
    with checking("an install is cut off, and the next double-click completes it"):
        window = double_click(wine, folder, **settings)
        until((folder / ".venv/Lib/site-packages/numpy").exists, window)
        wine.switch_off()
        wine.switch_on()
        assert "インストールできました" not in window.text
        window = double_click(wine, folder, **settings)
        window.wait_for(ADDRESS)
        assert re.search(r"\[2/2\].*\.\.\n.*インストールできました", window.text), window.text
    use_the_app(wine, folder, window)
    with checking("from another folder, the launcher and fnexx.exe run a command"):
        for program in (LAUNCHER, r".venv\Scripts\fnexx.exe"):
            league = ("--db", r"..\seasons\fnexx.db", "--format", "json")
            rows = json.loads(
                wine.start(folder / "docs", f"..\\{program}", "standings", *league).ends()
            )
            assert {row["driver"] for row in rows} == set(DRIVERS)
    with checking("an error leaves the window open"):
        (folder / "seasons" / "fnexx.db").write_bytes(b"not a league")
        shutil.rmtree(folder / "seasons" / "fnexx.db.backups")
        fails_and_stays_open(double_click(wine, folder), "fnexx.db")


def check_zip(wine: Wine) -> None:
    with checking("the zip is built"):
        archive = build(wine.folder / "dist")
        with zipfile.ZipFile(archive) as packed:
            names = packed.namelist()
        assert not [name for name in names if "bcryptprimitives" in name or name.endswith(".db")]
        assert max(map(len, names)) < 150  # Explorer cannot extract to a path of 260
    folder = wine.home / "ダウンロード" / f"{archive.stem} & co"
    shutil.unpack_archive(archive, folder)
    use_the_app(wine, folder, double_click(wine, folder))
    with checking("the league outlives the program's folder"):
        assert not [*folder.rglob("*.db")]
        folder = folder.rename(folder.with_name("新しい版"))
        assert (wine.home / "Documents/fnexx-league/seasons/fnexx.db").exists()
        assert "二〇二七" in wine.start(folder, LAUNCHER, "status").ends()
    check_commands(wine, folder)
    with checking("the console takes colour; a held league and a closed pipe are told apart"):
        probe = wine.path(ROOT / "scripts" / "windows" / "probe.py")
        assert "Passed" in wine.in_a_console(folder, r"python\python.exe", probe)


def check_commands(wine: Wine, folder: Path) -> None:
    def fnexx(line: str) -> str:
        return wine.start(folder, LAUNCHER, *line.split()).ends()

    linux = wine.folder / "linux"
    linux.mkdir()
    with checking("commands import a workbook, and run the same season as on Linux"):
        for place in (folder, linux):
            (place / "名簿.xlsx").write_bytes(players_workbook())
        here = os.environ | {"FNEXX_HOME": str(linux), "FNEXX_DB": "x.db", "FNEXX_LANG": "ja"}
        for line in (
            "season new nul.2027 --seed 7 --without drivers,teams",
            "import 名簿.xlsx",
            "season run --until 12",
            "standings --format json",
        ):
            command = [sys.executable, "-m", "fnexx", *line.split()]
            expected = subprocess.run(command, cwd=linux, env=here, check=True, capture_output=True)
            said = fnexx(line)
        assert json.loads(said) == json.loads(expected.stdout)
        assert sum(row["wins"] for row in json.loads(said)) > 6
    with checking("commands print, simulate on two cores and back up to ~"):
        fnexx("export sheet")
        check_race_sheet((folder / "exports" / "nul-2027-round-13.xlsx").read_bytes())
        fnexx("export counters -o 駒.xlsx")
        assert openpyxl.load_workbook(folder / "駒.xlsx").sheetnames
        fnexx(r"export blog -o ブログ\記事.html")
        assert "髙橋 凛" in (folder / "ブログ" / "記事.html").read_text(encoding="utf-8")
        assert [*(folder / "ブログ").rglob("*.png")]
        assert "±" in fnexx("odds --runs 400 --jobs 2")
        fnexx(r"backup ~\Documents\控え.db")
        assert (wine.home / "Documents" / "控え.db").read_bytes().startswith(b"SQLite")


def main() -> None:
    parts = sys.argv[1:] or ["launcher", "zip"]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that Wine is stopped
    with tempfile.TemporaryDirectory() as scratch, japanese_windows(Path(scratch)) as wine:
        python = fetch_python("3.11", wine.folder / "python")
        wine.supply_libraries(python)
        code = "import locale; print(locale.getencoding())"
        assert wine.start(python, "python.exe", "-c", code).ends() == "cp932"
        if "zip" in parts:  # first, while no other Python is installed
            check_zip(wine)
        if "launcher" in parts:
            check_launcher(wine, python)


if __name__ == "__main__":
    main()
