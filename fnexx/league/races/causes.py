"""The game's own troubles and causes of retirement, which are stored as keys."""

from functools import cache

from fnexx.common.i18n import LANGUAGES, pgettext, speaking
from fnexx.common.names import exact_key

UNRECORDED = "unrecorded"
"""The cause of a starter's having no position when its race sheet does not say how it ended."""


def cause_names() -> dict[str, str]:
    return {
        "pile-up": pgettext("trouble", "pile-up"),
        "crash": pgettext("trouble", "crash"),
        "collision": pgettext("trouble", "collision"),
        "contact": pgettext("trouble", "contact"),
        "spin": pgettext("trouble", "spin"),
        "off-track": pgettext("trouble", "off the track"),
        "electrical": pgettext("trouble", "electrical failure"),
        "misfire": pgettext("trouble", "misfire"),
        "gear-selection": pgettext("trouble", "gear selection"),
        "brakes": pgettext("trouble", "brakes"),
        "vibration": pgettext("trouble", "vibration"),
        "engine": pgettext("trouble", "engine blow-up"),
        "overheating": pgettext("trouble", "overheating"),
        "fuel-pressure": pgettext("trouble", "fuel pressure"),
        "sensor": pgettext("trouble", "sensor fault"),
        "gearbox": pgettext("trouble", "gearbox failure"),
        "flat-spot": pgettext("trouble", "flat spot"),
        "cut-chicane": pgettext("trouble", "cut the chicane"),
        "burst": pgettext("trouble", "tyre burst"),
        "missed-gear": pgettext("trouble", "missed a gear"),
        "suspension": pgettext("trouble", "suspension failure"),
        "withdrawn": pgettext("trouble", "withdrawn"),
        UNRECORDED: pgettext("how a car's race ended", "not recorded"),
    }


def stored_cause(words: str | None) -> str | None:
    """The key behind one of those names, in either language. Any other words stay as they are."""
    return words and _keys().get(exact_key(words), words)


@cache
def _keys() -> dict[str, str]:
    keys: dict[str, str] = {}
    for code in LANGUAGES:
        with speaking(code):
            keys |= {exact_key(name): key for key, name in cause_names().items()}
    return keys
