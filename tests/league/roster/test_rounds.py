"""A round's own name, date and length."""

import datetime

import pytest

from fnexx.common.errors import Invalid
from fnexx.league.races import racing
from fnexx.views.results import round_title
from tests.support.leagues import refused
from tests.support.operations import add, change, id_of, run_season, start


def rounds(league):
    with league.reading() as season:
        return [(row.name, row.date, row.sprint, row.turns) for row in season.calendar.values()]


def test_a_round_is_titled_and_found_by_its_name(league):
    change(league, "calendar", 2, name="フランスGP", date="2027年7月4日(日)")
    assert id_of(league, "calendar", "フランス") == id_of(league, "calendar", "Ricard") == 2
    with league.reading() as season:
        assert round_title(season, 2) == "2027, round 2: フランスGP (Paul Ricard, 2027-07-04)"
    change(league, "calendar", 2, name="", date="")
    with league.reading() as season:
        assert round_title(season, 2) == "2027, round 2: Paul Ricard"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("２０２７/4/6", "2027-04-06"),
        ("Tue, 6th April 2027", "2027-04-06"),
        ("Apr 6, 2027", "2027-04-06"),
        (datetime.datetime(2027, 4, 6), "2027-04-06"),
        ("4月6日", "04-06"),
        ("29 Feb", "02-29"),
    ],
)
def test_dates_as_people_write_them(league, typed, kept):
    change(league, "calendar", 1, date=typed)
    assert rounds(league)[0][1] == kept


@pytest.mark.parametrize("typed", ["4/6/2027", "4/6", "2027-02-29", "6 Smarch", "soon", 46000])
def test_a_date_that_is_none_or_could_be_two_is_refused(league, typed):
    with refused(Invalid, field="date"):
        change(league, "calendar", 1, date=typed)


def test_a_rounds_own_length_leaves_other_visits_alone(league):
    add(league, "calendar", "Surfers", round=1, turns=4)
    assert [meeting.setup.venue.turns for meeting in run_season(league, until=2)] == [4, 25]


def test_they_move_with_the_round_and_carry_over_but_for_last_years_dates(league):
    change(league, "calendar", 3, name="Monaco GP", date="2027-05-30", sprint="yes", turns=9)
    change(league, "calendar", 2, date="4 July")
    change(league, "calendar", 3, round=1)
    assert racing.race(league).setup.venue.turns == 3
    start(league, "2028", source="2027")
    assert rounds(league)[::2] == [("Monaco GP", None, True, 9), (None, "07-04", False, None)]
