"""Timing whole commands against a baseline in the same run, and reporting each target."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from resource import struct_rusage
from statistics import median

Command = Sequence[str]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def fnexx(*args: object) -> Command:
    return [sys.executable, "-m", "fnexx", "--lang", "en", *map(str, args)]


def python(code: str) -> Command:
    return [sys.executable, "-c", code]


@contextmanager
def scratch_folder() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["FNEXX_HOME"] = folder
        os.environ.pop("FNEXX_DB", None)
        yield


def run(command: Command) -> Cost:
    """Wall time and peak memory of one process. Needs `wait4`, so Linux or macOS."""
    with tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _pid, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{' '.join(command)} failed:\n{errors.read().decode()}")
    return Cost(seconds, megabytes(usage))


def megabytes(usage: struct_rusage) -> float:
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def compare(
    command: Command,
    baseline: Command,
    repeats: int = 7,
    before: Callable[[], object] = lambda: None,
) -> tuple[float, Cost]:
    """The median ratio of two commands run in turn, and the first one's cost.

    Each run is held against its neighbour, because a shared machine changes speed as it goes.
    """
    ours, ratios = [], []
    for _ in range(repeats):
        before()
        ours.append(run(command))
        ratios.append(ours[-1].seconds / run(baseline).seconds)
    best = Cost(min(cost.seconds for cost in ours), max(cost.megabytes for cost in ours))
    return median(ratios), best


class Report:
    """Prints each figure beside its target; `finish` exits 1 if one was missed."""

    def __init__(self) -> None:
        self.missed = 0

    def at_most(self, what: str, figure: float, target: float, unit: str = "×") -> None:
        self._line(what, figure, f"at most {target:g}", unit, figure <= target)

    def at_least(self, what: str, figure: float, target: float, unit: str = "×") -> None:
        self._line(what, figure, f"at least {target:g}", unit, figure >= target)

    def finish(self) -> None:
        sys.exit(1 if self.missed else 0)

    def _line(self, what: str, figure: float, target: str, unit: str, met: bool) -> None:
        self.missed += not met
        verdict = "ok" if met else "MISSED"
        print(f"{what:<64}{figure:9.2f} {unit:<3} {target:<14} {verdict}", flush=True)
