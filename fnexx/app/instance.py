"""Knowing whether a league is being served already, and where."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from fnexx.common import files

_PATIENCE_SECONDS = 0.2


@contextmanager
def claimed(league: Path, port: int) -> Iterator[int | None]:
    """Note that `port` serves this league, or else yield the port of the app that came first.

    The note is a SQLite file, for its lock: that ends with the process, however it ends.
    """
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(league)))).hexdigest()
    path = files.settings_folder() / "serving" / name[:16]
    earlier = None
    with ExitStack() as held:
        with suppress(OSError, sqlite3.Error):  # without a note, the league is served twice
            path.parent.mkdir(parents=True, exist_ok=True)
            note = sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None)
            held.enter_context(closing(note))
            try:
                note.executescript(f"PRAGMA user_version = {port}; BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    (earlier,) = note.execute("PRAGMA user_version").fetchone()
        yield earlier
