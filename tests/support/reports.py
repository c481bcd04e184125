"""Seasons in the states that a report must cope with."""

from fnexx.league.league import League, Step
from fnexx.league.races import racing, storing
from fnexx.race.rules.referee import Ruling
from fnexx.season.results import Placing
from tests.support.leagues import LEAGUE, small_season

AWKWARD = ("</script>", "<b>Bo</b>", "a|b", "[red]", "1. *Al* & `Co`", '# "O\'Neil"')


def awkward_season(fnexx):
    """Nothing but names that mean something in HTML or Markdown, in teams without a colour."""
    small_season(fnexx)
    for old, new in zip(("Ann", "Bob", "Cy", "Di", "Ed", "Flo"), AWKWARD, strict=True):
        fnexx(f"set drivers {old} --name", new)
    fnexx("set teams Red --name", "<!--<script>")
    fnexx("set circuits Surfers --name", "<img src=x> #")


def play(referee=lambda state: None, until=lambda weekend: False):
    """Run the next round. `referee` may return a ruling before each turn."""
    with League(LEAGUE).changing(Step("test")) as season:
        meeting = racing.next_meeting(season)
        weekend = meeting.weekend
        while (question := weekend.question) and not until(weekend):
            weekend.answer(referee(weekend.state) if question.purpose == "referee" else None)
        storing.store_race(season, meeting.weekend)


def stop_everyone(state, turn=3):
    return Ruling("retire", state.order[0].index) if state.turn == turn else None


def import_round(number, first_place=1):
    """A result without a log: the drivers in roster order, with no grid."""
    with League(LEAGUE).changing(Step("test")) as season:
        drivers = enumerate(season.drivers.values(), start=first_place)
        lines = [Placing(row.id, row.team_id, place, "finished") for place, row in drivers]
        storing.store_result(season, number, lines)
