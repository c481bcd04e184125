"""How a race's compounds are told apart where there is no room for their names."""

from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import USUAL_COMPOUNDS, WEATHERS, Compound, Entry

_OTHER_COLOURS = 6
"""As many as the styles have, from `compound-1` on."""


class TyreMark(NamedTuple):
    compound: Compound
    letters: str
    style: str
    """A class of the charts' styles. Never the user's text."""


def tyre_marks(entries: Iterable[Entry]) -> dict[Compound, TyreMark]:
    """Every compound that these cars have, the driest and grippiest first."""
    by_maker = sorted(entries, key=lambda entry: entry.tyre_maker_id)  # alike in every round
    tyres = [pair for entry in by_maker for pair in entry.tyres.items()]
    tyres.sort(key=lambda pair: (WEATHERS.index(pair[1].weather), -pair[1].grip))
    return _marks(list(dict(tyres)))


def season_marks(season: StoredSeason, used: Iterable[Compound] = ()) -> dict[Compound, TyreMark]:
    """The same for a race with no set-up: today's compounds, then any others that it `used`."""
    makers = {season.teams[it.team_id].tyre_maker_id for it in season.race_drivers if it.team_id}
    tyres = [tyre for tyre in season.tyres.values() if tyre.maker_id in makers]
    tyres.sort(key=lambda it: (WEATHERS.index(it.weather), -(it.grip or 0), it.maker_id))
    return _marks(list(dict.fromkeys([*(tyre.compound for tyre in tyres), *used])))


def _marks(compounds: list[Compound]) -> dict[Compound, TyreMark]:
    taken = {name[0].upper() for name in compounds if name in USUAL_COMPOUNDS}
    colours, marks = cycle(range(1, _OTHER_COLOURS + 1)), {}
    for name in compounds:
        if name in USUAL_COMPOUNDS:
            marks[name] = TyreMark(name, name[0].upper(), name)
        else:
            marks[name] = TyreMark(name, _letters(name, taken), f"compound-{next(colours)}")
            taken.add(marks[name].letters)
    return marks


def _letters(name: Compound, taken: set[str]) -> str:
    """Its initial if that is free, else with one more. C1 to C5 keep their digits."""
    first, *rest = (letter for letter in name.upper() if letter.isalnum())
    initials = "".join(word[0] for word in name.upper().replace("-", " ").split()[:2])
    numbered = [first + rest[-1]] if rest and rest[-1].isdigit() else []
    tries = [*numbered, first, initials, *(first + it for it in rest)]
    tries += [f"{first}{number}" for number in range(2, len(taken) + 3)]
    return next(it for it in tries if it not in taken and it.isalnum())
