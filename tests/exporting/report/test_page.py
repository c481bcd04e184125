"""What the season's page holds, read without a browser."""

from pathlib import Path

from fnexx.exporting.report import page
from fnexx.league.league import Step
from fnexx.league.races.paper import store_paper
from fnexx.race.paper import CarFacts, Note, RaceFacts
from fnexx.season.results import RaceKey
from tests.support.app import words
from tests.support.operations import enter_results, id_of


def written(league, only_round=None):
    with league.reading() as season:
        export = page.web_page(season, Path("r.html"), only_round)
    return export.files[Path("r.html")].decode(), export.warnings


def test_a_row_adds_up_with_dropped_scores_and_rulings(small, league):
    small("rules set points.best_results 1")
    small("rules set points.team_drops always")
    enter_results(league, "Ann Bob Cy", "Cy Ann")
    small("penalty 1 Red --team --points 10 --reason floor")
    small("penalty 2 Ann --award 0.5 --reason style")
    drivers, teams = words(written(league)[0]).split("Teams' championship")[:2]
    assert "Pts Scored Dropped Awarded 1 2 3 1 Ann 25.5 43 −18 +0.5 1 (2) " in drivers
    assert "Round 2 Ann is awarded 0.5 points: style" in drivers
    assert "floor" not in drivers
    assert "Pts Scored Dropped Deducted 1 2 3 1 Red 33 61 −18 −10 43 (18) " in teams
    assert "Results in brackets do not count. Round 1 Red loses 10 points: floor" in teams


def test_a_season_too_large_for_a_page_keeps_its_latest_rounds_whole(small, league, monkeypatch):
    small("season run")
    assert written(league)[1] == []
    monkeypatch.setattr(page, "_MOST_BYTES", 1000)
    html, (warning,) = written(league)
    assert "the races up to round 2 have only their podium" in warning
    rounds = html.split("<noscript>\n")[1:]
    assert ['class="replay"' in view for view in rounds] == [False, False, True]
    assert ["Export this round alone" in view for view in rounds] == [True, True, False]
    alone, warnings = written(league, 1)
    assert 'class="replay"' in alone
    assert not warnings


def test_a_race_from_paper_has_its_chart_and_notes_but_offers_no_replay(league):
    enter_results(league, "Ann Bob", "Bob Ann")
    cars = {id_of(league, "drivers", "Ann"): CarFacts(positions={2: 2})}
    with league.changing(Step("test")) as season:
        facts = RaceFacts(distance=5, notes=[Note("Rain!", 3)])
        store_paper(season.session, season.row.id, RaceKey(1), facts, cars)
    paper, bare = (
        written(league, n)[0].split("<noscript>\n")[1].split("</main>")[0] for n in (1, 2)
    )
    assert "This race was played on paper" in paper
    assert "places not written down" in paper
    assert "Turn 3 Rain!" in words(paper)
    assert "Only the result of this race was recorded." in bare
    assert "Positions" not in bare
    assert "replay" not in (paper + bare).lower()
