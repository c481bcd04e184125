"""Whatever is typed on a race sheet comes back."""

import shutil
from copy import deepcopy
from io import BytesIO
from pathlib import Path

import pytest

from fnexx.common.i18n import speaking
from fnexx.importing.cells.opening import open_book
from fnexx.importing.reader import Proposal
from fnexx.league.league import League
from fnexx.league.races.paper import paper_race
from fnexx.race.paper import CarFacts, Note, RaceFacts
from fnexx.season.results import Placing
from fnexx.views.imports import change_sections
from tests.support.app import page, visitor
from tests.support.leagues import LEAGUE, contents, small_league
from tests.support.paper import SHEET, TypedSheet, copy_onto, where
from tests.support.spreadsheets import imported, refused


def short_races(fnexx):
    small_league(rounds=2)
    fnexx("set calendar 1 --turns 6")


@pytest.fixture(scope="module")
def exported():
    return {}


@pytest.fixture
def sheet(prepared, exported):
    """Ann wins from Bob, whom she passes on turn 3. Flo retires on turn 2."""
    fnexx = prepared(short_races)
    if not exported:
        fnexx(f"export sheet -o {SHEET}")
        whole = TypedSheet()
        for tab in ("Team sheet", "Board", "Rules"):  # most of the time that loading takes
            del whole.book[tab]
        exported[SHEET] = Path(whole.save()).read_bytes()
    Path(SHEET).write_bytes(exported[SHEET])
    sheet = TypedSheet()
    sheet.ids = {row["driver"].value: key for key, row in sheet.result.items()}
    runs = {
        "Ann": [2, 2, 1, 1, 1, 1],
        "Bob": [1, 1, 2, 2, 2, 2],
        "Cy": [3] * 6,
        "Di": [4] * 6,
        "Ed": [5] * 6,
        "Flo": [6, "×"],
    }
    for name, run in runs.items():
        key = sheet.ids[name]
        sheet.run(key, *run)
        sheet.qualifying[key]["grid"].value = run[0]
        sheet.qualifying[key]["attempt 1"].value = 40 - run[0]
        sheet.result[key]["position"].value = "DNF" if name == "Flo" else run[-1]
    sheet.result[sheet.ids["Flo"]]["cause"].value = "engine blow-up"
    sheet.chart[sheet.ids["Ann"]]["tyres"].value = "S, H4"
    sheet.note(0, 3, "=Round the outside")
    return sheet


def cell(sheet, spot):
    area, name, key = spot.split(".")
    return getattr(sheet, area)[sheet.ids.get(name, name)][key]


def type_on(sheet, changes):
    for spot, value in changes.items():
        cell(sheet, spot).value = value
    return sheet.save()


def paper(number=1, sprint=False):
    with League(LEAGUE).reading() as season:
        return season.paper(number, sprint)


def facts_of(season, number, sprint=False):
    """What a logged race and its paper twin must share, by driver."""
    race = season.recorded(number, sprint)
    drivers, timeline = race.ids("drivers"), race.timeline
    return {
        "grid": [] if sprint else [(drivers[it.car], *it[1:]) for it in race.grid],
        "boards": [{drivers[car]: n for car, n in it.places.items()} for it in timeline.boards],
        "conditions": [(it.weather, it.safety_car) for it in timeline.boards[1:]],
        "stints": {drivers[car]: stints for car, stints in timeline.stints.items()},
        "led": {drivers[car]: turns for car, turns in timeline.turns_led().items()},
        "result": {line._replace(laps_down=0) for line in season.flagged[number, sprint]},
    }


def told(outcome):
    return [line.strip() for _heading, lines in change_sections(outcome) for line in lines]


def test_a_logged_weekend_typed_onto_a_blank_sheet_comes_back_the_same(fnexx):
    fnexx("season new paper --seed 3")
    fnexx("set calendar 1 --sprint yes")
    fnexx(f"--lang ja export sheet -o {SHEET}")
    shutil.copy(LEAGUE, "logged.db")
    while not fnexx.json("--db logged.db list calendar")[0]["winner"]:
        fnexx("--db logged.db race")
    with League(Path("logged.db")).reading() as season, speaking("ja"):
        expected = [facts_of(season, 1, sprint) for sprint in (False, True)]
        for sprint in (False, True):
            copy_onto(sheet := TypedSheet(sprint=sprint), season, 1, sprint)
            sheet.save()
    assert any(line.retired_on for line in expected[0]["result"])
    assert imported(SHEET).warnings == []
    with League(LEAGUE).reading() as season:
        assert [facts_of(season, 1, sprint) for sprint in (False, True)] == expected
    for db in (LEAGUE, "logged.db"):
        fnexx(f"--db {db} --lang ja export sheet --round 1 -o again.xlsx --force")
        outcome = imported("again.xlsx", db)
        assert (outcome.changes_anything, outcome.warnings) == (False, [])


def test_the_import_says_what_it_took_and_undo_takes_it_back(sheet, fnexx):
    before = contents()
    assert told(imported(sheet.save()))[1] == (
        "+ from the sheet: qualifying totals of 6 cars, positions on 6 turns, 1 pit stop,"
        " tyres of 1 car, the turn of 1 retirement, 1 note"
    )
    after = contents()
    assert not imported(SHEET).changes_anything
    assert "is sound" in fnexx("verify")
    fnexx("undo")
    assert contents() == before
    fnexx("redo")
    assert contents() == after


def test_the_facts_show_in_results_and_the_log(sheet, fnexx):
    imported(type_on(sheet, {"qualifying.Ed.grid": None}))
    assert fnexx.json("results")[-1]["note"] == "engine blow-up, turn 2"
    grid = fnexx.json("results --qualifying")
    assert [(it["driver"], it["position"], it["best"]) for it in grid[:2]] == [
        ("Bob", 1, 39),
        ("Ann", 2, 38),
    ]
    assert (grid[-1]["driver"], grid[-1]["qualified"]) == ("Ed", True)
    assert "DNQ" not in fnexx("results --qualifying")
    log = [(row["turn"], row["text"]) for row in fnexx.json("log --driver Ann")]
    assert {(3, "=Round the outside"), (3, "Order: P1 Ann")} < set(log)
    assert (4, "Ann stops for hard tyres.") in log
    assert "Floがリタイヤ（エンジンブロー）。" in fnexx("--lang ja log")


def test_it_reads_what_people_type(sheet):
    imported(sheet.save())
    sheet.note(0, "３ターン目", "=Round the outside")
    changes = {
        "chart.Ann.turn 1": "２位",
        "chart.Ann.turn 2": "〃",
        "chart.Ann.turn 4": "１Ｐ",
        "chart.Bob.turn 1": "P1",
        "chart.Flo.turn 2": "リタイア",
        "chart.Flo.turn 3": "ｘ",
        "chart.Flo.turn 4": "－",
        "qualifying.Bob.grid": "PP",
        "qualifying.Bob.attempt 1": " ３９ ",
        "result.Flo.cause": "エンジンブロー",
    }
    assert not imported(type_on(sheet, changes)).changes_anything


def test_stops_may_be_written_in_many_ways(sheet):
    ways = ["ｓ、ｈ４,", "S H4", "soft, hard 4", "ソフト→ハード(4)", "S/H T4", "S-H:2"]
    spots = (f"chart.{name}.tyres" for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo"))
    imported(type_on(sheet, dict(zip(spots, ways, strict=True))))
    *finishers, flo = ((car.tyres, car.stops) for car in paper().cars)
    assert finishers == [({1: "soft", 4: "hard"}, [4])] * 5
    assert flo == ({1: "soft", 2: "hard"}, [2])


CONTRADICTIONS = [
    ({"chart.Di.turn 3": 3}, "chart.Di.turn 3", "Di is P3 after turn 3, but so is Cy, at Chart!"),
    ({"chart.Ed.turn 3": 6}, "chart.Ed.turn 3", "the last place is P5"),
    ({"chart.Flo.turn 4": 6}, "chart.Flo.turn 4", "a position after retiring on turn 2"),
    ({"chart.Flo.tyres": "S, H3"}, "chart.Flo.tyres", "a stop after retiring on turn 2"),
    ({"result.Flo.position": 6}, "chart.Flo.turn 2", "retires on turn 2, but finishes at Result!"),
    ({"result.Ed.position": "DNF"}, "chart.Ed.turn 6", "completes the last turn"),
    ({"result.Ed.position": "DNS"}, "chart.Ed.turn 1", "did not start"),
    ({"qualifying.Ed.grid": "DNQ"}, "result.Ed.position", "did not start: see Grid!"),
    ({"result.Ed.position": 6}, "chart.Ed.turn 6", "P5 after the last turn, but P6 at Result!"),
    ({"result.Ann.grid": 1}, "result.Ann.grid", "of Ann is 1 here, but 2 at Grid!"),
    ({"qualifying.Di.grid": 3}, "qualifying.Di.grid", "Grid slot 3 is also given"),
    ({"chart.Cy.turn 2": "third?"}, "chart.Cy.turn 2", "expected a position, or ×"),
    ({"chart.Cy.tyres": "S, Z3"}, "chart.Cy.tyres", "as in S, H12"),
    ({"chart.Cy.tyres": "S, H"}, "chart.Cy.tyres", "each stop, as in S, H12, or put a P"),
    ({"chart.Flo.turn 4": "P"}, "chart.Flo.turn 4", "a stop after retiring on turn 2"),
    ({"chart.Cy.tyres": "S, H7"}, "chart.Cy.tyres", "on turns 2 to 6"),
    ({"chart.weather.turn 1": "snow"}, "chart.weather.turn 1", "F for fine"),
    ({"qualifying.Cy.attempt 1": "1:23"}, "qualifying.Cy.attempt 1", "× for no time"),
]


def test_contradictions_are_refused_by_cell(sheet):
    before, sound = contents(), open_book(Path(sheet.save()))
    for changes, spot, cause in CONTRADICTIONS:
        book = deepcopy(sound)  # saving a workbook for each would take ten times as long
        tabs = {tab.name: tab for tab in book.sheets}
        for at, value in ((cell(sheet, it), value) for it, value in changes.items()):
            typed = value if isinstance(value, str) else float(value)
            book.put(tabs[at.parent.title], at.row - 1, at.column - 1, typed)
        problems = refused(SHEET, into=Proposal(book)).problems
        found = [(str(it.cell), cause if cause in it.cause else it.cause) for it in problems]
        assert found == [(where(cell(sheet, spot)), cause)]
    assert contents() == before


def test_a_chart_that_reaches_the_flag_needs_no_result_box(sheet, fnexx):
    imported(type_on(sheet, {f"result.{name}.position": None for name in sheet.ids}))
    result = [(it["driver"], it["position"], it["status"]) for it in fnexx.json("results")]
    assert (result[0], result[-1]) == (("Ann", 1, "finished"), ("Flo", None, "retired"))


def test_gaps_in_a_chart_stay_gaps(sheet):
    blanks = {f"chart.{name}.turn {turn}": None for name in sheet.ids for turn in (4, 6)}
    imported(type_on(sheet, blanks | {"chart.Cy.turn 5": None, "chart.Bob.tyres": 3}))
    timeline = paper().timeline
    assert timeline.places(0) == {0: 2, 1: 2, 2: 2, 3: 1, 5: 1, 6: 1}
    assert [timeline.is_whole(turn) for turn in (3, 4, 5, 6)] == [True, False, False, True]
    assert (timeline.boards[5].position(3), timeline.turns_led()) == (4, None)
    assert timeline.stints[1] == [("", 1, 2), ("", 3, 6)]
    assert {board.weather for board in timeline.boards} == {None}


def test_a_corrected_sheet_corrects_and_keeps_the_penalties(sheet, fnexx):
    imported(sheet.save())
    fnexx("penalty 1 Ann --places 2 --reason shortcut")
    assert not imported(SHEET).changes_anything
    fnexx(f"export sheet --round 1 -o {SHEET} --force")
    assert not imported(SHEET).changes_anything
    ids, sheet = sheet.ids, TypedSheet()
    sheet.ids = ids
    sheet.note(0, "Q", "Windy")
    changes = {"chart.Ann.turn 2": 1, "chart.Bob.turn 2": 2, "result.Flo.cause": "crash"}
    assert told(imported(type_on(sheet, changes)))[-1] == (
        "~ changed, and now: positions on 6 turns, 1 note"
    )
    assert (paper().facts.notes, paper().timeline.turns_led()) == ([Note("Windy", 0)], {0: 5, 1: 1})
    result = fnexx.json("results")
    assert (result[2]["driver"], result[-1]["cause"]) == ("Ann", "crash")


def test_a_corrected_result_keeps_what_it_does_not_contradict(sheet, fnexx):
    imported(sheet.save())
    Path("same.csv").write_text(fnexx("results --format csv"), encoding="utf-8")
    assert not imported("same.csv").changes_anything
    lines = "round,driver,position\n1,Bob,1\n1,Ann,2\n1,Cy,3\n1,Di,DNS\n1,Flo,DNF\n"
    Path("new.csv").write_text(lines, encoding="utf-8")
    imported("new.csv")
    race = paper()
    assert race.timeline.places(0) == {0: 1, 1: 1, 2: 1, 3: 2, 4: 2, 5: 2, 6: 1}
    assert [(it.turn, it.cause) for it in race.timeline.retirements.values()] == [(2, "engine")]
    assert (race.cars[-1].positions, race.cars[-1].attempts) == ({}, {1: 36})
    assert len(race.cars) == 5 and race.facts.notes


def doubts(outcome):
    return {str(it.cell): it.message for it in outcome.warnings}


@pytest.mark.parametrize("is_correction", [False, True])
def test_a_disqualified_car_with_a_position_is_a_penalty(sheet, fnexx, is_correction):
    if is_correction:
        imported(sheet.save())
    outcome = imported(type_on(sheet, {"result.Ann.status": "失格", "result.Ann.cause": "light"}))
    assert "move up" in doubts(outcome)[where(cell(sheet, "result.Ann.status"))]
    assert [it.remedy for it in outcome.upsets] == [None] * is_correction
    assert outcome.rounds[0].winner == (None if is_correction else "Bob")
    result = fnexx.json("results")
    assert (result[0]["driver"], result[0]["points"], result[-1]["status"]) == ("Bob", 25, "dsq")
    assert "Ann is disqualified: light" in fnexx("results")
    assert not imported(SHEET).changes_anything
    again = imported(type_on(sheet, {"result.Ann.status": None, "result.Ann.cause": None}))
    assert "Ann stays disqualified" in again.warnings[0].message


def test_any_other_file_keeps_the_gap_that_a_disqualified_car_leaves(sheet, fnexx):
    Path("r.csv").write_text("round,driver,position,status\n1,Ann,1,\n1,Bob,2,DSQ\n1,Cy,3,\n")
    assert "renumber those behind" in imported("r.csv").warnings[0].message
    assert [it["position"] for it in fnexx.json("results")] == [1, 3, None]


def test_what_is_typed_is_taken_or_warned_of_by_cell(sheet):
    notes, chart = sheet.book["Result"], sheet.book["Chart"]
    last = sheet.notes[-1]["note"]
    notes.cell(last.row + 1, last.column, "No room above")
    outside = [notes["P5"], notes["C20"], chart["AZ7"], chart["B40"], sheet.book["Grid"]["Z9"]]
    for stray in outside:
        stray.value = "aside"
    untaken = {
        "qualifying.Cy.best": 50,
        "qualifying.Cy.tyre": "hard",
        "result.Di.cause": "low on fuel",
        "chart.Di.turn 1": "4P",
    }
    taken = {"qualifying.Ed.attempt 1": None, "qualifying.Ed.best": 45}
    taken |= {
        "qualifying.Bob.attempt 2": "４０",
        "qualifying.Bob.best": 39,
    }  # as Excel works it out
    found = doubts(imported(type_on(sheet, untaken | taken)))
    contradicted = where(cell(sheet, "qualifying.Ed.grid"))
    assert found.pop(contradicted).startswith("Ed has a better qualifying total than Di (45 to 36)")
    assert {*found} == {*map(where, [*outside, *(cell(sheet, it) for it in untaken)])}
    race = paper()
    assert (race.facts.notes[-1], race.cars[4].attempts) == (Note("No room above"), {1: 45})
    assert [(ahead.car, behind.car) for ahead, behind in race.out_of_order] == [(3, 4)]


def test_a_changed_rating_is_warned_of_and_a_blank_result_is_not_made_up(prepared, fnexx):
    prepared(short_races)
    fnexx(f"export sheet -o {SHEET}")
    sheet = TypedSheet()
    next(iter(sheet.result.values()))["position"].value = 1
    sheet.book["Team sheet"]["C4"].value += 1
    assert [*doubts(imported(sheet.save()))] == ["Team sheet!C4", "None"]
    assert {it["note"] for it in fnexx.json("results")[1:]} == {"not recorded"}
    fnexx(f"export sheet --round 1 -o {SHEET} --force")
    assert [it["status"].value for it in TypedSheet().result.values()][1:] == [None] * 5
    assert not imported(SHEET).changes_anything


def test_a_stop_needs_no_position_and_gives_the_tyres_their_turns(sheet):
    changes = {
        "chart.Cy.turn 3": "ピット",
        "chart.Cy.tyres": "ソフト→ハード",
        "chart.Di.turn 2": "Ｐ",
        "chart.Di.turn 5": "4P",
        "chart.Di.tyres": "S, H2, S",
    }
    imported(type_on(sheet, changes))
    cy, di = paper().cars[2:4]
    assert (cy.stops, cy.tyres, 3 in cy.positions) == ([3], {1: "soft", 3: "hard"}, False)
    assert di.tyres == {1: "soft", 2: "hard", 5: "soft"}


def test_the_facts_follow_a_merge_and_go_with_their_season(sheet, fnexx):
    imported(sheet.save())
    fnexx("add drivers Annie --role reserve")
    fnexx("merge drivers Ann Annie")
    assert "Annie stops for hard tyres." in fnexx("log")
    fnexx("season new other")
    fnexx("season delete 2027 --yes")
    assert contents()["paper_race"] == contents()["paper_car"] == []


def test_a_log_is_not_touched_by_its_sheet(prepared, fnexx):
    prepared(short_races)
    fnexx("race")
    fnexx(f"export sheet --round all -o {SHEET} --force")
    before, sheet = contents(), TypedSheet("_1")
    sheet.note(0, 1, "An afterthought")
    sheet.save()
    sheet = TypedSheet("_2")
    sheet.run(next(iter(sheet.result)), 1, "oops")
    first, second = (it.message for it in imported(sheet.save()).warnings)
    assert "keeps its log" in first and "Round 2, Paul Ricard, has no result yet" in second
    assert contents() == before


def test_qualifying_run_here_comes_back_with_a_paper_race(prepared, fnexx):
    prepared(short_races)
    grid = fnexx.json("qualify")
    fnexx(f"export sheet -o {SHEET} --force")
    sheet = TypedSheet()
    for position, row in enumerate(sheet.result.values(), 1):
        row["position"].value = position
    imported(sheet.save())
    assert fnexx.json("results --qualifying") == grid


def test_the_app_previews_a_sheet_and_shows_its_race(sheet):
    def preview():
        sent = {"file": (BytesIO(Path(SHEET).read_bytes()), SHEET)}
        return page(client, client.post("/seasons/1/import", data=sent).json["go"])

    client = visitor()
    type_on(sheet, {"chart.Di.turn 3": 3})
    shown = preview()
    assert "Di is P3 after turn 3, but so is Cy" in shown
    assert "safety_car" not in shown and "compound soft" not in shown  # the hidden keys
    type_on(sheet, {"chart.Di.turn 3": 4})
    assert "positions on 6 turns, 1 pit stop" in preview()
    imported(SHEET)
    shown = page(client, "/seasons/1/round-1")
    for words in ("Positions", "Tyre stints", "Flo is out: engine blow-up.", "=Round the outside"):
        assert words in shown
    assert "Ann stops for hard tyres." in page(client, "/seasons/1/round-1/log")


def test_the_deciding_total_is_the_last_part_reached_in_a_knockout():
    attempts = [{0: 40, 1: 35, 2: 30}, {1: 33}, {0: 38}]
    result = [Placing(0, None, 1, "finished", 1), *(Placing(n, None, None, "dnq") for n in (2, 1))]
    race = paper_race(RaceFacts(knockout=True), dict(enumerate(map(CarFacts, attempts))), result)
    assert [it[1:] for it in race.grid] == [(1, (35, 30), 30), (None, (33,), 33), (None, (), 38)]
