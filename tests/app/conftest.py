import json
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import pytest
from waitress.server import create_server
from waitress.wasyncore import close_all

from fnexx.app import server
from fnexx.app.site import create_site
from fnexx.app.workspace import Workspace
from scripts.app_process import running_app
from scripts.chromium import chromium, prefer, resize
from scripts.driving import LAPTOP, Seat
from tests.support.app import SECRET
from tests.support.leagues import LEAGUE


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def app(request, caplog):
    """Starting a process takes a second, so only a test that is marked `own_process` has one."""
    if request.node.get_closest_marker("own_process"):
        with running_app(Path.cwd()) as app:
            yield app
        assert "Traceback" not in Path("app.log").read_text(encoding="utf-8")
    else:
        with app_in_a_thread() as app:
            yield app
        assert [it.getMessage() for it in caplog.get_records("call") if it.exc_info] == []


@contextmanager
def app_in_a_thread():
    listening, channels = server.listen(0), {}
    port = listening.getsockname()[1]
    site = create_site(Workspace(LEAGUE.absolute()), SECRET, port)
    waitress = create_server(site, channels, sockets=[listening])
    thread = Thread(target=waitress.run, daemon=True)
    thread.start()
    origin = f"http://{server.ADDRESS}:{port}"
    yield SimpleNamespace(origin=origin, address=f"{origin}/?token={SECRET}")
    waitress.task_dispatcher.shutdown()
    waitress.trigger.pull_trigger(lambda: close_all(channels))
    thread.join()


@pytest.fixture
def seat(browser, app):
    """Whatever a test does, the console stays clean and every request goes to the app."""
    resize(browser, *LAPTOP)
    prefer(browser)
    browser.get(app.address)
    yield Seat(browser)
    browser.get("about:blank")
    browser.execute_cdp_cmd("Network.clearBrowserCookies", {})
    log = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    sent = [it["params"] for it in log if it["method"] == "Network.requestWillBeSent"]
    addresses = {it["request"]["url"] for it in sent if it["documentURL"].startswith(app.origin)}
    assert {address.startswith(f"{app.origin}/") for address in addresses} == {True}
    assert browser.get_log("browser") == []
