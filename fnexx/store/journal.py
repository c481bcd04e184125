"""Undo and redo, for every table at once.

Triggers note each row as it was before a transaction first touched it. Undo swaps those rows
with the ones in the file, which leaves in the journal exactly what redo needs.
"""

import base64
import json
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any

from sqlmodel import SQLModel

from fnexx.store.packing import pack, unpack
from fnexx.store.tables import Change

Address = tuple[str, tuple[Any, ...]]
"""A table's name and a primary key."""
Image = dict[str, Any] | None
"""A row by column name, or None where there is no row."""
Images = dict[Address, Image]


class Recorder:
    """Watches one write transaction: the tables named, or else all of them."""

    def __init__(self, connection: sqlite3.Connection, tables: Collection[str] = ()) -> None:
        self._connection = connection
        self._before: Images = {}
        connection.create_function("note_row", -1, self._note)
        for trigger in _triggers(tables or _shapes()):
            connection.execute(trigger)

    def changed(self) -> Images:
        """The earlier images of the rows that now differ."""
        return {
            address: image
            for address, image in self._before.items()
            if image != _read(self._connection, address)
        }

    def _note(self, table: str, existed: int, *values: Any) -> None:
        columns, keys = _shapes()[table]
        row = dict(zip(columns, values, strict=True))
        address = (table, tuple(row[key] for key in keys))
        self._before.setdefault(address, row if existed else None)


def copy_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Make the target's rows the source's, as an ordinary change that a `Recorder` sees."""
    images: Images = {}
    for table, (_columns, keys) in _shapes().items():
        every_key = 'SELECT {} FROM "{}"'.format(", ".join(f'"{key}"' for key in keys), table)
        for key in {*source.execute(every_key), *target.execute(every_key)}:
            if (image := _read(source, (table, key))) != _read(target, (table, key)):
                images[table, key] = image
    _swap(target, images)


def record(
    connection: sqlite3.Connection,
    images: Images,
    label: object,
    sitting: str | None,
    keeps_redo: bool,
) -> None:
    """Add a step. Consecutive changes of one sitting, a race by hand, make a single step."""
    ask = connection.execute
    waiting = ask("SELECT id FROM change WHERE undone ORDER BY id DESC").fetchall()
    for (change_id,) in waiting:
        act = "UPDATE change SET id = id + 1" if keeps_redo else "DELETE FROM change"
        ask(f"{act} WHERE id = ?", (change_id,))
    last = ask("SELECT id, sitting FROM change WHERE NOT undone ORDER BY id DESC").fetchone()
    change_id = last[0] + 1 if last else 1
    if sitting and last and last[1] == sitting:
        change_id = last[0]
        noted = _decode(ask("SELECT rows FROM change WHERE id = ?", (change_id,)).fetchone()[0])
        if images.keys() <= noted.keys():
            return
        images |= noted
    ask(
        "REPLACE INTO change (id, label, sitting, undone, rows) VALUES (?, ?, ?, 0, ?)",
        (change_id, json.dumps(label), sitting, _encode(images)),
    )


def step(connection: sqlite3.Connection, back: bool) -> Any:
    """Undo or redo one step and return its label, or None if there is none."""
    which = "NOT undone ORDER BY id DESC" if back else "undone ORDER BY id"
    found = connection.execute(f"SELECT id, label, rows FROM change WHERE {which}").fetchone()
    if not found:
        return None
    change_id, label, rows = found
    replaced = _swap(connection, _decode(rows))
    connection.execute(
        "UPDATE change SET undone = ?, rows = ? WHERE id = ?", (back, _encode(replaced), change_id)
    )
    return json.loads(label)


def ends(connection: sqlite3.Connection) -> tuple[Any, Any, str]:
    """The labels that undo and redo would meet, and a word that changes whenever they do."""
    # The packed rows end in their own checksum.
    select = "SELECT id, label, hex(substr(rows, -4)) FROM change"
    last = connection.execute(f"{select} WHERE NOT undone ORDER BY id DESC").fetchone()
    following = connection.execute(f"{select} WHERE id > ?", last[:1] if last else (0,)).fetchone()
    version = f"{zlib.crc32(repr((last, following)).encode()):x}"
    return last and json.loads(last[1]), following and json.loads(following[1]), version


def _swap(connection: sqlite3.Connection, images: Images) -> Images:
    replaced = {address: _read(connection, address) for address in images}
    # All deletions come first, so that no unique name is held twice on the way.
    for table, key in images:
        connection.execute(f'DELETE FROM "{table}" WHERE {_where(table)}', key)
    for (table, _key), image in images.items():
        if image:
            columns = ", ".join(f'"{column}"' for column in image)
            marks = ", ".join("?" * len(image))
            connection.execute(
                f'INSERT INTO "{table}" ({columns}) VALUES ({marks})', list(image.values())
            )
    return replaced


def _read(connection: sqlite3.Connection, address: Address) -> Image:
    table, key = address
    cursor = connection.execute(f'SELECT * FROM "{table}" WHERE {_where(table)}', key)
    row = cursor.fetchone()
    return row and {column[0]: value for column, value in zip(cursor.description, row, strict=True)}


@cache
def _where(table: str) -> str:
    return " AND ".join(f'"{key}" = ?' for key in _shapes()[table][1])


@cache
def _shapes() -> dict[str, tuple[list[str], list[str]]]:
    """The columns and the key columns of each table that undo covers."""
    return {
        name: (table.columns.keys(), table.primary_key.columns.keys())
        for name, table in SQLModel.metadata.tables.items()
        if name != Change.__tablename__
    }


def _triggers(tables: Iterable[str]) -> Iterator[str]:
    for table in tables:
        columns, _keys = _shapes()[table]
        old, new = (", ".join(f'{side}."{name}"' for name in columns) for side in ("OLD", "NEW"))
        was, absent = (
            f"SELECT note_row('{table}', 1, {old});",
            f"SELECT note_row('{table}', 0, {new});",
        )
        for act, notes in (("INSERT", absent), ("UPDATE", was + absent), ("DELETE", was)):
            yield f'CREATE TEMP TRIGGER {table}_{act} AFTER {act} ON "{table}" BEGIN {notes} END'


def _encode(images: Images) -> bytes:
    def jsonable(value: Any) -> Any:
        return [base64.b64encode(value).decode()] if isinstance(value, bytes) else value

    return pack(
        [
            [table, key, image and {column: jsonable(value) for column, value in image.items()}]
            for (table, key), image in images.items()
        ]
    )


def _decode(blob: bytes) -> Images:
    def stored(value: Any) -> Any:
        return base64.b64decode(value[0]) if isinstance(value, list) else value

    return {
        (table, tuple(key)): image and {column: stored(value) for column, value in image.items()}
        for table, key, image in unpack(blob)
    }
