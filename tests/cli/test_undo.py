from tests.support.leagues import LEAGUE, contents

EVERY_KIND_OF_CHANGE = [
    "add drivers Gus --team Red --high 5 --medium 5 --low 5",
    "set drivers Ann --name Annie",
    "set drivers Bob --name Ann",
    "add calendar Fuji --round 1",
    "rules set points.pole 1",
    "qualify",
    "race",
    "penalty 1 Gus --points 3 --reason late",
    "remove circuits Monza",
    "merge engines Hartog DMW",
    "season new 2028 --from 2027",
    "season use 2027",
    "season delete 2027 --yes",
]


def test_undo_and_redo_walk_through_every_state(small):
    states = [contents()]
    for line in EVERY_KIND_OF_CHANGE:
        small(line)
        states.append(contents())
    for state in reversed(states[:-1]):
        small("undo")
        assert contents() == state
    for state in states[1:]:
        small("redo")
        assert contents() == state
    assert "nothing to redo" in small.refuses("redo")


def test_undo_takes_one_race_of_a_run_and_says_so(small):
    small("season run")
    last = small.json("results 3")
    assert "the race of round 3 (season 2027)" in small("undo")
    assert small.json("status")["played"] == 2
    assert small.json("race") == last


def test_a_new_change_ends_redo(small):
    small("race")
    small("undo")
    small("set drivers Ann --high 7")
    assert "nothing to redo" in small.refuses("redo")


def test_a_command_that_changes_nothing_is_no_step(small):
    small("race")
    before = LEAGUE.read_bytes()
    assert "Nothing to change" in small("set drivers Ann --high 6")
    assert LEAGUE.read_bytes() == before


def test_undo_reaches_back_to_an_empty_league(fnexx):
    fnexx("season new 2027")
    fnexx("undo")
    assert fnexx.json("season list") == []
    assert "no season yet" in fnexx.refuses("standings")
    assert "nothing to undo" in fnexx.refuses("undo")


def test_looking_at_another_season_keeps_redo(small):
    small("season new 2028 --from 2027")
    small("season run --until 2")
    finished = contents()
    small("undo")
    small("undo")
    small("season use 2027")
    small("season use 2028")
    small("redo")
    small("redo")
    assert contents() == finished


def test_redo_may_delete_the_season_that_is_current(small):
    small("season new 2028 --from 2027")
    small("season delete 2027 --yes")
    small("undo")
    small("season use 2027")
    small("redo")
    assert small.json("status")["season"] == "2028"
