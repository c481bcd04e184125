"""How much room text takes, in points.

A workbook cannot know which font will stand in for its own, so these are the widths of the widest
usual substitute, DejaVu Sans.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from wcwidth import wcwidth

from fnexx.exporting.workbooks.styles import BODY, Style

PADDING = 5.0
"""What a cell keeps clear at its two sides together."""

_EMS = {" ijlI.,:;'|!/": 0.32, "ftr()[]-": 0.41, "csz": 0.54, "mwMW%@…—": 0.97, "+−×=#": 0.84}
_BOLD = 1.14
# Japanese breaks between any two characters, though not before closing punctuation.
_UNBREAKABLE = re.compile(r"[\u2e80-\uffff][、。）」ー・]* *|[^- \u2e80-\uffff]+-? *|[- ]")


def text_width(text: str, style: Style = BODY) -> float:
    return sum(_ems(character, style.bold) for character in text) * style.size


def column_width(texts: Iterable[str], least: float, most: float, style: Style = BODY) -> float:
    """Wide enough for each of these on one line, within bounds."""
    widest = max((text_width(text, style) for text in texts), default=0) + PADDING + 1
    return min(max(widest, least), most)


def text_height(lines: int, style: Style = BODY) -> float:
    return lines * style.size * 1.22 + 1.5


@lru_cache(maxsize=4096)
def line_count(text: str, width: float, style: Style = BODY) -> int:
    """The lines that `text` takes in a cell this wide."""
    room, lines = max(width - PADDING, style.size), 0
    for paragraph in text.split("\n"):
        lines, used = lines + 1, 0.0
        for word in _UNBREAKABLE.findall(paragraph):
            length = text_width(word.rstrip(), style)
            if used and used + length > room:
                lines, used = lines + 1, 0
            broken = int((length - 0.01) // room) if length > room else 0
            lines, used = lines + broken, used + text_width(word, style) - broken * room
    return lines


def shortened(text: str, width: float, lines: int, style: Style = BODY) -> str:
    """As much as fits, ending in an ellipsis if that is not all."""
    if line_count(text, width, style) <= lines:
        return text
    while text and line_count(f"{text}…", width, style) > lines:
        text = text[: -max(1, len(text) // 20)]
    return f"{text.rstrip()}…"


@cache
def _ems(character: str, bold: bool) -> float:
    if wcwidth(character) == 2:
        return 1.0
    usual = 0.72 if character.isupper() else 0.63
    ems = next((ems for group, ems in _EMS.items() if character in group), usual)
    return ems * _BOLD if bold else ems
