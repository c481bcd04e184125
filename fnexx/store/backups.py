"""Copies of the league file, made through SQLite so that each is whole."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from fnexx.store.faults import explained, make_folder

KEPT_AUTOMATIC = 20


def folder(league: Path) -> Path:
    return league.with_name(f"{league.name}.backups")


def copy(source: Path, target: Path) -> None:
    make_folder(target.parent)
    draft = target.with_name(f".fnexx-{os.getpid()}.tmp")
    try:
        with (
            explained(target),
            closing(sqlite3.connect(source)) as original,
            closing(sqlite3.connect(draft)) as duplicate,
        ):
            original.backup(duplicate)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def automatic(league: Path, before: str) -> Path:
    """Back up before a risky act, dropping the oldest automatic backups."""
    target = folder(league) / f"{datetime.now():%Y%m%d-%H%M%S-%f}-before-{before}.db"
    copy(league, target)
    for old in sorted(folder(league).glob("*-before-*.db"))[:-KEPT_AUTOMATIC]:
        old.unlink(missing_ok=True)
    return target
