"""A league file, opened to read a season or to change one."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from sqlmodel import Session, col, select

from fnexx.common import names
from fnexx.common.errors import NotAllowed, NotFound, Remedy
from fnexx.common.i18n import _, language
from fnexx.league.stored_season import StoredSeason, current_season
from fnexx.store import backups, journal
from fnexx.store.database import Database, raw
from fnexx.store.tables import Season

DEFAULT_PATH = Path("seasons", "fnexx.db")


@dataclass
class Step:
    """One step of undo. Its label is kept in English, and translated when it is told."""

    label: str
    """Words marked with `N_`, with placeholders for `details`."""
    details: dict[str, object] = field(default_factory=dict)
    """One that depends on the language is a dict of its words in each."""
    backup: backups.RiskyAct | None = None
    """If set, the league is backed up first, under this word."""
    sitting: str | None = None
    """Consecutive steps with the same sitting are undone together."""
    keeps_redo: bool = False
    """For a change that no undone step depends on."""
    season: str = ""
    tables: tuple[str, ...] = ()
    """If set, the only tables that the step writes to. Watching fewer is quicker."""

    def describe(self) -> str:
        details = {
            name: detail[language()] if isinstance(detail, dict) else detail
            for name, detail in self.details.items()
        }
        what = _(self.label).format(**details)
        if not self.season:
            return what
        return _("{what} (season {season})").format(what=what, season=self.season)


class Steps(NamedTuple):
    """What undo and redo would do next."""

    undo: Step | None
    redo: Step | None
    version: str
    """Of the league. Only the answers within one sitting leave it as it is."""

    @classmethod
    def of(cls, session: Session) -> Self:
        undo, redo, version = journal.ends(raw(session))
        return cls(undo and Step(**undo), redo and Step(**redo), version)


class Overtaken(NotAllowed):
    """A change that was meant for the league as it no longer is."""


class League:
    def __init__(self, path: Path, season: str | None = None, create: bool = False) -> None:
        """`season` names the one to work on, in place of the current one."""
        self.path = path
        self.database = Database(path, create)
        self._chosen: str | int | None = season
        self._seen: str | None = None

    def narrowed(self, season_id: int | None = None, seen: str | None = None) -> Self:
        """For one request: on this season, and refusing a first change unless still at `seen`."""
        league = copy(self)
        league._chosen, league._seen = season_id, seen
        return league

    @contextmanager
    def reading(self, season: str | None = None) -> Iterator[StoredSeason]:
        with self.database.transaction() as session:
            yield self._season(session, season)

    @contextmanager
    def reading_all(self) -> Iterator[list[StoredSeason]]:
        """Every season, oldest first."""
        with self.database.transaction() as session:
            if self._chosen is not None:  # of no effect here, but a typo is still a typo
                self._season(session, None)
            yield [StoredSeason(session, season) for season in all_seasons(session)]

    @contextmanager
    def changing(self, step: Step, name: str | None = None) -> Iterator[StoredSeason]:
        """All of the block's changes to the season are saved, as one step of undo, or none."""
        with self.recording(step) as session:
            season = self._season(session, name)
            step.season = season.name
            yield season

    @contextmanager
    def recording(self, step: Step) -> Iterator[Session]:
        """Like `changing`, for an act that is not within one season."""
        with self._writing() as session:
            recorder = journal.Recorder(raw(session), step.tables)
            yield session
            session.flush()
            if changed := recorder.changed():
                if step.backup:
                    backups.automatic(self.path, before=step.backup)
                label = {"label": step.label, "details": step.details, "season": step.season}
                journal.record(raw(session), changed, label, step.sitting, step.keeps_redo)

    def undo(self) -> Step:
        return self._step(back=True, nothing=_("There is nothing to undo."))

    def redo(self) -> Step:
        return self._step(back=False, nothing=_("There is nothing to redo."))

    def _step(self, back: bool, nothing: str) -> Step:
        with self._writing() as session:
            if (label := journal.step(raw(session), back)) is None:
                raise NotAllowed(nothing)
            return Step(**label)

    @contextmanager
    def _writing(self) -> Iterator[Session]:
        with self.database.transaction(write=True) as session:
            if self._seen is not None and self._seen != Steps.of(session).version:
                raise Overtaken(_("The league was changed elsewhere meanwhile."))
            yield session
        self._seen = None

    def _season(self, session: Session, name: str | None) -> StoredSeason:
        chosen = self._chosen if name is None else name
        if isinstance(chosen, int):
            return StoredSeason(session, season_by_id(session, chosen))
        if chosen is not None:
            return StoredSeason(session, find_season(session, chosen))
        if season := current_season(session):
            return StoredSeason(session, season)
        message = _("{path} has no season yet.").format(path=self.path)
        raise NotFound(message, Remedy("start-season"))


def all_seasons(session: Session) -> list[Season]:
    """Oldest first."""
    return list(session.exec(select(Season).order_by(col(Season.id))))


def season_by_id(session: Session, season_id: int) -> Season:
    # SQLite cannot even be asked for a longer number.
    if season_id.bit_length() > 63 or (season := session.get(Season, season_id)) is None:
        raise NotFound(_("That season is no longer in the league."), Remedy("list-seasons"))
    return season


def find_season(session: Session, typed: str) -> Season:
    way_out = Remedy("list-seasons")
    return names.find(typed, all_seasons(session), lambda s: [s.name], _("season"), way_out)
