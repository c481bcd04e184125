"""Make the manual's pictures of the app, by playing the sample league in each language.

Usage: python scripts/app_pictures.py
"""

import io
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from app_process import running_app
from chromium import chromium, missing_programs, prefer, resize
from driving import LAPTOP, Seat
from openpyxl import Workbook
from PIL import Image
from selenium.webdriver import Keys

from fnexx.api import open_league
from fnexx.common.i18n import LANGUAGES
from fnexx.league.league import DEFAULT_PATH

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SEED, TURN, ROLLS = 7, 14, 12
# A player's own sheet: a title, a column that fnexx cannot know, and a line of averages.
SHEETS = {
    "en": """2027 entry list
        Driver,Team,High,Medium,Low,Street,Pace in rain
        Nadia Ferrante,Kestrel,7,7,6,1,0
        Oskar Lindqvist,Kestrel,6,6,6,0,1
        Rin Saotome,Akatsuki,6,7,7,0,1
        Théo Garnier,Akatsuki,6,5,6,1,0
        Average,,6.25,6.25,6.25""",
    "ja": """2027年 エントリーリスト
        ドライバー,チーム,高速,中速,低速,市街地,度胸
        ナディア・フェランテ,ケストレル,7,7,6,1,0
        オスカー・リンドクヴィスト,ケストレル,6,6,6,0,1
        早乙女 凛,アカツキ,6,7,7,0,1
        テオ・ガルニエ,アカツキ,6,5,6,1,0
        平均,,6.25,6.25,6.25""",
}


def scenes(seat: Seat, origin: str, folder: Path, language: str) -> Iterator[str]:
    """Yields each picture's name while the browser shows it."""
    browser, season = seat.browser, f"{origin}/seasons/1"
    seat.run("document.querySelector('[name=name]').value = '2027'")
    seat.run("document.querySelector('#start + .lede').remove()")  # it names this computer's folder
    yield "start"
    browser.find_element("name", "seed").send_keys(str(SEED), Keys.ENTER)
    seat.click("#play")
    to_a_battle(seat)
    yield "board"

    league = open_league(folder / DEFAULT_PATH)
    league.run_season(until=6)
    browser.get(season)
    yield "season"
    browser.get(f"{season}/roster/drivers")
    seat.see("[role=grid] td")
    yield "roster"
    browser.get(f"{season}/import")
    browser.find_element("name", "file").send_keys(str(own_workbook(folder, language)))
    seat.see("#cells")
    yield "import"
    browser.get(f"{season}/rules")
    bonus = browser.find_element("name", "points.fastest_lap")
    bonus.send_keys(Keys.END, Keys.BACKSPACE, "1", Keys.ENTER)
    seat.wait_for(lambda: "1" in seat.texts(".values b"))
    yield "rules"

    league.run_season()
    browser.get(f"{season}/winter")
    to_the_market(seat)
    yield "market"


def to_a_battle(seat: Seat) -> None:
    dice = Random(SEED)
    seat.take_charge("auto")
    seat.press("*" * TURN)
    seat.click("[data-panel=charge]")
    seat.take_charge("all", 2, 3)
    for _roll in range(ROLLS):
        seat.play_on(dice)
    while not seat.text(".side .total"):
        seat.play_on(dice)
    seat.press("5")


def to_the_market(seat: Seat) -> None:
    seat.run("document.querySelector('[name=seed]').value = '4'")
    seat.run("document.querySelector('[name=steps][value=suppliers]').click()")
    seat.run("document.querySelectorAll('[name=managed]')[3].click()")
    seat.click("#begin")
    seat.see("#winter")
    while not seat.text(".options .seat"):
        go_on(seat)


def go_on(seat: Seat) -> None:
    before = seat.text("#winter")
    seat.type_ahead("\n")
    seat.wait_for(lambda: seat.text("#winter") != before)


def own_workbook(folder: Path, language: str) -> Path:
    workbook, path = Workbook(), folder / "2027.xlsx"
    for line in SHEETS[language].splitlines():
        workbook.worksheets[0].append([cell or None for cell in line.strip().split(",")])
    workbook.save(path)
    return path


def make_pictures(folder: Path, language: str) -> None:
    with running_app(folder, "--lang", language) as app, chromium() as browser:
        resize(browser, *LAPTOP)
        prefer(browser)
        browser.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        browser.get(app.address)
        for name in scenes(Seat(browser), app.origin, folder, language):
            away = {"type": "mouseMoved", "x": 0, "y": 0}
            browser.execute_cdp_cmd("Input.dispatchMouseEvent", away)
            picture = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
            path = IMAGES / (f"{name}.png" if language == "en" else f"{name}.{language}.png")
            picture.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)
            print(path)


def main() -> None:
    if missing := missing_programs():
        sys.exit(f"Not on PATH: {', '.join(missing)}")
    for language in LANGUAGES:
        with tempfile.TemporaryDirectory() as folder:
            make_pictures(Path(folder), language)


if __name__ == "__main__":
    main()
