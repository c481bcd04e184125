"""An exported roster, edited in Excel and imported again."""

import datetime
from contextlib import contextmanager

import openpyxl
import pytest

from fnexx.common.errors import NotAllowed
from tests.support.spreadsheets import imported, refused

KINDS = ("drivers", "teams", "chassis", "engines", "tyres", "circuits", "calendar")


@pytest.fixture
def sample(fnexx):
    fnexx("season new sample --seed 1")
    return fnexx


@contextmanager
def editing(fnexx):
    fnexx("export roster --force -o roster.xlsx")
    workbook = openpyxl.load_workbook("roster.xlsx")
    yield workbook
    workbook.save("roster.xlsx")


def everything(fnexx):
    return [fnexx.json("list", kind) for kind in KINDS] + [fnexx.json("rules show")]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_an_unchanged_roster_has_no_differences_and_fills_an_empty_season(sample, language):
    for name in ("=LOVE", "007", "Total", "〃", "※ Note:", "#N/A", "Driver"):
        sample("add drivers --role reserve", name)
    sample("rules set points.table 10,6.5,1")
    sample("rules set trouble.1-2.name 1-2")
    sample(f"--lang {language} export roster -o roster.xlsx")
    outcome, before = imported("roster.xlsx"), everything(sample)
    assert not outcome.changes_anything
    assert not outcome.batch.skipped
    sample("--db other.db season new copy --empty")
    imported("roster.xlsx", db="other.db")
    assert [sample.json("--db other.db list", kind) for kind in KINDS] == before[:-1]
    assert sample.json("--db other.db rules show") == before[-1]


def test_a_corrected_name_is_a_rename_that_keeps_its_results(sample):
    sample("race")
    driver, count = sample.json("list drivers")[0], len(sample.json("list drivers"))
    with editing(sample) as workbook:
        workbook["Drivers"]["A2"], workbook["Drivers"]["F2"] = "Jo Bull", 9
        workbook["Drivers"]["D2"] = None
        team = next(cell for cell in workbook["Teams"]["A"] if cell.value == driver["team"])
        team.value = "Renamed"
        workbook["Tyre makers"]["A2"] = "Gripwell"
    edits = imported("roster.xlsx").kinds["drivers"].changed[driver["name"]]
    assert edits[0][1:] == (driver["name"], "Jo Bull")
    # The other sheets still use the old names, which must not come back as new teams and makers.
    assert not imported("roster.xlsx").changes_anything
    changes = {"name": "Jo Bull", "high": 9, "nationality": None, "team": "Renamed"}
    assert sample.json("list drivers")[0] == driver | changes
    assert len(sample.json("list drivers")) == count
    assert [row["maker"] for row in sample.json("list tyres")][:5] == [
        *["Gripwell"] * 4,
        "Vacheron",
    ]
    assert "Jo Bull" in {row["driver"] for row in sample.json("results 1")}


def test_ids_that_were_sorted_apart_or_copied_rename_nobody(sample):
    before = sample.json("list drivers")
    with editing(sample) as workbook:
        sheet = workbook["Drivers"]
        sheet["L2"], sheet["L3"] = sheet["L3"].value, sheet["L2"].value
        sheet.append(["Newcomer", *[None] * 10, sheet["L4"].value])
    imported("roster.xlsx")
    *others, newcomer = sample.json("list drivers")
    assert (others, newcomer["name"]) == (before, "Newcomer")


def test_house_rules_come_back_in(sample):
    sample("rules set points.table 9,6,4,3,2,1")
    with editing(sample) as workbook:
        workbook["Points"]["B2"], workbook["Points"]["B8"] = 10, "0,5"
        workbook["Trouble"]["A3"], workbook["Trouble"]["B3"] = datetime.date(2027, 2, 1), "shunt"
        workbook["Rules"]["B2"] = 11
    imported("roster.xlsx")
    rules = {row["key"]: row["value"] for row in sample.json("rules show")}
    assert rules["points.table"] == [10, 6, 4, 3, 2, 1, 0.5]
    assert (rules["trouble.1-2.name"], rules["points.best_results"]) == ("shunt", 11)


def test_a_bad_rule_is_named_by_its_cell(sample):
    with editing(sample) as workbook:
        workbook["Trouble"]["C2"], workbook["Rules"]["B2"] = "explode", None
    assert [(str(problem.cell), problem.field) for problem in refused("roster.xlsx").problems] == [
        ("Rules!B2", "points.best_results"),
        ("Trouble!C2", "trouble.1-1.effect"),
    ]


def test_an_empty_season_gives_a_template_made_for_typing(fnexx):
    fnexx("season new empty --empty")
    with editing(fnexx) as workbook:
        sheet = workbook["Drivers"]
        checks = {str(check.sqref)[0]: check for check in sheet.data_validations.dataValidation}
        assert sheet.freeze_panes == "B2"
        assert sheet.column_dimensions["N"].hidden
        assert checks["B"].formula1.startswith("'Teams'!")
        assert (checks["F"].formula1, checks["F"].formula2) == ("-99", "99")
        sheet.append(["Ann", "Kestrel", None, None, None, 7, 6, 5])
    imported("roster.xlsx")
    assert [(row["name"], row["role"]) for row in fnexx.json("list drivers")] == [("Ann", "race")]


def test_a_workbook_of_records_is_not_for_importing(sample):
    sample("race")
    sample("export records -o records.xlsx")
    assert refused("records.xlsx", NotAllowed).remedy.action == "export-editable"
