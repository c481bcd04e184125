"""Bringing a league back from a backup, without losing what it replaces."""

import sqlite3
from contextlib import closing
from pathlib import Path

from fnexx import files
from fnexx.errors import Refusal
from fnexx.i18n import _
from fnexx.store import backups, faults, health, journal
from fnexx.store.database import Database, raw

_LARGEST_LEAGUE = 2_000_000_000


def choose_backup(league: Path, typed: Path | None) -> Path:
    """A file, or a name in the league's backups folder; by default the latest there."""
    if typed is None:
        if found := backups.existing(league):
            return found[-1]
        raise Refusal(
            _("There is no backup in {folder}. Name one: `fnexx restore FILE`.").format(
                folder=backups.folder(league)
            )
        )
    for path in (typed, backups.folder(league) / typed.name):
        if path.is_file():
            if league.exists() and path.samefile(league):
                raise Refusal(_("{path} is the league itself, not a backup.").format(path=path))
            return path
    raise Refusal(_("There is no backup at {path}. See `fnexx backup --list`.").format(path=typed))


def check_backup(backup: Path) -> None:
    if not _is_sound(backup):
        message = _("{path} is damaged or is not a league, so nothing was restored. Try another.")
        raise Refusal(message.format(path=backup))


def restore(league: Path, backup: Path) -> Path | None:
    """Returns where the file that was replaced has been kept, if there was one."""
    check_backup(backup)
    # Read first: making the next backup may rotate this one away.
    content = files.read_bytes(backup, _LARGEST_LEAGUE)
    if league.is_file() and _is_sound(league):
        return _restore_over_sound_file(league, content, backup.name)
    kept = None
    if league.is_file():
        kept = backups.new_path(league, ".damaged")
        files.write_whole(kept, files.read_bytes(league, _LARGEST_LEAGUE))
    # SQLite would roll the old file's unfinished change into the new one.
    Path(f"{league}-journal").unlink(missing_ok=True)
    files.write_whole(league, content)
    return kept


def _restore_over_sound_file(league: Path, content: bytes, name: str) -> Path:
    """In place and under SQLite's lock, then recorded as a step so that `undo` takes it back."""
    Database(league)  # brought to today's schema, which the journal's rows must have
    kept = backups.automatic(league, before="restore")
    with (
        faults.explained(league),
        closing(sqlite3.connect(":memory:")) as source,
        closing(faults.connect(league)) as target,
    ):
        source.deserialize(content)
        source.backup(target, progress=_give_up_if_locked)
    with (
        Database(league).transaction(write=True) as session,
        closing(faults.connect(kept)) as before,
    ):
        label = {"label": "{command}", "details": {"command": f"restore {name}"}}
        journal.record(raw(session), journal.difference(before, raw(session)), label, None)
    return kept


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    if status == sqlite3.SQLITE_BUSY:
        error = sqlite3.OperationalError()
        error.sqlite_errorcode = status
        raise error


def _is_sound(path: Path) -> bool:
    """Refuses a foreign, newer or busy file, none of which may be treated as damaged."""
    try:
        with faults.explained(path), closing(faults.connect(path)) as connection:
            revision = health.revision(connection, path)
            is_current = revision == health.REVISIONS[-1]
            return revision is not None and not health.first_fault(connection, is_current)
    except (faults.Unreadable, sqlite3.Error, UnicodeDecodeError):
        return False
