"""Opening a league file, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, NullPool, create_engine
from sqlmodel import Session

from fnexx.errors import Refusal
from fnexx.i18n import _
from fnexx.store import backups, faults

APPLICATION_ID = int.from_bytes(b"FNXX")
REVISIONS = ("0001",)
"""Every schema, oldest first. Listed here because loading Alembic to ask is slow."""
_SECONDS_TO_WAIT_FOR_A_LOCK = 20


class Database:
    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)
        revision = self._revision() if path.exists() else None
        if revision is None and not create:
            raise Refusal(
                _(
                    "There is no league at {path}. Run `fnexx demo` to see a sample season, "
                    "`fnexx season new NAME` to start your own, or name another file with --db."
                ).format(path=path.absolute())
            )
        if revision != REVISIONS[-1]:
            self._migrate(from_nothing=revision is None)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[Session]:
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
        with faults.explained(self.path), self._engine.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            # Without IMMEDIATE, two commands at once can silently lose an update.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None
        )
        # Until the commit the file keeps its old content, and a backup can still read it.
        connection.execute("PRAGMA cache_spill = OFF")
        return connection

    def _revision(self) -> str | None:
        """The file's schema, or None for an empty file."""
        with self._begin(write=False) as connection:
            ask = connection.exec_driver_sql
            if ask("PRAGMA application_id").scalar() != APPLICATION_ID:
                # SQLite takes a one-byte file for an empty database.
                if not self.path.stat().st_size:
                    return None
                raise Refusal(_(faults.NOT_A_LEAGUE).format(path=self.path))
            revision = str(ask("SELECT version_num FROM alembic_version").scalar())
        if revision not in REVISIONS:
            raise Refusal(
                _(
                    "{path} was written by a newer version of fnexx. Upgrade fnexx to open it."
                ).format(path=self.path)
            )
        return revision

    def _migrate(self, from_nothing: bool) -> None:
        from fnexx.store import migrations

        if from_nothing:
            faults.make_folder(self.path.parent)
        else:
            backups.automatic(self.path, before="migration")
        # With foreign keys on, rebuilding a table would take its children with it.
        with self._begin(write=True, foreign_keys=False) as connection:
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            migrations.upgrade(connection)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Refusal(_(faults.DAMAGED).format(path=self.path))
            connection.commit()


def raw(session: Session) -> sqlite3.Connection:
    """The driver's own connection, inside the session's transaction."""
    return cast(sqlite3.Connection, session.connection().connection.driver_connection)
