"""Opening a league file, and its transactions."""

import os
import shutil
import sqlite3
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlmodel import Session

from fnexx.common import files
from fnexx.common.errors import NotFound, Refusal, Remedy
from fnexx.common.i18n import _
from fnexx.store import backups, faults, health
from fnexx.store.faults import connect


class Database:
    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path
        self._engine = _engine(path)
        self._known_intact = False
        self._is_a_copy = False
        revision = None
        if os.path.exists(path):  # noqa: PTH110 (never raises)
            with self._begin(write=False) as connection:
                revision = health.revision(_driver(connection), path)
        if revision is None and not create:
            raise _no_league(path)
        if revision != health.REVISIONS[-1]:
            try:
                self._migrate(from_nothing=revision is None)
            except faults.Unwritable:
                if revision is None:
                    raise
                self._read_an_upgraded_copy()

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[Session]:
        if not self.path.exists():  # moved since it was opened: SQLite would make an empty one
            raise _no_league(self.path)
        if write and self._is_a_copy:
            raise faults.read_only(self.path)
        with (
            self._begin(write) as connection,
            Session(connection, expire_on_commit=False) as session,
        ):
            # Checked at commit, so that rows may be written in any order.
            connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
            yield session
            if write:
                session.flush()
                connection.commit()

    @contextmanager
    def _begin(self, write: bool, foreign_keys: bool = True) -> Iterator[Connection]:
        with (
            self._blaming_damage(),
            faults.explained(self.path),
            self._engine.connect() as connection,
        ):
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            # Until the commit the file keeps its old content, and a backup can still read it.
            connection.exec_driver_sql("PRAGMA cache_spill = OFF")
            # Without IMMEDIATE, two commands at once can silently lose an update.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            if write and not self._known_intact:
                if not health.is_intact(_driver(connection)):
                    raise faults.damaged(self.path)
                self._known_intact = True
            yield connection

    @contextmanager
    def _blaming_damage(self) -> Iterator[None]:
        """Damage can surface as any error at all, so look for it before calling one a bug."""
        try:
            yield
        except (Refusal, OSError):
            raise
        except Exception as error:
            with closing(connect(self.path)) as connection:
                if health.first_fault(connection):
                    raise faults.damaged(self.path) from error
            raise

    def _read_an_upgraded_copy(self) -> None:
        """An archived league cannot be upgraded where it lies, but its seasons can be looked at."""
        copy = Path(tempfile.mkdtemp(prefix="fnexx-"), self.path.name)
        weakref.finalize(self, shutil.rmtree, copy.parent, ignore_errors=True)
        backups.copy(self.path, copy)
        self._engine, self._is_a_copy = _engine(copy), True
        self._migrate(from_nothing=False)

    def _migrate(self, from_nothing: bool) -> None:
        from fnexx.store import migrations

        if from_nothing:
            files.make_folder(self.path.parent)
        # With foreign keys on, rebuilding a table would take its children with it.
        with self._begin(write=True, foreign_keys=False) as connection:
            connection.exec_driver_sql(f"PRAGMA application_id = {health.APPLICATION_ID}")
            try:
                migrations.upgrade(connection)
                if fault := health.first_fault(_driver(connection)):
                    raise ValueError(fault)
            except Exception as error:
                message = _("{path} could not be upgraded, and was left as it is: {cause}")
                cause = getattr(error, "orig", error)
                raise Refusal(message.format(path=self.path, cause=cause)) from error
            # Last, or a file that cannot be upgraded would push its sound backups out.
            if not from_nothing and not self._is_a_copy:
                backups.automatic(self.path, before="migration")
            connection.commit()


def raw(session: Session) -> sqlite3.Connection:
    """The driver's own connection, inside the session's transaction."""
    return _driver(session.connection())


def _no_league(path: Path) -> NotFound:
    message = _("There is no league at {path}.")
    return NotFound(message.format(path=path.absolute()), Remedy("start-league"))


@lru_cache(maxsize=8)
def _engine(path: Path) -> Engine:
    """It holds no connection, only compiled statements, which serve each opening of the file."""
    return create_engine("sqlite://", creator=lambda: connect(path), poolclass=NullPool)


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)
