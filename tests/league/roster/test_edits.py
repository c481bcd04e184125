import pytest

from fnexx.common import i18n
from fnexx.common.errors import Ambiguous, Invalid, NotAllowed, NotFound
from fnexx.common.i18n import speaking
from fnexx.league.races import racing
from fnexx.season.standings import points_for
from tests.support.leagues import refused
from tests.support.operations import (
    add,
    add_driver,
    change,
    events,
    id_of,
    placings,
    remove,
    standings,
)


def edited(receipt):
    return [(edit.field.name, edit.old, edit.new) for edit in receipt.edits]


@pytest.mark.parametrize(
    ("values", "kind", "field", "remedy", "cause"),
    [
        ({"high": 100}, Invalid, "high", None, "-99 to 99"),
        ({"high": "fast"}, Invalid, "high", None, "whole number"),
        ({"team": "Purple"}, NotFound, None, "list", 'no team called "Purple"'),
        ({"name": "ＢＯＢ"}, NotAllowed, "name", "set-or-merge", "already a driver"),
        ({"name": ""}, Invalid, "name", None, "cannot be empty"),
        ({"height": 180}, NotFound, "height", None, "no field"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(league, values, kind, field, remedy, cause):
    with refused(kind, remedy, field, cause):
        change(league, "drivers", "Ann", wet=1, **values)


def test_a_name_that_leads_to_no_one_record_is_refused_with_candidates(league):
    with refused(NotFound) as caught:
        id_of(league, "drivers", "Anm")
    assert caught.value.candidates == ["Ann"]
    with refused(Ambiguous) as caught:
        id_of(league, "circuits", "Mon")
    assert {"Monaco", "Monza"} <= set(caught.value.candidates)


def test_a_name_has_a_longest_length(league):
    with refused(Invalid, field="name", match="200"):
        add(league, "drivers", "x" * 201)


def test_a_tyre_is_known_by_its_maker_and_compound(league):
    with refused(NotAllowed, "set", match="already exists"):
        add(league, "tyres", "Yokosuka", compound="soft", grip=1, life=1)
    with refused(Invalid, "name-compound", "compound"):
        change(league, "tyres", "Yokosuka", life=11)
    assert edited(change(league, "tyres", "Yokosuka", compound="soft", life=5)) == [("life", 12, 5)]


@pytest.mark.parametrize(
    ("record", "remedy", "users"),
    [
        (("teams", "Red"), None, "Ann, Bob"),
        (("engines", "DMW"), "set", "Red, Blue, Green"),
        (("tyres", "Yokosuka"), "set", "Red, Green"),
        (("circuits", "Ricard"), None, "round 2"),
        (("drivers", "Ann"), "make-reserve", "rounds: 1"),
        (("calendar", 1), "drop-round", "Round 1"),
    ],
)
def test_a_record_in_use_stays(league, record, remedy, users):
    racing.race(league)
    with refused(NotAllowed, remedy, match=users):
        remove(league, *record)


def test_a_change_gives_old_and_new_and_reads_values_as_typed(league):
    receipt = change(league, "drivers", "ann", medium="８", street="▲1", high="6")
    assert edited(receipt) == [("medium", 6, 8), ("street", 0, -1)]


def test_renaming_a_tyre_maker_shows_in_its_teams(league):
    change(league, "tyres", "Yokosuka", name="Yokohama")
    with league.reading() as season:
        assert season.shown("tyre_makers", season.find("teams", "Red").tyre_maker_id) == "Yokohama"


def test_an_edit_never_rewrites_a_result_but_a_rename_shows(league):
    setup = racing.race(league).setup
    log, result = events(league), placings(league)
    change(league, "drivers", "Ann", team="Blue", medium=1)
    change(league, "circuits", "Surfers", laps=30)
    assert (events(league), placings(league)) == (log, result)
    change(league, "drivers", "Ann", name="Anneliese")
    assert placings(league)["Anneliese"] == result["Ann"]
    with league.reading() as season:
        assert season.race(1).setup == setup
        assert season.car_names(setup)[0] == "Anneliese"


def test_points_stay_with_the_team_and_a_returning_driver_is_shown_there(league):
    racing.race(league)
    change(league, "drivers", "Ann", team="Blue")
    change(league, "drivers", "Bob", role="reserve")
    add_driver(league, "Gus", "Red", rating=9)
    racing.race(league)
    change(league, "drivers", "Ann", team="Red")
    change(league, "drivers", "Gus", role="reserve")
    racing.race(league)
    with league.reading() as season:
        system = season.rules.points
    results = [placings(league, number) for number in (1, 2, 3)]
    lines = [line for result in results for line in result.values()]
    teams, drivers = standings(league, "teams"), standings(league)
    for team in teams.values():
        assert team.points == sum(points_for(it, system) for it in lines if it.team_id == team.id)
    red, blue = teams["Red"].id, teams["Blue"].id
    assert [result["Ann"].team_id for result in results] == [red, blue, red]
    assert (drivers["Ann"].team_id, len(drivers)) == (red, 7)


def test_a_name_in_either_language_is_matched_and_shown(league):
    change(league, "drivers", "Ann", name_ja="アン")
    assert id_of(league, "drivers", "ｱﾝ") == id_of(league, "drivers", "Ann")
    assert "Ann" in standings(league)
    with i18n.speaking("ja"):
        assert "アン" in standings(league)


def test_a_rename_shows_in_japanese_too(league):
    change(league, "drivers", "Ann", name_ja="アン")
    assert edited(change(league, "drivers", "Ann", name="ANN")) == [("name", "Ann", "ANN")]
    assert ("name_ja", "アン", None) in edited(change(league, "drivers", "Ann", name="山田太郎"))
    with i18n.speaking("ja"):
        assert "山田太郎" in standings(league)


def test_a_number_that_is_taken_is_pointed_out(league):
    assert change(league, "drivers", "Ann", number=7).same_number == []
    assert change(league, "drivers", "Bob", number=7).same_number == ["Ann"]


def test_a_choice_is_refused_with_its_japanese_words(league):
    with speaking("ja"), refused(Invalid, match="レギュラー、リザーブ のいずれか"):
        change(league, "drivers", "Ann", role="77")
