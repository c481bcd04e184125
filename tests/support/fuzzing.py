"""Seeded fuzzing: quick by default, and FNEXX_FUZZ times longer when asked."""

import os
import re

SCALE = int(os.environ.get("FNEXX_FUZZ", "1"))

_ODD_VALUES = ["", "-1", "0", "1", "2.5", "1e999", "nan", "9" * 5000, "true", "null", '""', '"x"']
_ODD_VALUES += ['"7"', "[]", "{}", "[[1]]", '"\\ud800"', '"\\u0000"', '"²"', "2020-01-01"]
_ODD_VALUES += ["[" * 3000, "6", "99"]


def damaged(text, luck):
    """TOML or JSON with one token replaced, and now and then cut off there."""
    spot = luck.choice(list(re.finditer(r'"[^"\n]*"|\w+|[][{}]', text)))
    kept_after = "" if luck.choice(range(20)) == 0 else text[spot.end() :]
    return text[: spot.start()] + luck.choice(_ODD_VALUES) + kept_after
