import pytest

from fnexx.common.errors import Invalid, NotAllowed
from fnexx.league.hand_play import orders
from fnexx.league.races.entries import race_setup
from tests.support.hand_play import ANN, on_the_grid, sitting, stops
from tests.support.leagues import refused
from tests.support.operations import add, change, remove


def tyres(league, maker="Yokosuka"):
    with league.reading() as season:
        made_by = season.find("tyre_makers", maker).id
        return next(e.tyres for e in race_setup(season, 2).entries if e.tyre_maker_id == made_by)


def test_a_maker_has_any_compounds_the_driest_and_grippiest_first(league):
    add(league, "tyres", "Yokosuka", compound="Monsoon", weather="大雨", grip=3, life=9)
    add(league, "tyres", "Yokosuka", compound="Q", grip=6, life=1)
    remove(league, "tyres", "Yokosuka", compound="inter")
    assert [(name, it.weather) for name, it in tyres(league).items()] == [
        *[(name, "fine") for name in ("Q", "soft", "hard")],
        *[(name, "heavy") for name in ("Monsoon", "wet")],
    ]


def test_a_season_spells_a_compound_one_way(league):
    add(league, "tyres", "Vacheron", compound="Full Rain", weather="heavy", grip=3, life=9)
    add(league, "tyres", "Yokosuka", compound="full-rain", grip=2, life=9)
    change(league, "tyres", "Yokosuka", compound="ＦＵＬＬ ＲＡＩＮ", life=7)
    assert tyres(league)["Full Rain"] == (2, 7, 1, "heavy")
    with refused(NotAllowed):
        add(league, "tyres", "Yokosuka", compound="fullrain")


@pytest.mark.parametrize("name", ["Stay", "12", "x" * 31])
def test_a_name_that_could_not_be_typed_in_a_race_is_refused(league, name):
    with refused(Invalid, field="compound"):
        add(league, "tyres", "Yokosuka", compound=name)


def test_a_maker_in_use_needs_a_tyre_for_fine_weather(league):
    remove(league, "tyres", "Yokosuka", compound="soft")
    with refused(NotAllowed, field="compound"):
        remove(league, "tyres", "Yokosuka", compound="hard")
    (gap,) = change(league, "tyres", "Yokosuka", compound="hard", weather="light").gaps
    assert gap.cause == "Yokosuka needs a tyre for fine weather."


def test_a_paused_race_keeps_a_compound_that_is_removed(built):
    league = built(on_the_grid)
    remove(league, "tyres", "Yokosuka", compound="hard")
    with sitting(league) as play:
        play.give([orders.stop_order(play.weekend, ANN, 3, "hard")])
        play.finish()
    assert (3, "hard") in stops(league, ANN)
    assert "hard" not in tyres(league)
