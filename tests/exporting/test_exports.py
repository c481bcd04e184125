"""What each export is called, which format it has and which rounds it holds."""

from pathlib import Path

import numpy as np
import pytest

from fnexx.common.errors import Invalid, NotFound, Refusal
from fnexx.exporting import exports
from fnexx.league.league import League
from tests.support.leagues import LEAGUE
from tests.support.reports import import_round


@pytest.fixture
def league(small):
    return League(LEAGUE)


def names(export):
    return [path.as_posix() for path in export.files]


@pytest.mark.parametrize(
    ("export", "name"),
    [
        (exports.sheet, "2027-round-01.xlsx"),
        (exports.standings, "2027-standings.xlsx"),
        (exports.roster, "2027-roster.xlsx"),
        (exports.report, "2027-report.html"),
        (exports.records, "fnexx-records.xlsx"),
        (exports.rules, "2027-rules.toml"),
    ],
)
def test_an_export_is_named_for_its_season_and_not_written_until_saved(league, export, name):
    assert names(export(league)) == [f"exports/{name}"]
    assert not Path("exports").exists()


def test_a_seasons_name_cannot_lead_out_of_the_folder(small, league):
    small("season new '../a: b?' --empty")
    assert names(exports.report(league)) == ["exports/a-b-report.html"]


def test_a_rounds_page_is_named_to_sort_beside_its_race_sheet(league):
    import_round(1)
    assert names(exports.report(league, round=np.int64(1))) == ["exports/2027-round-01-report.html"]


def test_the_usual_sheet_is_the_next_rounds_and_then_the_last(league):
    for number, expected in ((1, 2), (2, 3), (3, 3)):
        import_round(number)
        assert names(exports.sheet(league)) == [f"exports/2027-round-0{expected}.xlsx"]


@pytest.mark.parametrize(
    ("output", "folder"), [(None, "exports/2027-sheets"), (Path("print"), "print")]
)
def test_all_rounds_get_a_file_each(league, output, folder):
    made = exports.sheet(league, output, round="all")
    assert names(made) == [f"{folder}/2027-round-0{number}.xlsx" for number in (1, 2, 3)]


def test_the_ending_picks_the_format(league):
    for name, start in (("s.CSV", b"\xef\xbb\xbfchampionship,"), ("s.xlsx", b"PK")):
        assert exports.standings(league, Path(name)).files[Path(name)].startswith(start)


@pytest.mark.parametrize(
    ("export", "values", "kind", "cause"),
    [
        (exports.sheet, {"output": Path("s.csv")}, Invalid, ".xlsx, .pdf"),
        (exports.sheet, {"round": 9}, Refusal, "no round 9"),
        (exports.records, {"paper": "a3"}, Invalid, 'no paper "a3"'),
        (exports.report, {"output": Path("r.pdf")}, Invalid, ".html, .htm, .md"),
        (exports.report, {"output": Path("r.md")}, NotFound, "No round has been run"),
        (exports.report, {"round": 2}, Refusal, "has not been run"),
        (exports.report, {"round": 9}, Refusal, "no round 9"),
    ],
)
def test_refusals(league, export, values, kind, cause):
    with pytest.raises(kind, match=cause):
        export(league, **values)


def test_a_sheet_needs_a_calendar(small, league):
    small("season new bare --empty")
    with pytest.raises(NotFound) as refused:
        exports.sheet(league)
    assert refused.value.remedy.action == "add-round"
