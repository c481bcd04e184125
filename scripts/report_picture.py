"""Make the report's picture in each language: a sample round, with its replay mid-race.

Usage: python scripts/report_picture.py
"""

import io
import sys
import tempfile
from pathlib import Path

from chromium import chromium, missing_programs, prefer, resize
from PIL import Image
from selenium.webdriver import Keys

from fnexx.common.i18n import speaking
from fnexx.exporting.report.page import web_page
from fnexx.league import seasons
from fnexx.league.league import League
from fnexx.league.races import racing

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
PICTURES = {"en": "report.png", "ja": "report.ja.png"}
SEED, ROUND, TURN = 7, 8, 13
WIDTH, HEIGHT = 1200, 1704


def screenshot(page: Path) -> bytes:
    with chromium() as browser:
        resize(browser, WIDTH, HEIGHT)
        prefer(browser)
        browser.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        browser.get(f"{page.as_uri()}#round-{ROUND}")
        browser.find_element("css selector", ".shown input").send_keys(Keys.RIGHT * TURN)
        browser.execute_script("document.activeElement.blur(); scrollTo(0, 0)")
        return browser.get_screenshot_as_png()


def main() -> None:
    if missing := missing_programs():
        sys.exit(f"Not on PATH: {', '.join(missing)}")
    with tempfile.TemporaryDirectory() as folder:
        league, page = League(Path(folder, "league.db"), create=True), Path(folder, "report.html")
        seasons.start(league, seasons.NewSeason("2027", SEED))
        for _round in range(ROUND):
            racing.race(league)
        for language, name in PICTURES.items():
            with speaking(language), league.reading() as season:
                page.write_bytes(web_page(season, page).files[page])
            picture = Image.open(io.BytesIO(screenshot(page))).convert("RGB")
            picture.quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    main()
