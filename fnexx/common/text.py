"""Keeping text from acting on whatever shows it.

Names, notes, cells and file names are stored and passed about as they are. Everything that leaves
fnexx goes through `harmless`, so it does not matter how or in which release a text got in.
"""

import re

_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029"
_NO_CHARACTERS = r"\ud800-\udfff\ufffe\uffff"
# Embeddings, overrides and isolates reorder what follows them. Web pages wrap names in them.
_DIRECTIONS = r"\u202a-\u202e\u2066-\u2069"

UNPRINTABLE = re.compile(rf"[\t\n{_CONTROLS}{_NO_CHARACTERS}]")
_DIRECTION = re.compile(f"[{_DIRECTIONS}]")
_HARMFUL = re.compile(f"[{_CONTROLS}{_NO_CHARACTERS}{_DIRECTIONS}]")
_JSON_ESCAPE = re.compile(r"(\\\\)|\\(?:u00[01][0-9a-f]|[bfr])")
_MARK = "\ufffd"


def harmless(text: str) -> str:
    """With nothing that can steer a terminal, reverse a line or fail to encode. Lines are kept."""
    return _HARMFUL.sub(_stand_in, text)


def harmless_json(json_text: str) -> str:
    """Of JSON that was written without `ensure_ascii`. Its reader would bring escapes to life."""
    return harmless(_JSON_ESCAPE.sub(lambda found: found[1] or _MARK, json_text))


def without_directions(text: str) -> str:
    return _DIRECTION.sub("", text)


def _stand_in(found: re.Match[str]) -> str:
    if _DIRECTION.match(found[0]):
        return ""
    return " " if found[0].isspace() else _MARK
