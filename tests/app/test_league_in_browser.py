"""The league's pages in Chromium: the uses that they are for, and what their scripts add."""

from pathlib import Path

import pytest
from openpyxl import load_workbook
from selenium.webdriver import ActionChains, Keys

from fnexx.league.league import League
from fnexx.league.races import racing
from scripts.chromium import prefer, resize
from tests.support.browser import PHONE, needs_chromium, serious_faults
from tests.support.leagues import LEAGUE, sample_league
from tests.support.operations import change, placings, played, run_season, standings

pytestmark = needs_chromium

PAGES = [
    "/seasons",
    "/safety",
    *(f"/seasons/1{page}" for page in ("", "/results", "/standings", "/records", "/print")),
    *(f"/seasons/1/round-1{page}" for page in ("", "/log", "/penalties", "/result")),
]


def type_keys(seat, *keys):
    ActionChains(seat.browser).send_keys(*keys).perform()


def choose_the_last_round(seat):
    seat.see("[name=until]")
    seat.run("document.querySelector('[name=until]').focus()")
    type_keys(seat, Keys.END)


def is_told(seat, words):
    seat.until(f"document.getElementById('toasts')?.innerText.includes({words!r})")


def test_a_solo_season_from_the_first_run_to_its_champion(seat, app):
    seat.click("[name=preset][value=grand-prix]")
    seat.click("#start .primary")
    seat.click("#play")
    seat.take_charge("auto", "none")
    seat.click("[data-act='act=finish']")
    seat.see("#finish .podium")
    seat.click("#finish a[href='/seasons/1']")
    choose_the_last_round(seat)
    seat.click("[data-run]")
    seat.until("document.querySelector('.next')?.innerText.includes('is over')")
    league = League(LEAGUE)
    assert len(played(league)) == 18
    assert next(iter(standings(league))) in seat.text(".pair .lede")
    seat.click("#undo")
    is_told(seat, "Took back: the race of round 18")
    assert "Round 18" in seat.text(".next")


def test_a_race_on_paper_from_its_sheet_to_its_result_by_keyboard(league, seat, app):
    folder = {"behavior": "allow", "downloadPath": str(Path.cwd())}
    seat.browser.execute_cdp_cmd("Browser.setDownloadBehavior", folder)
    seat.click("#sheet")
    is_told(seat, "2027-round-01.xlsx")
    seat.wait_for(Path("2027-round-01.xlsx").exists)
    assert "Ann" in {
        cell.value for row in load_workbook("2027-round-01.xlsx")["Grid"] for cell in row
    }

    seat.click("[href$='round-1/result']")
    seat.until("document.activeElement.name?.startsWith('position')")
    type_keys(seat, "2\n2\nDNF\n")
    seat.browser.refresh()
    seat.until("document.activeElement.value === '2'")
    type_keys(seat, "\n\n\n3\n4\n5\n\n")
    seat.see(".refusal")
    assert "Bob: Ann has that place already." in seat.text(".refusal")
    type_keys(seat, Keys.END, Keys.BACKSPACE, "1", "\n" * 6)
    is_told(seat, "The result is saved.")
    assert [*placings(league)] == ["Bob", "Ann", "Di", "Ed", "Flo", "Cy"]


def test_stop_ends_a_run_between_races(built, seat, app):
    league = built(sample_league)
    seat.browser.get(app.address)
    choose_the_last_round(seat)
    seat.run("document.querySelector('[data-run]').click(); document.activeElement.click()")
    seat.see(".last-race")
    assert played(league) == [1]


def test_a_page_that_is_overtaken_says_so_keeps_what_was_typed_and_may_go_ahead(league, seat, app):
    racing.race(league)
    seat.browser.get(f"{app.origin}/seasons/1/round-1/penalties")
    seat.click("[value=deduct]")
    seat.click("[name=amount]")
    racing.race(league)
    type_keys(seat, "3", Keys.TAB, "late\n")
    seat.see(".sheet .refusal")
    assert "Nothing was saved" in seat.text(".refusal")
    assert "the race of round 2" in seat.text("#undo")
    type_keys(seat, "\n")
    is_told(seat, "loses 3 points: late")

    league.undo()
    seat.see("#overtaken")


def test_deleting_asks_first(league, seat, app):
    seat.browser.get(f"{app.origin}/seasons")
    seat.click("[formaction$=delete]")
    assert seat.text("#confirm p") == "Delete season 2027, with 0 of its rounds run?"
    type_keys(seat, Keys.ENTER)
    seat.click("[formaction$=delete]")
    assert played(league) == []
    seat.click("#confirm .primary")
    is_told(seat, "The season is deleted.")
    assert seat.text("h1") == "Start your first season"


@pytest.mark.axe
@pytest.mark.parametrize("colours", ["light", "dark"])
def test_every_page_is_accessible_and_fits_a_phone(league, seat, app, colours):
    change(league, "drivers", "Ann", name="<b>Annabella Featherstonehaugh-Cholmondeley</b>")
    run_season(league, until=1)
    prefer(seat.browser, colours)
    if colours == "dark":
        resize(seat.browser, *PHONE)
    for page in PAGES:
        seat.browser.get(app.origin + page)
        assert serious_faults(seat) == [], page
        assert seat.run("return document.documentElement.scrollWidth <= innerWidth"), page
        assert "`" not in seat.text("body"), page
