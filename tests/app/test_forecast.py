import time

import pytest

from fnexx.app.forecast import Forecast
from fnexx.league import forecasts
from fnexx.league.simulations import Runs
from fnexx.season.sampling import sample


class Coin:
    effort = 5_000

    def trial(self, run, dice):
        time.sleep(0.001)
        return {"heads": dice().random() < 0.5}


class BrokenCoin(Coin):
    def trial(self, run, dice):
        raise ZeroDivisionError


@pytest.fixture
def one_core(monkeypatch):
    monkeypatch.setattr("fnexx.app.forecast.cores", lambda: 1)


def watch(forecast, until):
    while not until(progress := forecast.look()):
        time.sleep(0.005)
    return progress


def test_stopping_and_going_on_finds_what_one_go_would(one_core):
    forecast = Forecast(Coin(), Runs(400, 7, None))
    watch(forecast, lambda it: it.done)
    forecast.stop()
    stopped = forecast.look()
    time.sleep(0.05)
    assert forecast.look()[1:] == (stopped.done, 400, False)
    forecast.go_on()
    found = watch(forecast, lambda it: not it.is_running).found
    assert found.share("heads") == sample(Coin(), 7, range(400)).share("heads")


def test_it_rests_when_nobody_looks_and_wakes_when_somebody_does(one_core, monkeypatch):
    monkeypatch.setattr("fnexx.app.forecast.UNWATCHED_SECONDS", 0.05)
    forecast = Forecast(Coin(), Runs(10**6, 7, None))
    forecast.look()
    time.sleep(0.5)
    rested = forecast.look()
    assert rested.is_running
    assert rested.done <= 50
    assert watch(forecast, lambda it: it.done > rested.done).is_running
    forecast.stop()


def test_a_failure_is_raised_to_whoever_looks(one_core):
    forecast = Forecast(BrokenCoin(), Runs(10, 7, None))
    with pytest.raises(ZeroDivisionError):
        watch(forecast, lambda it: not it.is_running)


def test_other_processes_take_the_work_over_again_after_a_stop(league, monkeypatch):
    monkeypatch.setattr("fnexx.app.forecast.cores", lambda: 2)
    monkeypatch.setattr("fnexx.common.parallel._POOL_SECONDS", 0)
    monkeypatch.setattr("fnexx.app.forecast._INSTALMENT_EFFORT", 0)
    with league.reading() as season:
        study = forecasts.strategy(season, season.race_drivers[0].id)
    forecast = Forecast(study, Runs(30, 7, None))
    watch(forecast, lambda it: it.done)
    forecast.stop()
    time.sleep(0.1)
    forecast.go_on()
    found = watch(forecast, lambda it: not it.is_running).found
    assert found.mean((0, "points")) == sample(study, 7, range(30)).mean((0, "points"))
