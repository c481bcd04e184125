"""Files that could be misread without a word: each is read rightly, or earns a warning."""

import pytest

from fnexx.league.imports.batch import folded
from tests.support.spreadsheets import imported, read, records, refused, remedies, write, write_text

RACE, SPRINT = "Pos|Driver\n1|Ann\n2|Bob", "Pos|Driver\n1|Bob\n2|Ann"


@pytest.fixture
def empty(fnexx):
    fnexx("season new test --empty --seed 1")
    return fnexx


def points(fnexx):
    return {row["driver"]: row["points"] for row in fnexx.json("standings")}


@pytest.mark.parametrize(
    "sheets",
    [
        {"R1": RACE, "R1 Sprint": SPRINT},
        {"第1戦スプリント": SPRINT, "第1戦": RACE},
        f"Round 1 - Sprint\n{SPRINT}\n\nRound 1\n{RACE}",
        "Pos|Driver\nRound 1 sprint\n1|Bob\n2|Ann\nRound 1\n1|Ann\n2|Bob",
        "Driver|R1 Sprint|R1\nAnn|2|1\nBob|1|2",
        "Driver|1S|1|2\nAnn|2|1\nBob|1|2",
        "Pos|R1 (Sprint)|R1\n1|Bob|Ann\n2|Ann|Bob",
        "Round|Driver|Sprint position|Race position\n1|Ann|2|1\n1|Bob|1|2",
        "Round|Type|Driver|Pos\n1|Sprint|Bob|1\n1|Sprint|Ann|2\n1|GP|Ann|1\n1|GP|Bob|2",
        "Round|Driver|Pos\n1 Sprint|Bob|1\n1 Sprint|Ann|2\n1|Ann|1\n1|Bob|2",
        "Circuit|Driver|Pos\nSpa (sprint)|Bob|1\nSpa (sprint)|Ann|2\nSpa|Ann|1\nSpa|Bob|2",
        "ドライバー|第1戦(S)|第1戦\nAnn|2|1\nBob|1|2",
        "Round 1\nSprint||||Race\nPos|Driver|||Pos|Driver\n1|Bob|||1|Ann\n2|Ann|||2|Bob",
        "Round|is_sprint|Driver|Pos\n1|True|Bob|1\n1|True|Ann|2\n1|False|Ann|1\n1|False|Bob|2",
        "Round|Session|Driver|Pos\n1|Qualifying|Bob|1\n1|Sprint Race|Bob|1\n1|Sprint Race|Ann|2"
        "\n1|Feature Race|Ann|1\n1|Feature Race|Bob|2",
        "Round|Race|Circuit|Driver|Pos\n1|Belgian Sprint|Spa|Bob|1\n1|Belgian Sprint|Spa|Ann|2"
        "\n1|Belgian GP|Spa|Ann|1\n1|Belgian GP|Spa|Bob|2",
        {"R1 Quali": SPRINT, "R1": RACE, "R1 sprintResults": SPRINT},
        "Round|Circuit|1st|2nd\n1 Sprint|Spa|Bob|Ann\n1|Spa|Ann|Bob",
    ],
)
def test_a_sprint_is_known_wherever_it_is_named(empty, sheets):
    imported(write("with sprints.xlsx", sheets))
    assert points(empty) == {"Ann": 25 + 7, "Bob": 18 + 8}


def test_a_sprint_is_known_by_its_files_name_and_a_new_winner_is_told(empty):
    imported(write_text("r1.csv", RACE))
    assert not imported(write("r1_sprint.xlsx", {"R1": SPRINT})).upsets
    assert points(empty) == {"Ann": 32, "Bob": 26}
    (upset,) = imported(write_text("round 1.csv", SPRINT)).upsets
    assert "from Ann to Bob" in upset.message


@pytest.mark.parametrize(
    "table", ["Circuit|Laps|Turns\nPort|57|14\nRidge|71|10", "Round|Circuit|Turns\n1|Port|19"]
)
def test_a_count_of_corners_is_not_a_races_length(table):
    batch = read(write("a.xlsx", table))
    assert "turns" not in str(records(batch))
    assert remedies(batch.warnings) == [("map-column", {"pair": "Turns=turns"})]
    assert "turns=1" in str(records(read("a.xlsx", {"Turns": "turns"})))


@pytest.mark.parametrize(
    "table",
    [
        "Pos|Driver|Gap\n1|Ann|\n2|Bob|DNF\n3|Cy|DSQ",
        "Pos|Driver|Time\n1|Ann|1:30:02\n2|Bob|Ret (gearbox)\n3|Cy|Disqualified",
        "Pos|Driver|DNF|DSQ\n1|Ann|no|no\n2|Bob|yes|no\n3|Cy|yes|yes",
        "Pos|Driver|DNF?|Disqualified\n1|Ann|0|FALSE\n2|Bob|1|FALSE\n3|Cy|0|TRUE",
        "順位|ドライバー|リタイア|失格\n1|Ann\n2|Bob|○\n3|Cy||○",
        "Pos|Driver|Time/Retired\n1|Ann|1時間32分\n2|Bob|Water pump\n3|Cy|DSQ",
        "Pos|Driver|Status\n1|Ann|Winner\n2|Bob|12周目 接触\n3|Cy|車両違反で失格",
        "Pos|Driver|Status\n1|Ann|Winner\n2|Bob|DNF (no time)\n3|Cy|DSQ (podium)",
        "Pos|Driver|備考\n1|Ann\n2|Bob|追い上げるもリタイア\n3|Cy|3位でゴールしたが失格",
        "Pos|Driver|DNF\n1|Ann\n2|Bob|Gearbox\n3|Cy|DSQ",
        "順位|ドライバー|完走\n1|Ann|○\n2|Bob|×\n3|Cy|失格",
        "Pos|Driver|Fastest lap|Points\n1|Ann|yes|25\n2|Bob|DNF|18\n3|Cy|no|DSQ",
        "Pos|Driver|Status|Tyre\n1|Ann|Finished|W\n2|Bob|R|D\n3|Cy|D|W",
        "Pos|Driver|Status\n1|Ann|+1 Lap\n2|Bob|多重クラッシュ\nDSQ|Cy|Fuel flow",
    ],
)
def test_a_status_counts_in_whichever_column_it_stands(empty, table):
    imported(write("R1.xlsx", {"R1": table}))
    lines = [(row["status"], row["points"]) for row in empty.json("results 1")]
    assert lines == [("finished", 25), ("retired", 18), ("dsq", 0)]


@pytest.mark.parametrize(
    "said", ["Status|入賞", "Status|Still running", "Time|no time", "備考|僚友はリタイア"]
)
def test_a_remark_beside_a_position_retires_nobody(empty, said):
    heading, remark = said.split("|")
    imported(write_text("r1.csv", f"Pos|Driver|{heading}\n1|Ann\n2|Bob|{remark}"))
    assert [row["status"] for row in empty.json("results 1")] == ["finished"] * 2


@pytest.mark.parametrize("heading", ["Sprint", "Sprint Position"])
def test_a_status_in_a_sprints_column_leaves_the_grand_prix_alone(empty, heading):
    imported(write_text("a.csv", f"Round|Driver|{heading}|Position\n1|Ann|DSQ|1\n1|Bob|1|2"))
    assert points(empty) == {"Ann": 25, "Bob": 18 + 8}


def test_an_unknown_word_for_a_finish_earns_one_warning(empty):
    table = "Round|Pos|Driver|Status\n1|1|Ann|Im Ziel\n1|2|Bob|Motor\n2|1|Bob|Im Ziel"
    (warning,) = imported(write_text("a.csv", table)).warnings
    assert str(warning).startswith('a!D2: "Im Ziel" is read as a cause of retirement')
    assert not imported(write_text("a.csv", table.replace("Im Ziel", "Finished"))).warnings


def test_a_cause_is_kept_corrected_and_comes_back_from_our_own_csv(empty):
    table = "Pos|Driver|Status\n1|Ann|Finished\n|Bob|Water pump\nW|Cy"
    imported(write_text("r1.csv", table))
    notes = [(row["status"], row["cause"]) for row in empty.json("results 1")]
    assert notes == [("finished", None), ("retired", "Water pump"), ("dns", None)]
    assert imported(write_text("r1.csv", table.replace("Water", "Oil"))).changes_anything
    assert "(Oil pump)" in empty("results 1")
    ours = write_text("ours.csv", "x")
    ours.write_text(empty("results 1 --format csv"), encoding="utf-8")
    assert not imported(ours).changes_anything


@pytest.mark.parametrize(
    ("table", "kind", "wanted"),
    [
        ("Circuit|City|Laps\nPort|Wexcombe|57", "circuits", ["Port laps=57"]),
        ("Driver|High|City\nAnn|5|1", "drivers", ["Ann high=5 street=1"]),
        ("Driver|Team|Points|Date of birth\nAnn|K|410|1990", "drivers", ["Ann team=K"]),
        ("Driver|High\nA|5\nB\nC\nD|4", "drivers", ["A high=5", "B", "C", "D high=4"]),
        (
            f"Team|Engine\nK|V\n{'Long ' * 9}T\nL|V",
            "teams",
            ["K engine=V", f"{'Long ' * 9}T", "L engine=V"],
        ),
        ("Team|Driver 1|Driver 2\nK|Ann|Bob\nRosso: Corse|Cy|Di", "teams", ["K", "Rosso: Corse"]),
        ("Driver|No|Points\nAnn|4|410", "drivers", ["Ann number=4"]),
        (
            "Race|Date|Driver|Race Position\nPort|May|Ann|1",
            "results",
            ["circuit=Port driver=Ann position=1 round=1"],
        ),
        (
            f"Team|Driver 1|Driver 2\nK|Ann\n{'Long ' * 9}Team|Bob|Cy",
            "teams",
            ["K", f"{'Long ' * 9}Team"],
        ),
        (
            "Driver|Team|High|Low\nA|K|5|5\nB|L\nC|M|4|4\nD|N",
            "drivers",
            ["A high=5 low=5 team=K", "B team=L", "C high=4 low=4 team=M", "D team=N"],
        ),
    ],
)
def test_a_table_is_taken_for_what_it_is(table, kind, wanted):
    assert records(read(write("a.xlsx", table)))[kind] == wanted


def test_results_under_an_unknown_header_are_no_calendar(empty):
    path = write("a.xlsx", "Race|Date|Driver|Ziel\nPort|May|Ann|1\nPort|May|Bob|2")
    assert remedies(refused(path).problems) == [("map-header", {"field": "position"})]


def test_a_grid_with_a_blank_corner():
    batch = read(write("a.xlsx", "|POR|RID\nAnn|1|Ret\nBob|2|1"))
    assert records(batch)["results"][3] == "circuit=RID driver=Bob position=1 round=2"


def test_namesakes_are_refused_with_advice_and_a_shared_number_is_told(empty):
    twins = write("a.xlsx", "Driver|No\nAnn|1\nAnn|2")
    assert remedies(refused(twins).problems) == [("tell-apart", {})]
    (warning,) = imported(write_text("a.csv", "Driver|No\nAnn|02\nBob|2")).warnings
    assert "share their numbers: Ann, Bob" in warning.message


def scored(*rounds):
    lines = (
        f"{n}|D{at}|{at}|{it}" for n, race in enumerate(rounds, 1) for at, it in enumerate(race, 1)
    )
    return "\n".join(["Round|Driver|Pos|Points", *lines])


def rule(key, value):
    return "set-rule", {"key": f"points.{key}", "value": value}


HALF = ("set-factor", {"round": 2, "factor": 0.5})


@pytest.mark.parametrize(
    ("table", "wanted"),
    [
        (scored([25, 18], [25, 18]), []),
        (scored([25, 18], [12.5, 9]), [HALF]),
        (scored([9, 6, 4], [4.5, 3, 2], [9, 6, 4]), [rule("table", "9,6,4,3,2,1"), HALF]),
        (scored([8, 7, 6]), [("was-a-sprint", {})]),
        (scored([20, 12, 0], [20, 12, 0]), [rule("table", "20,12")]),
        ("Round|Driver|Pos|FL|Pts\n1|A|1||25\n1|B|2|yes|19", [rule("fastest_lap", "1")]),
        ("Driver|R1|R2|Total\nA|1|2|43\nB|2|1|43", []),
        ("Driver|R1|R2|Total\nA|1|1|20\nB|2|2|12", [rule("table", "10,6,4,3,2,1")]),
        ("Driver|R1|R2|Total\nA|1|2|34\nB|2|1|30.5", [HALF]),
        (
            {"R1": RACE, "R2": SPRINT, "Standings": "Pos|Driver|Points\n1|Ann|25\n2|Bob|25"},
            [rule("best_results", "1")],
        ),
    ],
)
def test_the_files_own_points_name_the_setting_that_would_agree(empty, table, wanted):
    assert remedies(imported(write("a.xlsx", table)).warnings) == wanted


def test_points_that_no_setting_explains_are_still_told(empty):
    (warning,) = imported(write("a.xlsx", scored([25, 18], [25, 18], [25, 3]))).warnings
    assert str(warning).endswith(
        "D7: the points of round 3 differ: D2 has 3 in the file, and 18 here."
    )


def form(team, maker):
    return f"""
        {team} チームシート
        |
        チーム名|{team}
        |
        マシン|名称|高速|中速|低速
        シャシー|{team}車|4|4|3
        エンジン|V8|5|5|3
        合計||9|9|6
        |
        タイヤ|{maker}|SOFT|MEDIUM|RAIN
        |グリップ値|3|2|1
        |耐久|8|12|15
        |
        ドライバー|血液型|高速|中速|低速
        {team}太郎|A|7|6|7
    """


@pytest.mark.parametrize(
    "block",
    [
        "Tyres|Avon|Soft|Hard\n|Grip|3|1\n|Life|8|18",
        "Tyres: Avon\n|Soft|Hard\nGrip|3|1\nLife|8|18",
        "Avon|Grip|Life\nSoft|3|8\nHard|1|18",
        "Tyre|Compound|Grip|Life\nAvon|Soft|3|8\n|Hard|1|18",
        "タイヤメーカー|Avon\n|ソフト|ハード\nグリップ|3|1\n耐久|8|18",
        "タイヤ|Avon\n種類|グリップ値|耐久\nソフト|3|8\nハード|1|18",
        "タイヤ（Avon）|ソフト|ハード\nグリップ値|3|1\n耐久|8|18",
        "タイヤ|グリップ値|耐久\nAvon・SOFT|3|8\nAvon・HARD|1|18",
    ],
)
def test_a_form_gives_its_teams_tyres_and_car(block):
    car = "Car|High|Low\nChassis|4|3\nEngine|5|2"
    found = records(read(write("a.xlsx", f"Team: K\n\n{car}\n\n{block}\n\nDriver|High\nAnn|5")))
    assert found == {
        "teams": ["K chassis=K engine=K tyre_maker=Avon"],
        "chassis": ["K high=4 low=3"],
        "engines": ["K high=5 low=2"],
        "tyres": [
            "compound=soft grip=3 life=8 maker=Avon",
            "compound=hard grip=1 life=18 maker=Avon",
        ],
        "drivers": ["Ann high=5 team=K"],
    }


@pytest.mark.parametrize(
    "table",
    [
        "Points system\n1st|10\n2nd|6",
        "配点\n1位|2位\n10|6",
        "着順|獲得ポイント|備考\n優勝|10|x\n2位|6\n3位以下|0",
    ],
)
def test_a_players_own_table_of_points(table):
    assert read(write("a.xlsx", table)).rules == {"points.table": (10, 6)}


def test_trouble_that_names_no_roll_is_listed_and_the_rest_is_read():
    batch = read(write("a.xlsx", "ダイス|効果\n11|リタイア\n43|3マス下がる\nその他|なし"))
    assert batch.rules == {
        "trouble.1-1.effect": "retire",
        "trouble.3-4.effect": "drop",
        "trouble.3-4.amount": 3,
    }
    assert [str(warning.cell) for warning in batch.warnings] == ["Sheet1!A4"]


def test_a_kind_that_was_given_is_not_advised(empty):
    path = write("a.xlsx", {"R1": "Pos|Driver|R2 notes\n1|Ann|fine day\n2|Bob|wet day"})
    assert remedies(imported(path, dry_run=True).batch.skipped) == [("read-as-results", {})]
    assert remedies(imported(path, kind="results").batch.skipped) == [("edit-mapping", {})]


def test_a_whole_league_of_team_sheets_takes_one_import(fnexx):
    fnexx("season new mine --seed 1 --without drivers,teams")
    sheets = {team: form(team, "赤青"[n % 2] + "ゴム") for n, team in enumerate("甲乙丙丁戊己")} | {
        "日程": "Rd|サーキット|1周|周回数|コース特性\n第1戦|富士|4.5km|68周|中速",
        "配点": "順位|1位|2位\nポイント|9点|6点",
        "トラブル": "出目|内容|効果\n1-2|接触|リタイヤ・SC\n2-3|不調|2マス後退\n3-3|謎|1回休み",
    }
    path = write("a.xlsx", sheets)
    assert ("replace-calendar", {}) in remedies(imported(path, dry_run=True).warnings)
    outcome = imported(path, replace=True)
    rules = {key: new for key, (_old, new) in outcome.rules.items()}
    assert rules == {
        "points.table": (9, 6),
        "trouble.1-2.name": "contact",
        "trouble.1-2.safety_car": "always",
        "trouble.2-3.name": "不調",
        "trouble.2-3.effect": "drop",
        "trouble.2-3.amount": 2,
    }
    unclear, left_out = outcome.warnings
    assert "1回休み" in unclear.message and '"血液型" (in 6 places)' in left_out.message
    assert len(folded(outcome.batch.skipped)) == 3
    assert {row["tyre_maker"] for row in fnexx.json("list teams")} == {"赤ゴム", "青ゴム"}
    assert [row["points"] for row in fnexx.json("race")][:3] == [9, 6, 0]
