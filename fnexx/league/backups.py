"""Backing a league up, and bringing it back without losing what that replaces."""

import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Self

from fnexx.common import files
from fnexx.common.errors import NotAllowed, NotFound, Refusal, Remedy
from fnexx.common.i18n import N_, _
from fnexx.league.league import League, Step
from fnexx.league.verifying import check_file
from fnexx.store import backups, faults, health, journal
from fnexx.store.database import Database, raw

_LARGEST_LEAGUE = 2_000_000_000


class Backup(NamedTuple):
    path: Path
    saved: datetime
    is_flawless: bool = True
    """False if a log or a step of undo in it cannot be read. It may still be all that is left."""

    @property
    def made_before(self) -> str | None:
        """The act that an automatic backup preceded."""
        return backups.made_before(self.path)

    @classmethod
    def at(cls, path: Path, is_flawless: bool = True) -> Self:
        return cls(path, datetime.fromtimestamp(path.stat().st_mtime), is_flawless)


def dated_name(league: Path) -> str:
    """For a copy that the user takes away."""
    return f"{league.stem}-{datetime.now():%Y-%m-%d}.db"


def existing(league: Path) -> list[Backup]:
    """Oldest first, and unchecked."""
    return [Backup.at(path) for path in backups.existing(league)]


def back_up(league: League, target: str = "", overwrite: bool = False) -> Path:
    """Copy a sound league to a file or into a folder, by default its own folder of backups."""
    check_file(league)
    path = Path(target) if target else backups.new_path(league.path)
    if path.is_dir() or target.endswith(("/", os.sep)):
        path /= backups.new_path(league.path).name
    _refuse_the_league_itself(league.path, path)
    if path.exists() and not overwrite:
        raise NotAllowed(_("{path} exists.").format(path=path), Remedy("overwrite"))
    backups.copy(league.path, path)
    return path


def choose(league: Path, typed: Path | None) -> Backup:
    """A file, or a name in the league's backups folder; by default the latest there."""
    path = _find(league, typed)
    _refuse_the_league_itself(league, path)
    is_flawless = _is_sound(path, within_values=True)
    if not is_flawless and not _is_sound(path):
        message = _("{path} is damaged or is not a league, so nothing was restored. Try another.")
        raise Refusal(message.format(path=path))
    # A league that has lost its header can be told from a mistyped path only by its name.
    is_named_like_one = league.suffix == ".db" or backups.folder(league).is_dir()
    if league.is_file() and not is_named_like_one and not _is_sound(league):
        raise Refusal(_(faults.NOT_A_LEAGUE).format(path=league))
    return Backup.at(path, is_flawless)


def restore(league: Path, backup: Backup) -> Path | None:
    """Restore what `choose` gave. Returns where the file that it replaced is kept."""
    content = files.read_bytes(backup.path, _LARGEST_LEAGUE)
    if league.is_file() and _is_sound(league, within_values=True):
        return _restore_as_a_step(League(league), content, backup.path.name)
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
            league.recording(Step(N_("restoring {name}"), {"name": name}, "restore")) as target,
        ):
            journal.copy_rows(raw(source), raw(target))
    return next((path for path in backups.existing(league.path) if path not in earlier), None)


def _find(league: Path, typed: Path | None) -> Path:
    if typed is None:
        # Not what a restore set aside, or restoring twice would go round in a circle.
        if found := [it for it in backups.existing(league) if backups.made_before(it) != "restore"]:
            return found[-1]
        message = _("There is no backup in {folder}.").format(folder=backups.folder(league))
        raise NotFound(message, Remedy("name-backup"))
    for path in (typed, backups.folder(league) / typed.name):
        if path.is_file():
            return path
    raise NotFound(_("There is no backup at {path}.").format(path=typed), Remedy("list-backups"))


def _refuse_the_league_itself(league: Path, path: Path) -> None:
    if league.exists() and path.exists() and path.samefile(league):
        raise NotAllowed(_("{path} is the league itself, not a backup.").format(path=path))


def _is_sound(path: Path, within_values: bool = False) -> bool:
    """Refuses a foreign, newer or busy file, none of which may be treated as damaged."""
    try:
        with faults.explained(path), closing(faults.connect(path)) as connection:
            revision = health.revision(connection, path)
            is_current = revision == health.REVISIONS[-1]
            if revision is None or health.first_fault(connection, is_current):
                return False
            return not (within_values and health.unreadable_tables(connection))
    except (faults.Unreadable, sqlite3.Error, UnicodeDecodeError):
        return False
