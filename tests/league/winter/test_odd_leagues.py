"""Seeded leagues of every shape, whose winters are paused, undone and overruled at random."""

from collections import Counter
from random import Random

import pytest

from fnexx.league.league import League
from fnexx.league.races.entries import gaps
from fnexx.league.roster import fields
from fnexx.league.roster.editor import as_record
from fnexx.league.winter import winters
from fnexx.season.winter.state import STEPS
from tests.support.fuzzing import SCALE
from tests.support.leagues import LEAGUE
from tests.support.operations import add, enter_results, run_season, start
from tests.support.winter import acting, begin_winter, run_winter, watching

SEEDS = range(4 * SCALE)


def odd_league(random):
    league = League(LEAGUE, create=True)
    start(league, "2027", seed=1, without=("drivers", "teams", "chassis", "engines", "calendar"))
    low, high = random.choice([(3, 8), (0, 2), (50, 99), (5, 5), (-5, 20)])

    def ratings():
        return {speed: random.randint(low, high) for speed in ("high", "medium", "low")}

    makers = {kind: range(random.randint(1, 8)) for kind in ("chassis", "engines")}
    for kind, numbers in makers.items():
        for number in numbers:
            add(league, kind, f"Maker{number}", **ratings())
    racing = []
    for team in (f"Team{number}" for number in range(random.randint(2, 8))):
        chassis, engine = (f"Maker{random.choice(numbers)}" for numbers in makers.values())
        add(league, "teams", team, chassis=chassis, engine=engine, tyre_maker="Yokosuka")
        cars = random.randint(1, 3)
        for seat in range(cars + random.randint(0, 1)):
            career = {"age": random.randint(17, 45), "contract": random.randint(0, 3)}
            known = {key: value for key, value in career.items() if random.random() < 0.6}
            role, name = "race" if seat < cars else "reserve", f"{team}Driver{seat}"
            add(league, "drivers", name, team=team, role=role, **ratings(), **known)
            racing += [name] * (seat < cars)
    add(league, "teams", "Carless")
    add(league, "drivers", "Unrated", role="reserve")
    add(league, "calendar", "Monaco")
    enter_results(league, " ".join(random.sample(racing, len(racing))))
    return league


def roster(league, name):
    with league.reading(name) as season:
        return [
            as_record(season, kind, row)
            for kind in (fields.DRIVERS, fields.TEAMS, fields.CHASSIS, fields.ENGINES)
            for row in season.of_kind(kind).values()
        ]


def seats(league, name):
    with league.reading(name) as season:
        assert gaps(season, season.calendar) == []
        numbers = [it.number for it in season.race_drivers if it.number is not None]
        assert len(set(numbers)) == len(numbers)
        assert len({it.name for it in season.drivers.values()}) == len(season.drivers)
        return Counter(it.team_id for it in season.race_drivers)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_seat_is_filled_once_and_pausing_changes_nothing(seed):
    random = Random(seed)
    league = odd_league(random)
    skipped = [step for step in STEPS if random.random() < 0.15]
    before = roster(league, "2027")
    report = run_winter(league, seed=seed, skipped=skipped)
    signed = [line.value for line in report.lines if line.purpose == "signing"]
    assert len(set(signed)) == len(signed)
    assert seats(league, "2028") == seats(league, "2027")
    assert roster(league, "2027") == before
    in_one_go = roster(league, "2028")
    league.undo()

    begin_winter(league, seed=seed, skipped=skipped, dice="all", managed=list(report.after.teams))
    for _pause in range(12):
        with acting(League(LEAGUE)) as play:
            for _answer in range(random.randint(1, 12)):
                if not play.progress.is_over:
                    random.choices([play.go, play.finish_step], [15, 1])[0]()
            if random.random() < 0.3:
                play.undo()
    assert winters.run(league, winters.Plan(None)).lines == report.lines
    assert roster(league, "2028") == in_one_go
    assert len(run_season(league)) == 1
    run_winter(league, "2029")
    assert seats(league, "2029") == seats(league, "2027")


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_is_overruled_the_next_season_is_ready_to_race(seed):
    random = Random(f"rulings {seed}")
    league = odd_league(random)
    begin_winter(league, seed=seed)
    with acting(league) as play:
        play.finish()
        for _ruling in range(25):
            ask = random.choice(list(play.progress.answered.values()))
            play.overrule(ask.key, random.choice(ask.allowed))
    with watching(league) as play:
        assert any(line.source == "ruling" for line in play.progress.winter.lines)
    winters.end(league, "2027")
    assert seats(league, "2028") == seats(league, "2027")
    assert len(run_season(league)) == 1
