"""The title fight against brute force: every way that small seasons can end."""

import random
from collections import Counter
from functools import cache
from itertools import permutations, product

import pytest

from fnexx.race.ruleset.keys import Points
from fnexx.season.results import Placing, RoundResult, Sanction, race_factor
from fnexx.season.standings import standings
from fnexx.season.title import Ahead, TitleFight

TEAM = {1: 1, 2: 1, 3: 2}
CARS = {1: 2, 2: 1}


@cache
def every_race(bonuses):
    """Any cars may finish, in any order; anyone may take pole and the fastest lap."""
    orders = [order for count in range(4) for order in permutations(TEAM, count)]
    honours = list(product(TEAM, TEAM)) if bonuses else [(1, 1)]
    return [
        [
            Placing(
                driver,
                team,
                order.index(driver) + 1 if driver in order else None,
                "finished" if driver in order else "retired",
                grid=1 if driver == pole else 2,
                fastest_lap=driver == fastest,
            )
            for driver, team in TEAM.items()
        ]
        for order in orders
        for pole, fastest in honours
    ]


class Case:
    def __init__(self, seed, championship):
        dice = random.Random(seed)
        self.championship = championship
        left = dice.choice([1, 2])
        bonus = dice.choice([0, 1]) if left == 1 else 0
        self.system = Points(
            dice.choice([(3, 2, 1), (2, 1), (2, 2)]), dice.choice([0, 2, 3]), bonus, bonus
        )
        self.races = every_race(bool(bonus))
        fine = [Sanction("deduct", 1, 1, 2, "")] * (seed % 5 == 0)
        self.past = [
            RoundResult(number, dice.choice(every_race(True)), 1, fine * (number == 1))
            for number in range(1, dice.randint(2, 5))
        ]
        self.ahead = [Ahead(10 + n, dice.choice([1, 1, 1, 0.5, 2, 0])) for n in range(left)]
        self.next_races = self.races
        if seed % 3 == 0:
            self._begin(pole=dice.choice([1, 2, 3]) if bonus else 1, out=dice.choice([1, 2, 3]))

    def _begin(self, pole, out):
        """The next race is under way, and has lost a car."""
        ids = TEAM if self.championship == "teams" else {driver: driver for driver in TEAM}
        running = Counter(ids[driver] for driver in TEAM if driver != out)
        self.ahead[0] = self.ahead[0]._replace(
            pole=ids[pole], running=running, pole_is_out=pole == out
        )
        self.next_races = [
            race for race in self.races if race[pole - 1].grid == 1 and not race[out - 1].position
        ]

    def fight(self, done=()):
        table = self.table(done)
        cars = CARS if self.championship == "teams" else {}
        return TitleFight(self.championship, table, self.ahead[len(done) :], self.system, cars)

    def table(self, done):
        later = [
            RoundResult(a.round, race, a.factor, (), a.sprint)
            for a, race in zip(self.ahead, done, strict=False)
        ]
        return standings(self.championship, [*self.past, *later], self.system)

    def possible_champions(self, done=()):
        endings = product(*[self.next_races, self.races][len(done) : len(self.ahead)])
        return {row.id for end in endings for row in self.table([*done, *end]) if row.position == 1}


class SeriesCase(Case):
    """With sprints, awards, scores dropped by part of the season, and only a team's best car."""

    def __init__(self, seed, championship):
        super().__init__(seed, championship)
        dice, run = random.Random(-seed), len(self.past)
        parts = dice.choice(["none", "1/2,1/2", "2/3,1/3", f"1/{run + 1}", f"1/{run},1/2"])
        self.system = self.system._replace(
            sprint=dice.choice([(2, 1), (1,), (3, 3)]),
            best_of=parts,
            best_results=self.system.best_results if parts == "none" else 0,
            team_cars=dice.choice([0, 1, 1, 2]),
            team_drops=dice.choice(["best-car", "always", "never"]),
        )
        prize = Sanction("award", 3, 2, dice.choice([0.5, 1, 2]), "")
        self.past.append(RoundResult(run, dice.choice(every_race(True)), 1, [prize], sprint=True))
        self.ahead = [race._replace(round=run + n) for n, race in enumerate(self.ahead, 1)]
        if self.ahead[1:] and dice.random() < 0.6:
            first, second = self.ahead
            factor = race_factor(second.factor, sprint=True)
            self.ahead[0] = first._replace(round=second.round, factor=factor, sprint=True)


both_kinds = pytest.mark.parametrize("kind", [Case, SeriesCase])


@both_kinds
@pytest.mark.parametrize("championship", ["drivers", "teams"])
def test_can_still_win_is_exact(kind, championship):
    sizes = set()
    for seed in range(60 if kind is Case else 200):
        case = kind(seed, championship)
        contenders = {row.id for row in case.fight().contenders()}
        assert contenders == case.possible_champions(), seed
        sizes.add(len(contenders))
    assert {1, 2} <= sizes


@both_kinds
def test_a_driver_who_meets_the_terms_has_clinched_it(kind):
    kinds = set()
    for seed in range(120):
        case = kind(seed, "drivers")
        fight = case.fight()
        if fight.champions() or not (terms := fight.terms(fight.table[0], 3)):
            continue
        kinds.add((bool(terms.position), bool(terms.limits)))
        leader = fight.table[0].id
        for race in case.next_races:
            place = {line.driver_id: line.position or 99 for line in race}
            if place[leader] <= (terms.position or 99) and all(
                place[rival] >= (limit or 99) for rival, limit in terms.limits.items()
            ):
                assert case.possible_champions([race]) == {leader}, seed
    assert kinds == {(True, True), (True, False), (False, True)}


@both_kinds
def test_a_team_that_makes_its_margin_has_clinched_it(kind):
    met = 0
    for seed in range(60 if kind is Case else 200):
        case = kind(seed, "teams")
        fight = case.fight()
        if fight.champions() or not (margins := fight.margins(fight.table[0])):
            continue
        leader = fight.table[0].id
        for race in case.next_races:
            first = fight.ahead[0]
            scored = {
                row.id: row.scores_in(first.sprint)[first.round] for row in case.table([race])
            }
            if all(scored[leader] - scored[rival] > margin for rival, margin in margins.items()):
                met += 1
                assert case.possible_champions([race]) == {leader}, seed
    assert met


def test_a_pole_already_taken_is_out_of_a_rivals_reach():
    system = Points((2,), 0, 1, 0)
    past = [RoundResult(1, [Placing(1, 1, 1, "finished", 1), Placing(2, 2, 2, "finished", 2)])]
    table = standings("drivers", past, system)
    assert len(TitleFight("drivers", table, [Ahead(2, 1)], system).contenders()) == 2
    assert len(TitleFight("drivers", table, [Ahead(2, 1, pole=1)], system).contenders()) == 1


def test_a_teams_best_car_cannot_add_the_pole_of_one_that_is_out():
    system = Points((2,), 0, 1, 0, team_cars=1)
    past = [RoundResult(1, [Placing(1, 1, 1, "finished", 1), Placing(2, 2, 2, "finished", 2)])]
    table, race = standings("teams", past, system), Ahead(2, 1, pole=2, running={1: 1, 2: 1})
    assert len(TitleFight("teams", table, [race], system).contenders()) == 2
    out = race._replace(pole_is_out=True)
    assert len(TitleFight("teams", table, [out], system).contenders()) == 1


def test_a_tie_is_shared_once_no_round_that_counts_is_left():
    system = Points((2,), 0, 0, 0)
    past = [RoundResult(n, [Placing(n, n, 1, "finished")]) for n in (1, 2)]
    table = standings("drivers", past, system)
    assert TitleFight("drivers", table, [Ahead(3, 1)], system).champions() == []
    assert TitleFight("drivers", table, [Ahead(3, 0)], system).champions() == table
