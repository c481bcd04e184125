"""Results as they are kept by hand: headings for retirements, facts under a grid, no corner."""

import pytest

from fnexx.common.errors import Refusal
from tests.support.spreadsheets import read, records, remedies, write

FIRST = ["1 Ann 1", "1 Bo retired", "1 Cy 2"]
SECOND = ["2 Ann retired", "2 Bo 2", "2 Cy 1"]
GRID = "Driver|R1|R2\nAnn|1|DNF\nCy|2|1\nBo|Ret|2\n"


def lines(batch, *fields):
    shown = fields or ("round", "driver", "position", "status")
    rows = ([item.values.get(name) for name in shown] for item in batch.items["results"])
    return sorted({" ".join(str(value) for value in row if value) for row in rows})


def results(rows, merges=(), **clues):
    return lines(read(write("a.xlsx", rows, merges), **clues))


@pytest.mark.parametrize(
    "rest",
    [
        "Retired\n|Bo|K",
        "Retired\n|Bo\n\n|Thanks for playing",
        "\n|【リタイヤ】\n-|Bo|K",
        "Retirements (1)\n\n|Bo|Z",
        "Not classified\n|Bo|K|Gearbox",
        "\nRetirements\nDriver|Team|Reason\nBo|K|Engine",
        "DNF|Bo|K\n\nPole position|Ann\nFastest lap|Cy|M\nWeather|Dry",
    ],
)
def test_what_follows_the_finishers(rest):
    assert results("Round 1\nPos|Driver|Team|Notes\n1|Ann|K\n2|Cy|M\n" + rest) == FIRST


def test_a_status_holds_until_the_next_status_or_race():
    rows = """
        Round | Pos     | Driver
        1     | 1       | Ann
              | Retired | Bo
              |         | Cy
              | 予選落ち
              |         | Di
              | DNS     | Ed
        2     |         | Bo
              | 1       | Cy
    """
    expected = ["1 Ann 1", "1 Bo retired", "1 Cy retired", "1 Di dnq", "1 Ed dns", "2 Bo", "2 Cy 1"]
    assert results(rows) == expected


def test_retired_drivers_after_a_roster_are_no_result():
    rows = "Driver|Team\nAnn|K\nCy|M\n\nRetired\nDriver|Team\nBo|K"
    assert not results(rows)


def test_a_headers_word_on_the_last_line_before_a_repeated_header():
    header = "Round|Pos|Driver|Notes\n"
    rows = f"{header}1|1|Ann\n|2|Cy\n|DNF|Bo|Engine\n{header}2|1|Cy\n|2|Bo\n|DNF|Ann"
    assert results(rows) == FIRST + SECOND


@pytest.mark.parametrize("facts", ["Finishers|2|2\nWeather|Dry|Wet", "\n完走台数|2|2\nDNF|1|1"])
def test_facts_under_a_grid_are_skipped_and_reported(facts):
    batch = read(write("a.xlsx", GRID + facts))
    assert lines(batch) == FIRST + SECOND
    assert ["about the race" in str(remark) for remark in batch.skipped] == [True, True]


def test_a_driver_may_be_called_date_and_a_bad_line_is_still_refused():
    assert "1 Date 2" in results("Driver|Team|R1|R2\nAnn|K|1|2\nDate|K|2|1")
    with pytest.raises(Refusal, match="B5"):
        results(GRID + "Di|banana|3")


def test_circuits_under_the_rounds_and_labels_merged_across():
    rows = "Team|Driver|R1|R2\n||Port|Ridge\nK|Ann|1|DNF\nM|Cy|2|1\nK|Bo|Ret|2\n天気||晴|雨"
    batch = read(write("a.xlsx", rows, ["A1:A2", "B1:B2", "A6:B6"]))
    assert lines(batch) == FIRST + SECOND
    assert lines(batch, "round", "circuit") == ["1 Port", "2 Ridge"]


def test_races_laid_sideways():
    race = "Round {}\nPosition|1|2|DNF\nDriver|{}\n\n"
    assert results(race.format(1, "Ann|Cy|Bo") + race.format(2, "Cy|Bo|Ann")) == FIRST + SECOND


@pytest.mark.parametrize(
    "rows",
    [
        "|Port|Ridge\n1|Ann|Cy\n2|Cy|Bo\nDNF|Bo|Ann",
        "Pos|Port|Ridge\n1st|Ann|Cy\n2nd|Cy|Bo\nRet|Bo|Ann\nPole|Bo|Bo",
        "|第1戦|第2戦\n|Port|Ridge\n優勝|Ann|Cy\n2位|Cy|Bo\nリタイヤ|Bo|Ann\n天候|晴|雨",
        "|1st|2nd|DNF\nPort|Ann|Cy|Bo\nRidge|Cy|Bo|Ann",
        "Circuit|Winner|2nd|Retired\nPort|Ann|Cy|Bo\nRidge|Cy|Bo|Ann",
    ],
)
@pytest.mark.parametrize("calendar", [{}, {"port": [1], "ridge": [2]}])
def test_positions_by_circuits(rows, calendar):
    assert results(rows, rounds=calendar) == FIRST + SECOND


def test_a_grid_of_which_one_race_is_run():
    assert results("|Port|Ridge\n1|Ann\n2|Cy\nDNF|Bo") == FIRST


def test_two_numbered_lists_are_results_only_if_something_says_so():
    rows = "|Before|After\n1|Ann|Cy\n2|Cy|Ann"
    with pytest.raises(Refusal, match="Found nothing") as caught:
        results(rows)
    assert remedies(caught.value.problems) == [("read-as-results", {})]
    assert len(results(rows, kind="results")) == 4


@pytest.mark.parametrize("penalty", ["5s penalty", "+10 sec time penalty", "5秒加算"])
def test_a_time_penalty_under_status_is_a_finish(penalty):
    path = write("a.xlsx", f"Round|Pos|Driver|Status\n1|1|Ann|Finished\n1|2|Bob|{penalty}")
    assert records(read(path))["results"][1] == "driver=Bob position=2 round=1 status=finished"


def test_a_cause_in_the_remarks_is_kept_beside_a_status_in_the_times():
    rows = "Round|Pos|Driver|Time|備考\n1|1|Ann|1:40:12|PP\n1|-|Bo|リタイヤ|エンジン"
    found = lines(read(write("a.xlsx", rows)), "driver", "status", "cause")
    assert found == ["Ann", "Bo retired エンジン"]


def test_results_whose_drivers_header_is_unknown_are_not_called_standings():
    with pytest.raises(Refusal) as caught:
        read(write("a.xlsx", "round|raceName|driverId|position|points\n1|Spa|ann|1|25"))
    assert remedies(caught.value.problems) == [("map-header", {"field": "driver"})]
