"""The sprint: a shorter race from the round's grid, on free new tyres. Nothing carries over."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from fnexx.race.outcome import Qualifier
from fnexx.race.rules.qualifying import form_grid
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import RaceSetup, Venue
from fnexx.race.state import Race


def sprint_venue(venue: Venue, rules: Ruleset) -> Venue:
    # Rounded first: 21 / 1.4 is 15.000000000000002.
    return replace(venue, turns=ceil(round(venue.turns / rules.length.sprint_divisor, 6)))


def sprint_setup(grand_prix: RaceSetup, grid: Sequence[Qualifier] = ()) -> RaceSetup:
    """Without a grid it is only to look at, or to `line_up` in a simulation."""
    venue = sprint_venue(grand_prix.venue, grand_prix.rules)
    return replace(grand_prix, venue=venue, sprint=True, grid=tuple(grid), pre_qualifiers=())


def line_up(race: Race, grid: Sequence[Qualifier]) -> None:
    for car, entry in zip(race.cars, race.setup.entries, strict=True):
        race.fit(car, next(iter(entry.tyres)))  # only so that it has a value until it chooses
    form_grid(race, grid, on_used_tyres=[])
