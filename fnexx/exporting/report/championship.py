"""A championship as a report shows it: the table, each round's scores and the points race."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

from fnexx.common.i18n import _, comma_list, ngettext, pgettext
from fnexx.common.table import Table, plain
from fnexx.exporting.report.charts import Chart, points_chart
from fnexx.league.stored_season import StoredSeason
from fnexx.season.records import PastSeason, careers
from fnexx.season.results import Placing, RaceKey
from fnexx.season.standings import Championship, Standing, tidy
from fnexx.views.cast import Cast, Entrant
from fnexx.views.results import sanction_sentence
from fnexx.views.standings import StandingsView, points_text
from fnexx.views.words import finish_mark, listed

_RACES_ON_PAPER = 24
_RACES_TO_A_SUM = 1.5


class Listing(NamedTuple):
    """A table, and whom each of its rows is about."""

    table: Table
    entrants: Sequence[Entrant]


class Score(NamedTuple):
    """A cell of the season's grid of results."""

    text: str = ""
    kind: str = ""
    pole: bool = False
    fastest_lap: bool = False


class Grid(NamedTuple):
    """The season's results, with a row for each driver or team and a column for each race."""

    races: Sequence[RaceKey]
    scores: Sequence[Sequence[Score]]
    sums: Mapping[str, Sequence[str]]
    """Columns that add up to the points, by heading. None where the races alone do."""

    def parts(self) -> list["Grid"]:
        """As few as fit across a sheet of paper, and as even as can be."""
        races = len(self.races)
        count = ceil(races / (_RACES_ON_PAPER - ceil(_RACES_TO_A_SUM * len(self.sums))))
        stretches = [slice(races * n // count, races * (n + 1) // count) for n in range(count)]
        return [
            Grid(self.races[it], [row[it] for row in self.scores], self.sums) for it in stretches
        ]


class ChampionshipReport:
    def __init__(
        self, season: StoredSeason, cast: Cast, which: Championship, after: int | None = None
    ) -> None:
        self._season, self._which = season, which
        self.rounds = sorted({n for n, _sprint in season.scored if after is None or n <= after})
        self.view = StandingsView(season, which, after)
        self.rows = self.view.fight.table
        if which == "drivers":
            drivers = cast.drivers((row.id, row.team_id) for row in self.rows)
            self.entrants = [drivers[row.id] for row in self.rows]
        else:
            self.entrants = [cast.team(row.id) for row in self.rows]

    @property
    def title(self) -> str:
        return _("Drivers' championship") if self._which == "drivers" else _("Teams' championship")

    def story(self) -> list[str]:
        """Who leads, and who can still win."""
        if not self.rounds or len(self.rows) < 2:
            return self.view.title_lines()
        first, second = self.rows[:2]
        gap = tidy(first.points - second.points)
        name, other = (who.name for who in self.entrants[:2])
        if self.view.fight.champions():
            margin = _("The lead over {other} is {points}.")
            margins = [margin.format(other=other, points=points_text(gap))] if gap else []
            return [*self.view.title_lines(), *margins]
        if not gap:
            return [self._level_at_the_top(), *self._prospects()]
        if self._table.rows[0]["movement"]:
            line = _("{name} moves to the top on {points}, {gap} ahead of {other}.")
        else:
            line = _("{name} leads on {points}, {gap} ahead of {other}.")
        lead = line.format(name=name, other=other, points=points_text(first.points), gap=plain(gap))
        return [lead, *self._prospects()]

    def _level_at_the_top(self) -> str:
        points = self.rows[0].points
        if points <= 0:
            return _("Nobody has any points.")
        pairs = zip(self.rows, self.entrants, strict=True)
        names = listed([who.name for row, who in pairs if row.points == points])
        line = _("{names} are level at the top on {points}.")
        return line.format(names=names, points=points_text(points))

    def _prospects(self) -> list[str]:
        fight, (who_can_win, *terms) = self.view.fight, self.view.title_lines()
        if len(fight.contenders()) == len(self.rows):
            if self._which == "teams":  # no news, so soon after the drivers' story
                return terms
            who_can_win = ngettext(
                "With {count} round to go, nobody is out of the running.",
                "With {count} rounds to go, nobody is out of the running.",
                fight.rounds_left,
            ).format(count=fight.rounds_left)
        return [who_can_win, *terms]

    def honours(self) -> dict[str, str]:
        """The drivers with the most of each, where no more than two share it."""
        results = [it for it in self._season.results.values() if it.round in self.rounds]
        counting = [result for result in results if result.factor]
        season = PastSeason(
            self._season.name, self._season.rules.points, counting, {}, finished=False
        )
        tallies = careers([season], "drivers")
        feats = {
            _("Most wins"): {tally.id: tally.wins for tally in tallies},
            _("Most podiums"): {tally.id: tally.podiums for tally in tallies},
            _("Most poles"): {tally.id: tally.poles for tally in tallies},
            _("Most fastest laps"): {tally.id: tally.fastest_laps for tally in tallies},
        }
        names = {row.id: who.short for row, who in zip(self.rows, self.entrants, strict=True)}
        honours = {}
        for label, counts in feats.items():
            most = max(counts.values(), default=0)
            holders = [names[driver] for driver, count in counts.items() if count == most]
            if most > 1 and len(holders) <= 2:
                honours[label] = _("{names} ({times})").format(
                    names=comma_list(holders), times=most
                )
        return honours

    @cached_property
    def _table(self) -> Table:
        return self.view.table()

    def listing(self, most: int | None = None) -> Listing:
        return Listing(Table(self._table.columns, self._table.rows[:most]), self.entrants[:most])

    def chart(self) -> Chart | None:
        tables = [
            {row.id: row.points for row in self._season.standings(self._which, after)}
            for after in self.rounds
        ]
        totals = [
            (who, row.position, [table.get(row.id, 0) for table in tables])
            for who, row in zip(self.entrants, self.rows, strict=True)
        ]
        return points_chart(_("The points race"), self.rounds, totals)

    def grid(self) -> Grid:
        return Grid(self._season.races, self._scores(), self._sums())

    def rulings(self) -> list[tuple[RaceKey, str]]:
        """Those that took or gave points in this championship, which no race's cell shows."""
        return [
            (race, sanction_sentence(self._season, it))
            for race, result in self._season.scored.items()
            for it in result.sanctions
            if it.action in ("deduct", "award")
            and (it.driver_id if self._which == "drivers" else it.team_id)
        ]

    def _sums(self) -> dict[str, list[str]]:
        changes = {
            pgettext("points", "Dropped"): [-row["dropped"] for row in self._table.rows],
            _("Deducted"): [-row["deducted"] for row in self._table.rows],
            _("Awarded"): [row["awarded"] for row in self._table.rows],
        }
        used = {head: [*map(_signed, column)] for head, column in changes.items() if any(column)}
        scored = [tidy(sum(it.scores.values()) + sum(it.sprints.values())) for it in self.rows]
        return {pgettext("points", "Scored"): [*map(plain, scored)]} | used if used else {}

    def _scores(self) -> list[list[Score]]:
        """For each row and each race of the calendar, a driver's finish or a team's points."""
        races = self._season.races
        if self._which == "teams":
            return [[_haul(row, race) for race in races] for row in self.rows]
        placings = {
            (line.driver_id, race): line
            for race, result in self._season.scored.items()
            if race.round in self.rounds
            for line in result.placings
        }
        return [[_finish(row, r, placings.get((row.id, r))) for r in races] for row in self.rows]


def championships(
    season: StoredSeason, cast: Cast, after: int | None = None
) -> list[ChampionshipReport]:
    """The drivers' and the teams', each only if somebody is in it."""
    both = (ChampionshipReport(season, cast, which, after) for which in ("drivers", "teams"))
    return [report for report in both if report.rows]


def _signed(points: float) -> str:
    return f"{'+' if points > 0 else '−'}{plain(abs(points))}" if points else ""


def _haul(row: Standing, race: RaceKey) -> Score:
    points = row.scores_in(race.sprint).get(race.round)
    return Score(_bracketed(plain(points), row, race), "scored" if points else "")


def _finish(row: Standing, race: RaceKey, line: Placing | None) -> Score:
    if line is None:
        return Score()
    marks = (False, False) if race.sprint else (line.on_pole, line.fastest_lap)
    if line.position is None:
        return Score(str(finish_mark(line)), "unplaced", *marks)
    kind = "scored" if row.scores_in(race.sprint)[race.round] else ""
    if line.position <= 3 and not race.sprint:
        kind = f"p{line.position}"
    return Score(_bracketed(str(line.position), row, race), kind, *marks)


def _bracketed(text: str, row: Standing, race: RaceKey) -> str:
    return f"({text})" if race.round in row.dropped and not race.sprint else text
