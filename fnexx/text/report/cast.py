"""How drivers and teams appear in a report: their names, colours and lines."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from fnexx.league.book import SeasonBook
from fnexx.text.liveries import Livery, team_liveries

_DASHES = ((), (7, 4), (2, 4), (12, 4, 2, 4))
_LATIN_NAME = re.compile(r"[-'’. A-Za-zÀ-ɏ]+")
_KATAKANA_NAME = re.compile(r"(?:[ァ-ヺー]+・)+([ァ-ヺー＝]{3,})")
_SUFFIXES = ("Jr", "Jr.", "Sr", "Sr.", "Junior", "II", "III")


@dataclass(frozen=True)
class Entrant:
    """A driver or a team."""

    key: str
    """The same wherever it appears, so that choosing it once picks it out everywhere."""
    name: str
    short: str
    """The end of the name: a driver's surname."""
    livery: Livery
    badge: str = ""
    """What is written on the car."""
    dashes: tuple[int, ...] = ()
    """Tells the lines of team-mates apart."""


class Cast:
    def __init__(self, book: SeasonBook) -> None:
        self._book = book
        self._short = short_names({row.id: row.shown for row in book.drivers.values()})
        self.liveries = team_liveries(book)

    def team(self, team_id: int) -> Entrant:
        name = self._book.teams[team_id].shown
        return Entrant(f"t{team_id}", name, name, self.liveries[team_id])

    def drivers(self, seats: Iterable[tuple[int, int | None]]) -> dict[int, Entrant]:
        """By id, in roster order, from each driver's id and the team to show them in."""
        teams, seated = dict(seats), Counter[int | None]()
        entrants = {}
        for driver in self._book.drivers.values():
            if driver.id in teams:
                team, short = teams[driver.id], self._short[driver.id]
                badge = short[:2] if driver.number is None else str(driver.number)
                dashes = _DASHES[seated[team] % len(_DASHES)]
                entrants[driver.id] = Entrant(
                    f"d{driver.id}", driver.shown, short, self.liveries[team], badge, dashes
                )
                seated[team] += 1
        return entrants


def short_names(names: dict[int, str]) -> dict[int, str]:
    """Each driver's surname, unless someone else could be meant by it."""
    short = {key: _surname(name) for key, name in names.items()}
    uses = Counter([*short.values(), *names.values()])
    return {key: name if uses[name] == 1 else names[key] for key, name in short.items()}


def _surname(name: str) -> str:
    """The whole name where it is not plainly given names and then a surname."""
    if katakana := _KATAKANA_NAME.fullmatch(name):
        return katakana[1]
    words = name.split()
    if not _LATIN_NAME.fullmatch(name) or len(words[-1]) < 3 or words[-1] in _SUFFIXES:
        return name
    first = len(words) - 1
    while first > 1 and words[first - 1].islower():  # de Cesaris, van der Garde
        first -= 1
    return " ".join(words[first:])
