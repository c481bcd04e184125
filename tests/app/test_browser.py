"""The app in Chromium."""

import shutil
from pathlib import Path
from random import Random

import pytest
from selenium.webdriver import ActionChains, Keys

from scripts.app_process import running_app
from scripts.chromium import prefer, resize
from scripts.driving import LAPTOP
from tests.support.app import RACE
from tests.support.browser import PHONE, needs_chromium, serious_faults
from tests.support.hand_play import (
    ANN,
    BOB,
    CY,
    before_turn_two,
    eventful_race,
    logged,
    play,
    short_race,
    sitting,
    waiting,
)
from tests.support.leagues import LEAGUE, sample_league
from tests.support.operations import add_driver, change, events, run_season
from tests.support.reports import AWKWARD, awkward_season

pytestmark = needs_chromium

ZOOMED_LAPTOP = 1093, 520


def bob_behind_ann():
    league = short_race()
    before_turn_two(league, BOB, CY)
    with sitting(league) as hand:
        hand.answer()


@pytest.fixture
def league(built):
    return built(bob_behind_ann)


def to_the_board(seat, app):
    seat.browser.get(app.origin + RACE)
    seat.see("#headline")


def battles(league):
    return [(event.car, event.dice, event.other_dice) for event in logged(league, "battle")]


def test_a_weekend_with_typed_dice_ends_as_in_the_terminal(built, seat, app, fnexx):
    league = built(eventful_race)
    for maker in ("Yokosuka", "Vacheron"):
        for compound in ("soft", "hard"):
            change(league, "tyres", maker, compound=compound, life=3, fade=4)
    shutil.copy(LEAGUE, "terminal.db")
    to_the_board(seat, app)
    seat.take_charge("all", "all")
    dice, typed = Random(3), []
    while not seat.texts(".chequered"):
        typed.append(seat.play_on(dice).strip())
    seat.see("#finish .podium")

    play(fnexx, *typed, options="--db terminal.db --manage all --dice all")
    assert fnexx.json("log 1") == fnexx.json("--db terminal.db log 1")
    results = fnexx.json("--db terminal.db results 1")
    assert seat.texts("#finish .podium b") == [row["driver"] for row in results[:3]]
    assert {"battle", "pit_stop", "trouble"} <= {event.kind for event in events(league)}


@pytest.mark.parametrize("input_method", [False, True])
def test_keys_typed_ahead_of_a_slow_server_are_used_in_order(league, seat, app, input_method):
    to_the_board(seat, app)
    seat.browser.set_network_conditions(latency=150, throughput=10**8)
    seat.type_ahead("3524" + "0" + "5612", input_method)
    assert seat.run("return document.getElementById('race').ariaBusy") == "true"
    seat.settle()
    seat.browser.delete_network_conditions()
    assert battles(league) == [(BOB, [3, 5], [2, 4]), (3, [5, 6], [1, 2])]
    assert len(logged(league, "hold", CY)) == 1


def test_dice_wait_in_view_for_a_choice_that_comes_among_them(built, seat, app):
    league = built(short_race)
    to_the_board(seat, app)
    seat.take_charge("all", ANN)
    seat.press("34" + "6541")
    assert seat.text("#headline").startswith("Which tyres does Ann qualify on?")
    assert seat.text("#ahead span") == "6 5 4 1"
    seat.press(".+\n")
    assert [(it.compound, it.dice) for it in logged(league, "attempt")] == [("hard", [6, 5, 4])]
    assert seat.run("return document.getElementById('ahead').hidden")


def test_dice_typed_while_the_computer_rolls_are_declined_with_the_reason(built, seat, app):
    built(short_race)
    to_the_board(seat, app)
    seat.take_charge("auto", ANN)
    seat.press("35")
    assert "The computer is rolling" in seat.text("#notice")
    assert seat.run("return document.getElementById('ahead').hidden")


def test_half_a_roll_is_shown_and_can_be_erased_or_finished_by_a_click(league, seat, app):
    to_the_board(seat, app)
    seat.press("6\n")
    assert "One die is in" in seat.text("#notice")
    seat.press(".3")
    assert seat.run("return document.querySelector('.slot').dataset.face") == "3"
    seat.click("[data-slot='1'][value='5']")
    seat.settle()
    seat.press("24-/")
    assert battles(league) == [(BOB, [3, 5], [2, 4])]


def test_a_double_click_answers_once(league, seat, app):
    to_the_board(seat, app)
    hold = seat.run("return document.querySelector('[data-key=\"0\"]').getBoundingClientRect()")
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": hold["x"] + 9, "y": hold["y"] + 9, "button": "left"}
            seat.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event | {"clickCount": count})
        seat.settle()  # so that the second lands on the next question's button
    assert [event.car for event in logged(league, "hold")] == [BOB]


@pytest.mark.own_process
def test_reload_back_and_restart_resume_at_the_same_question(league, seat, app):
    to_the_board(seat, app)
    seat.press("35")
    question = seat.text("#question")
    seat.browser.refresh()
    assert seat.text("#question") == question
    seat.click(".way-out")
    seat.see("#play")
    seat.browser.back()
    assert seat.text("#question") == question

    app.process.kill()
    seat.see("#gone")
    seat.type_ahead("66")
    seat.click("[data-erase]")
    seat.type_ahead("240")
    assert f"python scripts/run.py app --port {app.port}" in seat.text("#gone")
    with running_app(Path.cwd(), port=app.port):
        seat.settle()
        assert seat.run("return document.getElementById('gone').hidden")
        assert battles(league) == [(BOB, [3, 5], [2, 4])]
        assert len(logged(league, "hold", CY)) == 1
        seat.browser.get("about:blank")
    assert all("ERR_" in entry["message"] for entry in seat.browser.get_log("browser"))


def test_two_tabs_cannot_both_answer(league, seat, app):
    to_the_board(seat, app)
    browser, first = seat.browser, seat.browser.current_window_handle
    seat.run("Object.defineProperty(document, 'hidden', {value: true})")  # so it does not look
    browser.switch_to.new_window("tab")
    to_the_board(seat, app)
    seat.press("3524")
    browser.close()
    browser.switch_to.window(first)
    assert seat.text("#headline").startswith("Bob")
    seat.press("66")
    assert "moved on elsewhere" in seat.text("#notice")
    assert seat.text("#headline").startswith("Cy")
    assert (battles(league), logged(league, "challenge")) == ([(BOB, [3, 5], [2, 4])], [])


def test_the_page_follows_a_command_in_the_terminal(league, seat, app, fnexx):
    to_the_board(seat, app)
    seat.press("6")
    play(fnexx, "hold")
    seat.until("document.getElementById('headline').innerText.startsWith('Cy')")
    assert seat.text("#notice") == "Keys not used: 6"


def test_a_car_is_dragged_and_slides(league, seat, app):
    prefer(seat.browser, motion="no-preference")
    to_the_board(seat, app)
    ann, cy = (seat.browser.find_element("css selector", f".token[data-car='{n}']") for n in (0, 2))
    square = (cy.location["x"] - ann.location["x"]) // 2
    seat.run("addEventListener('transitionrun', (it) => (window.slid = it.target.dataset.car))")
    ActionChains(seat.browser).drag_and_drop_by_offset(ann, square, 300).perform()  # off the track
    ActionChains(seat.browser).drag_and_drop_by_offset(cy, -4 * square, 0).perform()
    seat.settle()
    assert [(it.car, it.squares) for it in logged(league, "ruling")] == [(CY, 4)]
    assert seat.texts("#tower tbody th span")[:3] == ["Cy", "Ann", "Bob"]
    assert seat.until("window.slid")


def test_a_die_is_corrected_from_the_log_and_a_note_is_written(league, seat, app):
    to_the_board(seat, app)
    seat.press("3524")
    seat.click("#outcome .roll:last-child")
    seat.see(".was")
    seat.type_ahead("65")
    seat.see("#panel [data-first]")
    assert battles(league) == [(BOB, [3, 5], [2, 4])]
    ActionChains(seat.browser).send_keys(Keys.ENTER).perform()
    seat.settle()
    assert battles(league) == [(BOB, [3, 5], [6, 5])]

    seat.click("#tools [data-panel=referee]")
    seat.click("#note")
    ActionChains(seat.browser).send_keys("1コーナーで0.5秒差").perform()
    seat.browser.refresh()
    seat.click("#tools [data-panel=referee]")
    seat.click("#panel .primary")
    seat.settle()
    assert [it.reason for it in logged(league, "ruling")] == ["1コーナーで0.5秒差"]
    assert waiting(league) == (2, "attack")
    assert seat.run("return sessionStorage.length") == 0

    seat.click(".token[data-car='0']")
    seat.click("[name=amount]")
    ActionChains(seat.browser).send_keys("3", Keys.ENTER).perform()
    seat.settle()
    assert logged(league, "ruling")[-1].amount == 3


def test_watching_plays_on_until_it_is_paused(league, seat, app):
    to_the_board(seat, app)
    seat.run("document.getElementById('pace').selectedIndex = 2")
    seat.click("#watch")
    seat.until("document.querySelector('.turn').innerText.startsWith('Turn 3')")
    seat.click("#watch")
    seat.settle()
    paused = len(events(league))
    seat.browser.execute_async_script("setTimeout(arguments[0], 700)")
    assert (len(events(league)), seat.text("#watch")) == (paused, "Watch")


def thirty_cars():
    league = sample_league()
    for name in (
        "アイルトン・セナ",
        "ネルソン・ピケ",
        "Max O'Neil-Featherstonehaugh",
        "鈴木 亜久里",
    ):
        add_driver(league, name, "Pampero")
    change(league, "drivers", "Chapman", number=None)


OUT_OF_SIGHT = """
const parts = "#status > *, .token:not(.gone), #tower tr, #tools button, #question > *, #rolls";
return [...document.querySelectorAll(parts)].filter((it) => {
  const { top, left, right, bottom } = it.getBoundingClientRect();
  const frame = it.closest("#tower, #desk, #track, .bar, #tools").getBoundingClientRect();
  const floor = Math.min(arguments[0], frame.bottom + 1);
  return top < 0 || left < 0 || right > innerWidth || bottom > floor;
}).map((it) => it.innerText);
"""


@pytest.mark.parametrize("language", ["en", "ja"])
def test_thirty_cars_fit_a_laptop_without_scrolling_and_a_phones_width(built, seat, app, language):
    built(thirty_cars)
    seat.browser.add_cookie({"name": "fnexx-language", "value": language})
    to_the_board(seat, app)
    seat.take_charge("all", "all")
    dice = Random(1)
    for _turn in range(12):
        for _answer in range(3):
            seat.play_on(dice)
            assert seat.run(OUT_OF_SIGHT, LAPTOP[1]) == []
        seat.press("*")
    assert len(seat.texts("#tower tbody tr")) == 30
    assert {"セナ", "ピケ"} <= set(seat.texts("#tower tbody th span"))
    assert seat.run("return document.documentElement.scrollHeight") == LAPTOP[1]
    resize(seat.browser, *ZOOMED_LAPTOP)
    seat.until("document.getElementById('track').offsetHeight < 120")
    assert seat.run(OUT_OF_SIGHT, ZOOMED_LAPTOP[1]) == []
    resize(seat.browser, *PHONE)
    seat.until("document.getElementById('track').offsetHeight > 200")
    assert seat.run(OUT_OF_SIGHT, 10_000) == []
    assert seat.run("return document.documentElement.scrollWidth") <= PHONE[0]


def test_names_stay_text_and_the_language_is_switched(prepared, seat, app):
    prepared(awkward_season)
    to_the_board(seat, app)
    seat.take_charge("auto")
    seat.press("**")
    seat.click(".language")
    seat.until("document.documentElement.lang === 'ja' && document.querySelector('#tower tr')")
    titles = seat.run("return [...document.querySelectorAll('#tower button')].map(it => it.title)")
    assert sorted(titles) == sorted(AWKWARD)
    assert seat.text("h1") == "第1戦 · <img src=x> #"
    seat.click("[data-act='act=finish']")
    seat.see("#finish .podium")
    assert set(seat.texts("#finish .podium b")) <= set(AWKWARD)
    assert seat.run("return document.images.length") == 0


@pytest.mark.axe
@pytest.mark.parametrize("colours", ["light", "dark"])
def test_axe_finds_nothing_serious(built, seat, app, colours):
    faults = serious_faults(seat)
    run_season(built(sample_league), until=2)
    prefer(seat.browser, colours)
    for page in ("/seasons/1/results", "/seasons/1/round-3/board"):
        seat.browser.get(app.origin + page)
        faults += serious_faults(seat)
    seat.take_charge("all", ANN)
    dice = Random(1)
    for keys in ("34\n", "*", "*" * 12):
        seat.press(keys)
        seat.play_on(dice)
        faults += serious_faults(seat)
    while not seat.texts("#desk .roll"):  # behind the safety car, nothing is rolled
        seat.play_on(dice)
    panels = [
        f"#tools [data-panel={name}]" for name in ("charge", "referee", "log", "odds", "keys")
    ]
    for opener in ("#tower button", "#desk .roll", *panels):
        seat.click(opener)
        seat.see("#panel h2")
        faults += serious_faults(seat)
        seat.click("#panel .close")
    seat.click("[data-act='act=finish']")
    seat.see("#finish .podium")
    assert faults + serious_faults(seat) == []
