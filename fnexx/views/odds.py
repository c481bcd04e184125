"""The odds of a race or a title as a table."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from fnexx.common.i18n import _, ngettext
from fnexx.common.names import local_name
from fnexx.common.table import Column, Row, Table
from fnexx.league import forecasts
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import Entry
from fnexx.race.state import Race
from fnexx.season.odds import RaceOdds, TitleOdds
from fnexx.season.sampling import Sample
from fnexx.season.standings import Championship
from fnexx.views.estimates import chance_column, interval_column, keyed, mean_column

Names = Mapping[int, Row]
"""The cells that name each driver or team, by id."""


def odds_question(
    season: StoredSeason, championship: Championship, race: bool
) -> tuple[RaceOdds | TitleOdds, Callable[[Sample], Table]]:
    """What to simulate, and how to show what is found once the transaction is over."""
    if not race:
        title, names = forecasts.title_odds(season, championship), _names(season, championship)
        return title, partial(_title_table, title, names=names, season=season.name)
    odds = forecasts.race_odds(season, championship)
    names = _names(season, championship, odds.fixture.start.setup.entries)
    circuit = season.race_name(odds.fixture.round, odds.fixture.sprint)
    return odds, partial(_race_table, odds, names=names, circuit=circuit)


def live_table(
    odds: RaceOdds, found: Sample, runs: int, now: Race, drivers: Sequence[str]
) -> Table:
    """The running cars' chances. `drivers` names the cars, in the order of the set-up's entries."""
    cars = now.cars if now.phase == "qualifying" else now.order
    names = {
        now.setup.entries[c.index].driver_id: {"car": c.index, "driver": drivers[c.index]}
        for c in cars
    }
    title = _("Odds from here, over {runs:,} simulated races").format(runs=runs)
    return Table(_race_columns(odds), _race_rows(odds, found, names, now), title)


def _names(
    season: StoredSeason, championship: Championship, entries: Sequence[Entry] = ()
) -> Names:
    """A driver among `entries` is shown with that team, whatever transfer has followed."""
    if championship == "teams":
        return {key: {"team": local_name(team)} for key, team in season.teams.items()}
    seats = {entry.driver_id: entry.team_id for entry in entries}
    return {
        key: {
            "driver": local_name(driver),
            "team": season.shown("teams", seats.get(key, driver.team_id)),
        }
        for key, driver in season.drivers.items()
    }


def moment(start: Race) -> str:
    """Where in the weekend a simulation takes over."""
    if start.phase == "qualifying":
        return _("before qualifying")
    if start.phase == "grid":
        return _("from the grid")
    return _("from the start of turn {turn}").format(turn=start.turn)


def _race_table(odds: RaceOdds, found: Sample, names: Names, circuit: str) -> Table:
    title = _("Round {round}, {circuit}: odds {moment}").format(
        round=odds.fixture.round, circuit=circuit, moment=moment(odds.fixture.start)
    )
    columns = [*_race_columns(odds), mean_column("expected_points", _("Expected points"), ".1f")]
    return Table(columns, _race_rows(odds, found, names, odds.fixture.start), title)


def _title_table(odds: TitleOdds, found: Sample, names: Names, season: str) -> Table:
    rows = [
        {
            **names[row.standing.id],
            **keyed("chance", row.title),
            "points": row.standing.points,
            **keyed("expected_points", row.points),
        }
        for row in odds.chances(found)
    ]
    columns = [_name_column(odds.championship), chance_column("chance", _("Title"))]
    points = Column("points", _("Points"))
    if not (left := odds.fight.rounds_left):
        return Table([*columns, points], rows, _("Season {season} is over").format(season=season))
    columns += [
        interval_column("chance", _("95% interval")),
        points,
        mean_column("expected_points", _("Expected at the end"), ".1f"),
    ]
    title = ngettext(
        "Season {season}: title odds with {count} round to go",
        "Season {season}: title odds with {count} rounds to go",
        left,
    )
    return Table(columns, rows, title.format(season=season, count=left))


def _race_rows(odds: RaceOdds, found: Sample, names: Names, start: Race) -> list[Row]:
    places = {start.setup.entries[car.index].driver_id: car.place + 1 for car in start.order}
    return [
        {
            **names[row.id],
            **({"position": places.get(row.id)} if odds.championship == "drivers" else {}),
            **keyed("chance", row.win),
            **keyed("podium", row.podium),
            **keyed("in_points", row.scoring),
            **keyed("expected_points", row.points),
        }
        for row in odds.chances(found)
        if row.id in names
    ]


def _race_columns(odds: RaceOdds) -> list[Column]:
    has_places = odds.championship == "drivers" and odds.fixture.start.order
    return [
        _name_column(odds.championship),
        *([Column("position", _("Pos"))] if has_places else []),
        chance_column("chance", _("Win")),
        interval_column("chance", _("95% interval")),
        chance_column("podium", _("Podium")),
        chance_column("in_points", _("In the points")),
    ]


def _name_column(championship: Championship) -> Column:
    return Column("driver", _("Driver")) if championship == "drivers" else Column("team", _("Team"))
