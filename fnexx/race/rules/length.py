"""How many turns a race has, and on which of them the pit lane is open."""

from bisect import bisect_left

from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import Venue


def lap_divisor(laps: int, rules: Ruleset) -> float:
    return rules.length.divisors[bisect_left(rules.length.up_to_laps, laps)]


def turn_count(laps: int, rules: Ruleset) -> int:
    from fractions import Fraction  # slow to import, and most commands never count turns

    # Through str, so that 2.3 is 23/10 and not the nearest binary fraction.
    turns = laps / Fraction(str(lap_divisor(laps, rules)))
    return max(1, int(turns + Fraction(1, 2)))


def is_two_turn_lap(length_km: float, rules: Ruleset) -> bool:
    return length_km > rules.length.two_turn_lap_km


def pit_turns(venue: Venue, rules: Ruleset) -> range:
    """The turns on which the pit lane is open."""
    first = rules.pits.first_turn
    if is_two_turn_lap(venue.length_km, rules):
        return range(first + first % 2, venue.turns + 1, 2)
    return range(first, venue.turns + 1)


def pit_lane_open(turn: int, venue: Venue, rules: Ruleset) -> bool:
    return turn in pit_turns(venue, rules)
