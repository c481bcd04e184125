"""The off-season in Chromium."""

import pytest
from selenium.webdriver import Keys

from fnexx.season.winter.state import STEPS
from scripts.chromium import prefer, resize
from tests.support.browser import PHONE, needs_chromium, serious_faults
from tests.support.operations import id_of
from tests.support.winter import begin_winter, finished_league, winter_lines

pytestmark = needs_chromium


@pytest.fixture
def league(built):
    return built(finished_league)


def settled(seat):
    seat.until("document.getElementById('winter')?.ariaBusy === 'false'")


def press(seat, keys, **how):
    seat.type_ahead(keys, **how)
    settled(seat)


def leave_to_the_computer(seat):
    press(seat, "*" if seat.texts("[data-key='*']") else "\n")


def click(seat, selector):
    seat.click(selector)
    settled(seat)


def enter(seat, selector, text):
    field = seat.browser.find_element("css selector", selector)
    field.clear()
    field.send_keys(text + Keys.ENTER)
    settled(seat)


def to_the_winter(seat, app):
    seat.browser.get(f"{app.origin}/seasons/1/winter")
    settled(seat)


def test_a_manager_plays_from_the_flag_to_the_next_season(league, seat):
    seat.click("#to-winter")
    seat.click("[name=dice][value=managed]")
    seat.click("#begin")
    seat.see(".refusal")
    seat.click(f"[name=managed][value='{id_of(league, 'teams', 'Red')}']")
    seat.click("#begin")
    settled(seat)
    press(seat, "35")
    assert "a budget of 16" in seat.text(".card:first-child")
    while seat.text("h1") != "Rookies":
        leave_to_the_computer(seat)
    click(seat, ".rename")
    enter(seat, "dialog [name=name]", "Bob")
    assert "already has" in seat.text("dialog .refusal")
    enter(seat, "dialog [name=name]", "<i>Gus</i>")
    press(seat, "\n")
    assert seat.texts(".asked .vacant") == ["(free seat)"]
    click(seat, "[data-act='act=choose&outcome=-1']")
    assert "<i>Gus</i>" in seat.text(".seat-board .asked")
    click(seat, "[data-slot='0'][value='6']")
    press(seat, "\n\n\n")
    assert seat.text("h1") == "The winter's news"
    assert "3-year contract" in seat.text(".seat-board .card:first-child .signed")
    seat.click("#end")
    seat.see("#play")
    assert seat.text("h1") == "2028"
    seat.click("a[href$='/news']")
    seat.click(".seat-board .card:first-child .signed a")
    seat.see(".arc")
    assert seat.text("h1") == "<i>Gus</i>"


def test_dice_typed_ahead_are_used_in_order_and_outlive_a_reload(league, seat, app):
    begin_winter(league, dice="all")
    to_the_winter(seat, app)
    press(seat, "126.345-", input_method=True)
    press(seat, "-")
    assert [line.dice for line in winter_lines(league)] == [(1, 2)]
    seat.browser.refresh()
    settled(seat)
    press(seat, "/11")
    assert [line.dice for line in winter_lines(league)] == [(1, 2), (3, 4), (1, 1)]
    assert seat.text("#asking") == "This step is done"
    assert not seat.run("return document.getElementById('overtaken').checkVisibility()")


def test_an_earlier_step_is_overruled_and_the_winter_dropped(league, seat, app):
    begin_winter(league)
    to_the_winter(seat, app)
    click(seat, "[data-act='act=finish']")
    assert "Ann retires" in seat.text(".bulletins")
    seat.click(".steps a[href$=retirement]")
    seat.see("button.told")
    click(seat, "button.told")
    seat.browser.find_element("css selector", "dialog option[value='0']").click()
    click(seat, "[data-form=overrule] button")
    assert "overruled" in seat.text(".told.ruling") and seat.text("h1") == "Farewells"
    press(seat, "\n")
    assert "Ann" in seat.text(".seat-board") and "Ann retires" not in seat.text(".bulletins")
    seat.click("#abandon")
    seat.click("#confirm .primary")
    seat.see("#to-winter")
    assert seat.text("#to-winter") == "To the off-season"


@pytest.mark.axe
@pytest.mark.parametrize(("colours", "language"), [("light", "en"), ("dark", "ja")])
def test_every_screen_passes_axe_and_fits_a_phone(league, seat, app, colours, language):
    prefer(seat.browser, colours)
    seat.browser.add_cookie({"name": "fnexx-language", "value": language})
    faults = []

    def check():
        faults.extend(serious_faults(seat))
        assert seat.run("return document.documentElement.scrollWidth <= innerWidth")

    seat.browser.get(f"{app.origin}/seasons/1/winter")
    seat.click("summary")
    check()
    begin_winter(league, dice="managed", managed=[id_of(league, "teams", "Red")])
    to_the_winter(seat, app)
    click(seat, "[data-show='charge=']")
    check()
    click(seat, "[data-close]")
    seat.run("document.activeElement.blur()")
    for _step in STEPS:
        check()
        heading = seat.text("h1")
        while seat.text("h1") == heading:
            leave_to_the_computer(seat)
    check()
    resize(seat.browser, *PHONE)
    check()
    seat.click("#end")
    seat.see("#play")
    for path in (
        "/seasons/2/news/seats",
        "/careers",
        f"/careers/{id_of(league, 'drivers', 'Bob')}",
    ):
        seat.browser.get(app.origin + path)
        check()
    assert faults == []
