"""What a review says of seasons whose results are chosen so that the facts are plain."""

import pytest

from fnexx.exporting.blog import post_on
from fnexx.exporting.blog.formats import Text
from tests.support.leagues import small_league
from tests.support.operations import enter_results


def five_rounds():
    small_league(rounds=5)


def review(league, *orders):
    enter_results(league, *orders)
    with league.reading() as season:
        return Text("p").whole(post_on(season, "review"))


@pytest.fixture
def league(built):
    return built(five_rounds)


def test_a_runaway_title(league):
    told = review(league, *["Ann Bob"] * 4, "Cy Bob")
    assert told.startswith(
        "2027 in review: the title goes to Ann\n\nThe last flag of 2027 has fallen. "
        "Ann is the champion, with 4 wins and 100 points. Bob was runner-up, 10 points behind.\n"
    )
    assert "Ann topped the table after every round." in told
    assert "The 5 races had 2 different winners. Ann won 4 in a row from round 1." in told
    assert "\nRound 5 Fuji Cy (Blue)\n" in told


def test_a_title_won_with_rounds_to_spare(league):
    told = review(league, "Ann Bob", "Ann Cy", "Ann Di", "Ann Ed", "Ann Flo")
    assert "The title was settled at round 3 (Monaco), with 2 rounds to spare." in told
    assert "Ann was the only winner." in told


def test_a_comeback_that_goes_to_the_final_round(league):
    told = review(league, "Ann Cy", "Ann Di", "Bob Cy", "Bob Ed Ann", "Bob Flo Cy Di Ed Ann")
    assert (
        "The first to lead was Ann, after round 1 (Surfers Paradise). "
        "Bob went top for good at round 5 (Fuji). "
        "After round 2, the champion had been 50 points off the lead. "
        "It went down to the final round (Fuji), with 2 still in it. "
        "There Bob finished P1, and Ann P6.\n"
    ) in told


def test_a_title_on_count_back_is_not_called_a_margin(league, fnexx):
    fnexx("rules set points.table 2,1")
    told = review(league, "Ann Bob", "Cy Bob", "Ann Bob", "Di Bob", "Ed Flo")
    assert "Ann is the champion, with 2 wins and 4 points. Bob finished level on points" in told


def test_many_changes_at_the_top_are_folded(league, fnexx):
    fnexx("rules set points.table 1")
    for number in range(2, 6):
        fnexx(f"set calendar {number} --points-factor {number}")
    told = review(league, "Ann", "Bob", "Cy", "Di", "Ed")
    assert "the top spot changed hands 4 times, among Ann, Bob, Cy, Di and Ed." in told


def test_an_unfinished_season_has_no_champion(league):
    told = review(league, "Ann Bob", "Cy Bob", "Cy Bob")
    assert told.startswith("2027 so far, after round 3\n\nWith 3 of its 5 rounds run")
    assert "Bob went top at round 2 (Paul Ricard), and has not been passed since." in told
    assert "champion," not in told and "settled" not in told
