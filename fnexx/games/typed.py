"""Reading what people type, whatever the IME and the shift key were doing."""

import re
import unicodedata


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def items(text: str) -> list[str]:
    """The parts of a list such as `A, K z`."""
    return re.findall(r"[^\s,、]+", plain(text))
