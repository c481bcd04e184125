"""The page in a real browser, opened from its file."""

import base64
import json
import re
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from scripts.chromium import chromium, missing_programs, resize
from tests.support.leagues import sample_league
from tests.support.operations import add
from tests.support.printed import laid_out
from tests.support.reports import AWKWARD, awkward_season, import_round, play, stop_everyone

MISSING = missing_programs()
pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"not on PATH: {', '.join(MISSING)}")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="not on PATH: pdftotext")


def one_race_run(fnexx):
    fnexx("season new 2027 --seed 5")
    fnexx("race")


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
        self.browser.get("about:blank")
        self.browser.get(f"{self.address}#{view}")

    def find(self, selector):
        return self.browser.find_element("css selector", f".shown {selector}")

    def each(self, selector, expression="e.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})"
        return self.browser.execute_script(script, f".shown {selector}")

    def wait_for(self, title):
        WebDriverWait(self.browser, 60, 0.1).until(lambda _: self.each(".title") == [title])

    def go_to(self, view):
        link = self.browser.find_element("css selector", f"nav a[href='#{view}']")
        self.browser.execute_script("arguments[0].focus()", link)  # Selenium's own would scroll
        self.press(Keys.ENTER)
        self.wait_until(f"return document.querySelector('#{view}.shown')")

    def wait_until(self, script):
        WebDriverWait(self.browser, 60, 0.05).until(lambda browser: browser.execute_script(script))

    def printed(self):
        """The text of each A4 sheet, a line of print to a line."""
        a4 = {"paperWidth": 8.27, "paperHeight": 11.69}
        pdf = base64.b64decode(self.browser.execute_cdp_cmd("Page.printToPDF", a4)["data"])
        Path("r.pdf").write_bytes(pdf)
        return laid_out("r.pdf").split("\f")[:-1]

    def cut_short(self, selector):
        is_cut = "e.scrollWidth > e.clientWidth + 1 && e.textContent"
        return [text for text in self.each(selector, is_cut) if text]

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
    browser.execute_script("sessionStorage.clear()")
    assert browser.get_log("browser") == []
    assert page.requests() - {"data:,"} == {page.address}


def test_the_replay_runs_to_the_flag_and_shows_the_stored_result(prepared, page):
    fnexx = prepared(one_race_run)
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


@needs_poppler
@pytest.mark.parametrize("rounds", [18, 30])
def test_every_round_of_both_grids_is_printed(fnexx, page, rounds):
    league, every = sample_league(), list(range(1, rounds + 1))
    for _number in every[18:]:
        add(league, "calendar", "Suzuka")
    for number in every:
        import_round(number)
    fnexx("penalty 3 Abramovich --team --points 10 --reason floor")
    for language, heading in (("en", "Pos"), ("ja", "順位")):
        page.open("season", language=language)
        sheets = page.printed()
        headings = [re.findall(rf"^ *{heading} .*", sheet, re.MULTILINE) for sheet in sheets]
        assert [int(n) for n in re.findall(r"\d+", str(headings))] == every * 2
        assert headings[0], "the first sheet reaches the drivers' grid"
        assert len(sheets) <= (2 if rounds == 18 else 3)


@needs_poppler
def test_a_round_prints_whole_on_few_sheets(prepared, page):
    last = prepared(one_race_run).json("results 1")[-1]
    page.open("round-1")
    sheets = page.printed()
    assert len(sheets) <= 3
    assert "The race" in sheets[0]
    assert re.search(f"{last['driver']} .*{last['note']}", "".join(sheets))
    assert "The first 10 of 26." in sheets[-1]


def test_the_followed_driver_and_the_place_on_the_page_are_kept(prepared, page):
    names = [row["driver"] for row in prepared(one_race_run).json("standings")]
    page.open("season")
    Select(page.browser.find_element("id", "follow")).select_by_visible_text(names[14])
    page.browser.execute_script("scrollTo(0, 800)")
    page.go_to("round-1")
    page.wait_until("return scrollY === 0")
    page.browser.execute_script("scrollTo(0, 2500)")
    page.browser.back()
    page.wait_until("return scrollY === 800 && document.querySelector('#season.shown')")
    page.browser.forward()
    page.wait_until("return scrollY === 2500")
    page.browser.refresh()
    page.wait_until("return Math.abs(scrollY - 2500) < 2")

    def standings():
        shown = page.each(".wide-left .drivers tbody th", "e.checkVisibility() && e.textContent")
        return [name for name in shown if name]

    assert page.each(".series.picked title") == [names[14]] * 2
    assert standings() == [*names[:10], names[14]]
    page.find(".cut input").send_keys(Keys.SPACE)
    assert standings() == names


@pytest.mark.parametrize("width", [360, 1200])
def test_japanese_names_causes_and_notes_are_not_cut_short(prepared, page, width):
    prepared(one_race_run)
    page.open("round-1", width, "ja")
    page.find("input").send_keys(Keys.END)
    page.wait_for("チェッカーフラッグ")
    assert page.each(".tower .retired")
    assert page.cut_short(":is(.tower li, .tower span, .scroller, table .name)") == []
    assert min(page.each("td.note:not(:empty)", "e.clientWidth")) > 150
