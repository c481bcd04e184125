"""What a driver's move has left uneven: teams' sizes and cars' numbers."""

from collections import Counter
from collections.abc import Iterable, Mapping

from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.common.names import local_name
from fnexx.league.stored_season import StoredSeason
from fnexx.store.tables import Driver


def cars_by_team(season: StoredSeason) -> Counter[int]:
    return Counter(driver.team_id for driver in season.race_drivers if driver.team_id)


def uneven_teams(season: StoredSeason, before: Counter[int]) -> dict[str, int]:
    """The teams whose number of cars has changed to one that is not the field's usual."""
    now, sizes = cars_by_team(season), Counter(before.values())
    usual = max(sizes, key=lambda size: (sizes[size], -abs(size - 2)), default=0)
    return {
        local_name(team): now[key]
        for key, team in season.teams.items()
        if now[key] not in (before[key], usual)
    }


def uneven_sentence(teams: Mapping[str, int]) -> str:
    counts = [
        ngettext("{team} with {count} car", "{team} with {count} cars", count).format(
            team=team, count=count
        )
        for team, count in teams.items()
    ]
    return _("That leaves {teams}.").format(teams=comma_list(counts))


def same_number(season: StoredSeason, drivers: Iterable[Driver]) -> list[str]:
    """The other race drivers who have the number of one of these."""
    numbered = [driver for driver in drivers if driver.number is not None]
    return [
        local_name(other)
        for other in season.race_drivers
        if any(other.number == driver.number and other is not driver for driver in numbered)
    ]
