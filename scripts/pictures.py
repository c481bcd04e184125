"""Make the manual's pictures of the exports. Needs LibreOffice and Poppler's pdftoppm."""

import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SEED, DOTS_AN_INCH = "7", "84"
# Each picture's command, and the page of its PDF.
PICTURES = {
    "race-sheet": ("export sheet --round 7", 4),
    "race-board": ("export sheet --round 7", 3),
    "standings": ("export standings", 1),
}
ENDINGS = {"en": "", "ja": ".ja"}


def fnexx(line: str, folder: str, lang: str = "en") -> None:
    command = [sys.executable, "-m", "fnexx", "--lang", lang, "--db", "league.db", *line.split()]
    environment = os.environ | {"FNEXX_HOME": folder}
    subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        fnexx(f"season new 2027 --seed {SEED}", folder)
        fnexx("season run", folder)
        for (stem, (line, page)), (lang, ending) in product(PICTURES.items(), ENDINGS.items()):
            name = stem + ending
            fnexx(f"{line} -o {name}.pdf", folder, lang)
            options = ["-png", "-singlefile", "-r", DOTS_AN_INCH, "-f", str(page)]
            subprocess.run(
                ["pdftoppm", *options, f"{name}.pdf", IMAGES / name], cwd=folder, check=True
            )
            print(IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
