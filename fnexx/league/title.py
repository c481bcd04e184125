"""A season's title fight, now or as it stood after a round."""

from collections import Counter

from fnexx.league.stored_season import StoredSeason
from fnexx.race.events import GridSet, TurnEnd
from fnexx.race.ruleset.keys import Points
from fnexx.season.results import RaceKey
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
    rounds = sorted([*undone, *season.remaining]) if undone else season.remaining
    races = []
    for number in rounds:
        is_undone = after is not None and number > after and number in season.sprinted
        races += [RaceKey(number, True)] * (is_undone or season.awaits_sprint(number))
        races.append(RaceKey(number))
    ahead = [
        _under_way(season, championship, race)
        if after is None and race.round == season.round_under_way
        else Ahead(race.round, season.factor(*race), sprint=race.sprint)
        for race in races
    ]
    table = season.standings(championship, after, system)
    cars = _most_cars(season) if championship == "teams" else {}
    return TitleFight(championship, table, ahead, system, cars)


def _under_way(season: StoredSeason, championship: Championship, key: RaceKey) -> Ahead:
    """As its last whole turn left it, which is where the odds take over too."""
    race = season.race(*key) or season.race(key.round)
    assert race is not None
    ids = race.ids(championship)
    boards = [event.squares for event in race.events if isinstance(event, GridSet | TurnEnd)]
    cars = [car for car, _square in boards[-1]] if boards else range(len(ids))
    running = Counter(ids[car] for car in cars)
    ahead = Ahead(key.round, season.factor(*key), running=running, sprint=key.sprint)
    if not race.grid:
        return ahead
    return ahead._replace(pole=ids[race.grid[0].car], pole_is_out=race.grid[0].car not in cars)


def _most_cars(season: StoredSeason) -> dict[int, int]:
    """A team that is short of a driver today may be back to full strength for the next race."""
    entered = Counter(it.team_id for it in season.race_drivers if it.team_id is not None)
    return entered | Counter(season.ledger("teams").most_cars)
