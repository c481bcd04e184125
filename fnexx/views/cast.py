"""How drivers and teams appear in every board, chart and workbook: names, colours and lines."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from fnexx.common.names import local_name, short_names
from fnexx.league.stored_season import StoredSeason

# For teams without a colour.
_PALETTE = (
    "#D62F2F", "#1F63C6", "#14934F", "#F08A00", "#8744C4", "#0AA5B5", "#E0519E", "#7A9A01",
    "#8C5A2B", "#53627C", "#C9A400", "#8E1B3E", "#5AA9F0", "#0B5E55", "#F4755B", "#3A2F8F",
)  # fmt: skip
_NO_TEAM = "#808080"
_DARKEST, _PALEST = 0.42, 0.66


class Livery(NamedTuple):
    key: str
    paint: str
    """The team's colour as given."""
    ink: str
    """For a number written on the paint."""
    on_light: str
    on_dark: str
    """For lines, since a white car would vanish on white paper and a black one on a dark page."""

    @classmethod
    def of(cls, key: str, paint: str) -> "Livery":
        red, green, blue = parts = bytes.fromhex(paint[1:])
        brightness = (0.299 * red + 0.587 * green + 0.114 * blue) / 255

        def mixed(toward: int, share: float) -> str:
            return "#" + bytes(round(part + (toward - part) * share) for part in parts).hex()

        is_pale, is_dark = brightness > _PALEST, brightness < _DARKEST
        on_light = mixed(0, 1 - _PALEST / brightness) if is_pale else paint
        on_dark = mixed(255, (_DARKEST - brightness) / (1 - brightness)) if is_dark else paint
        return cls(key, paint, _ink_on(parts), on_light, on_dark)


def _ink_on(paint: bytes) -> str:
    """Black or white, whichever has the greater contrast as WCAG reckons it."""
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in paint)
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#fff"


def team_liveries(season: StoredSeason) -> dict[int | None, Livery]:
    """By team, and under None for a driver without one."""
    liveries: dict[int | None, Livery] = {None: Livery.of("livery", _NO_TEAM)}
    for place, team in enumerate(season.teams.values()):
        paint = team.colour or _PALETTE[place % len(_PALETTE)]
        liveries[team.id] = Livery.of(f"livery{team.id}", paint)
    return liveries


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
