"""List the messages that lack a Japanese translation, as entries to paste into a .po file.

Usage: python scripts/translations.py [FILE_OR_FOLDER]...
"""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from fnexx.league.rulesets import WORDED_COMMENT

ROOT = Path(__file__).resolve().parent.parent
SOURCES = (ROOT / "fnexx", ROOT / "data")
CATALOGS = ROOT / "data" / "locale" / "ja"
EXTRACTORS = {".py": "python", ".jinja": "jinja2.ext:babel_extract"}

Key = tuple[str | None, str]


def key(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid


def messages(places: Iterable[Path] = SOURCES) -> dict[Key, polib.POEntry]:
    """Every message marked for translation in these files and folders."""
    files = (file for place in places for file in [place, *sorted(place.rglob("*"))])
    found = (entry for file in files if file.is_file() for entry in _extract(file))
    return {key(entry): entry for entry in found}


def translations() -> list[tuple[Path, polib.POEntry]]:
    return [
        (path, entry)
        for path in sorted(CATALOGS.glob("*.po"))
        for entry in polib.pofile(str(path), encoding="utf-8").translated_entries()
    ]


def _extract(file: Path) -> Iterator[polib.POEntry]:
    if file.name == "rules.toml":  # its comments are the meanings that `rules show` prints
        for _mark, comment in re.findall(WORDED_COMMENT, file.read_text(encoding="utf-8")):
            yield polib.POEntry(msgid=comment)
    if file.suffix not in EXTRACTORS:
        return
    for _line, text, _comments, context in extract_from_file(
        EXTRACTORS[file.suffix], file, DEFAULT_KEYWORDS
    ):
        if isinstance(text, str):
            yield polib.POEntry(msgid=text, msgctxt=context)
        else:
            yield polib.POEntry(msgid=text[0], msgid_plural=text[1], msgstr_plural={0: ""})


def main() -> None:
    done = {key(entry) for _path, entry in translations()}
    for wanted, entry in messages([Path(arg) for arg in sys.argv[1:]] or SOURCES).items():
        if wanted not in done:
            print(entry.__unicode__(wrapwidth=0))


if __name__ == "__main__":
    main()
