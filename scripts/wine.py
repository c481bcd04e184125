"""A Japanese Windows 10 under Wine, in a scratch folder, where nothing can run for ever."""

import os
import pty
import re
import shutil
import subprocess
import termios
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE_SECONDS = 400
_LOCALE = "ja_JP.UTF-8"
_NOT_STARTED = "mscoree,mshtml,wbemprox,winedbg.exe,winebrowser.exe,winemenubuilder.exe"


def _decoded(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp932", "replace")


class Window:
    """A command under way, with all that it has printed."""

    def __init__(self, process: "subprocess.Popen[bytes]", output: int) -> None:
        self.process, self._output = process, output
        self._printed = bytearray()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        with suppress(OSError):  # which is how a terminal ends
            while chunk := os.read(self._output, 65_536):
                self._printed += chunk

    @property
    def text(self) -> str:
        """fnexx writes UTF-8, and cmd Shift JIS."""
        return "\n".join(map(_decoded, bytes(self._printed).splitlines()))

    def wait_for(self, pattern: str) -> str:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            is_over = not self._reader.is_alive() or time.monotonic() > deadline
            if found := re.search(pattern, self.text):
                return found[0]
            assert not is_over, f"{pattern} was never printed:\n{self.text}"
            time.sleep(0.1)

    def press_return(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()

    def ends(self, status: int = 0) -> str:
        try:
            self.process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"{self.process.args!r} hangs:\n{self.text}") from None
        self._reader.join(10)
        assert self.process.returncode == status, f"Status {self.process.returncode}:\n{self.text}"
        return self.text


class Wine:
    def __init__(self, folder: Path) -> None:
        self.folder, self.drive = folder, folder / "prefix" / "drive_c"
        self.home = self.drive / "users" / "山田"
        # Nothing else of this machine's: its Python, its pip settings or its Documents.
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": self.home.name,
            "LANG": _LOCALE,
            "LOCPATH": str(folder),
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": f"{_NOT_STARTED}=;ucrtbase=n,b",
        }

    def path(self, file: Path) -> str:
        """As Windows names it."""
        drive, root = ("C:", self.drive) if file.is_relative_to(self.drive) else ("Z:", Path("/"))
        return "\\".join([drive, *file.relative_to(root).parts])

    def start(self, folder: Path, *command: str, **variables: str) -> Window:
        # Through cmd, to drop LANG: Wine needs it, but Windows has none.
        words = ["wine", "cmd", "/c", "set", "LANG=&", *command]
        process = subprocess.Popen(
            words,
            cwd=folder,
            env=self.variables | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert process.stdout
        return Window(process, process.stdout.fileno())

    def in_a_console(self, folder: Path, *command: str) -> str:
        """What it drew. Wine gives a program a console only if it starts on a terminal."""
        ours, its = pty.openpty()
        termios.tcsetwinsize(its, (50, 200))
        process = subprocess.Popen(
            ["wine", *command], cwd=folder, env=self.variables, stdin=its, stdout=its, stderr=its
        )
        os.close(its)
        return Window(process, ours).ends()

    def supply_libraries(self, python: Path) -> None:
        """Two that Windows has and Wine 8 lacks in part. They go in Wine's own system folder."""
        system = self.drive / "windows" / "system32"
        shutil.copy(python / "ucrtbase.dll", system)  # for NumPy
        exports = self.folder / "bcryptprimitives.def"  # for pydantic
        exports.write_text(
            "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        dll = system / "bcryptprimitives.dll"
        self._quietly("ld", "-m", "i386pep", "--dll", "-e", "0", "-o", dll, exports)

    def switch_on(self) -> None:
        self.drive.parent.mkdir(parents=True, exist_ok=True)
        if not (locale := self.folder / _LOCALE).exists():
            self._quietly("localedef", "-i", "ja_JP", "-f", "UTF-8", locale)
        # Started here, or its services would hold the first command's pipes open.
        self._quietly("wineserver", "--persistent=600")
        self._quietly("wine", "wineboot")

    def switch_off(self) -> None:
        """Ends the programs of this Wine and of no other, as a power cut would."""
        for option in ("--kill", "--wait"):
            self._quietly("wineserver", option, check=False)

    def _quietly(self, *command: str | Path, check: bool = True) -> None:
        nothing = subprocess.DEVNULL
        subprocess.run(
            command,
            env=self.variables,
            stdin=nothing,
            stdout=nothing,
            stderr=nothing,
            timeout=PATIENCE_SECONDS,
            check=check,
        )


@contextmanager
def japanese_windows(folder: Path) -> Iterator[Wine]:
    wine = Wine(folder)
    try:
        wine.switch_on()
        wine.start(folder, "winecfg", "-v", "win10").ends()
        yield wine
    finally:
        wine.switch_off()
