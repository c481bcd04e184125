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
        Ahead(number, book.calendar[number].points_factor, _pole(book, championship, number))
        for number in (sorted([*undone, *book.remaining]) if undone else book.remaining)
    ]
    table = book.standings(championship, after, system)
    if championship == "drivers":
        return TitleFight(table, ahead, system, system.best_results)
    return TitleFight(table, ahead, system, 0, _most_cars(book))


def _pole(book: SeasonBook, championship: Championship, number: int) -> int | None:
    race = book.race(number) if number == book.round_under_way else None
    return race.ids(championship)[race.grid[0].car] if race and race.grid else None


def _most_cars(book: SeasonBook) -> dict[int, int]:
    """A team that is short of a driver today may be back to full strength for the next race."""
    most = Counter(driver.team_id for driver in book.race_drivers)
    for result in book.results.values():
        most |= Counter(placing.team_id for placing in result.placings)
    return {team: cars for team, cars in most.items() if team is not None}
