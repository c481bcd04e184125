"""The page in a real browser, opened from its file."""

import json
from itertools import pairwise
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from scripts.chromium import chromium, missing_programs, resize
from tests.support.reports import AWKWARD, awkward_season, import_round, play, stop_everyone

MISSING = missing_programs()
pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"not on PATH: {', '.join(MISSING)}")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


class Page:
    """Everything is looked for in the view that is showing."""

    def __init__(self, browser, fnexx):
        self.browser, self._fnexx, self.address = browser, fnexx, Path("r.html").resolve().as_uri()

    def open(self, view, width=1200, language="en"):
        self._fnexx(f"--lang {language} export report -o r.html")
        resize(self.browser, width, 900)
        self.browser.get(f"{self.address}#{view}")

    def find(self, selector):
        return self.browser.find_element("css selector", f".shown {selector}")

    def each(self, selector, expression="e.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})"
        return self.browser.execute_script(script, f".shown {selector}")

    def wait_for(self, title):
        WebDriverWait(self.browser, 60, 0.1).until(lambda _: self.each(".title") == [title])

    def go_to(self, view):
        self.browser.find_element("css selector", f"nav a[href='#{view}']").send_keys(Keys.ENTER)
        WebDriverWait(self.browser, 60, 0.05).until(
            lambda browser: browser.find_elements("css selector", f"#{view}.shown")
        )

    def press(self, keys):
        ActionChains(self.browser).send_keys(keys).perform()

    def running_order(self):
        return self.each(".tower li:not(.retired) .driver", "e.title")

    def requests(self):
        log = [json.loads(e["message"])["message"] for e in self.browser.get_log("performance")]
        sent = [m["params"] for m in log if m["method"] == "Network.requestWillBeSent"]
        return {p["request"]["url"] for p in sent if p["documentURL"].startswith(self.address)}


@pytest.fixture
def page(browser, fnexx):
    page = Page(browser, fnexx)
    yield page
    assert browser.get_log("browser") == []
    assert page.requests() - {"data:,"} == {page.address}


def test_the_replay_runs_to_the_flag_and_shows_the_stored_result(fnexx, page):
    fnexx("season new 2027 --seed 5")
    fnexx("race")
    results = fnexx.json("results 1")
    page.open("season")
    page.go_to("round-1")
    page.wait_for("Starting grid")
    assert not any(page.each(".car", "e.getAnimations().length")), "the cars start in place"
    assert page.running_order() == [r["driver"] for r in sorted(results, key=lambda r: r["grid"])]

    Select(page.find(".speed")).select_by_value("4")
    page.find(".play").click()
    page.wait_for("Chequered flag")
    assert page.find(".play").text == "Play"
    assert page.each(".tower .driver", "e.title") == [row["driver"] for row in results]
    assert page.running_order() == [row["driver"] for row in results if row["position"]]

    squares = [row for row in fnexx.json("log 1") if row["kind"] == "turn_end"][-1]["squares"]
    margins = [ahead - behind - 1 for ahead, behind in pairwise(squares.values())]
    shown = page.each(".tower li:not(.retired) .gap")[1:]
    assert all(text in (str(margin), "PIT") for text, margin in zip(shown, margins, strict=True))
    places = dict(page.each(".car:not(.gone)", "[e.title, e.style.transform]"))
    assert places.keys() == squares.keys()
    assert len(set(places.values())) == len(squares)


def test_the_keyboard_works_the_replay_and_picks_out_a_line(prepared, page):
    fnexx = prepared(awkward_season)
    fnexx("race")
    page.open("round-1")
    page.find(".play").send_keys(Keys.TAB, Keys.TAB, Keys.ENTER)
    page.wait_for("Turn 1 of 25")
    page.press(Keys.TAB + Keys.RIGHT + Keys.RIGHT)
    page.wait_for("Turn 3 of 25")
    page.press(Keys.SPACE)
    assert page.find(".play").text == "Pause"
    page.press(Keys.SPACE)
    assert page.find(".play").text == "Play"
    page.press(Keys.END)
    page.wait_for("Chequered flag")
    page.find(".back").send_keys(Keys.ENTER)
    page.wait_for("Turn 24 of 25")
    assert sorted(page.each(".tower .driver")) == sorted(AWKWARD)

    second = fnexx.json("results 1")[1]["driver"]
    page.press(Keys.TAB * 4 + Keys.DOWN + Keys.ENTER + Keys.TAB)
    assert page.each(".series.picked title") == [second, second]
    assert page.browser.execute_script("return follow.selectedOptions[0].text") == second
    page.press(Keys.ESCAPE)
    assert page.each(".picked") == []


def test_thirty_cars_fit_a_phone_and_hovering_fades_the_other_lines(fnexx, page):
    fnexx("season new 2027 --seed 2")
    fnexx("rules set qualifying.grid_size 30")
    for name in ("W" * 200, "Bo", "Cy", "Di"):
        fnexx(f"add drivers {name} --team Tulipa --high 4 --medium 4 --low 4")
    fnexx("race")
    page.open("round-1", width=360, language="ja")
    overflow = "const e = document.documentElement; return e.scrollWidth - e.clientWidth"
    assert page.browser.execute_script(overflow) == 0
    assert len(page.running_order()) == 30
    assert page.find(".play").text == "再生"

    page.browser.execute_script("arguments[0].scrollIntoView()", page.find(".chart"))
    ActionChains(page.browser, 0).move_to_element(page.find(".labels li:nth-child(9)")).perform()
    is_clear = "getComputedStyle(e).opacity > 0.5"
    WebDriverWait(page.browser, 60, 0.1).until(lambda _: sum(page.each(".series", is_clear)) == 2)
    assert page.each(".labels .picked i") == ["9", "9"]
    page.go_to("season")
    assert page.browser.execute_script(overflow) == 0


def test_unusual_rounds_replay_as_far_as_they_go(prepared, page):
    prepared(awkward_season)
    import_round(1)
    play(stop_everyone)
    play(until=lambda weekend: weekend.turn == 6)
    page.open("round-1")
    assert page.each(".replay") == []
    page.go_to("round-2")
    page.find("input").send_keys(Keys.END)
    page.wait_for("Chequered flag")
    assert (page.running_order(), len(page.each(".car.gone"))) == ([], 6)
    page.go_to("round-3")
    page.find("input").send_keys(Keys.END)
    page.wait_for("Turn 5 of 26")
