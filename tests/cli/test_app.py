import signal
import socket
import threading
from pathlib import Path
from urllib.error import HTTPError

import pytest

from fnexx.league.backups import back_up
from scripts.app_process import running_app
from tests.support.leagues import LEAGUE
from tests.support.operations import start


def test_a_port_in_use_is_no_obstacle_and_ctrl_c_ends_it_quietly(league):
    start(league, "2028")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with running_app(Path.cwd(), "--season", "2027", "--lang", "ja", port=port) as app:
            assert app.address.startswith(f"http://127.0.0.1:{app.port}/?token=")
            assert "<h1>2027</h1>" in (page := app.enter())
            assert "盤面へ" in page
            app.process.send_signal(signal.SIGINT)
            app.process.wait(30)
    said = Path("app.log").read_text(encoding="utf-8")
    assert f"ポート {port} は使えないため、{app.port} で開きました。" in said
    assert "Traceback" not in said


def test_the_browser_is_opened_at_the_printed_address(fnexx, monkeypatch):
    opened, has_opened = [], threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda it: (opened.append(it), has_opened.set()))
    monkeypatch.setattr("fnexx.app.server.serve", lambda *_served: has_opened.wait(30))
    assert fnexx("app --port 0").splitlines() == opened
    assert not LEAGUE.exists()


def test_a_wrong_season_or_file_is_refused_before_anything_is_served(small):
    assert 'no season called "1999"' in small.refuses("app --port 0 --season 1999")
    Path("notes.txt").write_text("not a league")
    assert "notes.txt" in small.refuses("app --port 0 --db notes.txt")


def test_quit_ends_the_program_after_its_reply(league):
    with running_app(Path.cwd()) as app:
        app.enter()
        assert "hasQuit" in app.fetch("/quit", seen="")
        assert app.process.wait(30) == 0


def test_a_damaged_league_that_has_a_backup_is_served_so_that_it_can_be_restored(league):
    backup = back_up(league)
    LEAGUE.write_bytes(b"\0" * 9000)
    with running_app(Path.cwd()) as app:
        with pytest.raises(HTTPError) as refused:
            app.enter()
        assert '<a class="button primary" href="/safety">' in refused.value.read().decode()
        assert backup.name in app.fetch("/safety")
        app.fetch("/safety/restore", name=backup.name)
        assert "To the board" in app.fetch("/")


def test_a_second_double_click_opens_the_app_that_is_running(small, monkeypatch):
    opened, served = [], []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("fnexx.app.server.serve", lambda *app: served.append(app))
    monkeypatch.setenv("FNEXX_LAUNCHER", "start-fnexx.bat")
    monkeypatch.setenv("FNEXX_HOME", str(Path("home").absolute()))
    with running_app(Path.cwd()) as app:
        assert "<code>start-fnexx.bat</code>" in app.enter()
        assert small("app --port 0").splitlines() == opened == [app.address]
        assert not served
        small("app --port 0 --no-browser --db another.db")
        assert len(served) == 1
    small("app --port 0 --no-browser")  # the first was killed, and left its note behind
    assert len(served) == 2
