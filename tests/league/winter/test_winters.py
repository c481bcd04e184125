"""Beginning, playing and ending a winter."""

from collections import Counter
from itertools import islice

import pytest

from fnexx.common.errors import Invalid, NotAllowed, NotFound, Refusal
from fnexx.league import seasons
from fnexx.league.history import History
from fnexx.league.winter import winters
from fnexx.league.winter.recruits import recruits
from fnexx.league.winter.report import winter_before
from fnexx.season.winter.paddock import Recruit
from fnexx.season.winter.playing import Script
from fnexx.season.winter.teams import money
from fnexx.views.careers import career_table
from fnexx.views.winter.lines import line_text
from tests.support.leagues import contents, refused, small_league
from tests.support.operations import add, careers, change, id_of, run_season, season_id, start
from tests.support.winter import (
    acting,
    begin_winter,
    finished_league,
    run_winter,
    watching,
    winter_lines,
    winter_of,
)


@pytest.fixture
def league(built):
    return built(finished_league)


def drivers(league):
    with league.reading() as season:
        return {row.name: row.model_dump() for row in season.drivers.values()}


def line_of(play, purpose):
    return next(line for line in play.progress.winter.lines if line.purpose == purpose)


def test_a_winter_makes_the_next_season_current_in_one_step_of_undo(league):
    before = contents()
    report = run_winter(league)
    with league.reading() as season:
        assert (season.name, season.next_round) == ("2028", 1)
        balances = {team.id: team.balance for team in season.teams.values()}
        stored = winter_before(season)
    assert balances == {it.subject: it.value for it in report.lines if it.purpose == "accounts"}
    assert [line_text(stored.after, it) for it in stored.lines] == [
        line_text(report.after, it) for it in report.lines
    ]
    assert (drivers(league)["Bob"]["age"], drivers(league)["Bob"]["contract"]) == (26, 2)
    league.undo()
    assert contents() == before


def test_the_seed_decides_the_winter(league):
    outcomes = []
    for seed in (1, 1, 2):
        outcomes.append(run_winter(league, seed=seed).lines)
        league.undo()
    assert outcomes[0] == outcomes[1] != outcomes[2]


def test_the_computers_dice_are_fair():
    ask = next(money(winter_of()))
    faces = Counter(die for seed in range(3000) for die in Script(seed).answer(ask).given)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())


def test_a_retired_champion_keeps_a_career_and_enters_the_hall_of_fame(league):
    ann = id_of(league, "drivers", "Ann")
    assert run_winter(league).famous == [ann]
    assert "Ann" not in drivers(league) and careers(league)["Ann"].titles == 1
    with league.reading_all() as stored:
        history = History(stored)
        assert [career.id for career in history.hall_of_fame()] == [ann]
        rules = stored[0].rules.offseason._replace(fame_titles=2)
        assert [len(history.greats(rules._replace(fame_wins=wins))) for wins in (1, 2)] == [1, 0]
        first, second = career_table(history, history.find("drivers", "Bob")).rows
    assert (first["position"], first["podiums"], first["winter"]) == (2, 1, None)
    assert second["position"] is None and second["winter"].startswith("aged 26: [")


def test_an_unfinished_season_is_refused():
    league = small_league()
    with refused(NotAllowed, "finish-season", match="round 1 is next"):
        run_winter(league)


def test_bad_plans_are_refused(league):
    with refused(NotAllowed, "use-season", "name"):
        run_winter(league, "2027")
    with refused(Invalid, field="name"):
        begin_winter(league, " ")
    with refused(Invalid, field="skip"):
        run_winter(league, skipped=["testing"])
    with refused(NotAllowed, field="dice"):
        begin_winter(league, dice="managed")
    with refused(NotFound, "begin-winter"):
        winters.abandon(league)
    begin_winter(league)
    with refused(NotAllowed, "resume-winter"):
        run_winter(league, seed=2)
    with refused(NotAllowed, match="still has steps"):
        winters.end(league, "2027")


def test_an_incomplete_roster_is_refused_with_what_is_missing(league):
    add(league, "drivers", "Gus", team="Red")
    with refused(Refusal) as caught:
        run_winter(league)
    assert "Gus" in str(caught.value)


def test_skipping_every_step_copies_the_field(league):
    before = drivers(league)
    assert run_winter(league, skipped=winters.STEPS).lines == []
    for name, row in drivers(league).items():
        assert row | {"season_id": 1} == before[name]


def test_a_retirement_is_replaced_even_without_a_market(league):
    run_winter(league, skipped=["rookies", "seats"])
    now = drivers(league)
    assert len(now) == 6 and now["Cy"]["team_id"] == now["Di"]["team_id"]


def test_the_player_rolls_and_chooses_only_for_a_managed_team(league):
    red = id_of(league, "teams", "Red")
    begin_winter(league, managed=[red], dice="managed")
    asked = []
    with acting(league) as play:
        while not play.progress.is_over:
            if (ask := play.question) is None:
                play.go()
                continue
            asked.append(ask)
            play.roll((1,) * ask.dice) if ask.dice else play.choose(ask.allowed[-1])
    assert {ask.team for ask in asked} == {red}
    assert {"budget", "supplier", "ageing", "signing", "contract"} <= {it.purpose for it in asked}
    own = [line for line in winter_lines(league) if line.source == "player"]
    assert [line.key for line in own] == [ask.key for ask in asked]


def test_answers_that_do_not_fit_are_refused(league):
    begin_winter(league, dice="all")
    for dice in ((1,), (1, 7), (1, 2, 3)):
        with refused(Invalid, field="dice"), acting(league) as play:
            play.roll(dice)
    with refused(NotAllowed), acting(league) as play:
        play.choose(1)
    with refused(Invalid, field="outcome"), acting(league) as play:
        play.overrule(play.question.key, 5000)
    with refused(NotFound), acting(league) as play:
        play.overrule("nothing", 1)


def test_overruling_one_outcome_shifts_no_other_dice_and_can_be_undone(league):
    begin_winter(league)
    with acting(league) as play:
        play.finish()
        before, retirement = play.progress.winter.lines, line_of(play, "retirement")
        play.overrule(retirement.key, 0)
        assert line_text(play.report().after, line_of(play, "retirement")) == (
            "aged 42: overruled, races on"
        )
    earlier = {line.key: line.dice for line in before if line != retirement}
    assert all(earlier.get(it.key, it.dice) == it.dice for it in winter_lines(league))
    with acting(league) as play:
        play.undo()
        assert play.progress.winter.lines == before
        play.redo()
    winters.end(league, "2027")
    assert drivers(league)["Ann"]["age"] == 42
    league.undo()
    assert any(line.source == "ruling" for line in winter_lines(league))


def test_an_act_meant_for_another_version_is_refused(league):
    begin_winter(league)
    with watching(league) as play:
        seen = play.version
    with winters.sitting(league, "2027", seen) as play:
        play.go()
    with refused(winters.MovedOn), winters.sitting(league, "2027", seen) as play:
        play.go()


def test_a_name_taken_meanwhile_can_be_changed_at_the_end(league):
    begin_winter(league)
    with acting(league) as play:
        play.finish()
    start(league, "2028")
    with refused(NotAllowed, field="name"):
        winters.end(league, "2027")
    assert winters.end(league, "2027", name="2028b").next_season == "2028b"


def test_abandoning_or_deleting_a_season_leaves_no_winter(league):
    before = contents()
    begin_winter(league)
    winters.abandon(league)
    assert contents() == before
    run_winter(league)
    seasons.erase(league, season_id(league, "2028"))
    assert contents()["winter"] == []


def test_the_players_names_come_first_unless_the_league_has_them(league):
    run_winter(league, rookies=[Recruit("ann"), Recruit("Gus", "ガス", "NZL")])
    gus = drivers(league)["Gus"]
    assert (gus["name_ja"], gus["nationality"], gus["number"]) == ("ガス", "NZL", 2)


def test_only_a_rookie_is_renamed_and_never_to_a_name_in_use(league):
    begin_winter(league)
    with acting(league) as play:
        play.finish()
    for key, name in ((-1, "Ann"), (id_of(league, "drivers", "Bob"), "Rob")):
        with refused(NotAllowed), acting(league) as play:
            play.rename(key, Recruit(name))
    with acting(league) as play:
        play.rename(-1, Recruit("=1+1"))
    winters.end(league, "2027")
    assert drivers(league)["=1+1"]["nationality"]


def test_invented_names_never_repeat_and_are_in_both_languages():
    many = list(islice(recruits(1), 600))
    assert len({it.name for it in many}) == len({it.name_ja for it in many}) == 600
    assert all(it.nationality and not it.name_ja.isascii() for it in many)
    assert len({it.name.split()[-1] for it in many[:40]}) == 40


def test_debt_and_funding_carry_into_the_next_winter(league):
    run_winter(league)
    change(league, "teams", "Red", balance=-1)
    change(league, "teams", "Blue", balance=3)
    run_season(league)
    lines = run_winter(league, "2029").lines
    assert id_of(league, "teams", "Red") in [it.subject for it in lines if "debt" in it.terms]
    assert sum("funded" in it.terms for it in lines) >= 2
