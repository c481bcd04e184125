"""The race on the screen, kept between requests so that an answer need not replay it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock

from fnexx.app.forecast import Forecast
from fnexx.app.workspace import workspace
from fnexx.common import i18n
from fnexx.league import forecasts
from fnexx.league.hand_play.saving import ChangedMeanwhile, SavedPlay
from fnexx.season.odds import RaceOdds
from fnexx.season.results import RaceKey
from fnexx.views.cast import Cast
from fnexx.views.tyres import tyre_marks


class OpenRace:
    def __init__(self, season_id: int, key: RaceKey) -> None:
        self.season_id, self.key = season_id, key
        self.language = i18n.language()
        """Of the names."""
        with workspace().reading(season_id) as season:
            name = season.name
        self.saved = SavedPlay(workspace().league(), at=(name, key.round, key.sprint))
        self.play, self.weekend = self.saved.play, self.saved.play.weekend
        self.play.pauses_in_qualifying = True
        entries = self.weekend.setup.entries
        with workspace().reading(season_id) as season:
            cast = Cast(season)
            drivers = cast.drivers((entry.driver_id, entry.team_id) for entry in entries)
        self.liveries = cast.liveries.values()
        self.cars = [drivers[entry.driver_id] for entry in entries]
        self.names = [car.short for car in self.cars]
        self.roster_order = [self.cars.index(driver) for driver in drivers.values()]
        self.tyres = tyre_marks(entries)
        self.odds: Forecast[RaceOdds] | None = None
        self.tower: tuple[object, str] = None, ""
        """What it was last drawn from, and its HTML."""

    def start_odds(self) -> None:
        """From the question in hand. They get under way when their panel first looks."""
        study = forecasts.live_odds(self.weekend)
        self.odds = Forecast(study, forecasts.runs_for(study, effort=forecasts.QUICK_EFFORT))

    def stop_odds(self) -> None:
        if self.odds:
            self.odds.stop()
        self.odds = None


class RaceKeeper:
    """Lends the race to one request at a time. The league file always has the last word."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._race: OpenRace | None = None

    @contextmanager
    def lend(
        self, season_id: int, key: RaceKey, seen: str | None = None, afresh: bool = False
    ) -> Iterator[OpenRace]:
        """`seen` is the version that an act is meant for: saving it checks the file anyway."""
        with self._lock:
            race = self._race
            if afresh or race is None or not _is_good(race, season_id, key, seen):
                self._forget()
                race = self._race = OpenRace(season_id, key)
            try:
                yield race
            except BaseException:  # it may have moved on without being saved
                self._forget()
                raise

    def _forget(self) -> None:
        if self._race:
            self._race.stop_odds()
        self._race = None


def _is_good(race: OpenRace, season_id: int, key: RaceKey, seen: str | None) -> bool:
    if (race.season_id, race.key, race.language) != (season_id, key, i18n.language()):
        return False
    with suppress(ChangedMeanwhile):
        if seen != race.saved.version:
            race.saved.require_untouched()
        return True
    return False
