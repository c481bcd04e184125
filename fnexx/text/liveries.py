"""Each team's colours, the same in every chart of a workbook, a page or a picture."""

from typing import NamedTuple

from fnexx.league.book import StoredSeason

# For teams without a colour.
_PALETTE = (
    "#D62F2F", "#1F63C6", "#14934F", "#F08A00", "#8744C4", "#0AA5B5", "#E0519E", "#7A9A01",
    "#8C5A2B", "#53627C", "#C9A400", "#8E1B3E", "#5AA9F0", "#0B5E55", "#F4755B", "#3A2F8F",
)  # fmt: skip
_NO_TEAM = "#808080"
_DARKEST, _PALEST = 0.42, 0.66


class Livery(NamedTuple):
    key: str
    paint: str
    """The team's colour as given."""
    ink: str
    """For a number written on the paint."""
    on_light: str
    on_dark: str
    """For lines, since a white car would vanish on white paper and a black one on a dark page."""

    @classmethod
    def of(cls, key: str, paint: str) -> "Livery":
        red, green, blue = parts = bytes.fromhex(paint[1:])
        brightness = (0.299 * red + 0.587 * green + 0.114 * blue) / 255

        def mixed(toward: int, share: float) -> str:
            return "#" + bytes(round(part + (toward - part) * share) for part in parts).hex()

        is_pale, is_dark = brightness > _PALEST, brightness < _DARKEST
        on_light = mixed(0, 1 - _PALEST / brightness) if is_pale else paint
        on_dark = mixed(255, (_DARKEST - brightness) / (1 - brightness)) if is_dark else paint
        return cls(key, paint, "#111" if brightness > 0.55 else "#fff", on_light, on_dark)


def team_liveries(season: StoredSeason) -> dict[int | None, Livery]:
    """By team, and under None for a driver without one."""
    liveries: dict[int | None, Livery] = {None: Livery.of("livery", _NO_TEAM)}
    for place, team in enumerate(season.teams.values()):
        paint = team.colour or _PALETTE[place % len(_PALETTE)]
        liveries[team.id] = Livery.of(f"livery{team.id}", paint)
    return liveries
