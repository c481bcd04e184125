"""`fnexx.api` in a script's hands. `test_docs.py` runs the manual's example."""

from pathlib import Path

import numpy as np
import pytest

from fnexx.api import Refusal, open_league
from tests.support.leagues import LEAGUE


def test_a_league_stays_the_same_one_after_a_change_of_directory(small, monkeypatch):
    league = open_league()
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    small("season new other --empty")
    assert [row["name"] for row in league.seasons()] == ["2027"]


def test_a_league_that_is_moved_away_is_missed_and_not_made_again(small):
    league = open_league()
    LEAGUE.rename("moved.db")
    with pytest.raises(Refusal, match="no league at"):
        league.race()
    assert not LEAGUE.exists()


def test_years_and_seeds_may_be_any_kind_of_integer(small):
    open_league().new_season(2028, source=2027, seed=np.int64(5))
    assert open_league(season=2028).race() == small.json("results 1")
    assert small.json("status")["seed"] == 5
    with pytest.raises(TypeError):
        open_league().new_season("2029", seed=1.5)
