"""Where the shipped, read-only data lives."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries data/ inside the package; a checkout keeps it beside the package.
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent / "data"
