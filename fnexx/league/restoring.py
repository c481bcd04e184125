"""Bringing a league back from a backup, without losing what it replaces."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from fnexx import files
from fnexx.errors import Refusal
from fnexx.i18n import _
from fnexx.league.league import League, Step
from fnexx.store import backups, faults, health, journal
from fnexx.store.database import Database, raw

_LARGEST_LEAGUE = 2_000_000_000


def choose_backup(league: Path, typed: Path | None) -> Path:
    """A file, or a name in the league's backups folder; by default the latest there."""
    if typed is None:
        # Not what a restore set aside, or restoring twice would go round in a circle.
        if found := [it for it in backups.existing(league) if backups.made_before(it) != "restore"]:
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


def check(league: Path, backup: Path) -> None:
    if not _is_sound(backup):
        message = _("{path} is damaged or is not a league, so nothing was restored. Try another.")
        raise Refusal(message.format(path=backup))
    # A league that has lost its header can be told from a mistyped --db only by its name.
    is_named_like_one = league.suffix == ".db" or backups.folder(league).is_dir()
    if league.is_file() and not is_named_like_one and not _is_sound(league):
        raise Refusal(_(faults.NOT_A_LEAGUE).format(path=league))


def restore(league: Path, backup: Path) -> Path | None:
    """Returns where the file that was replaced has been kept, if there was one."""
    check(league, backup)
    content = files.read_bytes(backup, _LARGEST_LEAGUE)
    if league.is_file() and is_flawless(league):
        return _restore_as_a_step(League(league), content, backup.name)
    kept = None
    if league.is_file():
        kept = backups.new_path(league, ".damaged")
        files.write_whole(kept, files.read_bytes(league, _LARGEST_LEAGUE))
    # SQLite would roll the old file's unfinished change into the new one.
    Path(f"{league}-journal").unlink(missing_ok=True)
    files.write_whole(league, content)
    return kept


def _restore_as_a_step(league: League, content: bytes, name: str) -> Path | None:
    """Row by row, so that the league keeps its own history and `undo` takes the restore back."""
    earlier = backups.existing(league.path)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "backup.db")
        files.write_whole(copy, content)
        with (
            Database(copy).transaction() as source,  # opening it brings it to today's schema
            league.recording(Step.command("restore", name, backup="restore")) as target,
        ):
            journal.copy_rows(raw(source), raw(target))
    return next((path for path in backups.existing(league.path) if path not in earlier), None)


def is_flawless(path: Path) -> bool:
    """Sound, and each log and step of undo can be read. A backup that is only sound is still
    restored, because it may be all that is left."""
    return _is_sound(path, within_values=True)


def _is_sound(path: Path, within_values: bool = False) -> bool:
    """Refuses a foreign, newer or busy file, none of which may be treated as damaged."""
    try:
        with faults.explained(path), closing(faults.connect(path)) as connection:
            revision = health.revision(connection, path)
            is_current = revision == health.REVISIONS[-1]
            if revision is None or health.first_fault(connection, is_current):
                return False
            return not (within_values and is_current and health.unreadable_tables(connection))
    except (faults.Unreadable, sqlite3.Error, UnicodeDecodeError):
        return False
