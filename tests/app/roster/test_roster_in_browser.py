import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from scripts.chromium import prefer
from tests.support.browser import needs_chromium, serious_faults
from tests.support.operations import change, id_of, remove

pytestmark = needs_chromium
DOWN, RIGHT, TAB, ENTER = Keys.DOWN, Keys.RIGHT, Keys.TAB, Keys.ENTER


class Sheet:
    """A roster page, at the keyboard."""

    def __init__(self, seat, origin):
        self.seat, self.browser, self.origin = seat, seat.browser, origin

    def open(self, address):
        self.browser.get(f"{self.origin}/seasons/1/roster/{address}")
        self.settle()

    def settle(self):
        self.seat.until(
            "document.querySelector('#roster[aria-busy=false]')"
            " && !document.querySelector('form[aria-busy=true]')"
            " || document.getElementById('confirm').open"
        )

    def press(self, *keys, holding=()):
        actions = ActionChains(self.browser)
        for key in holding:
            actions.key_down(key)
        actions.send_keys(*keys)
        for key in holding:
            actions.key_up(key)
        actions.perform()
        self.settle()

    def control(self, key):
        self.press(key, holding=[Keys.CONTROL])

    def click(self, selector):
        self.seat.click(selector)
        self.settle()

    def paste(self, text):
        self.seat.run(
            """const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", arguments[0]);
            const event = new ClipboardEvent("paste", { clipboardData });
            document.activeElement.dispatchEvent(event);""",
            text,
        )
        self.settle()

    def column(self, field):
        return self.seat.texts(f"td[data-field={field}]")[:-1]

    @property
    def place(self):
        return self.browser.switch_to.active_element.get_attribute("aria-label")


@pytest.fixture
def sheet(league, seat, app):
    return Sheet(seat, app.origin)


def test_typing_refusals_and_undo_as_in_a_spreadsheet(sheet, seat, league):
    sheet.open("drivers?name=Bob&field=high")
    assert sheet.place == "Bob High"
    sheet.press("7", TAB, "8", ENTER, "1", Keys.ESCAPE, Keys.F2, "0", ENTER)
    assert (sheet.column("high"), sheet.place) == ([*"67", "60", *"666"], "Di High")
    assert "Cy's High, 6 → 60" in seat.text("#undo")
    sheet.control("z")
    sheet.control("z")
    sheet.control("y")
    assert (sheet.column("high"), sheet.column("medium")) == ([*"676666"], [*"686666"])

    sheet.press("fast", ENTER)
    assert (seat.text("td.refused"), sheet.place) == ("fast", "Di High")
    assert "a whole number" in seat.text("#reason")
    sheet.press(Keys.DELETE)
    assert (seat.texts("td.refused"), len(seat.texts("td.missing"))) == ([], 1)

    change(league, "drivers", "Di", high=2)
    sheet.press("3", ENTER)
    assert "changed elsewhere" in seat.text(".unsaved")
    sheet.press(Keys.ESCAPE)
    assert sheet.column("high")[3] == "2"
    change(league, "drivers", "Ed", high=4)
    sheet.press("5", TAB)
    sheet.click("[data-unsaved=again]")
    assert "Ed's High, 4 → 5" in seat.text("#undo")

    sheet.click("th[data-field=high]")
    sheet.browser.refresh()
    sheet.settle()
    assert (sheet.column("name")[0], sheet.place) == ("Di", "Ed Medium")
    sheet.press(Keys.ESCAPE, TAB)
    assert not seat.run("return document.activeElement.closest('.grid')")


def test_an_input_method_a_drop_down_and_a_new_row(sheet, seat, league):
    sheet.open("drivers")
    sheet.press(DOWN * 6)
    composing = {"text": "たな", "selectionStart": 2, "selectionEnd": 2}
    sheet.browser.execute_cdp_cmd("Input.imeSetComposition", composing)
    assert seat.run("return document.querySelector('.editing input').value") == "たな"
    sheet.browser.execute_cdp_cmd("Input.insertText", {"text": "田中"})
    sheet.press(TAB, "g", TAB, "44", ENTER, Keys.UP, RIGHT)
    assert [sheet.column(it)[6:] for it in ("name", "team", "number")] == [
        ["田中"],
        ["Green"],
        ["44"],
    ]
    sheet.press(DOWN, holding=[Keys.ALT])
    assert seat.texts("#options div") == ["Red", "Blue", "Green"]
    sheet.press(Keys.UP, ENTER)
    assert sheet.column("team")[6] == "Blue"

    sheet.open("tyres")
    sheet.click("[data-tool=add]")
    sheet.press("Yoko", TAB, "Monsoon", TAB, "3", TAB)
    assert sheet.column("grip")[sheet.column("compound").index("Monsoon")] == "3"
    assert not seat.run("return document.querySelector('.unsaved').checkVisibility()")

    remove(league, "tyres", "Vacheron", "soft")
    sheet.open("tyres?name=Vacheron&compound=soft&field=grip")
    sheet.press("4", TAB)
    assert (sheet.place, sheet.column("compound").count("soft")) == ("Vacheron soft Life", 2)


def test_blocks_go_through_the_clipboard_in_one_step(sheet, seat):
    sheet.open("drivers?name=Flo&field=name")
    sheet.paste('Driver\tTeam\tNo.\r\nFlo\tGreen\t6\r\n"Gus ""G"""\tPink\t7\r\nHal\tPink\tx\r\n')
    assert seat.texts("td.refused") == ["Pink", "Pink", "x"]
    sheet.click("tbody tr:nth-child(8) [data-field=number]")
    sheet.press("8", ENTER)
    sheet.click("[data-unsaved=add-named]")
    assert sheet.column("name")[5:] == ["Flo", 'Gus "G"', "Hal"]
    assert "3 rows of Drivers" in seat.text("#undo")

    sheet.click("tbody tr:nth-child(7) [data-field=team]")
    sheet.press(DOWN, RIGHT, holding=[Keys.SHIFT])
    sheet.control("c")
    sheet.press(Keys.UP * 6)
    sheet.control("v")
    assert (sheet.column("team")[:3], sheet.column("number")[:2]) == (
        ["Pink", "Pink", "Blue"],
        ["7", "8"],
    )
    sheet.control("z")
    sheet.control("z")
    assert (len(sheet.column("name")), set(sheet.column("number"))) == (6, {""})

    cell, _second, third, *_rest = sheet.browser.find_elements(
        By.CSS_SELECTOR, "td[data-field=low]"
    )
    ActionChains(sheet.browser).drag_and_drop(cell, third).perform()
    sheet.press("2")
    sheet.control(ENTER)
    assert sheet.column("low") == [*"222666"]
    cell = sheet.browser.find_element(By.CSS_SELECTOR, "td[data-field=low]")
    ActionChains(sheet.browser).double_click(cell).perform()
    assert seat.run("return document.querySelector('.editing input').value") == "2"


def test_the_tools_and_moving_rounds(sheet, seat):
    sheet.open("calendar")
    first, second, third = sheet.column("circuit")
    sheet.press(DOWN, DOWN, holding=[Keys.ALT, Keys.SHIFT])
    assert sheet.column("circuit") == [second, third, first]
    sheet.control("-")
    assert first in seat.text("#confirm")
    sheet.press(TAB, ENTER)
    assert sheet.column("circuit") == [second, third]

    sheet.open("drivers?name=Ann&field=team")
    sheet.press("Blue", ENTER)
    sheet.click("#notes [data-tool=swap]")
    sheet.press("Cy", TAB, TAB, TAB, ENTER)
    assert sheet.column("team")[:3] == ["Blue", "Red", "Red"]
    sheet.press(RIGHT * 4)
    sheet.press(DOWN, holding=[Keys.SHIFT])
    sheet.click("[data-tool=adjust]")
    sheet.press("much", ENTER)
    assert "cannot be" in seat.text("#adjust .refusal")
    sheet.press(Keys.BACKSPACE * 4, "-2", ENTER)
    assert (sheet.column("high"), sheet.place) == ([*"446666"], "Ann High")


def test_a_team_sheet_follows_its_ratings_and_conditions(sheet, seat, league):
    def totals():
        return [int(it) for it in seat.texts(".values dl > :last-child dd")]

    sheet.open(f"teams/{id_of(league, 'teams', 'Red')}")
    before, speed = totals(), seat.run("return document.getElementById('roster').dataset.inForce")
    sheet.click(f"[data-kind=drivers] td[data-field={speed}]")
    sheet.press("9", ENTER)
    assert totals() == [before[0] + 3, before[1]]
    seat.run("document.querySelector('[name=weather]').focus()")
    sheet.press(DOWN)
    wet = totals()
    assert wet[1] < before[1]
    sheet.browser.refresh()
    sheet.settle()
    assert totals() == wet


@pytest.mark.axe
@pytest.mark.parametrize("colours", ["light", "dark"])
def test_axe_finds_nothing_serious(sheet, seat, league, colours):
    prefer(sheet.browser, colours)
    sheet.open("drivers?name=Ann&field=low")
    sheet.press(Keys.DELETE, Keys.HOME)
    sheet.paste("Ann\tPink")
    assert serious_faults(seat) == []
    sheet.press(DOWN, holding=[Keys.ALT])
    assert serious_faults(seat) == []
    sheet.press(Keys.ESCAPE, Keys.ESCAPE)
    sheet.click("[data-tool=swap]")
    assert serious_faults(seat) == []
    sheet.open(f"teams/{id_of(league, 'teams', 'Red')}")
    assert serious_faults(seat) == []
