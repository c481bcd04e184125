import pytest

from fnexx.league.hand_play.saving import SavedPlay
from tests.support.hand_play import ANN, BOB
from tests.support.operations import change


def test_cars_go_by_surname_and_code_unless_those_clash(league):
    names = ["Damon Hill", "Graham Hill", "東雲 蓮", "Carlos Sainz Jr.", "Éva Dupré", "Al Dupont"]
    for old, new in zip(("Ann", "Bob", "Cy", "Di", "Ed", "Flo"), names, strict=True):
        change(league, "drivers", old, name=new)
    line_up = SavedPlay(league).line_up
    assert line_up.names == [*names[:2], "東雲", "Carlos Sainz Jr.", "Dupré", "Dupont"]
    assert line_up.codes == ["DAM", "GRA", "東雲", "CAR", "DUP", "DU2"]
    assert line_up.find("du2, red") == [5, 0, 1]


def test_a_surname_of_two_kana_is_both_name_and_code(league):
    names = ["アイルトン・セナ", "ネルソン・ピケ", "デイモン・ヒル", "グラハム・ヒル"]
    for old, new in zip(("Ann", "Bob", "Cy", "Di"), names, strict=True):
        change(league, "drivers", old, name=new)
    line_up = SavedPlay(league).line_up
    assert line_up.names[:4] == ["セナ", "ピケ", *names[2:]]
    assert line_up.codes[:4] == ["セナ", "ピケ", "デイ", "グラ"]


@pytest.mark.parametrize("name", ["Red", "Jack Red"])
def test_a_name_shared_with_a_team_means_the_driver_only_where_one_is_needed(league, name):
    change(league, "drivers", "Ann", name=name)
    line_up = SavedPlay(league).line_up
    assert (line_up.find("Red"), line_up.find_driver("red")) == ([ANN, BOB], [ANN])
