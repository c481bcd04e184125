"""A named round with a sprint, under an older series' scoring, in every export."""

from pathlib import Path

import pytest

from fnexx.exporting import exports
from fnexx.league import rule_changes
from fnexx.league.races import racing, sanctions
from tests.support.leagues import small_league
from tests.support.operations import accused, add_driver, change, run_season, standings
from tests.support.printed import at, find, needs_libreoffice, opened, recalculated, stored, values


def series():
    league = small_league(rounds=5)
    add_driver(league, "Gus", "Red")
    for number in range(1, 6):
        change(league, "calendar", number, sprint=number in (2, 5), turns=6)
    change(league, "calendar", 2, name="<French> GP", date="2027-07-04", points_factor=0.5)
    rules = {"points.best_of": "1/2,1/2", "points.team_cars": 2, "points.team_drops": "always"}
    rule_changes.change(league, rules | {"points.pole": 1})
    run_season(league, until=4)
    sanctions.impose(league, 2, accused(league, "Ann"), "award", 2.5, "fair play", sprint=True)
    racing.race(league)


@pytest.fixture
def league(built):
    return built(series)


def written(export, league, name, **options):
    export(league, Path(name), **options).save(True)
    return Path(name)


def test_the_workbook_has_a_column_and_a_tab_for_a_sprint(league):
    book = stored(written(exports.standings, league, "a.xlsx"))
    assert [cell.value for cell in book["Drivers"][3][3:10]] == [1, "2S", 2, 3, 4, "5S", 5]
    assert book.sheetnames[6:8] == ["R2 <French> GP sprint", "R2 <French> GP"]
    assert at(book["Points"], "Ann", "Awarded").value == 2.5
    assert at(book["Points"], "Ann", "5S").value == standings(league)["Ann"].sprints[5]


@needs_libreoffice
def test_the_formulas_give_the_standings(league):
    two = written(exports.standings, league, "two.xlsx")
    rule_changes.change(league, {"points.team_cars": 1})
    one = written(exports.standings, league, "one.xlsx")
    worked_out = recalculated(two_again=opened(two), one_again=opened(one))
    assert [values(path) for path in worked_out] == [values(two), values(one)]


def test_the_race_sheet_of_a_sprint_round(league):
    book = stored(written(exports.sheet, league, "a.xlsx", round=2))
    assert book.sheetnames[-2:] == ["Sprint chart", "Sprint result"]
    assert find(book["Grid"], "2027, round 2: <French> GP (Paul Ricard, 2027-07-04)")
    assert [cell.value for cell in book["Sprint chart"][3]][-6:-3] == [1, 2, "Tyres"]


def test_the_page_has_a_view_for_each_race(league):
    page = written(exports.report, league, "a.html").read_text("utf-8")
    assert 'id="round-2-sprint"' in page and 'id="round-5-sprint"' in page
    assert "<h1>&lt;French&gt; GP sprint: " in page and "<French>" not in page
    assert "Ann is awarded 2.5 points: fair play" in page


@pytest.mark.parametrize(("number", "has_race"), [(2, True), (5, False)])
def test_the_blog_draft_tells_the_sprint_after_qualifying(league, number, has_race):
    draft = written(exports.report, league, "a.md", round=number).read_text("utf-8")
    headings = [line[3:] for line in draft.splitlines() if line.startswith("## ")]
    assert headings[1:4] == ["Qualifying", "Sprint", "The race" if has_race else "Sprint result"]
