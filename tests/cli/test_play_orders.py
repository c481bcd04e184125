"""Managing cars, standing orders and the referee's rulings, through `race --play`."""

import pytest

from tests.support.hand_play import ENTER, logged, pending, play, short_race


@pytest.fixture
def on_the_grid(prepared):
    return prepared(qualified)


def qualified(fnexx):
    """The grid is in list order: Ann, Bob, Cy, Di, Ed, Flo."""
    short_race(fnexx)
    attempts = ["666", "664", "553", "551", "333", "222"] * 2
    fnexx("qualify --play --dice all", input="\n".join(["34", *attempts]))
    play(fnexx, options="--dice auto")


def stops(fnexx, driver):
    return [(row["turn"], row["compound"]) for row in logged(fnexx, "pit_stop", driver)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["stop Ann on 4 for hards"], [(4, "hard")]),
        (["ＳＴＯＰ　ａｎｎ　４　ハード"], [(4, "hard")]),
        (["stop Ann for soft"], [(2, "soft")]),
        (["stop Ann on 4 for hard", "stop Ann on turn 6 for soft"], [(6, "soft")]),
        (["stop Ann on 4 for hard", "stop Ann again on 6 for soft"], [(4, "hard"), (6, "soft")]),
        (["stop Ann on 4 for hard", "until 3", "cancel"], []),
        (["stop Ann on 4 for hard", "hold Ann", "cancel stop Ann"], []),
        (["stop Ann on 4 for hard", "cancel hold", "cancel Bob"], [(4, "hard")]),
        (["stop Ann on 4 for hard", "stop Ann again on 6 for soft", "cancel 4"], [(6, "soft")]),
        (["stop Ann on 4 for hard", "undo"], []),
        (["stop Ann on 4 for hard", "cancel", "undo"], [(4, "hard")]),
        (["until 3", "stop Ann on 6 for hard", ENTER, "undo turn 2"], []),
        (["stop Ann on 4 for hard", "stay Ann until 6"], []),
        (["stop Ann on 1 for hard", "stop Ann on 99 for hard", "stop Ann on 4"], []),
    ],
)
def test_a_plain_race_makes_the_stops_that_stand(on_the_grid, lines, expected):
    play(on_the_grid, *lines)
    on_the_grid("race")
    assert stops(on_the_grid, "Ann") == expected


def test_the_player_says_which_team_mate_goes_first_and_the_other_follows(on_the_grid):
    lines = ["hold", "stop on 2 for hard", ENTER, ENTER, "b", "finish"]
    assert "Who comes in first?" in play(on_the_grid, *lines, options="--manage Red")
    assert (stops(on_the_grid, "Bob"), stops(on_the_grid, "Ann")) == ([(2, "hard")], [(3, "hard")])


def test_a_command_does_not_pick_the_team_mate_whose_name_holds_it(on_the_grid):
    on_the_grid("set drivers Bob --name Facundo")
    play(on_the_grid, "hold", "stop on 2 for hard", ENTER, ENTER, options="--manage Red")
    assert pending(on_the_grid).endswith("Who comes in first?")
    play(on_the_grid, "undo")
    assert pending(on_the_grid) == "Next: turn 2."


def test_cancel_and_reroll_say_what_became_of_the_orders(on_the_grid):
    shown = play(on_the_grid, ENTER, "stop Ann on 4 for hard", "hold Bob", "cancel Ann", "reroll")
    assert "Cancelled for Ann: stop on turn 4 for hard tyres." in shown
    assert "There are no standing orders." in shown.partition("> reroll")[2]


def test_an_order_given_at_a_question_answers_it_and_lapses_on_its_turn(on_the_grid):
    play(on_the_grid, ENTER, ENTER, "hold until 5", *[ENTER] * 3, options="--manage Flo")
    assert [row["turn"] for row in logged(on_the_grid, "hold", "Flo")] == [2, 3, 4]
    assert pending(on_the_grid).endswith("Challenge?")


def test_the_order_in_a_tip_is_for_a_turn_still_to_come(on_the_grid):
    assert "`hold until 8`" in play(on_the_grid, ENTER, ENTER, options="--manage Flo")
    late = play(on_the_grid, "until 7", ENTER)
    assert "Challenge?" in late.partition("Next: turn 7")[2]
    assert "hold until" not in play(on_the_grid)


@pytest.mark.parametrize("order", ["push", "auto", "hold"])
def test_an_order_spares_the_player_its_questions(on_the_grid, order):
    shown = play(on_the_grid, order, "stay", *[ENTER] * 8, options="--manage all")
    assert "?" not in shown
    assert on_the_grid.json("status")["played"] == 1


def test_push_challenges_where_the_automatic_driver_would_hold(on_the_grid):
    lines = ["move Ann +40", "push Bob", "finish"]
    play(on_the_grid, *lines)
    pushing = len(logged(on_the_grid, "challenge", "Bob") + logged(on_the_grid, "battle", "Bob"))
    assert (logged(on_the_grid, "hold", "Bob"), pushing) == ([], 7)


def test_the_pit_wall_calls_for_a_reason_even_against_an_order(on_the_grid):
    lines = ["hold", "stop on 7 for hard", ENTER, ENTER, "safety-car", ENTER]
    shown = play(on_the_grid, *lines, options="--manage Ann")
    assert shown.count("stop?") == 1
    assert "The safety car is out. A stop costs about 3 squares" in shown
    play(on_the_grid, ENTER, "finish")
    assert stops(on_the_grid, "Ann") == [(7, "hard")]


def test_a_burst_tyre_overrides_an_order_to_stay_out(prepared):
    fnexx = prepared(short_race)
    fnexx("rules set checks.trouble_double 1")
    play(fnexx, "turn", "stay", ENTER, "11", "55", options="--manage Ann --dice managed")
    fnexx("race")
    assert stops(fnexx, "Ann")[0][0] == 2


def test_a_badly_damaged_car_may_carry_on(prepared):
    fnexx = prepared(short_race)
    fnexx("rules set checks.trouble_double 1")
    play(fnexx, "turn", ENTER, "11", "23", "6", "continue", options="--manage Ann --dice managed")
    assert logged(fnexx, "damage", "Ann")[0]["damage"] == 6
    assert logged(fnexx, "retirement", "Ann") == []


def test_who_is_managed_can_change_mid_race(on_the_grid):
    play(on_the_grid, ENTER, "manage Flo", ENTER)
    assert pending(on_the_grid).startswith("Flo")
    assert "You manage nobody." in play(on_the_grid, "release")
    assert pending(on_the_grid) == "Next: turn 3."
    assert "You manage Ann, Cy, Di." in play(on_the_grid, "manage ann, BLUE")


def test_rulings_take_effect_and_appear_in_the_log(on_the_grid):
    lines = [
        "move Flo +9: Jump Start",
        "move ａｎｎ　－２",
        "penalise Cy",
        "retire Di because 燃料",
    ]
    play(on_the_grid, *lines, "weather 大雨", "Safety Car", "finish")
    rulings = [(r["action"], r["squares"], r["reason"]) for r in logged(on_the_grid, "ruling")]
    assert rulings == [
        ("move", 9, "Jump Start"),
        ("move", -2, ""),
        ("penalise", 0, ""),
        ("retire", 0, "燃料"),
        ("weather", 0, ""),
        ("safety-car", 0, ""),
    ]
    assert on_the_grid.json("results 1")[-1]["driver"] == "Di"
    first = logged(on_the_grid, "turn_end")[0]
    assert (next(iter(first["squares"])), first["weather"]) == ("Flo", "heavy")


def test_the_referee_waits_for_the_end_of_a_turn(on_the_grid):
    shown = play(on_the_grid, ENTER, ENTER, "retire Ann", options="--manage Flo")
    assert "The referee rules between the turns" in shown
    assert logged(on_the_grid, "ruling") == []


@pytest.mark.parametrize("name", ["Red", "Jack Red"])
def test_a_name_shared_with_a_team_means_the_driver_only_where_one_is_needed(on_the_grid, name):
    on_the_grid("set drivers Ann --name", name)
    assert "Bob" in play(on_the_grid, options="--manage Red").splitlines()[1]
    play(on_the_grid, "release all", ENTER, "retire red", "finish")
    assert [row["driver"] for row in logged(on_the_grid, "retirement")] == [name]
