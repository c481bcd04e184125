import pytest
from hypothesis import settings

from fnexx import i18n
from tests.support.command import Fnexx

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Each test works in English, in a folder and a home of its own."""
    monkeypatch.chdir(tmp_path)
    for variable in ("FNEXX_DB", "FNEXX_LANG", "LC_ALL", "LC_MESSAGES", "NO_COLOR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("FNEXX_HOME", str(tmp_path_factory.mktemp("home")))
    i18n.set_language("en")


@pytest.fixture
def fnexx():
    return Fnexx()
