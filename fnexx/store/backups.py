"""Copies of the league file, made through SQLite so that each is whole."""

import re
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, get_args

from fnexx.common import files
from fnexx.store.faults import connect, explained

KEPT_AUTOMATIC = 20
RiskyAct = Literal["import", "merge", "remove", "delete", "restore", "migration"]

# Only a name exactly as we give it: a user may well call a copy 2027-before-monaco.db.
_STAMP = r"\d{8}-\d{6}-\d{6}"
_AUTOMATIC = re.compile(rf"{_STAMP}-before-({'|'.join(get_args(RiskyAct))})\.db")


def folder(league: Path) -> Path:
    return league.with_name(f"{league.name}.backups")


def existing(league: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder(league).glob("*.db"), key=_age)


def made_before(backup: Path) -> str | None:
    """The act that an automatic backup preceded. None for one of the user's own."""
    found = _AUTOMATIC.fullmatch(backup.name)
    return found[1] if found else None


def new_path(league: Path, ending: str = ".db") -> Path:
    return folder(league) / f"{_stamp(datetime.now(UTC))}{ending}"


def copy(league: Path, target: Path) -> None:
    with explained(league), closing(connect(league)) as connection:
        connection.execute("BEGIN")
        connection.execute("PRAGMA page_count")  # takes the lock, or says why not
        content = connection.serialize()
    files.write_whole(target, content)


def automatic(league: Path, before: RiskyAct) -> Path:
    """Back up before a risky act, dropping the oldest automatic backups."""
    target = new_path(league, f"-before-{before}.db")
    copy(league, target)
    for old in [path for path in existing(league) if made_before(path)][:-KEPT_AUTOMATIC]:
        with suppress(OSError):  # open elsewhere, on Windows: it will go next time
            old.unlink()
    return target


def _stamp(moment: datetime) -> str:
    """In UTC, so that names sort by age even across a change of clocks."""
    return f"{moment:%Y%m%d-%H%M%S-%f}"


def _age(backup: Path) -> str:
    """From its name where that holds the time, since copying a folder may change its dates."""
    if re.match(_STAMP, backup.name):
        return backup.name
    return _stamp(datetime.fromtimestamp(backup.stat().st_mtime, UTC))
