"""What only a program inside Windows can check. check_windows.py runs it in a console."""

import ctypes
import subprocess
import sys
from ctypes.wintypes import DWORD, HANDLE
from pathlib import Path

from fnexx.cli.kit import streams
from fnexx.common.wide_symbols import columns_drawn

assert sys.platform == "win32"
kernel = ctypes.WinDLL("kernel32")
kernel.GetStdHandle.restype = kernel.CreateFileW.restype = HANDLE
FNEXX = [sys.executable, "-m", "fnexx", "--lang", "en", "--db", "保留.db"]


def takes_colour() -> bool:
    output, virtual_terminal, mode = HANDLE(kernel.GetStdHandle(-11)), 4, DWORD()
    assert kernel.GetConsoleMode(output, ctypes.byref(mode))
    return bool(mode.value & virtual_terminal)


def complaint(*words: str) -> str:
    """Of a command whose reader has left. In a file: Wine's desktop would hold a pipe open."""
    with Path("errors.txt").open("w+", encoding="utf-8") as errors:
        process = subprocess.Popen([*FNEXX, *words], stdout=subprocess.PIPE, stderr=errors)
        assert process.stdout
        process.stdout.close()
        process.wait()
        errors.seek(0)
        return errors.read()


assert not takes_colour()
streams.prepare()
assert takes_colour()
assert columns_drawn("abc") == 3

assert not (said := complaint("season", "new", "2027")), said

reading, existing = DWORD(0x8000_0000), 3
for shared in (0, 1):  # with nobody, and with readers
    held = HANDLE(kernel.CreateFileW("保留.db", reading, shared, None, existing, 0, None))
    assert "held by another program" in (said := complaint("undo")), said
    kernel.CloseHandle(held)
print("Passed")
