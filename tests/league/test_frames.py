import json

import numpy as np
import pandas as pd
import pytest

from fnexx.common.errors import NotFound, Refusal
from fnexx.league import frames
from fnexx.league.league import League
from tests.support.leagues import LEAGUE
from tests.support.reports import import_round, play, stop_everyone


@pytest.fixture
def league(small):
    return League(LEAGUE)


def rows(frame):
    return json.loads(frame.to_json(orient="records"))


def test_results_agree_with_each_rounds_after_its_sanctions(small, league):
    small("set calendar 2 --points-factor 0.5")
    small("season run --until 2")
    small("penalty 1 Ann --disqualify --reason fuel")
    shown = small.json("results 1") + small.json("results 2")
    frame = frames.results(league)
    keys = [key for key in shown[0] if key not in ("note", "cause")]  # those are worded
    assert rows(frame[keys]) == [{key: row[key] for key in keys} for row in shown]
    assert frame.position.dtype == frame.grid.dtype == "Int64"
    assert frame.position[frame.status == "dsq"].item() is pd.NA
    assert set(frame.points_factor) == {1, 0.5}


def test_results_span_the_seasons_and_an_id_outlives_a_name(small, league):
    import_round(1)
    small("season new 2026 --from 2027")
    small("set drivers Ann --name Annie")
    import_round(1)
    winners = frames.results(league).query("position == 1")
    assert winners[["season", "driver"]].values.tolist() == [["2026", "Annie"], ["2027", "Ann"]]
    assert winners.driver_id.nunique() == 1


def test_demos_count_only_in_a_league_of_demos(fnexx, short_sample):
    fnexx("demo")
    assert set(frames.results(League(LEAGUE)).season) == {"demo"}
    fnexx("season new 2027")
    assert frames.results(League(LEAGUE)).empty


def test_names_that_look_like_gaps_or_numbers_stay_text(small, league):
    odd = {"Ann": "NA", "Bob": "None", "Cy": "007", "Di": "nan"}
    for old, new in odd.items():
        small(f"set drivers {old} --name {new}")
    small("race")
    for frame in (frames.results(league), frames.standings(league), frames.positions(league, 1)):
        assert set(frame.driver) == {*odd.values(), "Ed", "Flo"}
    assert set(frames.results(league).season) == {"2027"}


def test_an_empty_frame_has_the_columns_and_types_of_a_full_one(league):
    before = frames.results(league), frames.standings(league)
    import_round(1)
    for empty, full in zip(before, (frames.results(league), frames.standings(league)), strict=True):
        assert empty.empty and empty.dtypes.equals(full.dtypes)


@pytest.mark.parametrize(("championship", "who"), [("drivers", "driver"), ("teams", "team")])
def test_standings_are_as_each_round_left_them(small, league, championship, who):
    small("rules set points.best_results 1")
    small("season run --until 2")
    keys = ["position", who, "points"]
    by_round = dict(list(frames.standings(league, championship).groupby("round")))
    assert list(by_round) == [1, 2]
    for number, frame in by_round.items():
        shown = small.json(f"standings {championship} --after {number}")
        assert rows(frame[keys]) == [{key: row[key] for key in keys} for row in shown]


def test_positions_begin_on_the_grid_and_end_with_a_retirement(small, league):
    play(stop_everyone)
    chart = frames.positions(league, np.int64(1)).pivot(
        index="turn", columns="driver", values="position"
    )
    assert chart.loc[0].to_dict() == {row["driver"]: row["grid"] for row in small.json("results 1")}
    assert list(chart.index) == [0, 1, 2]


def test_positions_need_a_log(league):
    import_round(1)
    with pytest.raises(NotFound, match="imported"):
        frames.positions(league, 1)
    with pytest.raises(Refusal, match="has not been run"):
        frames.positions(league, 2)
