"""Install fnexx as its users would, and play a season outside the checkout.

Usage: python scripts/check_install.py [PYTHON]...

For each interpreter: from a built wheel and from a git URL of the last commit, with pip and with
`uv tool install`, in a folder whose name has a space, a % and Japanese. Needs the `lint` extra.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from app_process import running_app

ROOT = Path(__file__).resolve().parent.parent
BIN = "Scripts" if os.name == "nt" else "bin"


def run(*command: object, folder: Path = ROOT, **variables: str) -> str:
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def with_pip(python: str, source: str, folder: Path) -> Path:
    run(python, "-m", "venv", folder / "venv")
    run(folder / "venv" / BIN / "python", "-m", "pip", "install", "--quiet", source)
    return folder / "venv" / BIN / "fnexx"


def with_uv(python: str, source: str, folder: Path) -> Path:
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / BIN)}
    command = (sys.executable, "-m", "uv", "tool", "install", "--python", python, source)
    run(*command, folder=folder, **places)
    return folder / BIN / "fnexx"


def play(fnexx: Path, folder: Path) -> None:
    """Touch each kind of shipped data: rules, sample, migrations, templates, words and games."""
    home = str(folder / "home")
    run(fnexx, "demo", "--seed", 1, folder=folder, FNEXX_HOME=home)
    written = {path.suffix for path in (folder / "exports").iterdir()}
    if not written >= {".xlsx", ".html"}:
        sys.exit(f"The demo wrote only {written}.")
    if "ドライバー" not in run(fnexx, "--lang", "ja", "standings", folder=folder):
        sys.exit("The installed fnexx does not speak Japanese.")
    run(fnexx, "games", "traders", "--seats", "greedy,greedy,random,random", folder=folder)
    run(fnexx, "balance", "--races", 200, "--jobs", 2, folder=folder)


def browse(fnexx: Path, folder: Path) -> None:
    """Ask the installed app for every file and panel of the checkout. A missing one raises."""
    race = "/seasons/1/round-18/board"
    with running_app(folder, program=[fnexx]) as app:
        app.enter()
        for page in ("/seasons", "/seasons/1/round-1", race, "/manual/examples/drivers.csv"):
            app.fetch(page)
        for manual_page in (ROOT / "docs").glob("*.md"):
            app.fetch(f"/manual/{manual_page.stem}")
        for file in (ROOT / "data" / "app" / "static").iterdir():
            if app.fetch(f"/app/{file.name}") != file.read_text(encoding="utf-8"):
                sys.exit(f"The installed app serves another {file.name}.")
        for template in (ROOT / "data" / "app" / "templates" / "panels").iterdir():
            reply = app.fetch(f"{race}/panels/{template.name.partition('.')[0]}?car=0&roll=0")
            if "html" not in json.loads(reply):
                sys.exit(f"The installed app refused a panel: {reply}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "build", "--outdir", scratch, ROOT)
        sources = {"wheel": str(next(Path(scratch).glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        ways = product(sys.argv[1:] or [sys.executable], sources, (with_pip, with_uv))
        for number, (python, source, install) in enumerate(ways):
            folder = Path(scratch, f"レース 100% {number}")
            folder.mkdir()
            fnexx = install(python, sources[source], folder)
            play(fnexx, folder)
            browse(fnexx, folder)
            version = run(python, "--version").strip()
            print(f"ok: {version}, {source}, {install.__name__.replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    main()
