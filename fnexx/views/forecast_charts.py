"""Odds, tyre plans and a ruleset's measures as bars, each with its 95% interval."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from fnexx.common.intervals import Estimate
from fnexx.common.table import Column, Table
from fnexx.league import forecasts
from fnexx.league.stored_season import StoredSeason
from fnexx.race.autopilot.plans import TyrePlan
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import Compound
from fnexx.race.state import Race
from fnexx.season.odds import RaceOdds, TitleOdds
from fnexx.season.sampling import Sample, Study
from fnexx.season.standings import Championship
from fnexx.views.balance import BalanceView, tyre_makers
from fnexx.views.cast import Cast, Entrant
from fnexx.views.estimates import estimate_in
from fnexx.views.odds import odds_question
from fnexx.views.strategy import strategy_notes, strategy_table
from fnexx.views.tyres import TyreMark, tyre_marks

_TICKS = 4


class Stint(NamedTuple):
    tyre: TyreMark
    turns: int


class Line(NamedTuple):
    label: str
    aside: str
    who: Entrant
    """Whose colour it has."""
    bar: Estimate
    """As shares of the axis."""
    figures: list[str]
    stints: Sequence[Stint] = ()


class Chart(NamedTuple):
    title: str
    subject: str
    headers: list[str]
    """Of the figures, the first of which is the one drawn."""
    ticks: list[str]
    lines: list[Line]
    notes: Sequence[str] = ()


class Comparison(NamedTuple):
    """One measure of the racing, under each ruleset. It has an axis to itself."""

    label: str
    sides: list[tuple[Estimate, str]]
    difference: str
    exceeds_noise: bool
    is_a_cause: bool
    """Of retirement."""


def odds_chart(
    season: StoredSeason, championship: Championship, race: bool
) -> tuple[RaceOdds | TitleOdds, Callable[[Sample], Chart]]:
    """What to simulate, and how to draw what is found once the transaction is over."""
    study, table_of = odds_question(season, championship, race)
    entrants = _entrants(season, championship, study)

    def chart(found: Sample) -> Chart:
        table = table_of(found)
        subject, *columns = (column for column in table.columns if column.key != "position")
        bars, ticks = _on_an_axis(table, "chance", ".0%", least=0.2)
        lines = [
            Line(subject.cell(row), aside or "", entrants[key], bar, _cells(columns, row))
            for row, key, bar in zip(table.rows, _favourites(study, found), bars, strict=True)
            for aside in [row["team"] if championship == "drivers" else ""]
        ]
        return Chart(table.title, subject.header, [it.header for it in columns], ticks, lines)

    return study, chart


def strategy_chart(season: StoredSeason, driver_id: int) -> tuple[Study, Callable[[Sample], Chart]]:
    study = forecasts.strategy(season, driver_id)
    start = study.fixture.start
    drivers, marks = season.car_names(start.setup), tyre_marks(start.setup.entries)
    circuit = season.race_name(study.fixture.round, study.fixture.sprint)
    who = Cast(season).drivers([(driver_id, start.setup.entries[study.car].team_id)])[driver_id]

    def chart(found: Sample) -> Chart:
        ranked = study.ranked(found)
        table = strategy_table(study, ranked, drivers, circuit)
        rank, plan, *columns = table.columns
        bars, ticks = _on_an_axis(table, "expected_points", "g", least=1)
        lines = [
            Line(label, "", who, bar, _cells(columns, row), _stints(it.plan, start, marks))
            for row, it, bar in zip(table.rows, ranked, bars, strict=True)
            for label in [f"{rank.cell(row)}. {plan.cell(row)}"]
        ]
        notes = strategy_notes(study, ranked, drivers)
        return Chart(table.title, plan.header, [it.header for it in columns], ticks, lines, notes)

    return study, chart


def balance_chart(
    season: StoredSeason, other: Ruleset | None
) -> tuple[Study, Callable[[Sample], list[Comparison]]]:
    """The season's rules come first, and the many causes of retirement last."""
    study, makers = forecasts.balance(season, other), tyre_makers(season)
    sides = ["season", "value"] if other else ["value"]

    def chart(found: Sample) -> list[Comparison]:
        table = BalanceView(study, found, makers).table("", "")
        cell = {column.key: column.cell for column in table.columns}
        comparisons = []
        for row in table.rows:
            top = max(row[f"{side}_high"] for side in sides)
            bars = [(_scaled(estimate_in(row, side), top), cell[side](row)) for side in sides]
            difference = cell["difference"](row) if other else ""
            is_clear = row.get("exceeds_noise", False)
            label, is_a_cause = cell["measure"](row), row["measure"].startswith("retirements_by")
            comparisons.append(Comparison(label, bars, difference, is_clear, is_a_cause))
        return sorted(comparisons, key=lambda it: it.is_a_cause)

    return study, chart


def _entrants(
    season: StoredSeason, championship: Championship, study: RaceOdds | TitleOdds
) -> dict[int, Entrant]:
    cast = Cast(season)
    if championship == "teams":
        return {key: cast.team(key) for key in season.teams}
    seats = {key: driver.team_id for key, driver in season.drivers.items()}
    if isinstance(study, RaceOdds):
        seats |= {it.driver_id: it.team_id for it in study.fixture.start.setup.entries}
    return cast.drivers(seats.items())


def _favourites(study: RaceOdds | TitleOdds, found: Sample) -> list[int]:
    """Ids, in the order of the table's rows."""
    if isinstance(study, RaceOdds):
        return [row.id for row in study.chances(found)]
    return [row.standing.id for row in study.chances(found)]


def _cells(columns: Iterable[Column], row: Mapping[str, object]) -> list[str]:
    return [column.cell(row) for column in columns]


def _on_an_axis(
    table: Table, key: str, format: str, least: float
) -> tuple[list[Estimate], list[str]]:
    """The rows' bars, and the ticks of the shortest round axis that holds them."""
    estimates = [estimate_in(row, key) for row in table.rows]
    highest = max([least, *(estimate.high for estimate in estimates)])
    round_numbers = (digit * 10**power / 10 for power in count() for digit in (1, 2, 4, 6, 8))
    top = next(number for number in round_numbers if number >= round(highest, 9))
    ticks = [f"{top * tick / _TICKS:{format}}" for tick in range(_TICKS + 1)]
    return [_scaled(estimate, top) for estimate in estimates], ticks


def _scaled(estimate: Estimate, top: float) -> Estimate:
    """A mean's interval may reach below zero, where no bar is drawn."""
    return Estimate(*(min(max(part / top, 0), 1) if top > 0 else 0 for part in estimate))


def _stints(plan: TyrePlan, start: Race, marks: Mapping[Compound, TyreMark]) -> list[Stint]:
    changes = [max(start.turn, 1), *(it.turn for it in plan.stops), start.setup.venue.turns + 1]
    return [
        Stint(marks[compound], until - since)
        for compound, (since, until) in zip(plan.compounds, pairwise(changes), strict=True)
    ]
