"""How drivers and teams appear in a report: their names, colours and lines."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from fnexx.league.book import StoredSeason
from fnexx.names import local_name
from fnexx.surnames import short_names
from fnexx.text.liveries import Livery, team_liveries

_DASHES = ((), (7, 4), (2, 4), (12, 4, 2, 4))


@dataclass(frozen=True)
class Entrant:
    """A driver or a team."""

    key: str
    """The same wherever it appears, so that choosing it once picks it out everywhere."""
    name: str
    short: str
    """A driver's surname."""
    livery: Livery
    badge: str = ""
    """What is written on the car."""
    dashes: tuple[int, ...] = ()
    """Tells the lines of team-mates apart."""


class Cast:
    def __init__(self, season: StoredSeason) -> None:
        self._season = season
        shown = [local_name(row) for row in season.drivers.values()]
        self._short = dict(zip(season.drivers, short_names(shown), strict=True))
        self.liveries = team_liveries(season)

    def team(self, team_id: int) -> Entrant:
        name = local_name(self._season.teams[team_id])
        return Entrant(f"t{team_id}", name, name, self.liveries[team_id])

    def drivers(self, seats: Iterable[tuple[int, int | None]]) -> dict[int, Entrant]:
        """By id, in roster order, from each driver's id and the team to show them in."""
        teams, seated = dict(seats), Counter[int | None]()
        entrants = {}
        for driver in self._season.drivers.values():
            if driver.id in teams:
                team, short = teams[driver.id], self._short[driver.id]
                badge = short[:2] if driver.number is None else str(driver.number)
                dashes = _DASHES[seated[team] % len(_DASHES)]
                entrants[driver.id] = Entrant(
                    f"d{driver.id}", local_name(driver), short, self.liveries[team], badge, dashes
                )
                seated[team] += 1
        return entrants
