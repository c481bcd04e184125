"""Where the shipped, read-only data lives."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries these folders inside the package; a checkout keeps them beside it.
DATA, DOCS = (
    _PACKAGE / f"_{name}" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent / name
    for name in ("data", "docs")
)
