"""How much room text takes, in points.

A workbook cannot know which font will stand in for its own, so these are the widths of the widest
usual substitute, DejaVu Sans.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from math import inf

from wcwidth import wcwidth

from fnexx.exporting.workbooks.styles import BODY, Style

PADDING = 5.0
"""What a cell keeps clear at its two sides together."""

_EMS = {" ijlI.,:;'|!/": 0.32, "ftr()[]-": 0.41, "csz": 0.54, "mwMW%@…—": 0.97, "+−×=#": 0.84}
_BOLD = 1.14
# Japanese breaks between any two characters, though not before closing punctuation.
_UNBREAKABLE = re.compile(r"[\u2e80-\uffff][、。）」ー・]* *|[^- \u2e80-\uffff]+-? *|[- ]")
# Or, to read well, between words: each keeps its particles, brackets and punctuation.
_PHRASE = re.compile(
    r"[（「(]*(?:[!-'*-~–＋－×]*[ァ-ヺー]+\d*|[^ ぁ-ヿ（「(、。）」：／]+|.)"
    r"[ぁ-ゖ]*(?:[、。）」：／・):][ぁ-ゖ]*)* *"
)
_JAPANESE = re.compile(r"[\u2e80-\uffff]")
# LibreOffice leaves a space wherever Japanese meets Latin letters or digits.
_JOINT = re.compile(r"(?<=[!-~])(?=[\u2e80-\uffff])|(?<=[\u2e80-\uffff])(?=[ -~])")
_JOINT_EMS = 0.25


def text_width(text: str, style: Style = BODY) -> float:
    return _text_ems(text, style.bold) * style.size


def narrowest(text: str, style: Style = BODY) -> float:
    """The least width of a cell in which no word of `text` is broken."""
    return column_width((word.rstrip() for word in _PHRASE.findall(text)), 0, inf, style)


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
    for paragraph in phrased(text, width, style).split("\n"):
        lines, used = lines + 1, 0.0
        for word in _UNBREAKABLE.findall(paragraph):
            length = text_width(word.rstrip(), style)
            if used and used + length > room:
                lines, used = lines + 1, 0
            broken = int((length - 0.01) // room) if length > room else 0
            lines, used = lines + broken, used + text_width(word, style) - broken * room
    return lines


def phrased(text: str, width: float, style: Style) -> str:
    """With its Japanese broken into lines, if the style asks for that.

    Left to itself, a spreadsheet splits words and may begin a line with a full stop.
    """
    if not (style.phrased and _JAPANESE.search(text)):
        return text
    room, lines = max(width - PADDING, style.size), []
    for paragraph in text.split("\n"):
        lines.append("")
        for phrase in _PHRASE.findall(paragraph):
            fits = text_width(phrase.rstrip(), style) <= room
            for piece in [phrase] if fits else _UNBREAKABLE.findall(phrase):
                if lines[-1] and text_width(lines[-1] + piece.rstrip(), style) > room:
                    lines.append("")
                lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)


def shortened(text: str, width: float, lines: int, style: Style = BODY) -> str:
    """As much as fits, ending in an ellipsis if that is not all."""
    if line_count(text, width, style) <= lines:
        return text
    while text and line_count(f"{text}…", width, style) > lines:
        text = text[: -max(1, len(text) // 20)]
    return f"{text.rstrip()}…"


@lru_cache(maxsize=8192)
def _text_ems(text: str, bold: bool) -> float:
    joints = len(_JOINT.findall(text))
    return sum(_ems(character, bold) for character in text) + joints * _JOINT_EMS


@cache
def _ems(character: str, bold: bool) -> float:
    if wcwidth(character) == 2:
        return 1.0
    usual = 0.72 if character.isupper() else 0.63
    ems = next((ems for group, ems in _EMS.items() if character in group), usual)
    return ems * _BOLD if bold else ems
