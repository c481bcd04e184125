"""Changes by an amount, swaps, and the warnings that go with them."""

import pytest

from fnexx.common.errors import Invalid, NotAllowed, NotFound
from fnexx.league.roster import edits
from tests.support.leagues import contents, refused
from tests.support.operations import add, adjust, change, id_of


def moves(receipt):
    return {edit.field.name: (edit.old, edit.new) for edit in receipt.edits}


def swap(league, first, second, **options):
    return edits.swap(league, *(id_of(league, "drivers", it) for it in (first, second)), **options)


def test_numbers_change_by_an_amount(league):
    receipt = adjust(league, "drivers", "Ann", medium="＋１", low="−2", wet=1)
    assert moves(receipt) == {"medium": (6, 7), "low": (6, 4), "wet": (0, 1)} and not receipt.signed
    assert moves(adjust(league, "tyres", "Yokosuka", "soft", life="-2")) == {"life": (12, 10)}
    assert moves(adjust(league, "circuits", "Surfers", length_km=0.1)) == {
        "length_km": (4.47, 4.57)
    }
    assert moves(adjust(league, "calendar", 1, turns="-5")) == {"turns": (None, 20)}


@pytest.mark.parametrize(
    ("amounts", "refusal"),
    [
        ({"low": 94}, Invalid),
        ({"low": "a bit"}, Invalid),
        ({"low": 0.5}, Invalid),
        ({"team": 1}, NotFound),
    ],
)
def test_one_bad_amount_refuses_them_all(league, amounts, refusal):
    with refused(refusal, field=next(iter(amounts))):
        adjust(league, "drivers", "Ann", high=1, **amounts)


def test_an_empty_rating_has_nothing_to_add_to(league):
    add(league, "drivers", "Gus")
    with refused(NotAllowed, "set", "high"):
        adjust(league, "drivers", "Gus", high=1)


def test_a_signed_value_that_overwrites_a_rating_is_noted(league):
    receipt = change(league, "drivers", "Ann", high="7", medium="+1", low="-1", street="+1")
    assert [(e.field.name, e.old, e.new) for e in receipt.signed] == [
        ("medium", 6, 1),
        ("low", 6, -1),
    ]


def test_a_swap_is_one_step_and_numbers_go_with_drivers_unless_asked(league):
    change(league, "drivers", "Ann", number=1)
    change(league, "drivers", "Cy", number=3, role="reserve")
    before = contents()
    ann, cy = map(moves, swap(league, "Ann", "Cy"))
    assert ann == {"team": ("Red", "Blue"), "role": ("race", "reserve")}
    assert cy == {"team": ("Blue", "Red"), "role": ("reserve", "race")}
    league.undo()
    assert contents() == before
    ann, cy = swap(league, "Ann", "Cy", numbers=True)
    assert moves(ann)["number"] == (1, 3) and not ann.same_number and not cy.same_number


@pytest.mark.parametrize("other", ["Ann", "Bob"])
def test_a_swap_that_would_change_nothing_is_refused(league, other):
    with refused(NotAllowed):
        swap(league, "Ann", other)


def test_a_transfer_notes_uneven_teams_until_they_are_even_again(league):
    assert change(league, "drivers", "Ann", team="Blue").uneven_teams == {"Red": 1, "Blue": 3}
    assert change(league, "drivers", "Cy", team="Red").uneven_teams == {}
