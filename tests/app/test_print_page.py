import io
import zipfile

import pytest
from openpyxl import load_workbook

from tests.support.app import downloaded, visitor
from tests.support.operations import run_season, start

PRINT = "/seasons/1/print"


@pytest.mark.parametrize(
    ("what", "form", "name", "begins"),
    [
        ("sheet", {"round": "2"}, "2027-round-02.xlsx", b"PK"),
        ("sheet", {"round": "all"}, "2027-sheets.xlsx", b"PK"),
        ("standings", {"ending": ".csv"}, "2027-standings.csv", b"\xef\xbb\xbf"),
        ("standings", {"ending": "/../.exe"}, "2027-standings.xlsx", b"PK"),
        ("counters", {"round": "2"}, "2027-counters.xlsx", b"PK"),
        ("roster", {}, "2027-roster.xlsx", b"PK"),
        ("report", {"round": "1"}, "2027-round-01-report.html", b"<!DOCTYPE"),
        ("records", {}, "fnexx-records.xlsx", b"PK"),
    ],
)
def test_each_export_is_a_download_under_its_usual_name(league, what, form, name, begins):
    run_season(league, until=1)
    sent, content = downloaded(visitor(), f"{PRINT}/{what}", **form)
    assert (sent, content.lstrip()[: len(begins)]) == (name, begins)


def test_a_japanese_name_and_the_paper_reach_the_file(league):
    start(league, "第2期", source="2027")
    name, content = downloaded(visitor(), "/seasons/2/print/sheet", paper="letter")
    assert name == "第2期-round-01.xlsx"
    assert {page.page_setup.paperSize for page in load_workbook(io.BytesIO(content))} == {1}


def test_a_draft_comes_with_its_pictures(league):
    run_season(league, until=1)
    name, content = downloaded(visitor(), f"{PRINT}/report", ending=".md")
    archive = zipfile.ZipFile(io.BytesIO(content))
    draft = archive.read("2027-report.md").decode()
    assert name == "2027-report.zip"
    assert [it in draft for it in archive.namelist() if it.endswith(".png")] == [True] * 3


def test_an_export_that_cannot_be_made_says_why(league):
    reply = visitor().post(f"{PRINT}/report", data={"ending": ".md"}).json
    assert "No round has been run yet." in reply["refused"]
