"""Reaching a SQLite file, and saying in plain words what went wrong with it."""

import json
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from fnexx.common.errors import Refusal, Remedy
from fnexx.common.i18n import N_, _

_SECONDS_TO_WAIT_FOR_A_LOCK = 20
NOT_A_LEAGUE = N_("{path} is not an fnexx league file, and was left as it is. Check its name.")
_READ_ONLY = N_("Cannot write to {path}: the file or its folder is read-only. Nothing was changed.")
_HELD = N_(
    "{path} is held by another program, such as a backup, sync or antivirus tool. Nothing was "
    "changed; close that program or wait for it, and try again."
)
_SHARING_VIOLATION = 32
_MESSAGES = {
    sqlite3.SQLITE_BUSY: N_(
        "{path} is in use by another command. Nothing was changed; try again when it has finished."
    ),
    sqlite3.SQLITE_FULL: N_("Cannot write to {path}: the disk is full. Nothing was changed."),
    sqlite3.SQLITE_IOERR: N_(
        "Cannot use {path}: the disk is full or has failed. Nothing was changed."
    ),
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: N_(
        "Cannot open {path}: it is a folder, or it or its folder is read-only. Nothing was changed."
    ),
}


class Unreadable(Refusal):
    """The file is damaged, or no database at all."""


class Unwritable(Refusal):
    """The file, or the folder that its journal would go in, cannot be written to."""


def connect(path: Path) -> sqlite3.Connection:
    """A connection that waits its turn behind another command, and begins nothing unasked."""
    return sqlite3.connect(path, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None)


def damaged(path: Path) -> Unreadable:
    message = _("{path} is damaged, and was left as it is.")
    return Unreadable(message.format(path=path), Remedy("restore"))


def read_only(path: Path) -> Unwritable:
    return Unwritable(_(_READ_ONLY).format(path=path))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if primary_code == sqlite3.SQLITE_CORRUPT:
            raise damaged(path) from error
        if primary_code == sqlite3.SQLITE_NOTADB:
            raise Unreadable(_(NOT_A_LEAGUE).format(path=path)) from error
        if primary_code not in _MESSAGES:
            raise
        # SQLite calls such a file read-only, or its disk faulty.
        if _is_held(path) or _is_held(Path(f"{path}-journal")):
            raise Refusal(_(_HELD).format(path=path)) from error
        is_denied = primary_code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
        refusal = Unwritable if is_denied else Refusal
        raise refusal(_(_MESSAGES[primary_code]).format(path=path)) from error
    except (zlib.error, json.JSONDecodeError) as error:
        raise damaged(path) from error


def _is_held(path: Path) -> bool:
    """Only Windows lets a program keep others from a file. `open` would not say that it has."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateFileW.restype = HANDLE
        read_and_write, share_all, existing = DWORD(0xC000_0000), 7, 3
        file = kernel.CreateFileW(str(path), read_and_write, share_all, None, existing, 0, None)
        if file == HANDLE(-1).value:
            return ctypes.get_last_error() == _SHARING_VIOLATION
        kernel.CloseHandle(HANDLE(file))
    return False
