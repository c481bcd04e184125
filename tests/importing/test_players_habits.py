"""Subtotals, lists in a cell, stand-ins for a name, and other habits of people who keep sheets."""

import pytest

from fnexx.league.imports.applying import warn_of_shared_cells
from fnexx.league.imports.batch import Batch, Outcome
from tests.support.spreadsheets import grid, read, records, write


def found(rows, kind="drivers"):
    return records(read(write("a.xlsx", rows)))[kind]


def names(rows):
    return [item.values["name"] for item in read(write("a.xlsx", rows)).items["drivers"]]


@pytest.mark.parametrize(
    "line",
    [
        "Kestrel|Kestrel Racing total|1|1|1",
        "Kestrel Grand Prix|Kestrel average|1|1|1",
        "Kestrel|Total Kestrel|1|1|1",
        "Kestrel|KR (avg)|6|6|6",
        "ケストレル|ケストレル・レーシング計|1|1|1",
        "ケストレル|ケストレル 小計|1|1|1",
        "ケストレル 集計||12|12|12",
        "Total Kestrel||12|12|12",
        "|Sub-total|12|12|12",
        "|Combined|12|12|12",
        "|Highest|7|6|7",
        "|Std dev|1|0|1",
        "Kestrel|シャシー|1|0|1",
    ],
)
def test_a_summary_is_no_driver(line):
    rows = f"Team|Driver|H|M|L\nKestrel|Ann|7|6|5\nKestrel|Bob|5|6|7\n{line}\nMistral|Cy|3|4|4"
    assert names(rows) == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("divider", ["--- midfield ---", "＝＝ B ＝＝", "――――", "▼中団"])
def test_a_divider_is_no_driver(divider):
    assert names(f"Driver|H|M|L\nAnn|7|6|5\n{divider}\n-Cy-|3|4|4") == ["Ann", "-Cy-"]


@pytest.mark.parametrize("header", ["ST", "Str.", "市"])
def test_street_may_be_abbreviated(header):
    assert found(f"Driver|H|{header}\nAnn|7|1") == found("Driver|High|Street\nAnn|7|1")


def test_a_driver_may_sound_like_a_summary():
    rows = "Team|Driver|H|M\nTotal|Max|7|6\nTotal|Al|4|4\nTotal|Joe Average|5|6\nK|山本 計|4|1"
    assert names(rows) == ["Max", "Al", "Joe Average", "山本 計"]
    assert names("Team|Driver|H|M\nK|Al|5|5\nK|Bo|5|5\nK|Joe Average|5|5")[-1] == "Joe Average"


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Driver", "Bob / Cy"),
        ("Driver", "Bob & Cy"),
        ("Drivers", "Bob, Cy"),
        ("Drivers", "Bob\nCy"),
        ("Drivers", "Bob and Cy and TBA"),
        ("ドライバー", "Bob、Cy"),
    ],
)
def test_a_teams_line_may_list_its_drivers_in_one_cell(heading, cell):
    rows = [["Team", heading, "Engine"], ["K", "Ann", "Voltra"], ["M", cell, "Voltra"]]
    assert found(rows) == ["Ann team=K", "Bob team=M", "Cy team=M"]


def test_a_long_list_is_no_note():
    pair = ["Alexander Montgomery-Smith", "Maximilian von Hohenberg"]
    assert names(f"Team|Drivers\nK|{', '.join(pair)}") == pair


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ("Team|Driver\nK|Lee, Ann", "Lee, Ann"),
        ("Team|Drivers\nK|Lee, Ann\nK|Ray, Bob", "Lee, Ann"),
        ("Team|Drivers|High\nK|Bob / Cy|5", "Bob / Cy"),
    ],
)
def test_a_cell_that_may_be_one_name_stays_whole(rows, name):
    assert names(rows)[0] == name


@pytest.mark.parametrize(
    ("name", "warns"),
    [("Bob / Cy", True), ("佐藤、鈴木", True), ("Bob Ray, Cy Fox", True), ("Lee, Ann", False)],
)
def test_a_new_driver_who_looks_like_several_earns_a_warning(name, warns):
    outcome = Outcome("test", False, Batch())
    outcome.kinds["drivers"].undefined.append(name)
    warn_of_shared_cells(outcome)
    assert bool(outcome.warnings) == warns


def test_an_engine_may_list_its_teams():
    rows = "Engine|Teams|High|Medium|Low\nV|Kestrel, Smith & Sons|5|4|3"
    assert found(rows, "teams") == ["Kestrel engine=V", "Smith & Sons engine=V"]


@pytest.mark.parametrize("word", ["TBA", "n/a", "Free agent", "未定", "なし", "フリー"])
def test_a_stand_in_is_no_name(word):
    assert found(f"Driver|Team|High\nAnn|{word}|7") == ["Ann high=7"]
    assert found(f"Team|Driver 1|Driver 2\nK|Ann|{word}") == ["Ann team=K"]


@pytest.mark.parametrize(
    "header",
    ["チーム|1st|2nd|控え", "Team|Lead driver|No. 2 driver|Test driver"],
)
def test_seats_on_a_teams_line(header):
    expected = ["Ann team=K", "Bob team=K", "Cy role=reserve team=K"]
    assert found(f"{header}|Engine\nK|Ann|Bob|Cy|V") == expected


def test_reserves_beside_a_list_of_drivers():
    expected = ["Ann team=K", "Bob team=K", "Cy role=reserve team=K"]
    assert found("Team|Drivers|Reserve\nK|Ann / Bob|Cy") == expected


@pytest.mark.parametrize(
    "rows",
    [
        "Team|No.|Driver 1|No.|Driver 2\nK|1|Ann|2|Bob",
        "Team|Driver 1|No.|Driver 2|No.\nK|Ann|1|Bob|2",
    ],
)
def test_a_number_goes_with_its_own_driver(rows):
    assert found(rows) == ["Ann number=1 team=K", "Bob number=2 team=K"]


@pytest.mark.parametrize(
    "rows",
    [
        "Driver|High\n【Kestrel】\nAnn|7\n【Mistral】\nCy|3",
        "■ Kestrel\nDriver|High\nAnn|7\n\n■ Mistral\nDriver|High\nCy|3",
    ],
)
def test_a_headings_decoration_is_no_part_of_the_team(rows):
    assert found(rows) == ["Ann high=7 team=Kestrel", "Cy high=3 team=Mistral"]


def test_more_ways_to_head_a_column():
    assert found("Driver|Fast tracks|雨天時\nAnn|7|1") == ["Ann high=7 wet=1"]
    rows = "タイヤメーカー|タイヤ種類|グリップ力|耐久ターン\nY|ソフト|3|12"
    assert found(rows, "tyres") == ["compound=soft grip=3 life=12 maker=Y"]


RESULTS = {
    "a cause after the status": "Rd|Pos|Driver\n1|1|A B\n1|DNF - engine|C D\n2|1|C D",
    "the status among notes": "Rd|Pos|Driver|備考\n1|1|A B|接触\n1|-|C D|リタイア\n2|1|C D",
    "names in two columns": "Rd|Pos|First name|Surname\n1|1|A|B\n1|DNF|C|D\n2|1|C|D",
    "rounds in the headers": "Driver|R1 Pos|R1 Pts|R2 Pos|R2 Pts\nA B|1|9\nC D|DNF|0|1|9",
    "points in brackets": "Driver|R1|R2\nA B|1 (9)\nC D|DNF|1 (9)",
    "a round not yet run": "Driver|R1|R2|R3\nA B|1||0\nC D|DNF|1|0",
    "a column of retirements": "Round|Circuit|1st|2nd|DNF\n1|X|A B||C D\n2|Y|C D",
    "a title that names a round": "Up to round 2\nCircuit|Pos|Driver\nX|1|A B\nX|DNF|C D\nY|1|C D",
    "a team's total": "Rd|Driver|Team|Pos\n1|A B|K|1\n1|C D|K|DNF\n1|K GP total|K\n2|C D|K|1",
}


@pytest.mark.parametrize("layout", RESULTS)
def test_results(layout):
    lines = (item.values for item in read(write("a.xlsx", RESULTS[layout])).items["results"])
    results = {(x["round"], x["driver"]): x.get("status") or x["position"] for x in lines}
    assert results == {(1, "A B"): 1, (1, "C D"): "retired", (2, "C D"): 1}


def test_a_race_may_be_written_with_its_round():
    rows = "Race|Pos|Driver\nRound 3 - Monza|1|Ann"
    assert found(rows, "results") == ["circuit=Monza driver=Ann position=1 round=3"]
    calendar = {"日程": grid("レース|周回数\n第3戦 鈴鹿|53")}
    assert found(calendar, "calendar") == ["circuit=鈴鹿 round=3"]


def test_each_place_may_have_its_team_beside_it():
    assert found("Round|Circuit|Winner|Team|2nd|Team\n1|X|Ann|K|Cy|M", "results") == [
        "circuit=X driver=Ann position=1 round=1 team=K",
        "circuit=X driver=Cy position=2 round=1 team=M",
    ]


@pytest.mark.parametrize(
    "rows",
    [
        "Round|Circuit|Laps\nTest|Jerez|20\n1|Port|53\n-|Imola|9\n2|Ridge|67",
        "Rd|Circuit|Laps|Notes\n|Jerez|20|Pre-season\n1|Port|53|A hard test\n2|Ridge|67",
        "ラウンド|サーキット\n開幕前テスト|Jerez\n第1戦|Port\n第2戦|Ridge",
        "開催日|大会名|サーキット\n2/1|公式テスト|Jerez\n3/1|伊GP|Port\n4/1|日本GP|Ridge",
    ],
)
def test_a_test_on_the_calendar_is_no_round(rows):
    batch = read(write("a.xlsx", rows))
    rounds = [(item.values["round"], item.values["circuit"]) for item in batch.items["calendar"]]
    assert rounds == [(1, "Port"), (2, "Ridge")]
    assert any("no round" in str(remark) for remark in batch.skipped)


def test_not_applicable_is_no_bonus():
    assert found("Driver|High|Street|Wet\nAnn|5|n/a|N/A") == ["Ann high=5 street=0 wet=0"]


def test_a_list_of_transfers():
    assert found("Driver|Old team|New team\nAnn|Kestrel|Mistral") == ["Ann team=Mistral"]


@pytest.mark.parametrize(
    "labels",
    [
        "チーム名|K|||監督|山田\nシャシー|Arden\nエンジン|Voltra",
        "Team|K|||Founded|long ago\nChassis|Arden\nEngine|Voltra",
        "Team|K|Principal|Sam Hill\nChassis|Arden|Engine|Voltra",
        "チーム名|K||国籍|日本\nオーナー|山田||本拠地|東京\nシャシー|Arden||エンジン|Voltra",
        "Team: K\n\nChassis|Engine\nArden|Voltra",
    ],
)
def test_a_form_with_labels_in_several_places(labels):
    drivers = "\n\n|Driver 1|Driver 2\nName|Ann|Bo\nHigh|7|4\nMedium|6|5\nLow|5|6"
    seen = records(read(write("a.xlsx", labels + drivers)))
    assert seen["teams"] == ["K chassis=Arden engine=Voltra"]
    assert seen["drivers"] == [
        "Ann high=7 low=5 medium=6 team=K",
        "Bo high=4 low=6 medium=5 team=K",
    ]


def test_labels_that_we_do_not_know_are_those_that_every_form_repeats():
    form = "Team|{}|Base|{}\nChassis|Arden|Budget|40m"
    sheets = {"1": form.format("K", "Leeds"), "2": form.format("Z", "Lyon")}
    assert found(sheets, "teams") == ["K chassis=Arden", "Z chassis=Arden"]


def test_a_form_that_is_not_filled_in_gives_no_team():
    form = "Team|{}|||Founded|long ago\nChassis|{}\nEngine"
    sheets = {"K": form.format("K", "Arden"), "Blank": form.format("", "")}
    assert found(sheets, "teams") == ["K chassis=Arden"]


def test_tyres_laid_sideways():
    rows = "Maker|Gripwell|Gripwell\nCompound|Soft|Hard\nGrip|3|2\nLife|12ターン|20"
    assert found(rows, "tyres") == [
        "compound=soft grip=3 life=12 maker=Gripwell",
        "compound=hard grip=2 life=20 maker=Gripwell",
    ]
