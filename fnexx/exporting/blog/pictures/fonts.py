"""The computer's own fonts, since none is shipped."""

import unicodedata
from functools import cache

from PIL import ImageFont

# Pillow looks for a bare file name in the system's font folders: Windows, macOS, then Linux.
_LATIN = ("segoeui.ttf", "Helvetica.ttc", "NotoSans-Regular.ttf", "DejaVuSans.ttf")
_JAPANESE = (
    "meiryo.ttc",
    "YuGothM.ttc",
    "msgothic.ttc",
    "ヒラギノ角ゴシック W4.ttc",
    unicodedata.normalize("NFD", "ヒラギノ角ゴシック W4.ttc"),
    "Hiragino Sans GB.ttc",
    "NotoSansCJK-Regular.ttc",
    "ipaexg.ttf",
    "ipag.ttf",
    "fonts-japanese-gothic.ttf",
)
_IN_NO_FONT = "\U0010ffff"
_TRIAL_SIZE = 16

Font = ImageFont.FreeTypeFont


class Fonts:
    """Finds, among the computer's own fonts, one that can write a label."""

    def __init__(self, prefer_japanese: bool) -> None:
        names = _JAPANESE + _LATIN if prefer_japanese else _LATIN + _JAPANESE
        built_in = ImageFont.load_default(_TRIAL_SIZE)
        assert isinstance(built_in, Font)
        self._installed = [*filter(None, map(_installed, names)), built_in]
        self.missing: set[str] = set()
        """The characters that had to be drawn as empty boxes."""

    def able_to_write(self, text: str, size: float) -> Font:
        best = min(self._installed, key=lambda font: len(_lacking(font, text)))
        self.missing |= _lacking(best, text)
        return _sized(best, size)


@cache
def _installed(name: str) -> Font | None:
    try:
        return ImageFont.truetype(name, _TRIAL_SIZE)
    except OSError:
        return None


@cache
def _sized(font: Font, size: float) -> Font:
    return font.font_variant(size=size)


def _lacking(font: Font, text: str) -> set[str]:
    box = _shape(font, _IN_NO_FONT)
    return {char for char in text if not char.isspace() and _shape(font, char) == box}


@cache
def _shape(font: Font, char: str) -> bytes:
    return bytes(font.getmask(char))
