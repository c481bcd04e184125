import pytest

from fnexx.common.errors import Invalid, NotAllowed
from fnexx.league.races import racing
from fnexx.league.races.typed_result import TypedLine, enter_result, lines_so_far
from fnexx.season.results import RaceKey
from tests.support.leagues import contents, refused
from tests.support.operations import change, id_of, placings, played, verdicts

FIRST = RaceKey(1)


def enter(league, race=FIRST, confirmed=False, **lines):
    by_id = {id_of(league, "drivers", name): TypedLine(*line) for name, line in lines.items()}
    return enter_result(league, race, by_id, confirmed)


def so_far(league):
    with league.reading() as season:
        return lines_so_far(season, FIRST)


def test_positions_and_words_are_read_as_they_are_typed(league):
    enter(
        league,
        Ann=["２", "", "1"],
        Bob=[" 1st "],
        Cy=["リタイア", "", "", "=水漏れ"],
        Di=["3", "dsq"],
        Ed=[""],
    )
    assert {name: (it.position, it.status, it.cause) for name, it in placings(league).items()} == {
        "Bob": (1, "finished", None),
        "Ann": (2, "finished", None),
        "Cy": (None, "retired", "=水漏れ"),
        "Di": (None, "dsq", None),
    }
    assert placings(league)["Ann"].on_pole
    assert league.undo().describe() == "the typed result of round 1 (season 2027)"


def test_a_gap_in_the_order_is_a_warning(league):
    assert enter(league, Ann=["1"], Bob=["3"]) == ["Round 1 has nobody in position 2."]


@pytest.mark.parametrize("line", [["1"], ["soon"], ["2", "", "0"], ["2", "", "4"], ["2", "asleep"]])
def test_a_wrong_box_saves_nothing(league, line):
    with refused(Invalid) as caught:
        enter(league, Ann=["1", "", "4"], Bob=line)
    assert [it.cause[:5] for it in caught.value.problems] == ["Bob: "]


def test_an_empty_form_is_no_result(league):
    with refused(Invalid, match="at least one driver"):
        enter(league, Ann=[""])


def test_a_grid_that_was_rolled_here_is_offered_and_needs_no_confirming(league):
    racing.qualify(league)
    lines = so_far(league)
    assert [line.grid for line in lines.values()] == [*"123456"]
    enter_result(league, FIRST, {id: it._replace(position=it.grid) for id, it in lines.items()})
    assert [(it.position, it.grid) for it in placings(league).values()] == [
        (place, place) for place in range(1, 7)
    ]


def test_a_log_is_given_up_only_when_confirmed_and_only_for_another_result(league):
    racing.race(league)
    with refused(NotAllowed, match="its log would be lost"):
        enter(league, Flo=["1"])
    before = contents()
    enter_result(league, FIRST, so_far(league), confirmed=True)
    assert contents() == before
    enter(league, confirmed=True, Flo=["1"])
    assert ([*placings(league)], verdicts(league)) == (["Flo"], {"imported"})


def test_a_sprint_leaves_its_grand_prix_to_run(league):
    change(league, "calendar", 1, sprint=True)
    enter(league, RaceKey(1, sprint=True), Ann=["1"])
    assert ([*placings(league, sprint=True)], played(league)) == (["Ann"], [])
