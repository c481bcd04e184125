from fnexx.league import forecasts, rule_changes
from fnexx.league.races import racing
from fnexx.league.title import title_fight
from fnexx.race.rules.referee import Ruling
from fnexx.season.title import Terms
from tests.support.hand_play import sitting
from tests.support.operations import careers, change, enter_results, id_of, placings


def fight(league, after=None):
    with league.reading() as season:
        return title_fight(season, "drivers", after)


def ids(rows):
    return [row.id for row in rows]


def test_a_title_is_clinched_before_the_last_round_and_counts_at_once(league):
    change(league, "calendar", 1, points_factor=10)
    racing.race(league)
    winner, line = next(iter(placings(league).items()))
    assert ids(fight(league).champions()) == ids(fight(league).contenders()) == [line.driver_id]
    assert careers(league)[winner].titles == 1


def test_a_driver_who_is_out_of_the_last_race_cannot_win_it(league):
    ann, cy, ed = (id_of(league, "drivers", name) for name in ("Ann", "Cy", "Ed"))
    enter_results(league, "Ann Cy Ed", "Ann Cy Ed")
    rule_changes.change(league, {"qualifying.grid_size": 4})
    for name in ("Ann", "Ed"):
        change(league, "drivers", name, low=-50)
    then = fight(league)
    assert ids(then.contenders()) == [ann, cy, ed]
    meeting, _just_run = racing.qualify(league)
    now = fight(league)
    assert ids(now.contenders()) == [ann, cy]
    assert now.terms(now.table[0], field_size=4) == Terms(None, {cy: 4})
    assert fight(league, after=2) == then
    with sitting(league) as play:
        play.play_turn()
        play.rule(Ruling("retire", [car.driver_id for car in meeting.setup.entries].index(cy)))
        play.play_turn()
    assert ids(fight(league).champions()) == [ann]
    with league.reading() as season:
        odds = forecasts.title_odds(season, "drivers")
    assert odds.chances(forecasts.simulate(odds, forecasts.runs_for(odds, 3)))[0].title.low == 1
