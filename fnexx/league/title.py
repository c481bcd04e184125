"""A season's title fight, now or as it stood after a round."""

from collections import Counter

from fnexx.league.stored_season import StoredSeason
from fnexx.race.events import GridSet, TurnEnd
from fnexx.race.ruleset.keys import Points
from fnexx.season.standings import Championship
from fnexx.season.title import Ahead, TitleFight


def title_fight(
    season: StoredSeason,
    championship: Championship,
    after: int | None = None,
    system: Points | None = None,
) -> TitleFight:
    system = system or season.rules.points
    undone = [number for number in season.played if after is not None and number > after]
    ahead = [
        _under_way(season, championship, number)
        if after is None and number == season.round_under_way
        else Ahead(number, season.calendar[number].points_factor)
        for number in (sorted([*undone, *season.remaining]) if undone else season.remaining)
    ]
    table = season.standings(championship, after, system)
    if championship == "drivers":
        return TitleFight(table, ahead, system, system.best_results)
    return TitleFight(table, ahead, system, 0, _most_cars(season))


def _under_way(season: StoredSeason, championship: Championship, number: int) -> Ahead:
    """As its last whole turn left it, which is where the odds take over too."""
    race = season.race(number)
    assert race is not None
    ids = race.ids(championship)
    boards = [event.squares for event in race.events if isinstance(event, GridSet | TurnEnd)]
    running = Counter([ids[car] for car, _square in boards[-1]] if boards else ids)
    pole = ids[race.grid[0].car] if race.grid else None
    return Ahead(number, season.calendar[number].points_factor, pole, running)


def _most_cars(season: StoredSeason) -> dict[int, int]:
    """A team that is short of a driver today may be back to full strength for the next race."""
    most = Counter(driver.team_id for driver in season.race_drivers)
    for result in season.results.values():
        most |= Counter(placing.team_id for placing in result.placings)
    return {team: cars for team, cars in most.items() if team is not None}
