import json
from pathlib import Path

import pytest

from scripts.app_process import running_app
from scripts.chromium import chromium, prefer, resize
from scripts.driving import LAPTOP, Seat


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def app():
    with running_app(Path.cwd()) as app:
        yield app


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
    assert "Traceback" not in Path("app.log").read_text(encoding="utf-8")
