"""Run fnexx from this folder, installing it into .venv first if need be.

Usage: python scripts/run.py demo

An old Python must be able to read this file, to be told that it is too old. It speaks both
languages at once, since fnexx's translations are not installed yet.
"""

import hashlib
import io
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
_LOG_LINES_SHOWN = 12
_TICK_SECONDS = 1.0


def installed_python(extras: str = "") -> Path:
    """The interpreter of an environment that has fnexx, with these optional dependencies."""
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")  # as fnexx's own is
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "fnexx needs Python 3.11 or later. / Python 3.11 以降が必要です。\n"
            "https://www.python.org/downloads/"
        )
    folder = Path(os.environ.get("FNEXX_VENV") or ROOT / ".venv").absolute()
    environment = Environment(folder, extras)
    try:
        if not environment.is_ready():
            environment.install()
    except (OSError, sqlite3.Error) as error:
        sys.exit(
            f"\nCannot install into {folder}: {error}\n"
            "Move fnexx's folder to a place of your own, such as Documents, and start it again.\n"
            "インストールできません。fnexx のフォルダーを「ドキュメント」などに移してから、"
            "もう一度起動してください。"
        )
    except KeyboardInterrupt:
        sys.exit("\nStopped. Start it again to install. / 中断しました。次の起動でやり直します。")
    return environment.python


class Environment:
    def __init__(self, folder: Path, extras: str) -> None:
        self.folder, self.extras = folder, extras
        self.python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        # Installed again when the dependencies change, or the folder moves.
        state = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
        self._state = hashlib.sha256(state).hexdigest()[:16]
        self._receipt = folder / f"installed-{self._state}-{extras}"
        self._unfinished = folder / "unfinished"
        self._log = folder / "install.log"

    def is_ready(self) -> bool:
        return self._receipt.exists() and self._is_sound()

    def _is_sound(self) -> bool:
        """Not after an interrupted install, nor once the Python that made it has gone."""
        if self._unfinished.exists() or not self.python.exists():
            return False
        probe = [str(self.python), "-c", "import pip"]
        return not subprocess.call(probe, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def install(self) -> None:
        _say(f"Installing fnexx into {self.folder}")
        _say("This is done once, needs the internet, and takes a few minutes.")
        _say("fnexx をインストールします（初回のみ）。インターネットを使い、数分かかります。")
        self.folder.mkdir(parents=True, exist_ok=True)
        # A second double-click waits here. SQLite's lock ends with its process, however that ends.
        with closing(sqlite3.connect(self.folder / "install.lock", timeout=3600)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            if not self.is_ready():
                self._install_alone()
        _say("Installed. / インストールできました。\n")

    def _install_alone(self) -> None:
        is_sound = self._is_sound()
        self._unfinished.touch()
        for receipt in list(self.folder.glob("installed-*")):
            if not is_sound or self._state not in receipt.name:
                receipt.unlink()
        _say("[1/2] Preparing / 準備中", end=" ")
        if not is_sound:
            self._empty()
            self._run(sys.executable, "-m", "venv", str(self.folder))
        _say("\n[2/2] Fetching and installing / ダウンロードとインストール", end=" ")
        pip = (str(self.python), "-m", "pip", "install", "--disable-pip-version-check")
        self._run(*pip, "--no-input", "--editable", f".{self.extras}")
        _say("")
        for link in list(self.folder.rglob("*fnexx*.pth")):
            # Python 3.11 reads it in the system's encoding, and cannot start if that fails.
            if not link.read_bytes().isascii():
                link.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")
        self._receipt.touch()
        self._unfinished.unlink()

    def _empty(self) -> None:
        """pip would take a package that was half written for a whole one."""
        if (self.folder / "pyvenv.cfg").exists():  # or FNEXX_VENV names some other folder
            for name in ("bin", "Scripts", "lib", "Lib"):
                if (self.folder / name).exists():
                    shutil.rmtree(self.folder / name)

    def _run(self, *command: str) -> None:
        """Shows each package's name as it is fetched, and else a dot a second."""
        with self._log.open("wb") as log:
            process = subprocess.Popen(
                command,
                cwd=ROOT,
                env={**os.environ, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        shown = 0
        while not _ends_within(_TICK_SECONDS, process):
            names = re.findall(r"^Collecting ([\w.-]+)", self._logged(), re.MULTILINE)
            _say("".join(f" {name}" for name in names[shown:]) or ".", end="")
            shown = len(names)
        if process.returncode:
            _say("\n\n" + "\n".join(self._logged().splitlines()[-_LOG_LINES_SHOWN:]))
            sys.exit(
                "\nThe installation failed. Check the connection, and start fnexx again.\n"
                "インストールに失敗しました。インターネット接続を確かめて、"
                f"もう一度起動してください。\n{self._log}"
            )

    def _logged(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")


def _ends_within(seconds: float, process: "subprocess.Popen[bytes]") -> bool:
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        return False
    return True


def _say(words: str, end: str = "\n") -> None:
    print(words, end=end, file=sys.stderr, flush=True)


def hand_over(command: "list[str]") -> None:
    """Ctrl-C is the child's to handle: it has a race to save."""
    process = subprocess.Popen(command)
    while True:
        try:
            sys.exit(process.wait())
        except KeyboardInterrupt:
            continue


if __name__ == "__main__":
    hand_over([str(installed_python()), "-m", "fnexx", *sys.argv[1:]])
