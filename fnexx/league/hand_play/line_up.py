"""The cars of a race as a player knows them: by name, short name, code, number or team."""

import re
from typing import NamedTuple

from wcwidth import clip, width

from fnexx.common import names
from fnexx.common.i18n import _
from fnexx.common.names import all_names, local_name, short_names
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import RaceSetup

_CODE_WIDTH = 3
_EVERYBODY = ("all", "everybody", "everyone", "全員", "全車")
_NOBODY = ("none", "nobody", "なし")


class _Choice(NamedTuple):
    spellings: list[str]
    cars: list[int]


class LineUp:
    """Lists follow `setup.entries`."""

    def __init__(self, season: StoredSeason, setup: RaceSetup) -> None:
        drivers = [season.drivers[entry.driver_id] for entry in setup.entries]
        teams = [season.teams[entry.team_id] for entry in setup.entries]
        self.full_names = [local_name(driver) for driver in drivers]
        self.names = short_names(self.full_names)
        self.codes = _codes(short_names([driver.name for driver in drivers]))
        self.teams = [local_name(team) for team in teams]
        self.compounds = list({name: None for entry in setup.entries for name in entry.tyres})
        self.colours = [team.colour for team in teams]

        self._drivers = [_Choice(all_names(d), [car]) for car, d in enumerate(drivers)]
        self._teams: list[_Choice] = []
        for team in {team.id: team for team in teams}.values():
            cars = [car for car, own in enumerate(teams) if own.id == team.id]
            self._teams.append(_Choice(all_names(team), cars))
        self._choices = self._drivers + self._teams
        self._labels = {names.exact_key(code): [car] for car, code in enumerate(self.codes)}
        for car, driver in enumerate(drivers):
            if driver.number is not None:
                self._labels.setdefault(f"#{driver.number}", []).append(car)
        self._labels |= {word: list(range(len(drivers))) for word in _EVERYBODY}
        self._labels |= {word: [] for word in _NOBODY}
        self._whole_names = {names.loose_key(n) for c in self._choices for n in c.spellings}

    def is_whole_name(self, typed: str) -> bool:
        return names.loose_key(typed) in self._whole_names

    def find(self, typed: str) -> list[int]:
        """The cars meant by a driver, a team, `all` or `none`, or several with commas."""
        if not self.is_whole_name(typed):
            if (key := names.exact_key(typed)) in self._labels:
                return self._labels[key]
            if len(parts := re.split("[,，、]", typed)) > 1:
                found = (car for part in parts if part.strip() for car in self.find(part))
                return list(dict.fromkeys(found))
        elif teams := _called(typed, self._teams):
            return teams[0].cars  # before its namesake, who can still be picked by code or number
        noun = _("driver or team in this race")
        return names.find(typed.strip(), self._choices, lambda c: c.spellings, noun).cars

    def find_driver(self, typed: str) -> list[int]:
        """Like `find`, where one car is wanted: Brabham is then the driver, not his team."""
        drivers = [
            _Choice([*it.spellings, self.names[it.cars[0]]], it.cars) for it in self._drivers
        ]
        return found[0].cars if len(found := _called(typed, drivers)) == 1 else self.find(typed)


def _called(typed: str, choices: list[_Choice]) -> list[_Choice]:
    key = names.exact_key(typed)
    return [choice for choice in choices if key in map(names.exact_key, choice.spellings)]


def _codes(surnames: list[str]) -> list[str]:
    """Three letters, as on a timing screen, or two wide ones. A digit parts those that clash."""
    codes: list[str] = []
    for name in surnames:
        letters = "".join(filter(str.isalnum, names.loose_key(name))).upper() or "CAR"
        room = _CODE_WIDTH + (width(letters[0]) > 1)
        code, number = clip(letters, 0, room).strip(), 1
        while code in codes:
            number += 1
            code = clip(letters, 0, room - len(str(number))).strip() + str(number)
        codes.append(code)
    return codes
