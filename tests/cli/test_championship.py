"""What the terminal adds to sprints, awards and moves."""

from tests.support.hand_play import play


def test_race_runs_whatever_comes_next_and_the_flag_finds_the_sprint(small):
    small("set calendar 1 --name 豪州GP --sprint")
    assert "round 1, 豪州GP sprint." in small("status")
    sprint = small.json("race")
    assert small.json("results") == sprint and sprint[0]["session"] == "sprint"
    assert small.json("log") == small.json("log 1 --sprint") != small.json("log 1")
    assert small.json("status")["session"] == "race"
    assert small.json("race") == small.json("results") != small.json("results --sprint") == sprint
    told = small("penalty 1 Red --team --sprint --award 2 --reason tidy")
    assert "Red is awarded 2 points: tidy" in told
    assert "has no sprint" in small.refuses("results 2 --sprint")


def test_one_sitting_goes_from_qualifying_through_the_sprint(small):
    small("set calendar 1 --sprint")
    shown = play(small, "finish", "finish", options="--manage Ann")
    assert "`fnexx penalty 1 --sprint NAME`" in shown
    assert small.json("results")[0]["session"] == "sprint"


def test_warnings_name_the_command_that_was_meant(small):
    assert "Medium: 6 → 7" in small("adjust drivers Ann --medium +1")
    assert "`fnexx adjust`" in small.run("set drivers Ann --medium +1").stderr
    assert "Blue with 3 cars. `fnexx swap" in small.run("set drivers Ann --team Blue").stderr
    assert "Team: Red → Green" in small("swap Bob Ed")
