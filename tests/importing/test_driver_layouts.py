"""The same three drivers, as different people would lay them out."""

import pytest

from fnexx.common.errors import Refusal
from tests.support.spreadsheets import read, records, write, write_text

DRIVERS = [
    "Ann high=7 low=5 medium=6 team=Kestrel",
    "Bob high=4 low=6 medium=5 team=Kestrel",
    "Cy high=3 low=4 medium=4 team=Mistral",
]
LAYOUTS = {
    "titles, notes and an offset": """
        | Entry list 2027
        | Ratings run from 1 to 9

        | Driver | Team    | High | Medium | Low
        | Ann    | Kestrel | 7    | 6      | 5
        | Bob    | Kestrel | 4    | 5      | 6

        | Cy     | Mistral | 3    | 4      | 4
        | * rookie

        | Updated | March
    """,
    "reordered, extra and spaced columns": """
        LOW | BMI | | Team name | | Driver's name | Mid-speed | High speed rating
        5   | 31  | | Kestrel   | | Ann           | 6         | 7
        6   | 22  | | Kestrel   | | Bob           | 5         | 4
        4   | 19  | | Mistral   | | Cy            | 4         | 3
    """,
    "bilingual headers": """
        ドライバー Driver | チーム(Team) | 高速 / High | 中 速 | ﾃｲｿｸ※ | 低速補正
        Ann | Kestrel | 7 | 6 | | 5
        Bob | Kestrel | 4 | 5 | | 6
        Cy  | Mistral | 3 | 4 | | 4
    """,
    "a repeated header and totals": """
        Driver        | Team    | High | Medium | Low
        Ann           | Kestrel | 7    | 6      | 5
        Bob           | Kestrel | 4    | 5      | 6
        Kestrel total |         | 11   | 11     | 11
        Max           |         | 7    | 6      | 6
        Driver        | Team    | High | Medium | Low
        Cy            | Mistral | 3    | 4      | 4
                      | 平均    | 4.67 | 5      | 5
    """,
    "an example, empty seats, and sums and notes without a gap": """
        Driver   | Team    | High | Medium | Low
        (例) 森  | Kestrel | 1    | 1      | 1
        Ann      | Kestrel | 7    | 6      | 5
        Bob      | Kestrel | 4    | 5      | 6
        Cy       | Mistral | 3    | 4      | 4
        TBA      | Mistral
                 |         | 14   | 15     | 15
        Count    |         | 3
        Note:    | ratings are provisional
        Updated by Ken
    """,
    "seats beside names": """
        Team    | Driver | Name | High | Medium | Low
        Kestrel | 1st    | Ann  | 7    | 6      | 5
        Kestrel | 2nd    | Bob  | 4    | 5      | 6
        Mistral | 1st    | Cy   | 3    | 4      | 4
    """,
    "a list for a drop-down at the side": """
        Driver | Team    | High | Medium | Low | | Teams
        Ann    | Kestrel | 7    | 6      | 5   | | Mistral
        Bob    | Kestrel | 4    | 5      | 6   | | Kestrel
        Cy     | Mistral | 3    | 4      | 4
    """,
    "ditto marks": """
        Driver | Team    | High | Medium | Low
        Ann    | Kestrel | 7    | 6      | 5
        Bob    | 〃      | 4    | 5      | 6
        Cy     | Mistral | 3    | 4      | 4
    """,
    "a team written once": """
        チーム  | 名前 | 能力値
                |      | 高速 | 中速 | 低速
        Kestrel | Ann  | 7    | 6    | 5
                | Bob  | 4    | 5    | 6
        Mistral | Cy   | 3    | 4    | 4
    """,
    "a team on a line of its own": """
        Team    | Driver | High | Medium | Low
        Kestrel
                | Ann    | 7    | 6      | 5
                | Bob    | 4    | 5      | 6
        Mistral
                | Cy     | 3    | 4      | 4
    """,
    "teams as headings": """
        Driver | High | Medium | Low
        Kestrel
        Ann    | 7    | 6      | 5
        Bob    | 4    | 5      | 6

        Mistral
        Cy     | 3    | 4      | 4
    """,
    "sideways": """
        Season 2

        Driver | Ann     | Bob     | | Cy      | Average
        Team   | Kestrel | Kestrel | | Mistral
        High   | 7       | 4       | | 3       | 4.7
        Medium | 6       | 5       | | 4       | 5
        Low    | 5       | 6       | | 4       | 5
    """,
    "two blocks": """
        Driver | Team    | H | M | L | Driver | Team    | H | M | L
        Ann    | Kestrel | 7 | 6 | 5 | Cy     | Mistral | 3 | 4 | 4
        Bob    | Kestrel | 4 | 5 | 6
    """,
    "both of a team's drivers on its line": """
        Team    | Driver 1 | High | Medium | Low | Driver 2 | High | Medium | Low
        Kestrel | Ann      | 7    | 6      | 5   | Bob      | 4    | 5      | 6
        Mistral | Cy       | 3    | 4      | 4
    """,
    "a labelled table for each team": """
        Team: Kestrel
        Driver | High | Medium | Low
        Ann    | 7    | 6      | 5
        Bob    | 4    | 5      | 6

        Team   | Mistral
        Driver | High | Medium | Low
        Cy     | 3    | 4      | 4
    """,
    "a titled table for each team": """
        Kestrel
        Driver | High | Medium | Low
        Ann    | 7    | 6      | 5
        Bob    | 4    | 5      | 6

        Mistral
        Driver | High | Medium | Low
        Cy     | 3    | 4      | 4
    """,
    "forms down one column": """
        チーム名   | Kestrel

        ドライバー | Ann | Bob
        高速       | 7   | 4
        中速       | 6   | 5
        低速       | 5   | 6

        チーム名   | Mistral

        ドライバー | Cy
        高速       | 3
        中速       | 4
        低速       | 4
    """,
    "forms one under another": """
        チーム名 | Kestrel
        シャシー | Arden

        | | | ドライバー | Ann | Bob
        | | | 高速       | 7   | 4
        | | | 中速       | 6   | 5
        | | | 低速       | 5   | 6

        チーム名 | Mistral
        シャシー | Arden

        | | | ドライバー | Cy
        | | | 高速       | 3
        | | | 中速       | 4
        | | | 低速       | 4
    """,
    "forms side by side": """
        Team   | Kestrel |     | | Team   | Mistral
        Engine | Voltra  |     | | Engine | Voltra

        Driver | Ann     | Bob | | Driver | Cy
        High   | 7       | 4   | | High   | 3
        Medium | 6       | 5   | | Medium | 4
        Low    | 5       | 6   | | Low    | 4
    """,
    "unused lines of a template, and another table below": """
        No. | Driver | Team    | High | Medium | Low
            | Ann    | Kestrel | 7    | 6      | 5
            | Bob    | Kestrel | 4    | 5      | 6
            | Cy     | Mistral | 3    | 4      | 4
        4   |        |         | 0    | 0      | 0

        Sponsor | Sector | Contact | Budget | Since | Until
        Acme    | Oil    | Jo      | 20     | 1     | 3
    """,
    "an unheaded column of names": """
            | Team    | High | Medium | Low
        Ann | Kestrel | 7    | 6      | 5
        Bob | Kestrel | 4    | 5      | 6
        Cy  | Mistral | 3    | 4      | 4
    """,
    "kana beneath each name": """
        氏名   | チーム  | 高速 | 中速 | 低速
        Ann    | Kestrel | 7    | 6    | 5
        アン
        Bob    | Kestrel | 4    | 5    | 6
        ボブ
        Cy     | Mistral | 3    | 4    | 4
        サイ
        平均   |         | 4.7  | 5    | 5
    """,
    "kana above each name": """
        氏名 | チーム  | 高速 | 中速 | 低速
        あん
        Ann  | Kestrel | 7    | 6    | 5
        ぼぶ
        Bob  | Kestrel | 4    | 5    | 6
        さい
        Cy   | Mistral | 3    | 4    | 4
    """,
    "two lines a driver, and two of headings": """
        フリガナ | 高速 | 中速 | 低速 | 体重
        氏名     |      |      |      | チーム
        アン     | 7    | 6    | 5    | 31
        Ann      |      |      |      | Kestrel
        ボブ     | 4    | 5    | 6    | 22
        Bob      |      |      |      | Kestrel
        サイ     | 3    | 4    | 4    | 19
        Cy       |      |      |      | Mistral
    """,
    "a label before every value": """
        Team   | Kestrel
        Driver | Ann | High | 7 | Medium | 6 | Low | 5
        Driver | Bob | High | 4 | Medium | 5 | Low | 6

        Team   | Mistral
        Driver | Cy  | High | 3 | Medium | 4 | Low | 4
    """,
    "a team's average, and parts under the drivers' header": """
        Driver       | Team    | High | Medium | Low
        Ann          | Kestrel | 7    | 6      | 5
        Bob          | Kestrel | 4    | 5      | 6
        Team average | Kestrel | 5.5  | 5.5    | 5.5
        Cy           | Mistral | 3    | 4      | 4
        Engines
        Voltra       |         | 1    | 2      | 3
    """,
    "a sheet for each team": {
        "Kestrel": "Driver | High | Medium | Low\nAnn | 7 | 6 | 5\nBob | 4 | 5 | 6",
        "Mistral": "Driver | High | Medium | Low\nCy | 3 | 4 | 4",
    },
    "teams on one sheet and ratings on another": {
        "Seats": "Driver | Team\nAnn | Kestrel\nBob | Kestrel\nCy | Mistral",
        "Ratings": "Driver | High | Medium | Low\nann | 7 | 6 | 5\nBob | 4 | 5 | 6\nCy | 3 | 4 | 4",
    },
}
HEADER = "Driver | Team | High | Medium | Low\n"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_drivers(layout):
    assert sorted(records(read(write("a.xlsx", LAYOUTS[layout])))["drivers"]) == DRIVERS


@pytest.mark.parametrize("ending", [".xlsx", ".xls", ".ods"])
def test_merged_headers_and_teams(ending):
    sheet = """
        ドライバー | チーム  | 能力値
                   |         | 高速 | 中速 | 低速
        Ann        | Kestrel | 7    | 6    | 5
        Bob        |         | 4    | 5    | 6
        Cy         | Mistral | 3    | 4    | 4
        Di         |         | 1    | 1    | 1
    """
    batch = read(write(f"a{ending}", sheet, ["A1:A2", "B1:B2", "C1:E1", "B3:B4"]))
    assert records(batch)["drivers"] == [*DRIVERS, "Di high=1 low=1 medium=1"]


def test_a_blank_among_teams_that_are_written_out_is_no_team():
    batch = read(write("a.xlsx", "Team|Driver|High\nK|Ann|1\nK|Bob|2\n|Cy|3"))
    assert records(batch)["drivers"][2] == "Cy high=3"


@pytest.mark.parametrize("name", ["Max", "Min", "Low", "Street", "No", "Driver 1", "Hi", "計良"])
def test_a_driver_may_have_a_name_that_sheets_use_for_other_things(name):
    rows = f"Driver|High|Medium|Low\nAnn|7|6|5\nBob|4|5|6\n{name}|2|3|9\nCy|3|4|4"
    assert records(read(write("a.xlsx", rows)))["drivers"][2] == f"{name} high=2 low=9 medium=3"


def test_a_table_at_the_side_is_not_taken_for_more_columns():
    batch = read(write("a.xlsx", "Driver|High||Team|Budget\nAnn|1||K|5\nBob|2||M|6\nCy|3"))
    assert records(batch) == {"drivers": ["Ann high=1", "Bob high=2", "Cy high=3"]}


def test_family_and_given_names_are_joined():
    batch = read(write("a.xlsx", "姓 | 名 | 高速\n森 | 蓮 | 3"))
    assert records(batch)["drivers"] == ["森 蓮 high=3"]


def test_a_driver_who_is_not_rated_yet_is_still_a_driver():
    batch = read(write("a.xlsx", f"{HEADER}Ann|K|7|6|5\nBob\nJoe Average|K\n\nCy|K"))
    assert records(batch)["drivers"][1:] == ["Bob", "Joe Average team=K", "Cy team=K"]


def test_drivers_under_a_heading_for_reserves_do_not_race():
    batch = read(write("a.xlsx", "Driver|High\nAnn|7\nReserves\nBob|4"))
    assert records(batch)["drivers"] == ["Ann high=7", "Bob high=4 role=reserve"]


@pytest.mark.parametrize(
    "rows",
    [
        "Team|Driver 1|Driver 2|Test driver\nK|Ann|Cy|Bob",
        "Driver|Team|Retired|Reserve\nAnn|K|1\nBob|K|0|○",
        "Driver|Team|High\nAnn|K|7\nFormer drivers\nBob|K|4",
    ],
)
def test_other_ways_to_mark_a_reserve(rows):
    drivers = read(write("a.xlsx", rows)).items["drivers"]
    assert [d.values["name"] for d in drivers if d.values.get("role") == "reserve"] == ["Bob"]


def test_a_second_line_is_reported_can_be_mapped_and_keeps_its_address():
    path = write_text("a.csv", "Driver|High|Low\nAnn|7|5\nKestrel\nBob|4|6\nMistral")
    assert records(read(path))["drivers"][1::2] == ["Kestrel", "Mistral"]
    shared = write_text("b.csv", "Driver|High|Low\nAnn|7|5\nKestrel\nBob|4|6\nKestrel")
    assert str(*read(shared).skipped).startswith('b!A3: the column "Driver 2nd line"')
    batch = read(path, {"Driver 2nd line": "team"})
    assert records(batch)["drivers"][1] == "Bob high=4 low=6 team=Mistral"
    with pytest.raises(Refusal, match=r'A5: .* cannot be "Mistral"'):
        read(path, {"Driver 2nd line": "wet"})


def test_the_next_header_is_no_second_line():
    rows = "Driver|High|Low\nAnn|7|5\nアン\nBob|4|6\nボブ\nCy|3|4\nEngine|High|Low\nV8|1|2"
    assert records(read(write("a.xlsx", rows)))["engines"] == ["V8 high=1 low=2"]


def test_unrated_second_drivers_are_not_taken_for_second_lines():
    batch = read(write("a.xlsx", f"{HEADER}Ann|K|7|6|5\nBob|K\nCy|M|3|4|4\nDi|M"))
    assert records(batch)["drivers"][1::2] == ["Bob team=K", "Di team=M"]


def test_a_tick_is_a_street_bonus_of_1_and_the_report_says_so():
    batch = read(write("a.xlsx", "ドライバー|市街地\nAnn|○\nBob|×\nCy|2"))
    assert records(batch)["drivers"] == ["Ann street=1", "Bob street=0", "Cy street=2"]
    assert '"○" under "市街地" is read as a bonus of 1' in batch.read[0].message


def test_everything_left_out_is_reported_by_its_cell():
    batch = read(write("a.xlsx", f"Title\n\n{HEADER[:-1]}|BMI\nAnn|K|7|6|5|31\nTotal||7|6|5"))
    assert sorted(map(str, batch.skipped)) == [
        'Sheet1!A1: "Title": outside any table',
        'Sheet1!A5: "Total": a total or an average',
        'Sheet1!F3: the column "BMI": not a known header.',
    ]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (f"{HEADER}Ann|K|7|6|5\n|K|4|5|6\nCy|K|3|4|4", "A3: Driver is missing"),
        (f"{HEADER}Ann|K|7|6|5\n{HEADER}ANN|K|7|6|5", 'A4: "ANN" is a duplicate of Sheet1!A2'),
        (f"{HEADER}Ann|K|7|6|5\n\nBob|M|A|B|C", 'C4: High cannot be "A"'),
        ("Driver|High|Low|High\nAnn|7|6|5", 'D1: "High" means the same as "High" at Sheet1!B1'),
        ("Driver|Ann|Bob\nHigh|7|quick\nLow|1|2", 'C2: High cannot be "quick"'),
        ({"A": f"{HEADER}Ann|K|7|6|5", "B": f"{HEADER}Ann|K|8|6|5"}, '"8" here, but "7" at A!C2'),
        ("Name|Profession|Age\nAnn|baker|61", "nothing says what its names are"),
        ("Name|High|Medium|Low\nArden|3|4|4", "nothing says what its names are"),
        ("Driver|Pace|Craft\nAnn|3|4", "only its names are recognised"),
    ],
)
def test_what_would_be_a_guess_is_refused(rows, complaint):
    with pytest.raises(Refusal) as refusal:
        read(write("a.xlsx", rows))
    assert complaint in str(refusal.value)


def test_map_and_as_settle_what_cannot_be_guessed():
    path = write("a.xlsx", "Who | Pace | High | Low | Low\nAnn | 7 | 1 | 2 | 3")
    batch = read(
        path, {"who": "name", "Pace": "高速", "High": "skip", "E": "medium"}, kind="drivers"
    )
    assert records(batch) == {"drivers": ["Ann high=7 low=2 medium=3"]}
    with pytest.raises(Refusal, match='header "Peace" is not in the file'):
        read(path, {"Peace": "high"})
