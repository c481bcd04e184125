"""Gathering what a simulation needs from a season, and running it on every core.

Gather within a transaction and simulate after it: a reader would keep other commands from saving.
Nothing here is given the season's seed.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import cast

from fnexx.common import limits
from fnexx.common.errors import Invalid, NotAllowed
from fnexx.common.i18n import _
from fnexx.common.names import local_name
from fnexx.league.races.entries import entry, gaps, race_setup, refuse_gaps, venue
from fnexx.league.races.pre_qualifying import with_pre_qualifiers
from fnexx.league.races.racing import is_sprint_next, meeting_at, require_next_round, rounds_to_run
from fnexx.league.simulations import Inquiry, Runs, simulation_of
from fnexx.league.stored_season import StoredSeason
from fnexx.league.title import title_fight
from fnexx.race.rules.length import turn_count
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import RaceSetup
from fnexx.race.state import Race
from fnexx.race.weekend import Weekend
from fnexx.season.balance import Balance
from fnexx.season.fixtures import Fixture, Stretch, on_the_grid
from fnexx.season.odds import RaceOdds, TitleOdds
from fnexx.season.results import ordering_round, running_order
from fnexx.season.sampling import Sample
from fnexx.season.standings import Championship, scale
from fnexx.season.strategy import Strategy

# In units of `race_effort`, so that a seed gives the same numbers on a faster machine.
FULL_EFFORT = 2_400_000
"""About ten seconds on two slow cores."""
QUICK_EFFORT = 400_000
WATCHED_EFFORT = 4 * FULL_EFFORT
"""Where the figures are shown as they come, and can be stopped."""
_CHUNK_EFFORT = 60_000
_FEWEST_RUNS, _MOST_RUNS = 10, 10_000


def runs_for(
    study: Inquiry,
    runs: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    effort: int = FULL_EFFORT,
) -> Runs:
    """What was asked for, checked, with defaults for the rest."""
    affordable = min(max(effort // study.effort, _FEWEST_RUNS), _MOST_RUNS)
    asked = checked_runs(round(affordable, 2 - len(str(affordable))), runs, seed, jobs)
    is_settled = isinstance(study, TitleOdds) and not study.stretches  # the season is over
    return asked._replace(total=1) if is_settled else asked


def checked_runs(default: int, runs: int | None, seed: int | None, jobs: int | None) -> Runs:
    if runs is not None and not 1 <= runs <= limits.RUNS:
        message = _("{runs} runs cannot be simulated. Ask for 1 to {limit:,}.")
        raise Invalid(message.format(runs=runs, limit=limits.RUNS), field="runs")
    if jobs is not None and jobs < 1:
        raise Invalid(_("A simulation needs at least one core."), field="jobs")
    return Runs(runs or default, fresh_seed() if seed is None else seed, jobs)


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def simulate(
    study: Inquiry, runs: Runs, progress: Callable[[int], object] = lambda runs: None
) -> Sample:
    simulation = simulation_of(study, runs)
    with closing(simulation.instalments(_CHUNK_EFFORT)) as instalments:
        for count, part in instalments:
            simulation.take(count, part)
            progress(count)
    return simulation.found()


def race_odds(season: StoredSeason, championship: Championship) -> RaceOdds:
    number = require_next_round(season)
    fixture = _fixtures(season, number)[-1]
    return RaceOdds(championship, fixture, scale(season.rules.points, fixture.sprint))


def live_odds(weekend: Weekend) -> RaceOdds:
    """From the very question in hand."""
    if weekend.question is None:
        raise NotAllowed(_("The race is over."))
    start, answered = weekend.this_turn
    fixture = Fixture(weekend.round, start, answered=answered)
    return RaceOdds("drivers", fixture, scale(weekend.setup.rules.points, fixture.sprint))


def title_odds(season: StoredSeason, championship: Championship) -> TitleOdds:
    is_over = season.played and not season.remaining
    rounds = [] if is_over else rounds_to_run(season, None)
    return TitleOdds(title_fight(season, championship), _stretches(season, rounds))


def strategy(season: StoredSeason, driver_id: int) -> Strategy:
    """Until qualifying is over it is for the Grand Prix, whose starting tyres are chosen then."""
    driver, number = season.get("drivers", driver_id), require_next_round(season)
    fixture = _fixture(season, number, is_sprint_next(season, number))
    race = fixture.start
    cars = {car.driver_id: index for index, car in enumerate(race.setup.entries)}
    if driver.id not in cars:
        message = _("{driver} is not entered for round {round}. Name a driver who is racing.")
    elif race.phase != "qualifying" and not race.cars[cars[driver.id]].running:
        message = _("{driver} is out of round {round}. Name a driver who is still in the race.")
    else:
        return Strategy.for_car(
            fixture, scale(season.rules.points, fixture.sprint), cars[driver.id]
        )
    raise NotAllowed(message.format(driver=local_name(driver), round=fixture.round))


def balance(season: StoredSeason, other: Ruleset | None = None) -> Balance:
    """Of the season's rules, and of `other` beside them."""
    refuse_gaps(gaps(season, season.calendar))
    rulesets = [season.rules, other] if other else [season.rules]
    return Balance([calendar_under(season, rules) for rules in rulesets])


def _stretches(season: StoredSeason, rounds: Sequence[int]) -> list[Stretch]:
    """A round each, unless who pre-qualifies ties every round to the results before it."""
    if rounds[1:] and 0 < season.rules.qualifying.pre_qualifying < len(season.race_drivers):
        fixtures = [fixture for number in rounds for fixture in _fixtures(season, number)]
        return [Stretch("season", fixtures, results=list(season.scored.values()))]
    stretches: dict[int, Stretch] = {}
    for number in sorted(rounds):
        stretches[number] = _round_ahead(season, number, stretches)
    return list(stretches.values())


def _round_ahead(season: StoredSeason, number: int, earlier: Mapping[int, Stretch]) -> Stretch:
    """Its cars stand as they will when it is next, or else as in the roster, so that the races
    between now and then leave it the same stretch."""
    circuit, rules = season.calendar[number].circuit_id, season.rules.qualifying
    visits = sum(it.circuit_id == circuit for it in season.calendar.values() if it.round < number)
    name = f"{circuit}/{visits}"
    source = earlier.get(ordering_round(rules, number, [*season.classifications, *earlier]) or 0)
    if source is None or number == season.round_under_way:
        return Stretch(name, _fixtures(season, number))
    drivers, before = [driver.id for driver in season.race_drivers], source.fixtures[0]
    if not before.start.grid:
        return Stretch(name, _fixtures(season, number, drivers), source)
    grid = {before.round: on_the_grid(before.start.setup, before.start.grid)}
    order = [drivers[index] for index in running_order(drivers, rules, number, grid)]
    return Stretch(name, _fixtures(season, number, order))


def _fixtures(season: StoredSeason, number: int, order: Sequence[int] = ()) -> list[Fixture]:
    """The Grand Prix, and then any sprint that is still to come."""
    grand_prix = _fixture(season, number, order=order)
    if not season.awaits_sprint(number):
        return [grand_prix]
    sprint = _fixture(season, number, sprint=True, order=order)
    has_grid = is_sprint_next(season, number)
    return [grand_prix, sprint if has_grid else replace(sprint, grand_prix=grand_prix)]


def _fixture(
    season: StoredSeason, number: int, sprint: bool = False, order: Sequence[int] = ()
) -> Fixture:
    """`order` puts the drivers of a round that has not begun in another running order."""
    if is_sprint_next(season, number) if sprint else number == season.round_under_way:
        start = meeting_at(season, number, sprint).weekend.turn_start
    else:
        setup = race_setup(season, number, sprint)
        cars = {car.driver_id: car for car in setup.entries}
        start = Race.new(replace(setup, entries=tuple(cars[key] for key in order or cars)))
    return Fixture(number, start, season.factor(number, sprint))


def calendar_under(season: StoredSeason, rules: Ruleset) -> list[RaceSetup]:
    """Every round, played or not, with today's field."""
    cars = tuple(entry(season, driver) for driver in season.race_drivers)
    setups = []
    for row in season.calendar.values():
        circuit = season.circuits[cast(int, row.circuit_id)]
        place = venue(season, circuit)
        turns = row.turns or circuit.turns or turn_count(place.laps, rules)
        setup = RaceSetup(rules, replace(place, turns=turns), cars)
        setups.append(with_pre_qualifiers(season, row.round, setup))
    return setups
