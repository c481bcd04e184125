from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys

from fnexx.league import rule_changes
from scripts.chromium import prefer, resize
from tests.support.browser import PHONE, needs_chromium, serious_faults
from tests.support.operations import id_of

pytestmark = [needs_chromium, pytest.mark.usefixtures("league")]


def keys(seat, *typed, holding=None):
    chain = ActionChains(seat.browser, duration=0)
    if holding:
        chain.key_down(holding).send_keys(*typed).key_up(holding).perform()
    else:
        chain.send_keys(*typed).perform()


def value(seat, key):
    return seat.run("return document.getElementById(arguments[0]).value", key)


def test_rules_are_found_changed_measured_and_applied_by_keyboard(league, app, seat):
    seat.browser.get(f"{app.origin}/seasons/1/rules")
    seat.click("[name=search]")
    keys(seat, "good start", Keys.ENTER)
    keys(seat, "a", holding=Keys.CONTROL)
    keys(seat, "24", Keys.ENTER, "lots", Keys.ENTER)
    seat.see(".fault")
    seat.browser.refresh()
    seat.see(".fault")
    assert seat.texts(".setting:not([hidden]) .source:is(.differs *).changed") == ["Changed"] * 2
    assert not seat.run("return document.querySelector('.differs .author').checkVisibility()")
    assert value(seat, "start.good_squares") == "lots"

    keys(seat, Keys.ENTER, holding=Keys.CONTROL)
    keys(seat, Keys.ENTER)
    seat.until("document.activeElement.id === 'start.good_squares'")
    keys(seat, Keys.TAB, Keys.ENTER)  # its reset
    seat.see("#review li")
    assert seat.texts("#review li") == ["Total for a good start 25 → 24"]
    keys(seat, Keys.ENTER, holding=Keys.CONTROL)
    keys(seat, Keys.ENTER)
    seat.see("#balance .side2 .estimate")
    keys(seat, Keys.TAB, holding=Keys.SHIFT)
    keys(seat, Keys.ENTER)
    seat.until("document.getElementById('toasts').innerText.includes('(25 → 24)')")
    with league.reading() as season:
        assert season.rules.start[:2] == (24, 1)
    assert not seat.texts(".pending")


def test_a_file_and_a_preset_fill_the_draft_and_ask_before_replacing_it(app, seat):
    Path("mine.toml").write_text("[points]\npole = 3", encoding="utf-8")
    seat.browser.get(f"{app.origin}/seasons/1/rules")
    seat.browser.find_element("name", "file").send_keys(str(Path("mine.toml").absolute()))
    seat.see("#review li")
    assert value(seat, "points.pole") == "3"
    seat.click("[data-preset]")
    seat.click("#confirm .primary")
    seat.until("document.querySelectorAll('#review li').length === 2")
    assert (value(seat, "points.pole"), value(seat, "automatic.style")) == ("0", "measured")


def test_a_chart_sharpens_stops_and_keeps_its_driver_in_the_address(league, app, seat):
    seat.browser.get(f"{app.origin}/seasons/1/odds?view=strategy")
    seat.see(".bars")
    done = seat.run("return document.querySelector('progress').value")
    seat.until(f"document.querySelector('progress').value > {done}")
    seat.click("[data-switch]")
    seat.see("[data-state=stopped] .resume")
    seat.browser.find_element("name", "driver").send_keys(Keys.DOWN)
    seat.until("document.querySelector('.findings h2')?.innerText.includes('for Bob')")
    assert seat.browser.current_url.endswith(f"driver={id_of(league, 'drivers', 'Bob')}")
    seat.browser.back()
    seat.until("document.querySelector('.findings h2')?.innerText.includes('for Ann')")
    assert seat.run("return document.querySelector('[name=driver]').selectedIndex") == 0


@pytest.mark.axe
@pytest.mark.parametrize("colours", ["light", "dark"])
def test_axe_finds_nothing_serious(league, app, seat, colours):
    rule_changes.change(league, {"start.good_from": 24, "trouble.1-1.amount": 3})
    prefer(seat.browser, colours)
    if colours == "dark":
        resize(seat.browser, *PHONE)
    seat.browser.get(f"{app.origin}/seasons/1/odds?view=strategy&runs=4")
    seat.see("[data-state=finished] .bars")
    faults = serious_faults(seat)
    seat.browser.get(f"{app.origin}/seasons/1/rules")
    seat.click("[data-preset*=measured]")
    seat.browser.find_element("id", "pits.loss").send_keys("x", Keys.ENTER)
    seat.see(".fault")
    faults += serious_faults(seat)
    assert seat.run("return document.documentElement.scrollWidth <= innerWidth")
    seat.browser.find_element("id", "pits.loss").send_keys(Keys.BACKSPACE)
    seat.run("document.querySelector('[name=runs]').value = 40")
    seat.click("[data-balance=draft]")
    seat.see("[data-state=finished] .bars")
    assert faults + serious_faults(seat) == []
