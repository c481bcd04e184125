"""Teams, parts, tyres, circuits and results, as different people would lay them out."""

import pytest

from fnexx.common.errors import Refusal
from fnexx.common.i18n import LANGUAGES, set_language, translate
from fnexx.importing.recognisers.plans.roster import could_hold
from fnexx.importing.vocabulary import word_of
from fnexx.league.roster.fields import RESULTS, ROSTER_KINDS
from fnexx.league.roster.values import parse_value
from fnexx.views.roster import value_words
from tests.support.spreadsheets import read, records, write

CAR = {
    "teams": ["Kestrel chassis=Arden engine=Voltra"],
    "chassis": ["Arden high=3 low=5 medium=4"],
    "engines": ["Voltra high=6 low=8 medium=7"],
    "drivers": ["Ann high=1 low=9 medium=2 team=Kestrel"],
}
CAR_LAYOUTS = {
    "groups over the ratings": """
        チーム  | ドライバー |||| シャシー |||| エンジン
                | 名前 |高速|中速|低速| 名称  |高速|中速|低速| 名称   |高速|中速|低速
        Kestrel | Ann  | 1  | 2  | 9  | Arden | 3  | 4  | 5  | Voltra | 6  | 7  | 8
    """,
    "unmerged groups centred over their columns": """
                |      |      |ドライバー||      |    |シャシー||      |エンジン
        チーム  | 名前 |高速|中速|低速| 名称  |高速|中速|低速| 名称   |高速|中速|低速
        Kestrel | Ann  | 1  | 2  | 9  | Arden | 3  | 4  | 5  | Voltra | 6  | 7  | 8
    """,
    "a form that labels every value": """
        チーム名：Kestrel
        シャシー | Arden  | 高速 | 3 | 中速 | 4 | 低速 | 5
        エンジン | Voltra | 高速 | 6 | 中速 | 7 | 低速 | 8

        ドライバー | Ann
        高速       | 1
        中速       | 2
        低速       | 9
    """,
    "parts that name their teams": {
        "マシン": "マシン名|チーム|高速|中速|低速\nArden|Kestrel|3|4|5",
        "PU": "Engine|Team|High|Medium|Low\nVoltra|Kestrel|6|7|8",
        "Drivers": "Name|Team|High|Medium|Low\nAnn|Kestrel|1|2|9",
    },
    "ratings after each name": """
        Team    | Chassis | H | M | L | Engine | H | M | L | Driver | H | M | L
        Kestrel | Arden   | 3 | 4 | 5 | Voltra | 6 | 7 | 8 | Ann    | 1 | 2 | 9
    """,
    "two words in a header": {
        "Teams": "Team|Chassis|Engine|Chassis High|Chassis Mid|Chassis Low|高速(エンジン)"
        "|エンジン中速|engine_low\nKestrel|Arden|Voltra|3|4|5|6|7|8",
        "Drivers": "Name|Team|High|Medium|Low\nAnn|Kestrel|1|2|9",
    },
    "tables side by side and stacked": """
        Drivers |         |   |   |   | | Teams
        Name    | Team    | H | M | L | | Name    | Chassis | Engine
        Ann     | Kestrel | 1 | 2 | 9 | | Kestrel | Arden   | Voltra

        Chassis
        Name    | High | Medium | Low
        Arden   | 3    | 4      | 5
        Engines
        Name    | High | Medium | Low
        Voltra  | 6    | 7      | 8
    """,
    "tables side by side, starting on different rows": """
        Driver | Team    | H | M | L
        Ann    | Kestrel | 1 | 2 | 9 | | Chassis | H | M | L
               |         |   |   |   | | Arden   | 3 | 4 | 5

        Team    | Chassis | Engine | | | | Engine | H | M | L
        Kestrel | Arden   | Voltra | | | | Voltra | 6 | 7 | 8
    """,
    "a form whose lines say what they are": """
        チーム名   | Kestrel

                   |        | 高速 | 中速 | 低速
        シャシー   | Arden  | 3    | 4    | 5
        エンジン   | Voltra | 6    | 7    | 8
        ドライバー | Ann    | 1    | 2    | 9
    """,
    "a form with a column for each part": """
        Team | Kestrel

        Chassis | Arden | | Engine | Voltra | | Driver | Ann
        High    | 3     | | High   | 6      | | High   | 1
        Medium  | 4     | | Medium | 7      | | Medium | 2
        Low     | 5     | | Low    | 8      | | Low    | 9
    """,
    "a form whose columns say what they are": """
        チーム名 | Kestrel

                 | ドライバー1 | シャシー | エンジン
        名前     | Ann         | Arden    | Voltra
        高速     | 1           | 3        | 6
        中速     | 2           | 4        | 7
        低速     | 9           | 5        | 8
    """,
    "a form with labels above, and sums below": {
        "Kestrel": """
            Team    | Chassis | Engine
            Kestrel | Arden   | Voltra

            Driver  | Ann
            High    | 1
            Medium  | 2
            Low     | 9

            Driving value
            High    | 10
            Medium  | 13
        """,
        "Parts": "Name|Type|High|Medium|Low\nArden|Chassis|3|4|5\nVoltra|Engine|6|7|8",
        "Race": "Driver|Team|Chassis|Engine|Tyre\nAnn|Kestrel|4|7|Soft",
    },
    "labels along a line": {
        "Kestrel": """
            Team   | Kestrel | Chassis | Arden | Engine | Voltra

            Driver | High | Medium | Low
            Ann    | 1    | 2      | 9
        """,
        "シャシー一覧": "| 高速 | 中速 | 低速\nArden | 3 | 4 | 5",
        "Engines": "Maker | High | Medium | Low\nVoltra | 6 | 7 | 8",
    },
}


@pytest.mark.parametrize("layout", CAR_LAYOUTS)
def test_each_rating_goes_to_the_thing_that_it_describes(layout):
    assert records(read(write("a.xlsx", CAR_LAYOUTS[layout]))) == CAR


def test_as_settles_only_the_unclear_among_several_tables():
    path = write("a.xlsx", {"Drivers": "Name|High\nAnn|1", "Power": "Name|High\nVoltra|6"})
    assert records(read(path, kind="engines")) == {
        "drivers": ["Ann high=1"],
        "engines": ["Voltra high=6"],
    }
    assert records(read(path, kind="chassis", sheets=["Drivers"])) == {"chassis": ["Ann high=1"]}


def test_a_chassis_without_a_name_goes_by_its_teams():
    batch = read(
        write("a.xlsx", "Team | Chassis | | \n | High | Medium | Low\nKestrel | 3 | 4 | 5")
    )
    assert records(batch) == {
        "teams": ["Kestrel chassis=Kestrel"],
        "chassis": ["Kestrel high=3 low=5 medium=4"],
    }


def test_two_lines_that_disagree_about_a_car_are_refused():
    rows = "Driver|Team|Engine|High\nAnn|Kestrel|Voltra|5\nBob|Kestrel|DMW|4"
    with pytest.raises(Refusal, match='C3: Engine of Kestrel is "DMW" here, but "Voltra"'):
        read(write("a.xlsx", rows))


@pytest.mark.parametrize(
    "rows",
    [
        "メーカー|種類|グリップ値|ライフ\nYoko|ソフト|3|12\n|ウェット|2|20\nVach|SOFT|4|9\n|Wet|3|14",
        "タイヤ|グリップ|ライフ\nYoko・SOFT|3|12\nYoko wet|2|20\nVach (S)|4|9\nVach・レイン|3|14",
        "Maker|Soft|Wet\nYoko|3 / 12|2/20\nVach|4/9|3／14",
        "Maker|Soft||Wet\n|Grip|Life|Grip|Life\nYoko|3|12|2|20\nVach|4|9|3|14",
        "|Yoko||Vach\nCompound|Grip|Life|Grip|Life\nSoft|3|12|4|9\nWet|2|20|3|14",
        "Compound|Yoko|Vach\nSoft|3/12|4/9\nHard|-|-\nWet|2/20|3/14",
    ],
)
def test_tyres(rows):
    assert sorted(records(read(write("a.xlsx", rows)))["tyres"]) == [
        "compound=soft grip=3 life=12 maker=Yoko",
        "compound=soft grip=4 life=9 maker=Vach",
        "compound=wet grip=2 life=20 maker=Yoko",
        "compound=wet grip=3 life=14 maker=Vach",
    ]


@pytest.mark.parametrize(
    "sheets",
    [
        "戦|サーキット|1周|周回数|タイプ\n第1戦|Port|4.47km|68周|中速\n第2戦|Ridge|5.8|54|高速",
        "No.|Grand Prix|Circuit|Length (m)|Laps|Speed\n1||Port|4470|68|M\n2||Ridge|5,800|54|H",
        {"Calendar": "Track|Length|Laps|Speed\nPort|4.47|68|Medium\nRidge|5,8|54|High"},
        "Rd|Circuit|km|Laps|高速|中速|低速\n1|Port|4.47|68|×|○\n2|Ridge|5.8|54|○",
        "Round|1|2\nCircuit|Port|Ridge\nLength|4.47|5.8\nLaps|68|54\nSpeed|Medium|High",
    ],
)
def test_a_calendar_that_carries_its_circuits(sheets):
    assert records(read(write("a.xlsx", sheets))) == {
        "circuits": [
            "Port laps=68 length_km=4.47 speed=medium",
            "Ridge laps=54 length_km=5.8 speed=high",
        ],
        "calendar": ["circuit=Port round=1", "circuit=Ridge round=2"],
    }


RESULT_LAYOUTS = {
    "one list": "Rd|Driver|Pos\n1|Ann|1st\n|Bob|2nd\n\n2|Bob|1\n|Ann|Ret",
    "a sheet a round": {
        "第1戦 鈴鹿": "順位|ドライバー\n優勝|Ann\n2位|Bob",
        "R2": "順位|ドライバー\n1|Bob\nリタイヤ|Ann",
    },
    "titled tables": "Round 1\nPos|Driver\n1|Ann\n2|Bob\nRound 2\nPos|Driver\n1|Bob\nDNF|Ann",
    "labelled tables": {
        "A": "Round|1\nVenue\n\nPos|Driver\n1|Ann\n2|Bob",
        "B": "Round: 2\nPos|Driver\n1|Bob\nDNF|Ann",
    },
    "headings in one table": "Pos|Driver\nRound 1\n1|Ann\n2|Bob\n\nRound 2\n1|Bob\nDNF|Ann",
    "tables side by side": "R1|||R2\nPos|Driver||Pos|Driver\n1|Ann||1|Bob\n2|Bob||DNF|Ann",
    "the season's grid": "Pos|Driver|1|2|3|Pts\n1|Bob|2|1||15\n2|Ann|1|Ret||9",
    "the grid on its side": "Driver|Ann|Bob\n第1戦|1|2\n第2戦|DNF|1",
    "points beside each position": "Driver|R1||R2\n|Pos|Pts|Pos|Pts\nAnn|1|9|Ret|0\nBob|2|6|1|9",
    "qualifying beside the race": {
        "A": "Round 1\nQualifying|||Race\nPos|Driver||Pos|Driver\n1|Bob||1|Ann\n2|Ann||2|Bob",
        "R2 results": "Pos|Driver|Stops|Laps led\n1|Bob|1|1\nDNF|Ann|2|3",
    },
    "names under each round": "Pos|R1|R2\n1|Ann|Bob\n2|Bob\nDNF||Ann",
}


@pytest.mark.parametrize("layout", RESULT_LAYOUTS)
def test_results(layout):
    assert sorted(records(read(write("a.xlsx", RESULT_LAYOUTS[layout])))["results"]) == [
        "driver=Ann position=1 round=1",
        "driver=Ann round=2 status=retired",
        "driver=Bob position=1 round=2",
        "driver=Bob position=2 round=1",
    ]


def test_a_line_for_each_round_with_its_podium():
    batch = read(write("a.xlsx", "戦|サーキット|優勝|2位\n1|鈴鹿|Ann|Bob\n2|富士"))
    assert records(batch)["results"] == [
        "circuit=鈴鹿 driver=Ann position=1 round=1",
        "circuit=鈴鹿 driver=Bob position=2 round=1",
    ]


def test_qualifying_under_a_round_is_its_grid_and_not_its_result():
    batch = read(write("a.xlsx", "Driver|R1||R2\n|Q|Race|Q|Race\nAnn|2|1|1|2\nBob|1|2|2|1"))
    assert records(batch)["results"][:2] == [
        "driver=Ann grid=2 position=1 round=1",
        "driver=Ann grid=1 position=2 round=2",
    ]


def test_a_grid_headed_by_abbreviations_is_read_in_order_unless_a_calendar_could_differ():
    path = write("a.xlsx", "Pos|Driver|BRA|MON|Pts\n1|Bob|2|1|15\n2|Ann|1|Ret|9")
    assert records(read(path))["results"][1] == "circuit=MON driver=Bob position=1 round=2"
    with pytest.raises(Refusal, match="could be rounds 1, 2 and so on"):
        read(path, rounds={"monza": [1]})
    assert len(read(path, rounds={"monza": [1]}, kind="results").items["results"]) == 4


def test_a_title_may_name_a_known_circuit_beside_its_round():
    path = write("a.xlsx", {"第3戦 鈴鹿 決勝結果": "順位|ドライバー\n1|Ann"})
    batch = read(path, names={"circuits": {"鈴鹿"}})
    assert records(batch)["results"] == ["circuit=鈴鹿 driver=Ann position=1 round=3"]


def test_several_years_in_one_table_are_never_mixed():
    path = write("a.xlsx", "Year|Round|Driver|Pos\n1990|1|Ann|1\n1991年|1|Bob|1\n|2|Cy|1")
    assert [item.values["driver"] for item in read(path, season="1991").items["results"]] == [
        "Bob",
        "Cy",
    ]
    with pytest.raises(Refusal, match="several seasons: 1990, 1991"):
        read(path, season="mine")
    assert len(read(write("b.xlsx", "Chassis|Year|High\nA|1990|1\nB|1991|2")).items["chassis"]) == 2


def test_a_form_of_mixed_lines_reads_rain_as_the_wet_bonus():
    rows = "|名前|高速|低速|雨\nドライバー|Ann|1|2|3\nエンジン|Voltra|4|5"
    assert records(read(write("a.xlsx", rows)))["drivers"] == ["Ann high=1 low=2 wet=3"]


def test_the_shorthand_of_results():
    grid = "Driver|1|2\nAnn|1 PF|(2)\nBob|リタイヤ(接触)|1†\nCy|Engine"
    assert records(read(write("a.xlsx", grid)))["results"] == [
        "driver=Ann fastest_lap=True grid=1 position=1 round=1",
        "driver=Ann position=2 round=2",
        "cause=接触 driver=Bob round=1 status=retired",
        "driver=Bob position=1 round=2",
        "cause=Engine driver=Cy round=1 status=retired",
    ]


@pytest.mark.parametrize("heading", ["コース情報", "タイプ"])
def test_a_speed_may_also_say_that_the_circuit_is_a_street(heading):
    batch = read(write("a.xlsx", f"コース|{heading}\nPort|中速・市街地\nRidge|高速"))
    assert records(batch)["circuits"] == [
        "Port speed=medium street=True",
        "Ridge speed=high street=False",
    ]


def test_a_circuit_on_the_calendar_gives_its_round():
    sheets = {"Monza": "Pos|Driver\n1|Ann", "Rest": "GP|Pos|Driver\nSpa|1|Bob"}
    batch = read(write("a.xlsx", sheets), rounds={"monza": [3], "spa": [7]})
    assert [item.values["round"] for item in batch.items["results"]] == [3, 7]


@pytest.mark.parametrize(
    "sheets",
    [
        "Driver|R1|R2|Total\nAnn|9|6|15\nBob|6|9|15\nCy|4|3|7",
        "Driver|R1|R2|Total\nAnn|3|2|5\nBob|2|3|5\nCy|1|1|2",
        "Driver|Wins|Poles\nAnn|1|2\nBob|2|1",
        "Pos|Driver|Team|Points\n1|Ann|K|15\n2|Bob|K|9",
        "Standings after round 5\nPos|Driver|Points\n1|Ann|15",
        "第5戦終了時点\n順位|ドライバー|ポイント\n1|Ann|30",
        {"予選 第1戦": "順位|ドライバー\n1|Ann\n2|Bob"},
        {"Qualifying": "Driver|1|2\nAnn|1|2\nBob|2|1"},
    ],
)
def test_points_standings_and_qualifying_are_not_taken_for_results(sheets):
    with pytest.raises(Refusal, match="Found nothing to import"):
        read(write("a.xlsx", sheets))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_and_choice_that_we_write_is_read_back(language):
    set_language(language)
    for kind in (*ROSTER_KINDS.values(), RESULTS):
        for field in kind.fields:
            word = word_of(translate(field.label, language))
            assert word == word_of(field.label) != "" or could_hold(kind, word), field
            assert word_of(field.name) == field.name
            for choice in field.choices:
                assert parse_value(field, value_words(field, choice)) == choice
