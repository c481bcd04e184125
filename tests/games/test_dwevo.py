from collections import Counter
from itertools import product

import pytest

from fnexx.games import dwevo

# Quarter turns about two axes, on faces listed as top, bottom, front, back, left, right.
TURNS = ((2, 3, 1, 0, 4, 5), (0, 1, 4, 5, 3, 2))


def rotations(faces):
    found = {tuple(faces)}
    while more := {tuple(f[i] for i in turn) for f in found for turn in TURNS} - found:
        found |= more
    return frozenset(found)


def mirrored(faces):
    return (*faces[:4], faces[5], faces[4])


def test_the_dice_are_every_way_to_put_six_pips_on_a_cube():
    assert len(rotations(range(6))) == 24
    every = {rotations(faces) for faces in product(range(7), repeat=6) if sum(faces) == 6}
    assert {rotations(die.faces) for die in dwevo.BAG} == every
    assert len(dwevo.BAG) == len(every) == 29


def test_the_mirror_pairs():
    names = {rotations(die.faces): die.name for die in dwevo.BAG}
    images = {die.name: names[rotations(mirrored(die.faces))] for die in dwevo.BAG}
    assert {a + b for a, b in images.items() if a < b} == {"PQ", "ÖÜ"}


@pytest.mark.parametrize(
    ("names", "pips"),
    [("A", "6"), ("BE", "51"), ("CF", "42"), ("DG", "33"), ("KL", "222"), ("Z", "111111")],
)
def test_the_letters(names, pips):
    for name in names:
        assert Counter(filter(None, dwevo.named(name).faces)) == Counter(map(int, pips))


def test_the_list(fnexx):
    rows = fnexx.json("games dwevo")
    assert (rows[0]["name"], rows[0]["faces"], rows[0]["mean"]) == ("A", [6, 0, 0, 0, 0, 0], 1)
    totals = [sum(row[key] for row in rows) for key in ("blanks", "ones", "twos", "higher")]
    assert totals == [79, 48, 27, 20]
    assert "79 (45%)" in fnexx("games dwevo")


def test_rolling_named_dice(fnexx):
    rows = fnexx.json("games roll z,ß Ｚ ae --seed 1")
    assert [row["name"] for row in rows] == ["Z", "ß", "Z", "Ä"]
    assert [row["face"] for row in rows[:3]] == [1, 0, 1]


def test_drawing_empties_the_bag_and_repeats_for_a_seed(fnexx):
    rows = fnexx.json("games roll K --draw 28 --seed 5")
    assert sorted(row["name"] for row in rows) == sorted(die.name for die in dwevo.BAG)
    assert rows == fnexx.json("games roll K --draw 28 --seed 5")


def test_bad_rolls(fnexx):
    assert "holds 29" in fnexx.refuses("games roll --draw 30")
    assert 'no die "7"' in fnexx.refuses("games roll 7")
