"""The public Python API. Every other module is private, and may change in any release.

Tables come back as lists of dictionaries, with the keys of the matching command's JSON.
"""

import operator
import os
from collections.abc import Callable, Collection
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from fnexx.common import i18n
from fnexx.common.errors import NotFound, Refusal
from fnexx.common.i18n import _
from fnexx.common.paths import with_home
from fnexx.common.table import Table
from fnexx.exporting import exports
from fnexx.league import forecasts, seasons
from fnexx.league.league import DEFAULT_PATH, League
from fnexx.league.presets import named_rules
from fnexx.league.races import racing
from fnexx.league.roster import edits
from fnexx.league.roster.fields import ROSTER_KINDS, Kind
from fnexx.season.standings import Championship
from fnexx.views.odds import odds_question
from fnexx.views.results import result_table
from fnexx.views.roster import roster_table
from fnexx.views.standings import StandingsView, seasons_table

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["LeagueFile", "Refusal", "open_league"]

Rows = list[dict[str, Any]]
File = str | os.PathLike[str]
_P = ParamSpec("_P")
_T = TypeVar("_T")
_Method = Callable[Concatenate["LeagueFile", _P], _T]

_EXPORTS = ("sheet", "counters", "standings", "roster", "report", "blog", "records", "rules")


def open_league(
    path: File = DEFAULT_PATH, *, season: str | None = None, create: bool = False, lang: str = "en"
) -> "LeagueFile":
    """Open a league to work on `season`, by default whichever is current at each call."""
    with i18n.speaking(_one_of(lang, i18n.LANGUAGES)):
        # Absolute, so that a later change of directory cannot lead to another league.
        return LeagueFile(League(Path(with_home(path)).absolute(), _name(season), create), lang)


def _call(method: _Method[_P, _T]) -> _Method[_P, _T]:
    @wraps(method)
    def in_its_language(self: "LeagueFile", /, *args: _P.args, **options: _P.kwargs) -> _T:
        with i18n.speaking(self._language):
            return method(self, *args, **options)

    return in_its_language


class LeagueFile:
    """Made by `open_league`. It holds no lock between calls, so there is nothing to close."""

    def __init__(self, league: League, language: str = "en") -> None:
        self._league, self._language = league, language

    @_call
    def seasons(self) -> Rows:
        with self._league.reading_all() as stored:
            return _rows(seasons_table(stored))

    @_call
    def roster(self, kind: str = "drivers") -> Rows:
        with self._league.reading() as season:
            return _rows(roster_table(season, _kind(kind)))

    @_call
    def standings(
        self, championship: Championship = "drivers", *, after: int | None = None
    ) -> Rows:
        with self._league.reading() as season:
            return _rows(StandingsView(season, _championship(championship), after).table())

    @_call
    def results(self, round: int, *, sprint: bool = False) -> Rows:
        with self._league.reading() as season:
            return _rows(result_table(season, round, sprint))

    @_call
    def frame(self, /, what: str = "results", **which: Any) -> "DataFrame":
        from fnexx.league import frames

        _championship(which.get("championship", "drivers"))
        make = getattr(frames, _one_of(what, ("results", "standings", "positions")))
        frame: DataFrame = make(self._league, **{key: _plain(it) for key, it in which.items()})
        return frame

    @_call
    def odds(
        self,
        championship: Championship = "drivers",
        *,
        race: bool = False,
        runs: int | None = None,
        seed: int | None = None,
    ) -> Rows:
        with self._league.reading() as season:
            study, table = odds_question(season, _championship(championship), race)
        # One core: worker processes would run an unguarded script again from its top.
        return _rows(
            table(forecasts.simulate(study, forecasts.runs_for(study, runs, seed, jobs=1)))
        )

    @_call
    def new_season(
        self,
        name: str,
        *,
        seed: int | None = None,
        source: str | None = None,
        rules: File | None = None,
    ) -> None:
        """Start a season from the sample league or from `source`, and make it current."""
        ruleset = named_rules(Path(with_home(rules))) if rules else None
        seed = None if seed is None else operator.index(seed)  # SQLite takes NumPy's for bytes
        seasons.start(self._league, seasons.NewSeason(name, seed, _name(source), rules=ruleset))

    @_call
    def add(self, kind: str, name: str, /, **values: object) -> None:
        named = {edits.subject_field(_kind(kind)): name}
        edits.add(self._league, _kind(kind), {k: _plain(it) for k, it in values.items()} | named)

    @_call
    def set(self, kind: str, name: str | int, /, **values: object) -> None:
        key = edits.find(self._league, _kind(kind), str(name), values.get("compound"))
        edits.change(self._league, _kind(kind), key, {k: _plain(it) for k, it in values.items()})

    @_call
    def adjust(self, kind: str, name: str | int, /, **amounts: object) -> None:
        key = edits.find(self._league, _kind(kind), str(name), amounts.pop("compound", None))
        edits.adjust(self._league, _kind(kind), key, {k: _plain(it) for k, it in amounts.items()})

    @_call
    def swap(self, first: str, second: str, *, numbers: bool = False) -> None:
        one, other = (edits.find(self._league, _kind("drivers"), it).id for it in (first, second))
        edits.swap(self._league, one, other, numbers)

    @_call
    def remove(self, kind: str, name: str | int, /, *, compound: str | None = None) -> None:
        key = edits.find(self._league, _kind(kind), str(name), compound)
        edits.remove(self._league, _kind(kind), key)

    @_call
    def import_file(self, /, path: File, *, kind: str = "", **options: Any) -> list[str]:
        """Returns what was skipped, and the warnings."""
        from fnexx.importing.reader import import_file

        kind = kind and _one_of(kind, [*ROSTER_KINDS, "results"])
        options = {key: _plain(it) for key, it in options.items()}
        outcome = import_file(self._league, Path(with_home(path)), kind=kind, **options)
        return [*map(str, [*outcome.upsets, *outcome.batch.skipped, *outcome.warnings])]

    @_call
    def export(
        self, /, what: str, path: File | None = None, *, force: bool = False, **options: Any
    ) -> list[Path]:
        make = getattr(exports, _one_of(what, _EXPORTS))
        return list(make(self._league, path and Path(with_home(path)), **options).save(force))

    @_call
    def race(self) -> Rows:
        """Run the next race, sprint or Grand Prix, and return its result."""
        meeting = racing.race(self._league)
        return self.results(meeting.round, sprint=meeting.sprint)

    @_call
    def run_season(self, *, until: int | None = None) -> None:
        with self._league.reading() as season:
            name, rounds = season.name, racing.rounds_to_run(season, until)
        for _meeting in racing.run_rounds(self._league, name, rounds):
            pass

    @_call
    def undo(self) -> str:
        """Returns what was taken back."""
        return self._league.undo().describe()

    @_call
    def redo(self) -> str:
        return self._league.redo().describe()


def _name(season: object) -> str | None:
    """Seasons are called after years, which a script is apt to give as numbers."""
    return None if season is None else str(season)


def _plain(value: Any) -> Any:
    """Python's own number for one of NumPy's, as taken from a frame."""
    return value.item() if hasattr(value, "item") else value


def _rows(table: Table) -> Rows:
    return [dict(row) for row in table.rows]


def _kind(name: str) -> Kind:
    return ROSTER_KINDS[_one_of(name, ROSTER_KINDS)]


def _championship(name: Championship) -> Championship:
    return _one_of(name, ("drivers", "teams"))


def _one_of(name: _T, known: Collection[str]) -> _T:
    if name not in known:
        message = _('There is no kind called "{name}". The kinds are: {names}.')
        raise NotFound(message.format(name=name, names=", ".join(known)), candidates=list(known))
    return name
