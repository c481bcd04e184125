"""Make the manual's picture of the driver market, after a season of the sample league.

Usage: python scripts/winter_picture.py
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from app_process import FNEXX, running_app
from chromium import chromium, missing_programs, prefer, resize
from driving import Seat
from PIL import Image

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "market.png"
COMMANDS = (
    "season new 2027 --seed 1",
    "season run",
    "offseason 2028 --seed 4 --play --manage Kurogane --skip suppliers",
)
TO_THE_MARKET = b"\n" * 5


def screenshot(folder: Path) -> bytes:
    for line in COMMANDS:
        command = [*FNEXX, *line.split()]
        subprocess.run(command, cwd=folder, input=TO_THE_MARKET, capture_output=True, check=True)
    with running_app(folder, "--lang", "en") as app, chromium() as browser:
        resize(browser, 1366, 800)
        prefer(browser)
        browser.get(app.address)
        browser.get(f"{app.origin}/seasons/1/winter")
        Seat(browser).see(".options .seat")
        return browser.get_screenshot_as_png()


def main() -> None:
    if missing := missing_programs():
        sys.exit(f"Not on PATH: {', '.join(missing)}")
    with tempfile.TemporaryDirectory() as folder:
        Image.open(io.BytesIO(screenshot(Path(folder)))).save(PICTURE, optimize=True)
    print(PICTURE)


if __name__ == "__main__":
    main()
