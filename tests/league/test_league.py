"""Undo and redo, and one league shared between threads."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from fnexx.common import i18n
from fnexx.common.errors import NotAllowed, NotFound
from fnexx.league import rule_changes, seasons
from fnexx.league.league import League, Overtaken, Steps
from fnexx.league.races import racing, sanctions
from tests.support.leagues import LEAGUE, contents, refused, sample_league
from tests.support.operations import (
    accused,
    add,
    add_driver,
    careers,
    change,
    merge,
    placings,
    played,
    remove,
    run_season,
    season_id,
    standings,
    start,
)


def test_undo_and_redo_walk_through_every_state(league):
    every_kind_of_change = [
        lambda: add_driver(league, "Gus", "Red"),
        lambda: change(league, "drivers", "Ann", name="Annie"),
        lambda: change(league, "drivers", "Bob", name="Ann"),
        lambda: add(league, "calendar", "Fuji", round=1),
        lambda: rule_changes.change(league, {"points.pole": 1}),
        lambda: racing.qualify(league),
        lambda: racing.race(league),
        lambda: sanctions.impose(league, 1, accused(league, "Gus"), "deduct", 3, "late"),
        lambda: remove(league, "circuits", "Monza"),
        lambda: merge(league, "engines", "Hartog", "DMW"),
        lambda: start(league, "2028", source="2027"),
        lambda: seasons.use(league, season_id(league, "2027")),
        lambda: seasons.erase(league, season_id(league, "2027")),
    ]
    states = [contents()]
    for act in every_kind_of_change:
        act()
        states.append(contents())
    for state in reversed(states[:-1]):
        league.undo()
        assert contents() == state
    for state in states[1:]:
        league.redo()
        assert contents() == state
    with refused(NotAllowed, match="nothing to redo"):
        league.redo()


def test_undo_takes_one_race_of_a_run(league):
    run_season(league)
    last = placings(league, 3)
    step = league.undo()
    assert (step.details, step.season, played(league)) == ({"round": 3}, "2027", [1, 2])
    racing.race(league)
    assert placings(league, 3) == last


def test_a_new_change_ends_redo(league):
    racing.race(league)
    league.undo()
    change(league, "drivers", "Ann", high=7)
    with refused(NotAllowed, match="nothing to redo"):
        league.redo()


def test_an_act_that_changes_nothing_is_no_step(league):
    racing.race(league)
    before = LEAGUE.read_bytes()
    assert change(league, "drivers", "Ann", high=6).edits == []
    assert LEAGUE.read_bytes() == before


def test_undo_reaches_back_to_an_empty_league(built):
    league = built(sample_league)
    league.undo()
    with league.reading_all() as stored:
        assert stored == []
    with refused(NotFound, "start-season"):
        standings(league)
    with refused(NotAllowed, match="nothing to undo"):
        league.undo()


def test_looking_at_another_season_keeps_redo(league):
    start(league, "2028", source="2027")
    run_season(league, until=2)
    finished = contents()
    league.undo()
    league.undo()
    for name in ("2027", "2028"):
        seasons.use(league, season_id(league, name))
    league.redo()
    league.redo()
    assert contents() == finished


def test_redo_may_delete_the_season_that_is_current(league):
    first = season_id(league, "2027")
    start(league, "2028", source="2027")
    seasons.erase(league, first)
    league.undo()
    seasons.use(league, first)
    league.redo()
    with league.reading() as season:
        assert season.name == "2028"


def test_an_unknown_season_is_refused_even_where_all_are_read(league):
    with refused(NotFound, "list-seasons"):
        careers(League(LEAGUE, "nope"))


def test_two_threads_use_one_league_each_in_its_own_language(league):
    change(league, "drivers", "Ann", name_ja="アン")
    together = Barrier(2, timeout=30)

    def visit(code, field):
        seen = set()
        with i18n.speaking(code):
            for rating in range(10):
                together.wait()  # or a waiting reader would keep the other from saving
                with league.reading() as season:
                    together.wait()  # both have chosen a language, and both are reading
                    name = season.shown("drivers", season.find("drivers", "Ann").id)
                    with pytest.raises(NotFound) as caught:
                        season.round(9)
                    together.wait()
                subject = change(league, "drivers", "Ann", **{field: rating}).subject
                seen.add((name, subject, caught.value.cause))
        return seen

    with ThreadPoolExecutor(2) as pool:
        english, japanese = pool.map(visit, ("en", "ja"), ("high", "low"))
    assert english == {("Ann", "driver Ann", "Season 2027 has no round 9.")}
    assert japanese == {("アン", "ドライバー アン", "シーズン 2027 に第9戦はありません。")}
    assert i18n.language() == "en"
    with league.reading() as season:
        ann = season.find("drivers", "Ann")
        assert (ann.high, ann.low) == (9, 9)


def test_a_change_meant_for_the_league_as_it_was_is_refused(league):
    def version():
        with league.reading() as season:
            return Steps.of(season.session).version

    seen = [version()]
    for act in (lambda: racing.race(league), lambda: racing.race(league), league.undo):
        act()
        with refused(Overtaken):
            racing.race(league.narrowed(seen=seen[-1]))
        with refused(Overtaken):
            league.narrowed(seen=seen[-1]).undo()
        seen.append(version())
    assert len(set(seen)) == 4
    fresh = league.narrowed(seen=seen[-1])
    assert [racing.race(fresh).round for _race in range(2)] == [2, 3]
