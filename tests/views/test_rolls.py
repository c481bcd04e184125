import pytest

from fnexx.common.i18n import speaking
from fnexx.race import asks
from fnexx.race.questions import Answer
from fnexx.race.rules.referee import Ruling
from fnexx.views.rolls import answer_words, entries, roll_name
from tests.support.hand_play import ANN, BOB, CY, before_turn_two, roll, short_race

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture
def play(built):
    """Bob has rolled 6 and 5, and is asked whether to battle."""
    play = before_turn_two(built(short_race), *range(6))
    play.answer()
    roll(play, "65")
    return play


def log(play):
    return [
        (event and event.kind, [it.dice for it in rolls])
        for event, rolls in entries(play.weekend, 2)
    ]


def test_a_roll_waits_at_the_end_until_its_event_comes(play):
    play.rule(Ruling("note", reason="Close"))
    assert log(play) == [("ruling", []), (None, [(6, 5)])]
    roll(play, "12")
    assert log(play) == [("ruling", []), ("battle", [(6, 5), (1, 2)]), ("overtake", [])]


def test_an_overruled_roll_stays_with_its_ruling_though_the_same_dice_come_again(play):
    first = entries(play.weekend, 2)[0].rolls[0]
    play.rule(Ruling("move", ANN, 1))
    roll(play, "65", "65")
    assert log(play) == [("ruling", [(6, 5)]), ("challenge", [(6, 5), (6, 5)])]
    assert entries(play.weekend, 2)[0].rolls == [first]


def test_a_roll_says_whose_it_was_and_who_rolled_it(play):
    play.answer("battle")
    play.answer()
    rolls = entries(play.weekend, 2)[0].rolls
    assert [(it.car, it.by_player, it.purpose) for it in rolls] == [
        (BOB, True, "challenge"),
        (ANN, False, "defence"),
    ]


def test_every_roll_has_a_japanese_name():
    purposes = [
        it for it in (*vars(asks).values(), asks.attempt(3)) if isinstance(it, asks.Purpose)
    ]
    with speaking("ja"):
        assert [it.name for it in purposes if it.dice and roll_name(it.name).isascii()] == []


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((0, "weather", None, (3, 4)), "Qualifying: weather [3+4]"),
        ((3, "pit", BOB, "hard"), "Turn 3, Bob: stop for hard tyres"),
        ((3, "pit", BOB, "stay"), "Turn 3, Bob: stay out"),
        ((3, "first_in", ANN, BOB), "Turn 3, Bob: first into the pits"),
        ((3, "attack", BOB, Ruling("penalise", CY)), "Turn 3: The referee penalises Cy."),
    ],
)
def test_an_answer_in_words(answer, words):
    assert answer_words(Answer(*answer, "player"), NAMES) == words
