"""A simulation that runs off the request thread, for as long as a page keeps looking at it."""

import time
from contextlib import closing
from threading import Lock, Thread
from typing import Generic, NamedTuple, TypeVar

from fnexx.common import i18n
from fnexx.common.parallel import cores
from fnexx.league.simulations import Inquiry, KeptRounds, Runs, simulation_of
from fnexx.season.sampling import Sample

S = TypeVar("S", bound=Inquiry)

UNWATCHED_SECONDS = 3.0
_INSTALMENT_EFFORT = 15_000
_MOST_WORKERS = 4
"""Each is a process, with its own memory."""


class Progress(NamedTuple):
    found: Sample
    done: int
    total: int
    is_running: bool


class Forecast(Generic[S]):
    def __init__(self, study: S, runs: Runs, kept: KeptRounds | None = None) -> None:
        self.study, self.runs = study, runs._replace(jobs=min(cores(), _MOST_WORKERS))
        self._simulation, self._lock = simulation_of(study, self.runs, kept), Lock()
        self._is_stopped = self._is_working = False
        self._watched_until = 0.0
        self._failure: Exception | None = None

    def look(self) -> Progress:
        """What has been found so far. Looking is what keeps the work going."""
        with self._lock:
            if failure := self._failure:
                self._failure = None
                raise failure
            self._watched_until = time.monotonic() + UNWATCHED_SECONDS
            if self._is_running and not self._is_working:
                self._is_working = True
                Thread(target=self._work, args=[i18n.language()], daemon=True).start()
            found, done = self._simulation.found(), self._simulation.done
            return Progress(found, done, self.runs.total, self._is_running)

    def rest(self) -> None:
        """Until the next look."""
        with self._lock:
            self._watched_until = 0.0

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True

    def go_on(self) -> None:
        with self._lock:
            self._is_stopped = False

    @property
    def _is_running(self) -> bool:
        return self._simulation.done < self.runs.total and not self._is_stopped

    @property
    def _is_wanted(self) -> bool:
        return self._is_running and time.monotonic() < self._watched_until

    def _work(self, language: str) -> None:
        i18n.set_language(language)
        try:
            # Two at least, since one run gives a mean no margin.
            with closing(self._simulation.instalments(_INSTALMENT_EFFORT, 2)) as instalments:
                for count, part in instalments:
                    with self._lock:
                        if not self._is_wanted:
                            break
                        self._simulation.take(count, part)
        except Exception as failure:  # for the next look to raise, where it can be told
            with self._lock:
                self._failure, self._is_stopped = failure, True
        with self._lock:
            self._is_working = False
