import pytest

from tests.support.racing import kinds, order, play, race_at, squares


@pytest.mark.parametrize(("die", "loss", "halved"), [(1, 8, 4), (2, 6, 3), (5, 6, 3), (6, 5, 3)])
def test_the_crews_die(die, loss, halved):
    assert squares(play(race_at([20]), "0 pit hard", f"0 crew {die}")) == [20 - loss]
    race = race_at([20])
    race.safety_car = 1
    assert squares(play(race, "0 pit hard", f"0 crew {die}")) == [20 - halved]


def test_a_stop_repairs_body_damage_only():
    race = race_at([20])
    car = race.cars[0]
    car.body_damage, car.mechanical_damage, car.age = 3, 1, 9
    play(race, "0 pit hard", "0 crew 3")
    assert (car.damage, car.value, car.compound, car.age, car.stops) == (1, 14, "hard", 1, 1)


def test_a_car_that_stopped_makes_no_check_but_can_be_challenged():
    race = play(race_at([30, 20, 10]), "1 pit hard", "1 crew 3", "2 challenge 5 5", "1 reply 2 2")
    assert squares(race) == [30, 14, 11]
    assert not kinds(race, "hold")


def test_stops_resolve_back_to_front():
    race = play(race_at([20, 19]), "0 pit soft", "1 pit soft", "1 crew 3", "0 crew 1")
    assert squares(race) == [12, 13]


@pytest.mark.parametrize("first", [0, 1])
def test_team_mates_queue_until_the_lane_next_opens(first):
    second, race = 1 - first, race_at([40, 20], teams=[7, 7], km=5.8)
    play(race, "0 pit hard", "1 pit hard", f"0 first_in {first}", f"{first} crew 3")
    with pytest.raises(AssertionError, match="never asked"):
        play(race, f"{second} pit hard")
    play(race, f"{second} pit hard", f"{second} crew 3")
    assert [(event.turn, event.car) for event in kinds(race, "pit_stop")] == [
        (2, first),
        (4, second),
    ]
    assert [event.car for event in kinds(race, "pit_queue")] == [second]


def test_a_burst_tyre_is_served_before_a_team_mate_ahead():
    race = race_at([40, 20], teams=[7, 7])
    race.cars[1].burst = True
    play(race, "0 pit hard", "1 pit hard", "1 crew 3")
    assert [car.stops for car in race.cars] == [0, 1]


def test_the_second_of_two_burst_team_mates_risks_retirement():
    race = race_at([40, 20], teams=[7, 7])
    for car in race.cars:
        car.burst = True
    play(race, "0 pit hard", "1 pit hard", "0 first_in 0", "0 crew 3", "1 burst 1")
    assert order(race) == [0]


def test_one_penalty_is_served_a_turn_without_the_crew():
    race = race_at([40, 20], teams=[7, 7])
    race.cars[1].penalties = 2
    play(race, "0 pit hard", "0 crew 3")
    assert (squares(race), race.cars[1].penalties) == ([34, 16], 1)
    assert not kinds(race, "hold")


@pytest.mark.parametrize("obstacle", ["closed lane", "safety car", "own stop"])
def test_a_penalty_waits(obstacle):
    race = race_at([20], turn=3, km=5.8 if obstacle == "closed lane" else 4)
    race.cars[0].penalties, race.safety_car = 1, int(obstacle == "safety car")
    play(race, *["0 pit hard", "0 crew 3"] * (obstacle == "own stop"))
    assert race.cars[0].penalties == 1


def test_penalties_owed_at_the_flag_drop_the_car():
    race = race_at([20, 19, 13], turn=25, km=5.8)
    race.cars[0].penalties, race.cars[1].penalties = 2, 1
    play(race)
    assert kinds(race, "turn_end")[-1].data["squares"] == [[1, 15], [2, 13], [0, 12]]
