"""`fnexx.api` in a script's hands. `test_docs.py` runs the manual's example."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import numpy as np
import pytest

from fnexx.api import Refusal, open_league
from fnexx.common import i18n
from fnexx.league.league import League
from tests.support.leagues import LEAGUE, by, refused


def test_a_league_stays_the_same_one_after_a_change_of_directory(small, monkeypatch):
    league = open_league()
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    small("season new other --empty")
    assert [row["name"] for row in league.seasons()] == ["2027"]


def test_a_league_that_is_moved_away_is_missed_and_not_made_again(small):
    league = open_league()
    LEAGUE.rename("moved.db")
    with pytest.raises(Refusal, match="no league at"):
        league.race()
    assert not LEAGUE.exists()


def test_years_and_seeds_may_be_any_kind_of_integer(small):
    open_league().new_season(2028, source=2027, seed=np.int64(5))
    assert open_league(season=2028).race() == small.json("results 1")
    assert small.json("status")["seed"] == 5
    with pytest.raises(TypeError):
        open_league().new_season("2029", seed=1.5)


@pytest.fixture
def api(league):
    return open_league()


def test_two_threads_use_one_league_in_two_languages_at_once(api, monkeypatch):
    api.set("drivers", "Ann", name_ja="アン")
    api.race()
    together, reading = Barrier(2, timeout=30), League.reading

    def reading_together(league):
        together.wait()  # both calls are under way before either words anything
        return reading(league)

    def heard(lang):
        league = open_league(lang=lang)
        names = {row["driver"] for _call in range(10) for row in league.results(1)}
        with pytest.raises(Refusal) as refusal:
            league.results(3)
        return names & {"Ann", "アン"}, str(refusal.value).isascii()

    monkeypatch.setattr(League, "reading", reading_together)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(heard, ("en", "ja"))) == [({"Ann"}, True), ({"アン"}, False)]


def test_a_call_leaves_its_callers_language_alone(api):
    with refused(Refusal, match="[ぁ-ん]"):
        open_league(lang="ja").results(3)
    assert i18n.language() == "en"


def test_the_roster_is_edited_in_steps_that_undo_takes_back(api):
    before = api.roster()
    api.add("drivers", "Gus", team="gre", role="reserve", number=np.int64(7))
    api.set("drivers", "gus", name="Gus Hall")
    gus = by(api.roster(), "name")["Gus Hall"]
    assert (gus["team"], gus["number"]) == ("Green", 7)
    api.set("drivers", "Hall", number=None)
    assert by(api.roster(), "name")["Gus Hall"]["number"] is None
    api.remove("drivers", "Hall")
    assert api.roster() == before
    assert "Gus Hall" in api.undo()
    assert len(api.roster()) == len(before) + 1


def test_rounds_go_by_number_and_tyres_by_maker_and_compound(api):
    api.add("calendar", "Fuji")
    api.set("calendar", 4, points_factor=2)
    api.remove("calendar", 1)
    assert [row["points_factor"] for row in api.roster("calendar")] == [1, 1, 2]

    def lives():
        return {it["compound"]: it["life"] for it in api.roster("tyres") if it["maker"] == "Grip"}

    api.add("tyres", "Grip", compound="soft", life=9)
    api.add("tyres", "Grip", compound="hard", life=12)
    api.set("tyres", "Grip", compound="hard", life=14)
    assert lives() == {"soft": 9, "hard": 14}
    api.remove("tyres", "Grip", compound="soft")
    assert lives() == {"hard": 14}


def test_an_import_is_rehearsed_made_whole_or_refused_with_its_problems(api):
    def numbers():
        return [by(api.roster(), "name")[name]["number"] for name in ("Ann", "Bob")]

    Path("cars.csv").write_text("name,car,shoe size\nAnn,7,38\nBob,8,44\n")
    options = {"kind": "drivers", "columns": {"car": "number"}}
    remarks = api.import_file("cars.csv", dry_run=True, **options)
    assert any("shoe size" in remark for remark in remarks)
    assert numbers() == [None, None]
    api.import_file("cars.csv", **options)
    assert numbers() == [7, 8]
    Path("cars.csv").write_text("name,car\nAnn,9\nBob,-1\n")
    with refused(Refusal, match="B3"):
        api.import_file("cars.csv", **options)


@pytest.mark.parametrize("what", ["sheet", "standings", "roster", "report", "records", "rules"])
def test_each_export_is_written_to_the_usual_folder(api, what):
    api.race()
    (path,) = api.export(what)
    assert [path] == list(Path("exports").iterdir())
    assert path.stat().st_size


def test_an_export_takes_options_and_overwrites_changes_only_by_force(api):
    assert len(api.export("sheet", "sheets", round="all", paper="letter")) == 3
    Path("table.csv").write_text("mine")
    with refused(Refusal, "overwrite"):
        api.export("standings", "table.csv")
    assert api.export("standings", "table.csv", force=True) == [Path("table.csv")]
    assert "Ann" in Path("table.csv").read_text(encoding="utf-8")


def test_odds_are_the_commands_for_the_same_seed(api, fnexx):
    assert api.odds("teams", runs=5, seed=3) == fnexx.json("odds teams --runs 5 --seed 3")
    odds = api.odds(race=True, runs=np.int64(5), seed=np.int64(3))
    assert odds == fnexx.json("odds --race --runs 5 --seed 3")


def test_frames_agree_with_the_tables(api):
    winner = api.race()[0]["driver"]
    results = api.frame()
    assert results["driver"][0] == winner
    positions = api.frame("positions", round=results["round"].max())
    assert positions.query("position == 1")["driver"].iloc[-1] == winner
    teams = api.frame("standings", championship="teams")
    assert list(teams["points"]) == [row["points"] for row in api.standings("teams")]


@pytest.mark.parametrize(
    "call",
    [
        lambda api: open_league(lang="fr"),
        lambda api: api.add("pilots", "Gus"),
        lambda api: api.add("drivers", "Gus", shoe_size=44),
        lambda api: api.set("drivers", "Ann", number=-1),
        lambda api: api.remove("teams", "Purple"),
        lambda api: api.import_file("missing.csv"),
        lambda api: api.export("poster"),
        lambda api: api.export("sheet", paper="napkin"),
        lambda api: api.odds(runs=0),
        lambda api: api.frame("laps"),
        lambda api: api.frame("standings", championship="engines"),
        lambda api: api.frame("positions", round=1),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(api, call):
    with refused(Refusal):
        call(api)
