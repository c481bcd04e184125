"""One season's records, read as needed within a transaction."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast

from sqlmodel import Session, col, select

from fnexx.common import names
from fnexx.common.errors import NotFound, Remedy
from fnexx.common.i18n import _
from fnexx.common.names import all_names, local_name
from fnexx.league.races.classifications import read_classifications, read_sanctions
from fnexx.league.races.log import ID_FIELDS, LoggedRace
from fnexx.league.races.paper import paper_race, read_paper
from fnexx.league.roster.fields import ROSTER_KINDS, Kind
from fnexx.league.rulesets import stored_rules
from fnexx.race.paper import PaperRace
from fnexx.race.ruleset import Ruleset
from fnexx.race.ruleset.keys import Points
from fnexx.race.setup import USUAL_COMPOUNDS, WEATHERS, RaceSetup
from fnexx.season.results import Placing, RaceKey, RoundResult, after_sanctions, race_factor
from fnexx.season.standings import Championship, Ledger, Standing
from fnexx.store import tables
from fnexx.store.tables import Named, RaceLog

Row = TypeVar("Row", bound=tables.InSeason)
NamedRow = TypeVar("NamedRow", bound=Named)


@lru_cache(maxsize=16)
def _rules_in(text: str) -> Ruleset:
    """Most of a league's seasons share their rules, and checking them is slow."""
    return stored_rules(json.loads(text))


def current_season(session: Session) -> tables.Season | None:
    """The one last chosen or, if that is gone, the newest; a real one before a demo."""
    chosen = session.exec(select(tables.LeagueRow.current_season_id)).one()
    season = tables.Season
    best_first = (col(season.id) != chosen, col(season.is_demo), col(season.id).desc())
    return session.exec(select(season).order_by(*best_first).limit(1)).first()


class StoredSeason:
    """Rows are keyed by id and kept in the season's order. After writing, call `refresh`."""

    def __init__(self, session: Session, row: tables.Season) -> None:
        self.session = session
        self.row = row

    def refresh(self) -> None:
        self.session.flush()
        for name in vars(self).keys() - {"session", "row"}:
            delattr(self, name)

    def forget(self, kind: str) -> None:
        """Read only this kind again."""
        vars(self).pop(kind, None)

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def is_current(self) -> bool:
        return current_season(self.session) is self.row

    @cached_property
    def league_uid(self) -> str:
        return self.session.exec(select(tables.LeagueRow.uid)).one()

    @cached_property
    def rules(self) -> Ruleset:
        return _rules_in(self.row.rules)

    def set_rules(self, rules: Ruleset) -> None:
        self.row.rules = json.dumps(rules.to_mapping())
        self.refresh()

    # The roster

    def rows(self, table: type[Row]) -> Sequence[Row]:
        return self.session.exec(select(table).where(table.season_id == self.row.id)).all()

    def _by_id(self, table: type[NamedRow]) -> dict[int, NamedRow]:
        return {row.id: row for row in sorted(self.rows(table), key=lambda row: row.sequence)}

    @cached_property
    def drivers(self) -> dict[int, tables.Driver]:
        return self._by_id(tables.Driver)

    @cached_property
    def teams(self) -> dict[int, tables.Team]:
        return self._by_id(tables.Team)

    @cached_property
    def chassis(self) -> dict[int, tables.Chassis]:
        return self._by_id(tables.Chassis)

    @cached_property
    def engines(self) -> dict[int, tables.Engine]:
        return self._by_id(tables.Engine)

    @cached_property
    def tyre_makers(self) -> dict[int, tables.TyreMaker]:
        return self._by_id(tables.TyreMaker)

    @cached_property
    def circuits(self) -> dict[int, tables.Circuit]:
        return self._by_id(tables.Circuit)

    @cached_property
    def tyres(self) -> dict[tuple[int, str], tables.Tyre]:
        """By maker and compound."""
        every = self.rows(tables.Tyre)
        return {
            (maker, tyre.compound): tyre
            for maker in self.tyre_makers
            for tyre in _driest_first([it for it in every if it.maker_id == maker])
        }

    def tyres_of(self, maker_id: int) -> list[tables.Tyre]:
        return [tyre for tyre in self.tyres.values() if tyre.maker_id == maker_id]

    @cached_property
    def calendar(self) -> dict[int, tables.Round]:
        """By round number."""
        return {row.round: row for row in sorted(self.rows(tables.Round), key=lambda r: r.round)}

    def of_kind(self, kind: Kind | str) -> dict[Any, Any]:
        """The rows of a kind that is known only at run time."""
        return cast(dict[Any, Any], getattr(self, kind if isinstance(kind, str) else kind.name))

    def find(self, kind: str, typed: str) -> Any:
        """The row of a named kind that a person means by `typed`."""
        listed = "tyres" if kind == "tyre_makers" else kind
        way_out = Remedy("list", kind=listed)
        noun = _(ROSTER_KINDS[kind].noun)
        return names.find(typed, self.of_kind(kind).values(), all_names, noun, way_out)

    def get(self, kind: str, key: object) -> Any:
        """By an id that a front end has held, and whose row may have gone meanwhile."""
        if key not in self.of_kind(kind):
            message = _("Season {season} has no such {kind}.")
            raise NotFound(message.format(season=self.name, kind=_(ROSTER_KINDS[kind].noun)))
        return self.of_kind(kind)[key]

    def shown(self, kind: str, row_id: int | None) -> str | None:
        """A name in the language in force."""
        return None if row_id is None else (local_name(self.of_kind(kind)[row_id]))

    @property
    def race_drivers(self) -> list[tables.Driver]:
        """The entry list for the next race."""
        return [driver for driver in self.drivers.values() if driver.role == "race"]

    # The calendar

    def round(self, number: int) -> tables.Round:
        if number not in self.calendar:
            message = _("Season {season} has no round {round}.").format(
                season=self.name, round=number
            )
            raise NotFound(message, Remedy("list", kind="calendar"))
        return self.calendar[number]

    def circuit_name(self, number: int) -> str:
        return self.shown("circuits", self.round(number).circuit_id) or "?"

    def race_name(self, number: int, sprint: bool = False) -> str:
        """The round's own name, or else its circuit's."""
        name = self.round(number).name or self.circuit_name(number)
        return _("{name} sprint").format(name=name) if sprint else name

    @cached_property
    def _phases(self) -> Sequence[tuple[int, bool, str]]:
        query = select(RaceLog.round, RaceLog.sprint, RaceLog.phase)
        return self.session.exec(query.where(RaceLog.season_id == self.row.id)).all()

    def phases_of(self, sprint: bool) -> dict[int, str]:
        return {number: phase for number, kind, phase in self._phases if kind == sprint}

    @cached_property
    def phases(self) -> dict[int, str]:
        """The phase of each Grand Prix that has a log. It waits on the grid during a sprint."""
        return self.phases_of(sprint=False)

    def _with_results(self, sprint: bool) -> list[int]:
        result = tables.Result
        query = select(result.round).where(result.season_id == self.row.id, result.sprint == sprint)
        return sorted(self.session.exec(query.distinct()))

    @cached_property
    def played(self) -> list[int]:
        """The rounds whose Grand Prix has a result, in order. That ends a round."""
        return self._with_results(sprint=False)

    @cached_property
    def sprinted(self) -> list[int]:
        return self._with_results(sprint=True)

    @property
    def begun(self) -> set[int]:
        """The rounds that are played or under way."""
        return {*self.played, *self.phases, *self.sprinted}

    @property
    def races(self) -> list[RaceKey]:
        """The whole calendar's, in order."""
        return [
            RaceKey(number, sprint)
            for number, held in self.calendar.items()
            for sprint in ((True, False) if held.sprint else (False,))
        ]

    @property
    def races_begun(self) -> list[RaceKey]:
        sprints, rounds = {*self.sprinted, *self.phases_of(True)}, {*self.played, *self.phases}
        return [race for race in self.races if race.round in (sprints if race.sprint else rounds)]

    def awaits_sprint(self, number: int) -> bool:
        """Whether the round's next race is its sprint."""
        return self.round(number).sprint and number not in {*self.sprinted, *self.played}

    @property
    def round_under_way(self) -> int | None:
        return next((number for number, phase in self.phases.items() if phase != "finished"), None)

    @property
    def remaining(self) -> list[int]:
        """The rounds still to finish, in the order that they will be run."""
        left = [number for number in self.calendar if number not in self.played]
        return sorted(left, key=lambda number: number != self.round_under_way)

    @property
    def next_round(self) -> int | None:
        return next(iter(self.remaining), None)

    @property
    def first_open_round(self) -> int | None:
        """Once the season has begun, the first round that a change can still reach."""
        begun = self.begun
        return next((n for n in self.remaining if n not in begun), None) if begun else None

    # Races

    def log_row(self, number: int, sprint: bool = False) -> RaceLog | None:
        key = {"season_id": self.row.id, "round": number, "sprint": sprint}
        return self.session.get(RaceLog, key)

    def race(self, number: int, sprint: bool = False) -> LoggedRace | None:
        """A race's log, finished or not. None if the race is imported or has not begun."""
        row = self.log_row(number, sprint)
        return LoggedRace(row) if row else None

    def paper(self, number: int, sprint: bool = False) -> PaperRace | None:
        """An imported race whose sheet gave more than the result."""
        key = RaceKey(number, sprint)
        found = read_paper(self.session, self.row.id, key)
        return paper_race(*found, self.flagged[key]) if found else None

    def recorded(self, number: int, sprint: bool = False) -> LoggedRace | PaperRace | None:
        """None for a bare result, and for a race that has not begun."""
        return self.race(number, sprint) or self.paper(number, sprint)

    def logs(self) -> list[LoggedRace]:
        return [LoggedRace(row) for row in self.rows(RaceLog)]

    def logged(self, number: int, sprint: bool = False) -> LoggedRace:
        if race := self.race(self.round(number).round, sprint):
            return race
        self.result(number, sprint)
        if sprint:
            message = _("The sprint of round {round} was imported, so it has no log.")
            raise NotFound(message.format(round=number))
        message = _("Round {round} was imported, so it has no log.").format(round=number)
        raise NotFound(message, Remedy("show-result", round=number))

    def latest_race(self, races: Iterable[RaceKey], sprint: bool = False) -> RaceKey:
        """Of either kind, unless it must be a sprint."""
        found = [race for race in races if race.sprint or not sprint]
        if sprint and not found:
            raise NotFound(_("No sprint has been run yet."), Remedy("list", kind="calendar"))
        self.latest(race.round for race in found)
        return found[-1]

    def latest(self, rounds: Iterable[int]) -> int:
        if number := max(rounds, default=0):
            return number
        raise NotFound(
            _("No round has been run yet."), Remedy("run-round", round=self.next_round or 1)
        )

    def car_names(self, setup: RaceSetup, kind: str = "drivers") -> list[str]:
        """Each car's driver, team or part, by its present name in this season."""
        rows = self.of_kind(kind)
        return [local_name(rows[getattr(entry, ID_FIELDS[kind])]) for entry in setup.entries]

    @cached_property
    def flagged(self) -> dict[RaceKey, list[Placing]]:
        """Each finished race as the flag fell, before any ruling, in the calendar's order."""
        return read_classifications(self.session, self.row.id)

    @cached_property
    def classifications(self) -> dict[int, list[Placing]]:
        """The Grands Prix among them."""
        return {race.round: lines for race, lines in self.flagged.items() if not race.sprint}

    @cached_property
    def scored(self) -> dict[RaceKey, RoundResult]:
        """Each finished race as it stands."""
        sanctions = read_sanctions(self.session, self.row.id)
        return {
            race: RoundResult(
                race.round,
                after_sanctions(placings, sanctions[race]),
                self.factor(*race),
                sanctions[race],
                race.sprint,
            )
            for race, placings in self.flagged.items()
        }

    @cached_property
    def results(self) -> dict[int, RoundResult]:
        """The Grands Prix among them."""
        return {race.round: result for race, result in self.scored.items() if not race.sprint}

    def factor(self, number: int, sprint: bool = False) -> float:
        return race_factor(self.calendar[number].points_factor, sprint)

    def result(self, number: int, sprint: bool = False) -> RoundResult:
        if result := self.scored.get(RaceKey(self.round(number).round, sprint)):
            return result
        remedy: Remedy | None = Remedy("run-round", round=self.next_round)
        if not sprint:
            message = _("Round {round} has not been run.")
        elif not self.calendar[number].sprint:
            message, remedy = _("Round {round} has no sprint."), Remedy("list", kind="calendar")
        else:
            message = _("The sprint of round {round} has not been run.")
            remedy = remedy if self.awaits_sprint(number) else None
        raise NotFound(message.format(round=number), remedy)

    @property
    def leader(self) -> int | None:
        """The id of the driver at the top, once a round has been run."""
        return self.standings("drivers")[0].id if self.played or self.sprinted else None

    def entrants(self, championship: Championship) -> list[int]:
        """The drivers or teams in the race under way, whose field is frozen, or the next one."""
        ids = [d.id if championship == "drivers" else d.team_id for d in self.race_drivers]
        if self.round_under_way and (race := self.race(self.round_under_way)):
            ids += race.ids(championship)
        return [key for key in dict.fromkeys(ids) if key is not None]

    @cached_property
    def _ledgers(self) -> dict[tuple[Championship, Points], Ledger]:
        return {}

    def ledger(self, championship: Championship, system: Points | None = None) -> Ledger:
        key = championship, system or self.rules.points
        if key not in self._ledgers:
            self._ledgers[key] = Ledger(championship, self.scored.values(), key[1])
        return self._ledgers[key]

    def standings(
        self, championship: Championship, after: int | None = None, system: Points | None = None
    ) -> list[Standing]:
        """Now, or as they stood after a round; under the season's points or another system."""
        rounds = [r for r in self.scored.values() if after is None or r.round <= after]
        is_present = len(rounds) == len(self.scored)
        awaited = (
            self.entrants(championship) if is_present and (self.remaining or not rounds) else []
        )
        rows = self.ledger(championship, system).table(after, awaited)
        if championship == "drivers":
            for row in rows:
                row.team_id = row.team_id or self.drivers[row.id].team_id
        listed = self.of_kind(championship)
        return sorted(rows, key=lambda row: (row.position, listed[row.id].sequence))


def oldest_first(stored: list[StoredSeason]) -> list[StoredSeason]:
    """By year where every name holds one, since old seasons are often imported late."""
    years = [re.search(r"(?<!\d)\d{4}(?!\d)", season.name) for season in stored]
    if not all(years):
        return stored
    year_of = {
        season.name: int(year[0]) for season, year in zip(stored, years, strict=True) if year
    }
    return sorted(stored, key=lambda season: year_of[season.name])


def _driest_first(tyres: list[tables.Tyre]) -> list[tables.Tyre]:
    """Then by grip. The usual four keep their order, which settles the automatic driver's ties."""
    if all(USUAL_COMPOUNDS.get(it.compound) == it.weather for it in tyres):
        return sorted(tyres, key=lambda it: [*USUAL_COMPOUNDS].index(it.compound))
    return sorted(
        tyres,
        key=lambda it: (WEATHERS.index(it.weather), -(it.grip or 0), it.life or 0, it.compound),
    )
