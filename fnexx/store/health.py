"""Telling a sound league file from a damaged, foreign or newer one, without changing it."""

import json
import sqlite3
import zlib
from pathlib import Path

from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.store import faults, tables

APPLICATION_ID = int.from_bytes(b"FNXX")
REVISIONS = ("0001", "0002", "0003", "0004", "0005")
"""Every schema, oldest first. Listed here because loading Alembic to ask is slow."""
_ENCODED = {
    "season": ("rules",),
    "change": ("label", "rows"),
    "race_log": ("setup", "grid", "play", "progress", "events"),
    "paper_race": ("facts",),
    "paper_car": ("facts",),
    "winter": ("content",),
}
"""The columns that hold JSON, or packed JSON. They are most of a file."""


def revision(connection: sqlite3.Connection, path: Path) -> str | None:
    """The file's schema, or None for an empty file."""
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        # Asked of the file, because SQLite takes any single byte for an empty database.
        if not path.stat().st_size:
            return None
        raise Refusal(_(faults.NOT_A_LEAGUE).format(path=path))
    found = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    if not found:
        raise faults.damaged(path)
    if found[0] not in REVISIONS:
        message = _("{path} was written by a newer version of fnexx. Upgrade fnexx to open it.")
        raise Refusal(message.format(path=path))
    return str(found[0])


def is_intact(connection: sqlite3.Connection) -> bool:
    """A quick look at the file's pages."""
    return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def first_fault(connection: sqlite3.Connection, current_schema: bool = True) -> str | None:
    """The first thing that a thorough check finds wrong, in SQLite's own words."""
    try:
        if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            return " ".join(str(verdict).split())
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            return f"{orphan[0]} → {orphan[2]}: FOREIGN KEY"
        for name, table in tables.Season.metadata.tables.items() if current_schema else ():
            columns = ", ".join(f'"{name}"."{column.name}"' for column in table.columns)
            for _row in connection.execute(f'SELECT {columns} FROM "{name}"'):
                pass
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return str(error)
    return None


def unreadable_tables(connection: sqlite3.Connection) -> set[str]:
    """Those with damage inside a value, where SQLite cannot see it."""
    return {table for table in _ENCODED if not _decodes(connection, table)}


def _decodes(connection: sqlite3.Connection, table: str) -> bool:
    try:
        for row in connection.execute(f'SELECT {", ".join(_ENCODED[table])} FROM "{table}"'):
            for value in row:
                # What is packed has a checksum, so it need not be parsed too.
                (zlib.decompress if isinstance(value, bytes) else json.loads)(value)
    except (zlib.error, ValueError, TypeError):
        return False
    return True
