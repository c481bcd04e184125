"""Paths as people type them, and names that Windows takes for a file."""

import os
import re
from collections.abc import Iterable

from fnexx.common.text import harmless

_UNFIT_FOR_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\s]+')
# Windows reads a name up to its first dot, and takes these for devices.
_DEVICE = re.compile(r"^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])\.", re.IGNORECASE)
_LONGEST_STEM = 60


def with_home(typed: str | os.PathLike[str]) -> str:
    """`~` as the home folder, which no Windows shell expands. A closing separator is kept."""
    text = os.fspath(typed)
    # Windows would take the file ~old.db for the home of a user called old.db.
    if os.path.sep == "\\" and not re.match(r"~($|[\\/])", text):
        return text
    return os.path.expanduser(text)  # noqa: PTH111 (never raises)


def file_stem(name: str, older: Iterable[str] = ()) -> str:
    """The start of a file's name, unlike that of any of the `older` names, given oldest first."""
    taken = set()
    for each in (*older, name):
        fit = _UNFIT_FOR_A_FILE_NAME.sub("-", harmless(each))[:_LONGEST_STEM].strip(".-")
        stem = usual = _DEVICE.sub(r"\1-", fit) or "season"
        number = 1
        while stem.casefold() in taken:
            number += 1
            stem = f"{usual}_{number}"
        taken.add(stem.casefold())
    return stem
