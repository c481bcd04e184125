"""Symbols such as → ± ★ ①, which a Japanese console draws two columns wide and others one.

The libraries that lay text out count one. So where they are wide, each is swapped for a
character that is wide everywhere, and swapped back afterwards.
"""

import os
import sys
import unicodedata
from functools import cache

_STAND_INS_FROM = 0x17000  # Tangut: wide, and in nobody's name
_SYMBOLS_END = 0x2700


def widened(text: str) -> str:
    return text.translate(_stand_ins()) if _are_wide() else text


def restored(text: str) -> str:
    return text.translate(_symbols()) if _are_wide() else text


@cache
def _stand_ins() -> dict[int, int]:
    """A Japanese font draws wide those that Shift JIS has. The others, such as é, stay narrow."""
    symbols = (
        code
        for code in range(_SYMBOLS_END)
        if unicodedata.east_asian_width(chr(code)) == "A"
        and len(chr(code).encode("cp932", "ignore")) == 2
    )
    return {code: stand_in for stand_in, code in enumerate(symbols, _STAND_INS_FROM)}


@cache
def _symbols() -> dict[int, int]:
    return {stand_in: code for code, stand_in in _stand_ins().items()}


@cache
def _are_wide() -> bool:
    if told := os.environ.get("FNEXX_WIDE_SYMBOLS"):
        return told != "0"
    return columns_drawn("→") == 2


def columns_drawn(text: str) -> int:
    """By Windows' console, on a screen that is never shown. 0 without a console.

    The code page does not tell: under 932 the old console draws → wide, and Terminal narrow.
    """
    if sys.platform != "win32":
        return 0
    import ctypes
    from ctypes import wintypes

    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateConsoleScreenBuffer.restype = wintypes.HANDLE
    read_and_write, text_mode = wintypes.DWORD(0xC000_0000), 1
    screen = wintypes.HANDLE(
        kernel.CreateConsoleScreenBuffer(read_and_write, 0, None, text_mode, None)
    )
    info = (wintypes.SHORT * 11)()  # the screen's size, then the cursor's column, and so on
    kernel.WriteConsoleW(screen, text, len(text), ctypes.byref(wintypes.DWORD()), None)
    kernel.GetConsoleScreenBufferInfo(screen, info)
    kernel.CloseHandle(screen)
    return int(info[2])
