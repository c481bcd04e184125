import re
from contextlib import closing
from pathlib import Path

import pytest

from fnexx.exporting.workbooks.stamp import Stamp
from fnexx.exporting.workbooks.styles import INK, SHADE
from fnexx.league.league import Step
from fnexx.league.races.paper import store_paper
from fnexx.race.paper import CarFacts, Note, RaceFacts
from fnexx.season.results import RaceKey
from fnexx.views.words import cause_name
from tests.support.leagues import by
from tests.support.printed import at, find, needs_libreoffice, opened, recalculated, stored, values
from tests.support.short_seasons import one_round, two_rounds

DRIVERS = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
TYRE_CHANGES = ("starting_tyres", "pit_stop")


def export(fnexx, options=""):
    fnexx(f"export sheet {options} -o sheet.xlsx --force")
    return stored("sheet.xlsx")


def result_box(workbook, name="fnexx_result"):
    ((title, cells),) = workbook.defined_names[name].destinations
    header, *rows = workbook[title][cells]
    return [dict(zip((cell.value for cell in header), row, strict=True)) for row in rows]


def keyed(workbook, name):
    return [{key: row[key] for key in row if key} for row in result_box(workbook, name)]


def row_of(rows, driver):
    return next(row for row in rows if row["driver"].value == driver)


def words(sheet):
    return "\n".join(" | ".join(str(v) for v in row if v is not None) for row in sheet.values)


def stamp(path):
    with closing(opened(path, read_only=True)) as workbook:
        names = workbook.defined_names
    return Stamp.read({name: found.attr_text for name, found in names.items()})


def test_the_authors_example_is_20_term_by_term(fnexx):
    fnexx("season new 2027 --seed 1")
    grid = export(fnexx)["Grid"]
    row, first = find(grid, "John Bull Chapman").row, find(grid, "Street").column - 1
    assert [grid.cell(row, first + n).value for n in range(8)] == [7, 1, 4, 5, 3, 0, 0, 20]
    assert "4.47 km, 68 laps  ·  25 turns  ·  medium speed  ·  street circuit" in grid["A2"].value


def test_the_board_is_one_track_whose_arrows_lead_from_square_to_square(small):
    small("qualify")
    board = export(small)["Board"]
    cells = [cell for row in board.iter_rows(min_row=5) for cell in row]
    labels = (re.fullmatch(r"([←↑]?) ?(-?\d+) ?(→?)", str(cell.value)) for cell in cells)
    squares = {
        int(it[2]): (cell, it[1] + it[3]) for cell, it in zip(cells, labels, strict=True) if it
    }
    assert sorted(squares) == list(range(1, 71))
    steps = {"→": (0, 3), "←": (0, -3), "↑": (-3, 0)}
    for number in range(1, 70):
        cell, arrow = squares[number]
        assert cell.offset(*steps[arrow]) is squares[number + 1][0]
        if arrow == "↑":
            assert cell.offset(row=-1).fill.fill_type is None, "the wall is open at a bend"
    assert "Pole starts on 62." in board["A2"].value
    assert [squares[62 - n][0].offset(row=1).value[:2] for n in range(3)] == ["P1", "P2", "P3"]


def test_a_long_races_board_is_still_one_page(small):
    small("set circuits Surfers --turns 60")
    board = export(small)["Board"]
    assert find(board, 60).row == find(board, 1).row + 2
    assert (list(board.row_breaks.brk), board.page_setup.fitToHeight) == ([], 1)


def test_each_page_of_a_long_chart_has_the_title_and_the_key_with_the_weather_rolls(small):
    small("set circuits Surfers --turns 45 --rain 2")
    chart = export(small)["Chart"]
    (cut,) = (it.id for it in chart.col_breaks.brk)
    assert not any(it.min_col <= cut < it.max_col for it in chart.merged_cells.ranges)
    text = " ".join(words(chart).split())
    assert text.count("Turn by turn") == text.count("Turn 1: 2D+2 of 11+ is L, 13+ is H") == 2
    assert 77 <= chart.page_setup.scale <= 90


def test_the_chart_has_each_cars_value_on_every_compound_and_their_lives(small):
    small("add tyres Yokosuka --compound C1 --grip 6 --life 5 --fade 3")
    small("set drivers Ann --wet 2")
    workbook = export(small)
    chart = keyed(workbook, "fnexx_chart")
    ann, header = row_of(chart, "Ann"), chart[0]
    weathers = {"C1": "fine", "soft": "fine", "hard": "fine", "intermediate": "light"}
    for compound, weather in (weathers | {"wet": "heavy"}).items():
        value = small.json(f"value Ann --circuit Surfers --tyre {compound} --weather {weather}")
        assert ann[f"compound {compound}"].value == value["total"]
    assert [header[f"compound {name}"].value for name in weathers] == ["C1", "S", "H", "I"]
    assert row_of(chart, "Cy")["compound C1"].value == "–"
    assert at(workbook["Chart"], "Yokosuka: life", "C1").value == 5
    key = words(workbook["Chart"])
    on_softs = small.json("value Ann --circuit Surfers --tyre soft --weather heavy")["total"]
    assert on_softs == ann["compound soft"].value - 8 + 2
    assert "[heavy rain] C1/S/H −8 +Wet, I −4." in key
    assert "Yokosuka 3 (C1), 1 (S/H/I/W), Vacheron 2." in key


@pytest.mark.parametrize("format", ["attempts", "knockout"])
def test_the_starting_set_fades_on_the_turn_that_the_engine_says(small, format):
    if format == "knockout":
        small("rules set qualifying.format knockout")
        small("rules set qualifying.knockout_cuts 4,2")
    small("set circuits Surfers --rain 0")
    small("qualify")
    before = export(small)["Chart"]
    small("race")
    after = export(small, "--round 1")["Chart"]
    lives = {(it["maker"], it["compound"]): it["life"] for it in small.json("list tyres")}
    starts = [event for event in small.json("log 1") if event["kind"] == "starting_tyres"]
    assert {it["age"] for it in starts} == ({0, 2} if format == "knockout" else {2})
    for start in starts:
        maker = "Vacheron" if start["driver"] in ("Cy", "Di") else "Yokosuka"
        turn = lives[maker, start["compound"]] - start["age"] + 1
        assert at(after, start["driver"], "Fades").value == turn
        assert at(before, start["driver"], "Fades").value == turn or not start["age"]


def test_what_is_typed_has_named_areas_that_need_no_language(small):
    small("set calendar 2 --sprint yes")
    small("set drivers Ann --number 7")
    small("--lang ja export sheet --round all -o sheet.xlsx")
    workbook = stored("sheet.xlsx")
    names = {name for name in workbook.defined_names if name.endswith("_2")}
    kinds = "ratings qualifying chart result notes sprint_chart sprint sprint_notes"
    assert names == {f"fnexx_{kind}_2" for kind in kinds.split()}
    qualifying = keyed(workbook, "fnexx_qualifying_2")
    assert set(qualifying[0]) == {
        "id",
        "driver",
        "tyre",
        "printed tyre",
        "attempt 1",
        "attempt 2",
        "best",
        "grid",
    }
    chart = keyed(workbook, "fnexx_sprint_chart_2")
    assert [row["id"].value for row in chart[:3]] == ["header", "weather", "safety_car"]
    assert row_of(chart, "Ann")["id"].value == row_of(qualifying, "Ann")["id"].value
    # Or Excel makes a date of 1-2.
    typed = [chart[-1]["tyres"], chart[-1]["damage"], keyed(workbook, "fnexx_notes_2")[-1]["note"]]
    assert {cell.number_format for cell in typed} == {"@"}
    assert at(workbook["2 決勝結果"], "Ann", "No.").value == 7


def test_a_logged_races_notes_come_whole_in_the_notes_area(prepared):
    fnexx = prepared(one_round)
    note = "=1-2 " + "and the crowd went wild " * 12 + "again"
    fnexx("race --play", input=f"turn\nturn\nnote {note}\nfinish\n")
    (turn,) = (event["turn"] for event in fnexx.json("log 1") if event["kind"] == "ruling")
    workbook = export(fnexx)
    _header, first, *others = keyed(workbook, "fnexx_notes")
    assert (first["turn"].value, first["note"].value) == (turn, note)
    assert {row["note"].value for row in others} == {None}
    assert words(workbook["Result"]).count("again") == 1


def test_after_qualifying_the_entries_and_the_board_are_in_grid_order(small):
    small("rules set qualifying.grid_size 5")
    lines = small.json("qualify")
    workbook = export(small)
    grid, top = workbook["Grid"], find(workbook["Grid"], "Best").row
    for row, line in enumerate(lines, top + 1):
        assert find(grid, line["driver"]).row == row
        shown = [
            at(grid, line["driver"], label).value for label in ("Try 1", "Try 2", "Best", "Grid")
        ]
        attempts = [total or "×" for total in line["attempts"]]
        assert shown == [*attempts, line["best"], line["position"] or "DNQ"]
    board, left_out = workbook["Board"], lines[-1]["driver"]
    assert find(board, f"P1\n{lines[0]['driver']}")
    assert left_out not in words(board) + words(workbook["Chart"])
    assert result_box(workbook)[-1]["Status"].value == "did not qualify"


def test_a_knockout_has_a_box_for_each_part(small):
    small("rules set qualifying.format knockout")
    small("rules set qualifying.knockout_cuts 4,2")
    lines = small.json("qualify")
    grid = export(small)["Grid"]
    for line in lines:
        parts = [at(grid, line["driver"], part).value for part in ("Q1", "Q2", "Q3")]
        assert list(filter(None, parts)) == [total or "×" for total in line["attempts"]]


@pytest.mark.parametrize(("number", "shut"), [(1, [1]), (2, list(range(1, 24, 2)))])
def test_the_turns_with_the_pit_lane_shut_are_shaded(small, number, shut):
    chart = export(small, f"--round {number}")["Chart"]
    row = find(chart, "Ann").row
    turns = {cell.value: cell.column for cell in chart[3] if isinstance(cell.value, int)}
    fills = {turn: chart.cell(row, column).fill.fgColor.rgb for turn, column in turns.items()}
    assert [turn for turn, fill in fills.items() if fill.endswith(SHADE)] == shut


def test_a_race_that_was_run_comes_filled_in_as_its_log_tells_it(fnexx):
    fnexx("season new 2027 --seed 2")
    results, log = fnexx.json("race"), fnexx.json("log 1")
    fnexx("set drivers Chapman --medium 1")
    fnexx("rules set pits.loss 40")
    workbook = export(fnexx, "--round 1")
    chart, seen = workbook["Chart"], set()
    surnames = {line["driver"]: line["driver"].split()[-1] for line in results}
    rows = {driver: find(chart, surname).row for driver, surname in surnames.items()}
    box = {line["Driver"].value: line for line in result_box(workbook)}
    for event in log:
        column = find(chart, "Fades").column + event["turn"]
        seen.add(kind := event["kind"])
        if kind == "turn_end":
            for position, driver in enumerate(event["squares"], start=1):
                assert chart.cell(rows[driver], column).value == position
        elif kind == "pit_stop":
            assert chart.cell(rows[event["driver"]], column).fill.fgColor.rgb.endswith(INK)
        elif kind == "retirement":
            assert chart.cell(rows[event["driver"]], column).value == "×"
            assert box[event["driver"]]["Cause"].value == cause_name(event["cause"])
            incidents = find(workbook["Result"], "Incidents").offset(row=1).value
            assert surnames[event["driver"]] in incidents
        elif kind == "attempt":
            assert at(workbook["Grid"], event["driver"], "Value").value == event["value"]
    for driver, row in rows.items():
        fitted = [e for e in log if e["kind"] in TYRE_CHANGES and e["driver"] == driver]
        first, *stops = (e["compound"][0].upper() + str(e["turn"]) for e in fitted)
        assert chart.cell(row, find(chart, "Tyres").column).value == ", ".join([first[0], *stops])
    assert seen >= {"turn_end", "pit_stop", "retirement", "attempt"}
    positions = [(driver, line["Position"].value) for driver, line in box.items()]
    assert positions == [(line["driver"], line["position"]) for line in results]
    assert "2–5 | drops 6; under the safety car 3" in words(workbook["Rules"])


def test_a_race_from_paper_comes_as_it_was_written_though_the_rules_have_changed(small, league):
    Path("r.csv").write_text("round,driver,grid,position\n1,Ann,2,1\n1,Bob,1,2\n", encoding="utf-8")
    small("import r.csv")
    notes = [Note("A day to remember"), Note("Late on track", 0), Note("Rain!", 28)]
    facts = RaceFacts(30, weather={0: "fine", 28: "light"}, safety_car=[4], notes=notes)
    tyres = {1: "hard", 29: "C9"}
    ann = CarFacts({1: 31, 2: None, 3: 29}, {5: 2}, stops=[9, 29], tyres=tyres, damage="a wing")
    with league.changing(Step("paper")) as season:
        winner = season.result(1).winner
        store_paper(season.session, season.row.id, RaceKey(1), facts, {winner: ann})
    workbook = export(small, "--round 1")

    def typed(row):
        return {
            key: cell.value for key, cell in row.items() if cell.value and "compound" not in key
        }

    weather, *qualifying = keyed(workbook, "fnexx_qualifying")
    same = {"id": winner, "driver": "Ann", "grid": 2}
    totals = {"attempt 1": 31, "attempt 2": "×", "attempt 3": 29}
    own = {"tyre": "hard", "printed tyre": "hard", "best": 31}
    assert typed(row_of(qualifying, "Ann")) == same | totals | own
    assert weather["tyre"].value == "fine"
    _header, weather, safety_car, *cars = keyed(workbook, "fnexx_chart")
    run = {"turn 5": 2, "turn 30": 1, "tyres": "H, 9, C9:29", "damage": "a wing"}
    assert typed(row_of(cars, "Ann")) == same | run
    assert (weather["turn 28"].value, safety_car["turn 4"].value) == ("L", "●")
    assert [typed(row) for row in keyed(workbook, "fnexx_notes")[1:4]] == [
        {"note": "A day to remember"},
        {"turn": "Q", "note": "Late on track"},
        {"turn": 28, "note": "Rain!"},
    ]


def test_a_small_field_has_room_for_all_its_incidents(small):
    small("set circuits Surfers --turns 60")
    small("race")
    sheet = export(small, "--round 1")["Result"]
    incidents = find(sheet, "Incidents").offset(row=1).value
    assert incidents.count("\n") > 12, "more lines than fit beside six cars"
    assert "has the rest" not in incidents


def test_the_reference_page_follows_the_seasons_rules(small):
    assert "Lapped cars" not in words(export(small)["Rules"])
    for change in (
        "start.great_from 33",
        "checks.flying_lap_double 0",
        "pits.loss 9",
        "trouble.2-3.name Gremlins",
        "lapping.enabled true",
    ):
        small(f"rules set {change}")
    rules = words(export(small)["Rules"])
    for expected in (
        "25 to 32 | moves up 1 square",
        "2–5 | drops 9; under the safety car 5",
        "2-3 | Gremlins | mech. damage 1D",
        "A lap is 36 squares",
    ):
        assert expected in rules
    assert "flying lap" not in rules


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_filled_in_sheet_records_the_race_and_nothing_else(small, lang):
    small("set drivers Ann --name", "Ann " + "Featherstonehaugh " * 10)
    small(f"--lang {lang} export sheet -o sheet.xlsx")
    small("set drivers Bob --medium 9")
    workbook = opened("sheet.xlsx")
    for line, position in zip(result_box(workbook), (2, "DNF", 1, 3, 5, 4), strict=True):
        line["Position" if lang == "en" else "順位"].value = position
    workbook.save("sheet.xlsx")
    small("import sheet.xlsx")
    results = small.json("results 1")
    assert [line["driver"].split()[0] for line in results] == [
        "Cy",
        "Ann",
        "Di",
        "Flo",
        "Ed",
        "Bob",
    ]
    assert results[-1]["status"] == "retired"
    drivers = by(small.json("list drivers"), "name")
    assert (len(drivers), drivers["Bob"]["medium"]) == (6, 9)


def test_importing_a_finished_sheet_again_keeps_its_result(small):
    small("rules set qualifying.grid_size 5")
    winner = small.json("race")[0]["driver"]
    small(f"penalty 1 {winner} --places 1 --reason cutting")
    keys = ("driver", "position", "status", "grid", "fastest_lap", "points")
    before = [[line[key] for key in keys] for line in small.json("results 1")]
    small("--lang ja export sheet --round 1 -o sheet.xlsx")
    small("import sheet.xlsx --replace --yes")
    assert [[line[key] for key in keys] for line in small.json("results 1")] == before


def test_a_race_under_way_is_charted_as_far_as_it_has_gone(prepared):
    fnexx = prepared(one_round)
    fnexx("race --play", input="turn\nturn\nquit\n")
    ends = [event for event in fnexx.json("log 1") if event["kind"] == "turn_end"]
    workbook = export(fnexx)
    leader = at(workbook["Chart"], next(iter(ends[-1]["squares"])), "Fades")
    assert [leader.offset(column=len(ends) + n).value for n in (0, 1)] == [1, None]
    assert {line["Position"].value for line in result_box(workbook)} == {None}


def test_a_race_qualified_here_and_run_on_paper_keeps_its_grid(prepared):
    fnexx = prepared(one_round)
    pole = fnexx.json("qualify")[0]["driver"]
    fnexx("export sheet -o sheet.xlsx")
    workbook = opened("sheet.xlsx")
    for position, line in enumerate(reversed(result_box(workbook)), start=1):
        line["Position"].value = position
    workbook.save("sheet.xlsx")
    fnexx("import sheet.xlsx")
    last = result_box(export(fnexx))[-1]
    assert [last[key].value for key in ("Driver", "Grid", "Position")] == [pole, 1, 6]
    assert "standings.xlsx" in fnexx("export standings")


def test_an_imported_round_needs_no_ratings_and_no_circuit(fnexx):
    fnexx("season new 1988 --empty")
    Path("r.csv").write_text("round,driver,position\n1,Prost,1\n1,Senna,DNF\n", encoding="utf-8")
    fnexx("import r.csv")
    box = result_box(export(fnexx))
    assert [(line["Driver"].value, line["Status"].value) for line in box] == [
        ("Prost", "finished"),
        ("Senna", "retired"),
    ]


def test_a_sheet_is_stamped_with_its_round(small):
    export(small, "--round 2")
    found = stamp("sheet.xlsx")
    assert (found.kind, found.season, found.round) == ("sheet", "2027", 2)


def test_each_round_of_a_set_has_its_own_pages_and_result_box(prepared):
    workbook = export(prepared(two_rounds), "--round all")
    assert len(workbook.sheetnames) == 12
    assert [line["Driver"].value for line in result_box(workbook, "fnexx_result_2")] == DRIVERS


@needs_libreoffice
def test_the_formulas_give_our_numbers_and_follow_a_change(prepared):
    fnexx = prepared(two_rounds)
    fnexx("set drivers Ann --wet 2 --street 1 --name =LOVE")
    fnexx("set drivers Bob --name #N/A")
    fnexx("export sheet -o ours.xlsx")
    changed = opened("ours.xlsx")
    grid = changed["Grid"]
    at(changed["Team sheet"], "=LOVE", "Medium").value = 9
    at(changed["Team sheet"], "intermediate", "Life").value = 30
    keyed(changed, "fnexx_qualifying")[0]["tyre"].value = "heavy rain"
    at(grid, "=LOVE", "Tyre").value = "intermediate"
    at(grid, "=LOVE", "Grid").value = 1
    fnexx("set circuits Surfers --rain 3")
    fnexx("race")
    fnexx("export sheet --round 1 -o run.xlsx")

    blank, run, followed = recalculated(
        blank=opened("ours.xlsx"), again=opened("run.xlsx"), changed=changed
    )

    assert values(blank) == values("ours.xlsx")
    assert values(run) == values("run.xlsx")
    fnexx("set drivers LOVE --medium 9")
    value = fnexx.json("value LOVE --circuit Surfers --tyre intermediate --weather heavy")["total"]
    workbook = stored(followed)
    assert value != at(stored("ours.xlsx")["Grid"], "=LOVE", "Value").value
    assert at(workbook["Grid"], "=LOVE", "Value").value == value
    suited = fnexx.json("value LOVE --circuit Surfers --tyre intermediate --weather light")["total"]
    assert [at(workbook["Chart"], "=LOVE", it).value for it in ("I", "Fades")] == [suited, 29]
    assert "P1 =LOVE" in words(workbook["Board"])
