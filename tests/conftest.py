import gc

import pytest
from hypothesis import settings

from fnexx.common import i18n
from fnexx.league.league import League
from fnexx.league.sample import sample_records
from tests.support.command import Fnexx
from tests.support.leagues import LEAGUE, small_league

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector the modules and tests, which last the whole run anyway."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Each test works in English, in a folder and a home of its own."""
    monkeypatch.chdir(tmp_path)
    for variable in ("FNEXX_DB", "FNEXX_LANG", "LC_ALL", "LC_MESSAGES", "NO_COLOR"):
        monkeypatch.delenv(variable, raising=False)
    # Or each process that a test starts would compile the package again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("FNEXX_HOME", str(tmp_path_factory.mktemp("home")))
    i18n.set_language("en")


@pytest.fixture
def fnexx():
    return Fnexx()


@pytest.fixture(scope="session")
def league_files():
    return {}


@pytest.fixture
def built(league_files):
    """Lay out a league file and open it, building each recipe only once in a run."""

    def build(recipe, *args):
        if recipe in league_files:
            LEAGUE.parent.mkdir(exist_ok=True)
            LEAGUE.write_bytes(league_files[recipe])
        else:
            recipe(*args)
            league_files[recipe] = LEAGUE.read_bytes()
        return League(LEAGUE)

    return build


@pytest.fixture
def prepared(fnexx, built):
    """Like `built`, for a recipe that takes `fnexx`, which it gives back."""

    def prepare(recipe):
        built(recipe, fnexx)
        return fnexx

    return prepare


@pytest.fixture
def league(built):
    """Six cars and three rounds, none of them run."""
    return built(small_league)


@pytest.fixture
def small(fnexx, built):
    """`fnexx`, in the same league as `league`."""
    built(small_league)
    return fnexx


@pytest.fixture
def short_sample(monkeypatch):
    """The sample league with three rounds, for a test that plays it out only in passing."""
    monkeypatch.setitem(sample_records(), "calendar", sample_records()["calendar"][:3])
