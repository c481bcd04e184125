"""Well-known points systems, by name."""

from typing import NamedTuple


class Preset(NamedTuple):
    table: tuple[float, ...]
    best_results: int = 0


PRESETS = {
    "9-6-4-3-2-1": Preset((9, 6, 4, 3, 2, 1), best_results=11),
    "10-6-4-3-2-1": Preset((10, 6, 4, 3, 2, 1)),
    "10-8-6": Preset((10, 8, 6, 5, 4, 3, 2, 1)),
    "25-18-15": Preset((25, 18, 15, 12, 10, 8, 6, 4, 2, 1)),
}
