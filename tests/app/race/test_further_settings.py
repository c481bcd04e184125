"""What the screen adds for pre-qualifying, team orders and the user's own compounds."""

from fnexx.league import rule_changes
from tests.support.app import Tab
from tests.support.hand_play import ANN, BOB, before_turn_two, logged, short_race
from tests.support.operations import add


def test_pre_qualifying_has_a_column_and_its_losers_go_last(built):
    rules = {"grid_size": 4, "pre_qualifying": 5, "pre_qualifying_places": 1}
    rule_changes.change(built(short_race), {f"qualifying.{key}": it for key, it in rules.items()})
    tab = Tab()
    tab.act("charge", dice="all")
    tab.roll("34", "222", "333", "444")
    tower = tab.shows("tower")
    assert "PQ 1 2" in tower
    assert tower.endswith("Ed Green S 24")


def test_a_team_order_is_a_button(built):
    league = built(short_race)
    rule_changes.change(league, {"challenge.team_orders": True})
    before_turn_two(league, BOB)
    tab = Tab()
    tab.act("go")
    assert "swap 9" in tab.shows("desk")
    tab.act("choose", option="swap")
    assert logged(league, "team_order", BOB)[0].other == ANN


def test_a_compounds_name_is_only_ever_text(built):
    add(built(short_race), "tyres", "Yokosuka", compound="<b>hold", grip=9, life=30)
    tab = Tab()
    tab.act("charge", dice="auto", managed=[ANN])
    desk = tab.screen["parts"]["desk"]
    assert 'class="tyre compound-1"' in desk and "&lt;b&gt;hold" in desk
    tab.act("choose", option="<b>hold")
    assert "<b>hold" not in tab.screen["parts"]["tower"]
    assert "<b>hold: value 24" in tab.panel(f"car?car={ANN}")
