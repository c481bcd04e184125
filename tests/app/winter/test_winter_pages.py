"""What the app's routes add to a winter."""

import pytest

from fnexx.app.winter.screens import SCREENS, name_after
from fnexx.league.winter import winters
from fnexx.season.winter.state import STEPS
from tests.support.app import page, visitor, words
from tests.support.leagues import contents, small_league
from tests.support.operations import change, id_of
from tests.support.winter import begin_winter, finished_league, run_winter, watching, winter_lines

WINTER = "/seasons/1/winter"
PLAN = {"name": "2028", "seed": "1", "steps": list(STEPS)}


@pytest.fixture
def league(built):
    return built(finished_league)


def act(league, query="", **form):
    with watching(league) as play:
        form.setdefault("version", play.version)
    return visitor().post(f"{WINTER}/acts?{query}", data=form).json["html"]


def test_a_season_whose_winter_is_over_leads_on_and_warns_of_a_second(league):
    client = visitor()
    assert "To the off-season" in page(client, "/seasons/1")
    run_winter(league)
    assert "On to season 2028" in page(client, "/seasons/1")
    assert "To the off-season" not in page(client, "/seasons/1")
    assert "has been played, and led to season 2028" in page(client, WINTER)


def test_an_unfinished_season_leads_to_its_next_round():
    small_league()
    assert "round 1 is next. The next round" in page(visitor(), WINTER)


def test_the_computer_plays_the_same_winter_as_in_the_terminal(league):
    client = visitor()
    form = PLAN | {"steps": list(STEPS[1:]), "rookies": "Gus\tガス", "dice": "managed"}
    news = client.post(f"{WINTER}/run", data=form).json["go"]
    assert "Ann enters the hall of fame." in page(client, news)
    assert "Nothing was rolled" in page(client, f"{news}/money")
    in_the_app = [page(client, f"{news}/{screen}") for screen in SCREENS]
    assert "Gus" in in_the_app[SCREENS.index("rookies")]
    assert client.get(f"{news}/spring").status_code == 404
    league.undo()
    run_winter(league, skipped=["money"], rookies=[("Gus", "ガス", None)])
    assert [page(client, f"/seasons/3/news/{screen}") for screen in SCREENS] == in_the_app


@pytest.mark.parametrize(
    ("form", "field"),
    [({"name": "2027"}, "name"), ({"dice": "managed"}, "dice"), ({"rookies": "7"}, "rookies")],
)
def test_a_bad_plan_is_refused_at_its_field(league, form, field):
    before = contents()
    assert visitor().post(WINTER, data=PLAN | form).json["field"] == field
    assert contents() == before


def test_every_question_has_a_screen(league):
    everything = {"dice": "all", "managed": [id_of(league, "teams", "Red")]}
    visitor().post(WINTER, data=PLAN | everything)
    shown = ""
    while "Ready for the new season" not in shown:
        shown = act(league, act="go")
        assert 'role="alert"' not in shown
    client = visitor()
    for line in {line.purpose: line for line in winter_lines(league)}.values():
        wanted = {"screen": line.step, "line": line.key}
        assert "<dialog" in client.get(f"{WINTER}/screen", query_string=wanted).json["html"]


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"act": "roll", "dice": "3x"}, "2 dice, each from 1 to 6"),
        ({"act": "choose", "outcome": "x"}, "whole number"),
        ({"act": "fly"}, "not among the choices"),
        ({"act": "go", "version": "old"}, "had moved on elsewhere"),
    ],
)
def test_a_refused_act_shows_its_cause_and_changes_nothing(league, form, cause):
    begin_winter(league, dice="all")
    before = contents()
    assert cause in words(act(league, **form))
    assert contents() == before


def test_a_tab_leaves_a_winter_that_was_ended_elsewhere(league):
    begin_winter(league)
    winters.run(league, winters.Plan(None))
    assert visitor().post(f"{WINTER}/acts", data={"act": "go", "version": ""}).json["leave"] == "/"


def test_a_career_outlives_the_seat_and_names_stay_text(league):
    change(league, "drivers", "Ann", name="<b>Ann</b>")
    ann, bob, client = id_of(league, "drivers", "Ann"), id_of(league, "drivers", "Bob"), visitor()
    assert "Nobody yet" in page(client, "/careers")
    run_winter(league)
    assert "<b>Ann</b> Titles 1 · Wins 1" in page(client, "/careers")
    assert "Hall of fame · Red <b>Ann</b>" in page(client, f"/careers/{ann}")
    assert "<b>Ann</b> retires at 42." in page(client, "/seasons/2/news")
    assert "6 P2 2027 Red" in page(client, f"/careers/{bob}")
    assert "aged 26: [" in page(client, f"/careers/{bob}")
    assert client.get("/careers/99999").status_code == 404


@pytest.mark.parametrize(
    ("name", "following"), [("2027", "2028"), ("第9期", "第10期"), ("S01", "S02"), ("Retro", "")]
)
def test_the_next_seasons_name_is_suggested(name, following):
    assert name_after(name) == following
