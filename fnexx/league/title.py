"""A season's title fight, now or as it stood after a round."""

from collections import Counter

from fnexx.league.book import SeasonBook
from fnexx.race.sections import Points
from fnexx.season.standings import Championship
from fnexx.season.title import Ahead, TitleFight


def title_fight(
    book: SeasonBook,
    championship: Championship,
    after: int | None = None,
    system: Points | None = None,
) -> TitleFight:
    system = system or book.rules.points
    undone = [number for number in book.played if after is not None and number > after]
    ahead = [
        _under_way(book, championship, number)
        if after is None and number == book.round_under_way
        else Ahead(number, book.calendar[number].points_factor)
        for number in (sorted([*undone, *book.remaining]) if undone else book.remaining)
    ]
    table = book.standings(championship, after, system)
    if championship == "drivers":
        return TitleFight(table, ahead, system, system.best_results)
    return TitleFight(table, ahead, system, 0, _most_cars(book))


def _under_way(book: SeasonBook, championship: Championship, number: int) -> Ahead:
    """As its last whole turn left it, which is where the odds take over too."""
    race = book.race(number)
    assert race is not None
    ids = race.ids(championship)
    boards = [event.data["squares"] for event in race.events if event.kind in ("grid", "turn_end")]
    running = Counter([ids[car] for car, _square in boards[-1]] if boards else ids)
    pole = ids[race.grid[0].car] if race.grid else None
    return Ahead(number, book.calendar[number].points_factor, pole, running)


def _most_cars(book: SeasonBook) -> dict[int, int]:
    """A team that is short of a driver today may be back to full strength for the next race."""
    most = Counter(driver.team_id for driver in book.race_drivers)
    for result in book.results.values():
        most |= Counter(placing.team_id for placing in result.placings)
    return {team: cars for team, cars in most.items() if team is not None}
