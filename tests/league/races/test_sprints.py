from random import Random

import pytest

from fnexx.common.errors import NotAllowed, NotFound
from fnexx.league import forecasts, rule_changes
from fnexx.league.hand_play.saving import ChangedMeanwhile, SavedPlay, is_playable
from fnexx.league.races import racing, sanctions
from fnexx.league.title import title_fight
from fnexx.race.rules.referee import Ruling
from fnexx.views.rolls import entries
from tests.support.hand_play import (
    ANN,
    BOB,
    ENTER,
    IN_LIST_ORDER,
    answer,
    short_race,
    sitting,
)
from tests.support.leagues import contents, refused
from tests.support.operations import (
    accused,
    add_driver,
    careers,
    change,
    events,
    id_of,
    merge,
    placings,
    played,
    remove,
    run_season,
    standings,
    verdicts,
)


def sprint_round():
    change(short_race(), "calendar", 1, sprint=True)


@pytest.fixture
def league(built):
    return built(sprint_round)


def of_kind(league, kind, sprint):
    return [event for event in events(league, 1, sprint) if event.kind == kind]


def test_the_sprint_comes_first_over_a_third_of_the_turns_from_the_same_grid(league):
    sprint = racing.race(league)
    assert (sprint.round, sprint.sprint, sprint.setup.venue.turns, played(league)) == (
        1,
        True,
        3,
        [],
    )
    race = racing.race(league)
    assert (race.round, race.sprint, race.setup.venue.turns, played(league)) == (1, False, 8, [1])
    assert sprint.weekend.grid == race.weekend.grid
    assert verdicts(league) == {"ok"}
    assert league.undo().describe().startswith("the race of round 1")
    assert league.undo().describe().startswith("the sprint of round 1")


def test_a_seed_gives_the_same_grand_prix_with_or_without_a_sprint(league):
    run_season(league, until=1)
    with_sprint = events(league)
    assert of_kind(league, "start", True) != of_kind(league, "start", False)
    league.undo(), league.undo()
    change(league, "calendar", 1, sprint=False)
    racing.race(league)
    assert events(league) == with_sprint


def test_it_scores_by_its_own_table_and_is_no_win(league):
    rule_changes.change(
        league, {"points.sprint": "3,2,1", "points.pole": 5, "points.fastest_lap": 5}
    )
    change(league, "calendar", 1, points_factor=2)
    racing.race(league)
    winner, table = next(iter(placings(league, sprint=True))), standings(league)
    assert [row.points for row in table.values()] == [3, 2, 1, 0, 0, 0]
    assert not table[winner].finishes
    career = careers(league)[winner]
    assert (career.points, career.sprint_wins, career.wins, career.starts) == (3, 1, 0, 0)
    change(league, "calendar", 1, points_factor=0)
    assert standings(league)[winner].points == 0


def test_by_hand_its_tyres_are_free_and_nothing_carries_over(league):
    with sitting(league, manage=[ANN], dice="all") as play:
        answer(play, IN_LIST_ORDER[0], "soft", *IN_LIST_ORDER[1:])
        assert play.question is None
    with sitting(league) as play:
        assert play.weekend.setup.sprint and play.wall.managed == {ANN}
        answer(play, "34", ENTER, "hard", "12", "66", "12", "12", "12", "12")
        play.rule(Ruling("retire", ANN))
        play.finish()
    first = of_kind(league, "starting_tyres", True)[0]
    assert (first.car, first.compound, first.age) == (ANN, "hard", 0)
    sprint = placings(league, sprint=True)
    assert (sprint["Ann"].status, sprint["Bob"].grid) == ("retired", 2)
    racing.race(league)
    first = of_kind(league, "starting_tyres", False)[0]
    assert (first.car, first.compound, first.age) == (ANN, "soft", 2)
    assert placings(league)["Ann"].status == "finished" and verdicts(league) == {"ok"}


def test_qualifying_cannot_be_taken_back_from_under_a_sprint(league):
    qualifying = SavedPlay(league)
    qualifying.begin(frozenset([BOB]))
    qualifying.play.finish()
    qualifying.save()
    racing.race(league)
    qualifying.play.undo()
    with refused(ChangedMeanwhile):
        qualifying.save()
    with sitting(league) as play:
        assert not play.weekend.setup.sprint
        with pytest.raises(NotAllowed):
            play.undo()


def test_the_grand_prixs_rolls_are_still_listed_with_their_own_events(league):
    racing.race(league)
    with sitting(league) as play:
        play.skip_to_turn(3)
        play.undo()
        play.skip_to_turn(3)
    rolled = [it for it in entries(play.weekend, 2) if it.rolls]
    assert rolled
    assert [list(it.rolls[0].dice) for it in rolled] == [it.event.dice for it in rolled]


def test_a_finished_sprint_can_be_reopened_until_the_grand_prix_starts(league):
    with refused(NotAllowed):
        SavedPlay(league, at=("2027", 1, True))
    racing.qualify(league)
    with sitting(league) as play:
        play.finish()
    saved = SavedPlay(league, at=("2027", 1, True))
    saved.play.undo()
    saved.save()
    with league.reading() as season:
        assert not season.sprinted and not is_playable(season, 1, sprint=False)
    racing.race(league)
    SavedPlay(league, at=("2027", 1)).begin()
    with refused(NotAllowed):
        SavedPlay(league, at=("2027", 1, True))


def test_a_sanction_belongs_to_one_race(league):
    run_season(league, until=1)
    winner, race = next(iter(placings(league, sprint=True))), placings(league)
    sanctions.impose(league, 1, accused(league, winner), "disqualify", None, "fuel", sprint=True)
    assert placings(league, sprint=True)[winner].status == "dsq" and placings(league) == race
    with refused(NotFound):
        sanctions.lift(league, 1, accused(league, winner))
    sanctions.lift(league, 1, accused(league, winner), sprint=True)
    assert placings(league, sprint=True)[winner].position == 1
    with refused(NotFound, match="no sprint"):
        sanctions.impose(league, 2, accused(league, winner), "award", 1, "why", sprint=True)


@pytest.mark.parametrize("act", [racing.qualify, racing.race, run_season])
def test_a_round_that_has_begun_keeps_its_sprint_and_its_length(league, act):
    act(league)
    for values in ({"sprint": False}, {"turns": 20}):
        with refused(NotAllowed, field=next(iter(values))):
            change(league, "calendar", 1, **values)
    with refused(NotAllowed):
        remove(league, "calendar", 1)


def test_a_round_under_way_gains_no_sprint(league):
    run_season(league, until=1)
    racing.qualify(league)
    with refused(NotAllowed, field="sprint"):
        change(league, "calendar", 2, sprint=True)


def test_a_merge_reaches_the_sprints_log_and_can_be_undone(league):
    racing.race(league)
    add_driver(league, "Anna", "Red")
    before = contents()
    merge(league, "drivers", "Ann", "Anna")
    assert "Anna" in placings(league, sprint=True) and verdicts(league) == {"ok"}
    league.undo()
    assert contents() == before


def test_the_title_fight_and_the_odds_count_a_sprint_until_it_is_run(league):
    rule_changes.change(league, {"points.sprint": "100", "points.table": "1"})
    for act, races in ((None, 3), (racing.qualify, 3), (racing.race, 2)):
        if act:
            act(league)
        with league.reading() as season:
            fight = title_fight(season, "drivers")
            title, race = (
                forecasts.title_odds(season, "drivers"),
                forecasts.race_odds(season, "teams"),
            )
            plans = forecasts.strategy(season, id_of(league, "drivers", "Ann"))
        assert (len(fight.ahead), fight.rounds_left) == (races, 2)
        assert len(fight.contenders()) == (6 if races == 3 else 1)
        assert plans.fixture.sprint == (act is racing.qualify)
        for odds, total in ((title, 102), (race, 100 if races == 3 else 1)):
            found = forecasts.simulate(odds, forecasts.runs_for(odds, 10, seed=1, jobs=1))
            assert sum(row.points.value for row in odds.chances(found)) == pytest.approx(total)


def test_a_simulated_sprint_starts_from_the_simulated_grid(league):
    with league.reading() as season:
        race, sprint, _second = forecasts.title_odds(season, "drivers").fixtures
    lines = race.play(Random(1), {})
    slots = [
        {p.driver_id: p.grid for p in it} for it in (lines, sprint.play(Random(2), {1: lines}))
    ]
    assert slots[0] == slots[1]
