"""Answers reach the league file once, and only for the question that they were meant for."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from fnexx.common.errors import Refusal
from fnexx.league import seasons
from fnexx.league.hand_play.saving import SavedPlay
from tests.support.app import RACE, Tab
from tests.support.hand_play import logged, play, short_race, waiting
from tests.support.leagues import LEAGUE
from tests.support.operations import run_season


@pytest.fixture
def league(built):
    return built(short_race)


@pytest.fixture
def tab(league):
    tab = Tab()
    tab.act("charge", dice="all")
    tab.roll("34")
    return tab


def attempts(league):
    return [event.dice for event in logged(league, "attempt")]


def test_an_answer_sent_twice_counts_once(league, tab):
    before = tab.screen
    tab.roll("123")
    tab.screen = before
    assert tab.send("roll", dice="123")["isStale"]
    assert attempts(league) == [[1, 2, 3]]
    assert "Bob goes out" in tab.shows("desk")


@pytest.mark.parametrize("shares_the_server", [True, False])
def test_of_two_tabs_that_answer_at_once_one_is_refused(league, tab, shares_the_server):
    other = Tab()
    if shares_the_server:
        other.client = tab.client.application.test_client()
        other.client.set_cookie("fnexx-8626", tab.client.get_cookie("fnexx-8626").value)
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda it: it.send("roll", dice="123"), (tab, other)))
    assert sorted("isStale" in reply for reply in replies) == [False, True]
    assert attempts(league) == [[1, 2, 3]]


def test_a_race_moves_between_the_terminal_and_the_browser(league, tab, fnexx):
    play(fnexx, "666")
    assert tab.send("roll", dice="123")["isStale"]
    tab.roll("554")
    play(fnexx, "undo", "221")
    latest = tab.client.get(f"{RACE}/screen?version={tab.screen['version']}").json["screen"]
    assert "Cy goes out" in latest["parts"]["desk"]
    assert attempts(league) == [[6, 6, 6], [2, 2, 1]]
    assert tab.client.get(f"{RACE}/screen?version={latest['version']}").json == {}


def test_an_answer_that_could_not_be_saved_is_neither_shown_nor_remembered(
    league, tab, monkeypatch
):
    def busy(saved):
        raise Refusal("The file is busy.")

    with monkeypatch.context() as patch:
        patch.setattr(SavedPlay, "save", busy)
        assert tab.send("roll", dice="123") == {"refusal": "The file is busy."}
    tab.roll("456")
    assert attempts(league) == [[4, 5, 6]]


def test_a_tab_is_led_away_from_a_race_that_can_no_longer_be_played(league, tab):
    run_season(league)
    assert tab.send("go") == {"leave": "/seasons/1/round-1"}
    seasons.erase(league, 1)
    assert tab.send("go") == {"leave": "/seasons/1"}


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"act": "roll", "dice": "12"}, "Give 3 dice"),
        ({"act": "roll", "dice": "127"}, "from 1 to 6"),
        ({"act": "choose", "option": "hold"}, "Give 3 dice"),
        ({"act": "manage", "car": "6"}, "from 0 to 5"),
        ({"act": "rule", "action": "move", "car": "0", "squares": "three"}, "not a whole number"),
        ({"act": "rule", "action": "fly"}, "cannot make that ruling"),
        ({"act": "stop", "car": "0", "compound": "slick"}, "cannot be done here"),
        ({"act": "correct", "roll": "99", "dice": "12"}, "no such roll"),
        ({"act": "pack"}, "cannot be done here"),
    ],
)
def test_a_bad_act_is_refused_and_changes_nothing(league, tab, form, cause):
    before = LEAGUE.read_bytes()
    assert cause in tab.send(**form)["refusal"]
    assert LEAGUE.read_bytes() == before
    tab.roll("123")
    assert waiting(league) == (0, "attempt")


def test_a_whole_sitting_is_one_step_of_the_leagues_undo(league, tab):
    tab.roll("123", "456")
    league.undo()
    with league.reading() as season:
        assert not season.begun
