from fnexx.race.weekend import Weekend
from fnexx.views.story import race_story
from tests.support.racing import new_race, play, trial_setup

NAMES = ["Ann", "Bo", "Cy", "Di"]


def started(turns):
    race = new_race([20, 19, 18, 17], turns=turns)
    play(race, "- weather 3 3", *[f"{car} attempt 2 2 2" for car in range(4)] * 2)
    return play(race, "- weather 3 3", "0 start 5 5", *[f"{car} start 1 2" for car in (1, 2, 3)])


def test_a_scripted_race():
    race = play(started(turns=5), "2 pit hard", "3 pit hard", "3 crew 3", "2 crew 3")
    play(race)
    play(
        race, "1 challenge 6 6", "3 challenge 1 1", "3 trouble 2 3", "3 amount 6", "3 retire retire"
    )
    play(race, "2 challenge 1 1", "2 trouble 4 6")
    assert race_story(race.events, race.setup, NAMES) == [
        "Qualifying is dry. Ann takes pole with 26.",
        "Turn 1: The race starts dry. Ann keeps the lead at the start.",
        "Turn 2: Cy, Di stop for hard tyres.",
        "Turn 4: Di retires (misfire). Bo takes the lead from Ann.",
        "Turn 5: Cy has trouble (cut the chicane). Cy is given a penalty. "
        "Cy still owes a penalty at the flag: drops 4 squares and loses 0 places.",
        "Bo wins from P2 on the grid, 1 square ahead of Ann. 3 of 4 cars finish. "
        "Fastest lap: Bo, with a total of 31.",
    ]


def test_a_race_that_nobody_finishes():
    race = play(started(turns=5), "2 challenge 1 1", "2 trouble 1 1", "- safety_car_stay 1")
    play(race)
    play(race, "0 start 1 1", "0 trouble 6 6")
    assert race_story(race.events, race.setup, NAMES)[2:] == [
        "Turn 2: Cy retires (pile-up), taking out Bo, Di. The safety car is called for 1 turn.",
        "Turn 4: Ann retires (suspension failure).",
        "The race ends with no car running. Nobody scores.",
    ]


def test_a_full_race_names_every_retirement_in_a_page():
    names = [f"<{car}>" for car in range(26)]
    for seed in range(5):
        weekend = Weekend(trial_setup(rain=2), seed, 1)
        weekend.run_to_flag()
        story = race_story(weekend.events, weekend.setup, names)
        assert 12 <= len(story) <= 35
        for line in weekend.classification:
            if line.retired_on:
                (told,) = [text for text in story if text.startswith(f"Turn {line.retired_on}:")]
                assert names[line.car] in told
