from fnexx.race.setup import Tyre
from fnexx.views.tyres import tyre_marks
from tests.support.racing import make_setup


def test_compounds_get_letters_and_styles_of_their_own():
    names = ["Super Soft", "soft", "safety-car", "C1", "C2", "ミディアム", "<b>"]
    marks = tyre_marks(make_setup([1], makers=[dict.fromkeys(names, Tyre(1, 9, 1))]).entries)
    assert [it.letters for it in marks.values()] == ["SS", "S", "SC", "C1", "C2", "ミ", "B"]
    others = [f"compound-{number}" for number in range(2, 7)]
    assert [it.style for it in marks.values()] == ["compound-1", "soft", *others]


def test_the_running_order_does_not_change_a_colour():
    entries = make_setup([1, 1], makers=[{"A": Tyre(1, 9, 1)}, {"B": Tyre(1, 9, 1)}]).entries
    assert tyre_marks(entries) == tyre_marks(entries[::-1])
