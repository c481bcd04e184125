"""Importing races that were played elsewhere."""

from pathlib import Path

import pytest

from fnexx.common.errors import Invalid, NotAllowed
from fnexx.league.imports.applying import LogsAtStake
from tests.support.spreadsheets import imported, refused, remedies, write_text

SEASON = """
    Round | Circuit | Driver | Team | Pos      | Status  | Grid | Half points
    1     | Port    | Ann    | K    | 1        |         | 2
    1     | Port    | Bob    | M    | 2        | retired | 1
    1     | Port    | Cy     | M    | リタイヤ |         | 3
    2     | Ridge   | Bob    | K    | 1        |         | 1    | yes
    2     | Ridge   | Ann    | K    | 2        | +1 Lap  | PL
    2     | Ridge   | Cy     | M    | 3        | DSQ     | 2
"""


@pytest.fixture
def season(fnexx):
    fnexx("season new test --empty --seed 1")
    fnexx("rules set points.table 9,6,4")
    imported(write_text("a.csv", SEASON))
    return fnexx


def lines(fnexx, number):
    fields = ("position", "driver", "status", "grid")
    return [tuple(row[field] for field in fields) for row in fnexx.json("results", number)]


def points(fnexx, kind):
    return {row[kind]: row["points"] for row in fnexx.json("standings", f"{kind}s")}


def test_results_count_like_any_other(season):
    assert lines(season, 1) == [
        (1, "Ann", "finished", 2),
        (2, "Bob", "retired", 1),
        (None, "Cy", "retired", 3),
    ]
    assert lines(season, 2)[1:] == [(2, "Ann", "finished", None), (None, "Cy", "dsq", 2)]
    assert points(season, "driver") == {"Ann": 12, "Bob": 10.5, "Cy": 0}
    assert points(season, "team") == {"K": 16.5, "M": 6}
    assert [row["team"] for row in season.json("list drivers")] == ["K", "K", "M"]
    assert not imported("a.csv").changes_anything


def test_importing_a_round_again_corrects_it_and_keeps_absent_columns(season):
    (change,) = imported(write_text("b.csv", "Pos|Driver\n1|Cy\n2|Bob\nDNF|Ann"), round=1).rounds
    assert [edit[1:] for edit in dict(change.lines)["Ann"]] == [(1, None), ("finished", "retired")]
    assert lines(season, 1) == [
        (1, "Cy", "finished", 3),
        (2, "Bob", "retired", 1),
        (None, "Ann", "retired", 2),
    ]
    assert points(season, "team") == {"M": 15, "K": 7.5}


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("3|Spa|Ann|1|\n3|Spa|Bob|1|", "D3: position 1 of round 3 is also given at b!D2"),
        ("3|Spa|Ann|1|\n3|Spa|ann|2|", "C3: "),
        ("3|Spa|Ann|1|\n3|Aida|Bob|2|", "B3: round 3 has another circuit at b!B2"),
        ("3|Spa|Ann|DNF|finished", "but the status says that the driver finished"),
        ("201|Spa|Ann|1|", "a whole number from 1 to 200"),
    ],
)
def test_an_impossible_result_is_refused(season, rows, complaint):
    path = write_text("b.csv", f"Round|Circuit|Driver|Pos|Status\n{rows}")
    assert complaint in str(refused(path, Invalid))


def test_the_outcome_tells_who_joined_and_who_left_a_round(season):
    rows = "Round|Driver|Pos\n1|Ann|1\n1|Bob|2\n1|Di|3\n3|Ann|1"
    corrected, added = imported(write_text("b.csv", rows)).rounds
    assert (corrected.circuit, corrected.joined, corrected.dropped) == ("Port", ["Di"], ["Cy"])
    assert (added.round, added.action, added.winner) == (3, "added", "Ann")


def test_play_continues_from_the_next_round(fnexx):
    fnexx("season new sample --seed 1")
    first, second = (row["name"] for row in fnexx.json("list drivers")[:2])
    imported(write_text("round 1.csv", f"Pos|Driver\n1|{second}\n2|{first}"))
    assert fnexx.json("race")[0]["round"] == 2


def test_a_race_with_a_log_is_replaced_only_on_request(fnexx):
    fnexx("season new sample --seed 1")
    fnexx("season run --until 2")
    before = fnexx.json("results 1")
    Path("same.csv").write_text(fnexx("results 1 --format csv"), "utf-8")
    assert not imported("same.csv").changes_anything
    Path("moved.csv").write_text(
        Path("same.csv").read_text("utf-8").replace("Surfers", "X"), "utf-8"
    )
    assert "round 1 was run here, at Surfers Paradise" in str(refused("moved.csv"))
    path = write_text("r1.csv", f"Pos|Driver\n1|{before[5]['driver']}")
    assert refused(path, NotAllowed).remedy.action == "replace-race"
    assert remedies(imported(path, dry_run=True).warnings) == [("replace-race", {})]
    refused(path, LogsAtStake, replace=True)
    assert fnexx.json("results 1") == before
    imported(path, replace=True, confirmed=True)
    assert len(fnexx.json("results 1")) == 1
    assert fnexx.json("log 2")
    fnexx("undo")
    assert fnexx.json("results 1") == before
    assert fnexx.json("log 1")
