"""A season in a review's words. Every sentence states only what the results show."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from fnexx.common.i18n import _, ngettext
from fnexx.exporting.report.championship import ChampionshipReport
from fnexx.league.stored_season import StoredSeason
from fnexx.league.title import title_fight
from fnexx.season.standings import tidy
from fnexx.views.standings import points_text
from fnexx.views.words import listed

_MOST_CHANGES_TOLD = 3


class SeasonStory:
    """A driver's name is in full only the first time, so ask for the parts in reading order."""

    def __init__(self, season: StoredSeason, drivers: ChampionshipReport) -> None:
        self._season, self._drivers = season, drivers
        self._who = {row.id: who for row, who in zip(drivers.rows, drivers.entrants, strict=True)}
        self._introduced: set[int] = set()
        self._tables = {number: season.standings("drivers", number) for number in drivers.rounds}
        champions = drivers.view.fight.champions()
        self._champion = champions[0] if len(champions) == 1 else None

    def opening(self) -> Iterator[str]:
        season, champion = self._season, self._champion
        if season.remaining:
            yield _("With {count} of its {rounds} rounds run, here is {season} so far.").format(
                count=len(season.played), rounds=len(season.calendar), season=season.name
            )
        else:
            yield _("The last flag of {season} has fallen.").format(season=season.name)
        if not champion or season.remaining:
            yield from self._drivers.story()
            return
        line = _("{driver} is the champion, on {points} and without winning a race.")
        if wins := champion.finishes[1]:
            line = ngettext(
                "{driver} is the champion, with {count} win and {points}.",
                "{driver} is the champion, with {count} wins and {points}.",
                wins,
            )
        points = points_text(champion.points)
        yield line.format(driver=self._name(champion.id), count=wins, points=points)
        for second in self._drivers.rows[1:2]:
            line = _("{other} was runner-up, {points} behind.")
            if not (gap := tidy(champion.points - second.points)):
                line = _("{other} finished level on points, and lost on count-back.")
            yield line.format(other=self._name(second.id), points=points_text(gap))

    def title_fight(self) -> Iterator[str]:
        if len(self._tables) > 1 and len(self._drivers.rows) > 1:
            yield from self._leaders()
            yield from self._comeback()
            yield from self._decider()

    def winners(self) -> Iterator[str]:
        results = [it for it in self._season.results.values() if it.factor]
        wins = {it.winner for it in results if it.winner is not None}
        if not wins:
            yield _("No championship race has had a winner.")
            return
        if len(wins) == 1:
            yield _("{driver} was the only winner.").format(driver=self._name(*wins))
            return
        yield _("The {races} races had {count} different winners.").format(
            races=len(results), count=len(wins)
        )
        won_by = {it.round: it.winner for it in results}
        spells = groupby(self._season.calendar, won_by.get)
        runs = [(winner, list(rounds)) for winner, rounds in spells if winner is not None]
        winner, run = max(runs, key=lambda it: len(it[1]))
        if run[1:]:
            yield _("{driver} won {count} in a row from round {round}.").format(
                driver=self._name(winner), count=len(run), round=run[0]
            )

    def _leaders(self) -> Iterator[str]:
        """A round that ends in a dead heat at the top has no leader, and changes nothing."""
        tops = [(n, rows[0].id) for n, rows in self._tables.items() if self._stands_alone(n)]
        spells = [next(spell) for _driver, spell in groupby(tops, lambda top: top[1])]
        if len(spells) == 1 and len(tops) == len(self._tables):
            line = _("{driver} topped the table after every round.")
            yield line.format(driver=self._name(spells[0][1]))
        if len(spells) < 2:
            return
        yield self._at(
            _("The first to lead was {driver}, after round {round} ({race})."), *spells[0]
        )
        if len(spells) - 1 > _MOST_CHANGES_TOLD:
            yield _("From there the top spot changed hands {count} times, among {names}.").format(
                count=len(spells) - 1,
                names=listed([*map(self._name, dict.fromkeys(driver for _n, driver in spells))]),
            )
        else:
            lines = (
                _("{driver} took over at round {round} ({race})."),
                _("Round {round} ({race}) put {driver} on top."),
            )
            yield from (self._at(line, *it) for line, it in zip(lines, spells[1:-1], strict=False))
        line = _("{driver} went top at round {round} ({race}), and has not been passed since.")
        if self._champion:
            line = _("{driver} went top for good at round {round} ({race}).")
        yield self._at(line, *spells[-1])

    def _stands_alone(self, number: int) -> bool:
        return sum(row.position == 1 for row in self._tables[number]) == 1

    def _comeback(self) -> Iterator[str]:
        if champion := self._champion:
            gaps = {
                number: tidy(rows[0].points - sum(it.points for it in rows if it.id == champion.id))
                for number, rows in self._tables.items()
            }
            worst = max(gaps, key=gaps.__getitem__)
            if gaps[worst] > max(self._season.rules.points.table, default=0):
                line = _("After round {round}, the champion had been {points} off the lead.")
                yield line.format(round=worst, points=points_text(gaps[worst]))

    def _decider(self) -> Iterator[str]:
        if not self._champion:
            return
        season, rounds = self._season, [*self._tables]
        settled = takewhile(lambda n: title_fight(season, "drivers", n).champions(), rounds[::-1])
        number = min(settled, default=rounds[-1])
        if left := sum(later > number for later in season.calendar):
            line = ngettext(
                "The title was settled at round {round} ({race}), with {count} round to spare.",
                "The title was settled at round {round} ({race}), with {count} rounds to spare.",
                left,
            )
            yield line.format(round=number, race=season.race_name(number), count=left)
            return
        alive = title_fight(season, "drivers", rounds[-2]).contenders()
        yield _("It went down to the final round ({race}), with {count} still in it.").format(
            race=season.race_name(number), count=len(alive)
        )
        placings = season.results[number].placings if number in season.results else ()
        places = {line.driver_id: line.position for line in placings}
        retired = [line.driver_id for line in placings if line.status == "retired"]
        first, second = (row.id for row in self._drivers.rows[:2])
        if places.get(first) and (places.get(second) or second in retired):
            line = _("There {driver} finished P{position}, and {other} P{other_position}.")
            if not places[second]:
                line = _("There {driver} finished P{position}, and {other} retired.")
            yield line.format(
                driver=self._name(first),
                other=self._name(second),
                position=places[first],
                other_position=places[second],
            )

    def _at(self, line: str, number: int, driver: int) -> str:
        race = self._season.race_name(number)
        return line.format(driver=self._name(driver), round=number, race=race)

    def _name(self, driver: int) -> str:
        who = self._who[driver]
        name = who.short if driver in self._introduced else who.name
        self._introduced.add(driver)
        return name
