import pytest

from fnexx.cli.games.play import Console
from fnexx.games.traders.rules import scoring
from fnexx.games.traders.words import read_hand
from tests.support.games import DECK, cards


@pytest.mark.parametrize(
    ("good", "counts", "points"),
    [
        ("H", [3, 2, 1], [11, 4, 2]),
        ("H", [3, 3, 2], [8, 8, 4]),
        ("H", [1, 0, 0], [2, 0, 0]),
        ("H", [8, 0, 0], [11, 0, 0]),
        ("F", [3, 2, 1], [16, 10, 3]),
        ("I", [3, 3, 2], [14, 14, 2]),
        ("I", [4, 2, 2], [14, 8, 8]),
        ("I", [4, 3, 2], [14, 8, 2]),
        ("F", [4, 1, 1], [16, 3, 3]),
        ("G", [4, 3, 0], [14, 9, 0]),
        ("J", [5, 3, 2], [12, 5, 4]),
        ("A", [2, 1, 0], [14, 7, 0]),
    ],
    ids=[
        "sole leader",
        "tied leaders",
        "one card is no majority",
        "a majority replaces all cards",
        "first and second",
        "tied firsts leave no second",
        "tied seconds",
        "third",
        "no eligible second",
        "pairs then singles",
        "majority then pairs",
        "singles only",
    ],
)
def test_each_way_to_score(good, counts, points):
    hands = [cards(good * count) for count in counts]
    assert list(map(scoring.total, scoring.breakdown(DECK, hands, []))) == points


def test_the_dummy_takes_majorities_away():
    breakdown = scoring.breakdown(DECK, [cards("FFHH"), [], []], cards("FFFHH"))
    assert scoring.total(breakdown[0]) == 10 + 8


def test_the_shipped_deck_has_every_kind_and_rarer_goods_are_dearer():
    assert [good.cards for good in DECK] == [3, 3, 4, 5, 5, 6, 7, 8, 9, 10]
    singles = [good.single for good in DECK]
    assert singles == sorted(singles, reverse=True)
    assert {"11(8)", "16/10"} <= {str(good.majority) for good in DECK}


@pytest.mark.parametrize(
    "typed",
    [
        "AAJJJ",
        "a a j j j",
        "amber 2, jute 3",
        "2 amber 3 jute",
        "Amber x2 Jute ×3",
        "2x amb, j*3",
        "A2J3",
        "琥珀２枚、麻３枚",
    ],
)
def test_ways_to_type_a_hand(typed):
    assert sorted(read_hand(typed, DECK)) == cards("AAJJJ")


def test_the_score_command(fnexx):
    rows = fnexx.json("games score 'Ann=amber 2, jute 3' FFFJJ FFB HH")
    assert [(row["player"], row["score"], row["winner"], row["cards"]) for row in rows] == [
        ("Ann", 26, True, 5),
        ("#2", 20, False, 5),
        ("#3", 16, False, 3),
        ("#4", 11, False, 2),
    ]
    assert rows[0]["points"]["Jute"] == 12
    assert "10 ×2 2nd" in fnexx("games score", input="AAJJJ\nFFFJJ\n\nFFB\nHH\n")


def test_three_full_hands_leave_the_rest_to_the_dummy(fnexx):
    hands = "AAABBBCCCCDDDDJJ", "DEEEEEFFFFFFGGGG", "GGGHHHHHHHHIIIII"
    assert fnexx.json("games score", *hands)[0]["points"]["Jute"] == 4
    assert fnexx.json("games score --dummy J", *hands)[0]["points"]["Jute"] == 12


@pytest.mark.parametrize(("ties_to", "winners"), [("", [1, 2]), ("2", [2]), ("3", [1, 2])])
def test_ties_with_real_cards(fnexx, ties_to, winners):
    rows = fnexx.json("games score A A J H --ties-to", ties_to)
    assert [row["seat"] for row in rows if row["winner"]] == winners


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ("A B", "3 to 6 hands"),
        ("AA AA B", "4 of Amber"),
        ("A B jutte", 'mean "Jute"'),
        ("A B '2 jute 3'", "Cannot tell"),
        ("A B C --ties-to 4", "from 1 to 3"),
    ],
)
def test_bad_hands(fnexx, hands, cause):
    assert cause in fnexx.refuses(f"games score {hands}")


def test_a_hand_with_too_many_of_a_good_is_asked_for_again(fnexx, monkeypatch):
    monkeypatch.setattr(Console, "has_keyboard", True)
    rows = fnexx.json("games score", input="AA\nAA\nA\nB\nC\nD\nE\nF\n")
    assert [row["score"] for row in rows] == [14, 7, 6, 5, 4, 4]
