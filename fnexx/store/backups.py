"""Copies of the league file, made through SQLite so that each is whole."""

from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from fnexx import files
from fnexx.store.faults import connect, explained

KEPT_AUTOMATIC = 20


def folder(league: Path) -> Path:
    return league.with_name(f"{league.name}.backups")


def existing(league: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder(league).glob("[0-9]*.db"))


def new_path(league: Path, ending: str = ".db") -> Path:
    # In UTC, so that names sort by age even across a change of clocks.
    return folder(league) / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{ending}"


def copy(league: Path, target: Path) -> None:
    with explained(league), closing(connect(league)) as connection:
        connection.execute("BEGIN")
        connection.execute("PRAGMA page_count")  # takes the lock, or says why not
        content = connection.serialize()
    files.write_whole(target, content)


def automatic(league: Path, before: str) -> Path:
    """Back up before a risky act, dropping the oldest automatic backups."""
    target = new_path(league, f"-before-{before}.db")
    copy(league, target)
    for old in [path for path in existing(league) if "-before-" in path.name][:-KEPT_AUTOMATIC]:
        with suppress(OSError):  # open elsewhere, on Windows: it will go next time
            old.unlink()
    return target
