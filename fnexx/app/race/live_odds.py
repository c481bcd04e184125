"""The chances of winning from the question in hand, worked out off the request thread."""

from collections.abc import Sequence
from threading import Event, Lock, Thread

from fnexx.common.table import Table
from fnexx.league import forecasts
from fnexx.race.weekend import Weekend
from fnexx.season.sampling import Sample, sample
from fnexx.views.odds import live_table


class LiveOdds:
    def __init__(self, weekend: Weekend) -> None:
        self._study, self._now = forecasts.live_odds(weekend), weekend.state
        self._runs = forecasts.runs_for(self._study, effort=forecasts.QUICK_EFFORT)
        self._found, self._lock, self._stopped = Sample(), Lock(), Event()
        self.done, self.total = 0, self._runs.total
        Thread(target=self._work, daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self.done < self.total and not self._stopped.is_set()

    def stop(self) -> None:
        self._stopped.set()

    def table(self, names: Sequence[str]) -> Table | None:
        """Over the races simulated so far."""
        with self._lock:
            if not self.done:
                return None
            return live_table(self._study, self._found, self.done, self._now, names)

    def _work(self) -> None:
        while self.is_running:  # a race at a time, so that the next answer does not wait for it
            part = sample(self._study, self._runs.seed, range(self.done, self.done + 1))
            with self._lock:
                self._found.merge(part)
                self.done += 1
