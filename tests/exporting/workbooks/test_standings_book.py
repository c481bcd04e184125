import codecs
import csv
from pathlib import Path

import pytest

from tests.support.leagues import by, small_season
from tests.support.printed import at, find, needs_libreoffice, opened, recalculated, stored, values
from tests.support.short_seasons import one_round

RESULTS = """round,driver,team,position,grid,fastest_lap
1,Ann,Red,1,1,yes
1,Cy,Blue,2,2,
1,Bob,Red,3,3,
1,Di,Blue,DNF,4,
2,Cy,Blue,1,2,
2,Ann,Red,2,3,
2,Di,Blue,3,4,
2,Bob,Red,DNF,1,yes
3,Bob,Blue,1,1,
3,Ann,Red,2,2,
3,Sub,Red,3,3,yes
3,Cy,Blue,4,4,
"""


def eventful_season(fnexx):
    """Three imported rounds of five, with a transfer, a reserve, rulings and odd points."""
    small_season(fnexx, rounds=5)
    fnexx("add drivers Sub --team Red --role reserve --high 1 --medium 1 --low 1")
    for rule in ("table 9,6,4,3", "best_results 2", "pole 1", "fastest_lap 1"):
        fnexx(f"rules set points.{rule}")
    Path("results.csv").write_text(RESULTS, encoding="utf-8")
    fnexx("import results.csv")
    fnexx("set calendar 2 --points-factor 0.5")
    fnexx("penalty 3 Bob --disqualify --reason underweight")
    fnexx("penalty 2 Cy --points 2 --reason shoving")
    fnexx("penalty 1 Red --team --points 5 --reason floor")


@pytest.fixture
def eventful(prepared):
    prepared(eventful_season)


def export(fnexx):
    fnexx("export standings -o ours.xlsx --force")
    return stored("ours.xlsx")


def line(sheet, name, first, count):
    row = find(sheet, name).row
    return [sheet.cell(row, first + n) for n in range(count)]


def test_the_grid_shows_results_as_they_stand_with_their_marks(fnexx, eventful):
    drivers = export(fnexx)["Drivers"]
    ann, bob = line(drivers, "Ann", 4, 6), line(drivers, "Bob", 3, 4)
    assert [cell.value for cell in ann] == [1, 2, 1, None, None, 20]
    assert [cell.value for cell in bob] == ["Red / Blue", 3, "Ret", "DSQ"]
    assert [cell.number_format.split(";")[0] for cell in ann[:3]] == ['0"*"', "(0)", "General"]
    assert [cell.font.underline for cell in ann[:2]] == ["single", None]
    assert find(drivers, "R3 Monaco: Bob is disqualified: underweight")


def test_a_team_has_a_row_for_each_car_that_it_ran(fnexx, eventful):
    teams = export(fnexx)["Teams"]
    first = line(teams, "Red", 4, 3)
    assert [cell.value for cell in first] == [1, 2, 1]
    assert [cell.offset(row=1).value for cell in first] == [3, "Ret", 2]


def test_statistics_count_the_results(fnexx, eventful):
    sheet = export(fnexx)["Statistics"]
    headers = ("Starts", "Wins", "Podiums", "Poles", "Fastest laps", "Best finish", "Retired")
    assert [at(sheet, "Ann", header).value for header in headers] == [3, 2, 3, 1, 1, 1, None]
    assert find(sheet, "not recorded").offset(column=1).value == 2
    duels = [row[:7] for row in sheet.iter_rows(min_row=find(sheet, "Team-mate").row)]
    assert ["Ann", 1, 1, 2, 0, 2, "Bob"] in [[cell.value for cell in row] for row in duels]


def test_a_logged_race_has_its_tables_its_chart_and_its_turns_led(small):
    results, log = small.json("race"), small.json("log 1")
    small("qualify")
    workbook = export(small)
    assert workbook.sheetnames[5:] == ["R1 Surfers Paradise", "R2 Paul Ricard"]
    assert workbook["Teams"]["E3"].hyperlink.location == "'R2 Paul Ricard'!A1"
    race = workbook["R1 Surfers Paradise"]
    assert [race.cell(4 + n, 2).value for n in range(6)] == [row["driver"] for row in results]
    winner = results[0]["driver"]
    places = [[*e["squares"]].index(winner) + 1 for e in log if e["kind"] == "turn_end"]
    name = find(race, winner, start=find(race, "Positions turn by turn").column)
    assert [cell.value for cell in race[name.row][name.column :]] == [results[0]["grid"], *places]
    assert at(workbook["Statistics"], winner, "Turns led").value == places.count(1)
    lines = {sheet.title: [len(chart.series) for chart in sheet._charts] for sheet in workbook}
    assert (lines["Points race"], lines[race.title], lines["R2 Paul Ricard"]) == ([6, 3], [6], [])
    assert plotted(race._charts[0])[winner] == [results[0]["grid"], *places]


def plotted(chart):
    """Each line as the chart itself stores it, which is all that a preview has."""
    return {
        series.tx.strRef.strCache.pt[0].v: [
            float(point.v) for point in series.val.numRef.numCache.pt
        ]
        for series in chart.series
    }


def test_the_points_race_carries_its_totals_in_the_reports_colours(fnexx, eventful):
    fnexx("set drivers Ann --name", "<Ann> & Co")
    fnexx("set teams Blue --colour white")
    drivers, teams = export(fnexx)["Points race"]._charts
    assert plotted(drivers)["<Ann> & Co"] == [0, 11, 14, 20]
    colours = [series.spPr.ln.solidFill.srgbClr for series in teams.series]
    assert colours[:2] == ["D62F2F", "A8A8A8"], "the palette's first, and a white that shows"


def test_a_very_large_team_lists_only_its_leading_duels(fnexx):
    fnexx("season new 1950 --empty")
    lines = "".join(f"1,Driver {n},Private,{n}\n" for n in range(1, 17))
    Path("r.csv").write_text(f"round,driver,team,position\n{lines}", encoding="utf-8")
    fnexx("import r.csv")
    sheet = export(fnexx)["Statistics"]
    *duels, note = sheet.iter_rows(min_row=find(sheet, "Team-mate").row + 1, values_only=True)
    assert (len(duels), duels[0][0], duels[0][6]) == (100, "Driver 1", "Driver 2")
    assert "head-to-head records" in note[0]


def test_before_the_first_round_everyone_is_on_nothing(small):
    workbook = export(small)
    assert at(workbook["Drivers"], "Flo", "Points").value == 0
    assert at(workbook["Teams"], "Green", "Points").value == 0


def test_an_empty_season_has_empty_standings(fnexx):
    fnexx("season new bare --empty")
    assert export(fnexx)["Drivers"]["A1"].value == "bare: Drivers, before the first round"


def test_names_stay_text_and_sheet_names_valid(prepared):
    fnexx = prepared(one_round)
    fnexx("set drivers Ann --name =LOVE")
    fnexx("set teams Red --name #N/A")
    fnexx("set circuits Surfers --name", "Ring/Road: [North]? It's *very* long indeed")
    fnexx("race")
    export(fnexx)
    workbook = opened("ours.xlsx")
    assert workbook.sheetnames[-1] == "R1 Ring Road North It's very lo"
    cells = [cell for sheet in workbook for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value in ("=LOVE", "#N/A")} == {"s"}


def test_the_csv_opens_in_excel_with_its_text_guarded(fnexx, eventful):
    fnexx("set drivers Ann --name =LOVE")
    fnexx("export standings -o standings.csv")
    content = Path("standings.csv").read_bytes()
    assert content.startswith(codecs.BOM_UTF8)
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    ann = by(rows, "driver")["'=LOVE"]
    assert [ann[key] for key in ("points", "dropped", "round_1", "round_4")] == [
        "20",
        "3",
        "11",
        "",
    ]
    teams = [(row["team"], float(row["points"])) for row in rows if not row["driver"]]
    assert teams == [(row["team"], row["points"]) for row in fnexx.json("standings teams")]


@needs_libreoffice
def test_the_formulas_give_our_numbers_and_follow_a_typed_result(fnexx, eventful):
    fnexx("race")
    export(fnexx)
    changed = opened("ours.xlsx")
    line(changed["Drivers"], "Ann", 8, 1)[0].value = 1

    same, followed = recalculated(same=opened("ours.xlsx"), changed=changed)

    assert values(same) == values("ours.xlsx")
    Path("last.csv").write_text("round,driver,position\n5,Ann,1\n", encoding="utf-8")
    for path in (same, followed):
        for tab, key in (("Drivers", "driver"), ("Teams", "team")):
            sheet = stored(path)[tab]
            for row in fnexx.json(f"standings {tab.lower()}"):
                assert at(sheet, row[key], "Points").value == row["points"]
        if path == same:
            fnexx("import last.csv")


def crowded_season(fnexx, drivers):
    fnexx("season new 1989 --empty")
    lines = "".join(f"1,Spa-Francorchamps,D{n},T{n // 3},{n + 1}\n" for n in range(drivers))
    Path("r.csv").write_text(f"round,circuit,driver,team,position\n{lines}", encoding="utf-8")
    fnexx("import r.csv")
    return export(fnexx)


def test_thirty_six_cars_share_one_page(fnexx):
    workbook = crowded_season(fnexx, 36)
    assert [workbook[tab].page_setup.fitToHeight for tab in ("Drivers", "Teams")] == [1, 1]


def test_a_larger_grid_is_halved_between_teams_and_not_shrunk(fnexx):
    workbook = crowded_season(fnexx, 42)
    tabs = [workbook[tab] for tab in ("Drivers", "Teams", "Points")]
    # Excel ignores manual breaks on a tab that is fitted to pages.
    assert [tab.sheet_properties.pageSetUpPr.fitToPage for tab in tabs] == [False, False, True]
    assert [tab.page_setup.scale for tab in tabs] == [90, 90, None]
    firsts = [[tab.cell(end.id + 1, 2).value for end in tab.row_breaks.brk] for tab in tabs]
    assert firsts == [["D21"], ["T7"], []]


def test_long_notes_run_on_without_splitting_a_grid_that_fits(fnexx):
    crowded_season(fnexx, 26)
    for n in range(26):
        fnexx(f"penalty 1 D{n} --points 1 --reason", "for weaving under braking " * 6)
    drivers = export(fnexx)["Drivers"]
    assert (drivers.page_setup.fitToHeight, list(drivers.row_breaks.brk)) == (0, [])


def test_qualifying_names_the_teams_until_the_result_does(small):
    small("qualify")
    assert at(export(small)["R1 Surfers Paradise"], "Ann", "Team").value == "Red"
