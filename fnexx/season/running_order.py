"""The order in which cars take their qualifying attempts, which settles ties."""

from collections.abc import Mapping, Sequence

from fnexx.race.sections import Qualifying
from fnexx.season.results import Placing


def running_order(
    drivers: Sequence[int], rules: Qualifying, round: int, played: Mapping[int, Sequence[Placing]]
) -> list[int]:
    """Indexes into `drivers`: an earlier grid in reverse, after the cars that were not on it."""
    pick = max if rules.running_order == "previous-grid" else min
    earlier = [number for number in played if number < round]
    placings = played[pick(earlier)] if earlier else ()
    slots = {placing.driver_id: placing.grid for placing in placings if placing.grid}
    ranks = [(driver in slots, -slots.get(driver, 0)) for driver in drivers]
    return sorted(range(len(drivers)), key=ranks.__getitem__)
