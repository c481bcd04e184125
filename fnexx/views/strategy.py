"""A car's tyre plans, ranked, and what to make of them."""

from collections.abc import Sequence

from fnexx.common.i18n import _
from fnexx.common.table import Column, Row, Table
from fnexx.race.autopilot.plans import TyrePlan
from fnexx.season.strategy import RankedPlan, Strategy
from fnexx.views.estimates import chance_column, keyed, mean_column, with_margin
from fnexx.views.odds import moment
from fnexx.views.words import compound_name, weather_name


def plan_text(plan: TyrePlan) -> str:
    stops = [
        _("{compound} on turn {turn}").format(compound=compound_name(compound), turn=turn)
        for turn, compound in plan.stops
    ]
    if not stops:
        return _("{compound}, no stop").format(compound=compound_name(plan.start))
    return " → ".join([compound_name(plan.start), *stops])


def strategy_table(
    study: Strategy, ranked: Sequence[RankedPlan], drivers: Sequence[str], circuit: str
) -> Table:
    def against_best(row: Row) -> str:
        line = ranked[row["rank"] - 1]
        mark = "≈ " if line.is_within_noise else ""
        return "" if line is ranked[0] else mark + with_margin(line.against_best, "+z.1f")

    columns = [
        Column("rank", ""),
        Column("start", _("Plan"), lambda row: plan_text(ranked[row["rank"] - 1].plan)),
        mean_column("expected_points", _("Expected points"), ".1f"),
        Column("against_best", _("Against the best"), against_best),
        chance_column("win", _("Win")),
        chance_column("podium", _("Podium")),
        Column("mean_finish", _("Mean finish"), _mean_finish),
    ]
    title = _("Round {round}, {circuit}: tyre plans for {driver} {moment}").format(
        round=study.fixture.round,
        circuit=circuit,
        driver=drivers[study.car],
        moment=moment(study.fixture.start),
    )
    return Table(columns, [_row(rank, line) for rank, line in enumerate(ranked, start=1)], title)


def strategy_notes(
    study: Strategy, ranked: Sequence[RankedPlan], drivers: Sequence[str]
) -> list[str]:
    weather = _("Weather supposed: {weather}. If it changes, the automatic driver takes over.")
    notes = [_verdict(ranked), weather.format(weather=weather_name(ranked[0].plan.weather))]
    for car, plan in study.team_mates.items():
        if plan.stops:
            mate = _("The crew is left free for {driver}'s plan: {plan}.")
            notes.append(mate.format(driver=drivers[car], plan=plan_text(plan)))
    return notes


def _verdict(ranked: Sequence[RankedPlan]) -> str:
    if len(ranked) == 1:
        return _("There is no other plan to choose.")
    if not any(line.is_within_noise for line in ranked[1:]):
        return _("Plan 1 beats every other by more than the noise of the dice.")
    return _("≈ marks a plan that is within noise of the best. More runs may separate them.")


def _row(rank: int, line: RankedPlan) -> Row:
    return {
        "rank": rank,
        "start": line.plan.start,
        "stops": [stop._asdict() for stop in line.plan.stops],
        **keyed("expected_points", line.points),
        **keyed("against_best", line.against_best),
        "within_noise": line.is_within_noise,
        **keyed("win", line.win),
        **keyed("podium", line.podium),
        "mean_finish": line.position.value if line.position else None,
    }


def _mean_finish(row: Row) -> str:
    return f"{row['mean_finish']:.1f}" if row["mean_finish"] else ""
