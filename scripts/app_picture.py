"""Make the READMEs' pictures of the board: a battle of the sample league, in each language.

Usage: python scripts/app_picture.py
"""

import io
import sys
import tempfile
from pathlib import Path
from random import Random

from app_process import running_app
from chromium import chromium, missing_programs, prefer, resize
from driving import LAPTOP, Seat
from PIL import Image

from fnexx.league import seasons
from fnexx.league.league import DEFAULT_PATH, League

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
PICTURES = {"en": "board.png", "ja": "board.ja.png"}
SEED, TURN, ROLLS = 7, 14, 12


def screenshot(folder: Path, language: str) -> bytes:
    seasons.start(League(folder / DEFAULT_PATH, create=True), seasons.NewSeason("2027", SEED))
    with running_app(folder, "--lang", language) as app, chromium() as browser:
        seat, dice = Seat(browser), Random(SEED)
        resize(browser, *LAPTOP)
        prefer(browser)
        browser.get(app.address)
        seat.click("#play")
        seat.take_charge("auto")
        seat.press("*" * TURN)
        seat.click("[data-panel=charge]")
        seat.take_charge("all", 2, 3)
        for _roll in range(ROLLS):
            seat.play_on(dice)
        while not seat.text(".side .total"):
            seat.play_on(dice)
        seat.press("5")
        browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": 0, "y": 0})
        return browser.get_screenshot_as_png()


def main() -> None:
    if missing := missing_programs():
        sys.exit(f"Not on PATH: {', '.join(missing)}")
    for language, name in PICTURES.items():
        with tempfile.TemporaryDirectory() as folder:
            picture = Image.open(io.BytesIO(screenshot(Path(folder), language)))
        picture.save(IMAGES / name, optimize=True)
        print(IMAGES / name)


if __name__ == "__main__":
    main()
