import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import getitem

import pytest

from fnexx.common import parallel
from fnexx.common.errors import Refusal

CHUNKS = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9]]


@pytest.fixture
def eager_pool(monkeypatch):
    monkeypatch.setattr(parallel, "_POOL_SECONDS", 0.0)


@pytest.mark.parametrize("jobs", [1, 2])
def test_chunks_come_back_in_order_whatever_the_jobs(eager_pool, jobs):
    done = []
    assert list(parallel.map_chunks(list, 10, 3, jobs, done.append)) == CHUNKS
    assert done == [3, 3, 3, 1]


def test_small_work_starts_no_pool():
    for _chunk in parallel.map_chunks(list, 10, 3, jobs=2):
        assert not multiprocessing.active_children()


def test_ctrl_c_leaves_no_workers_and_does_not_finish_the_runs(eager_pool):
    workers = []

    def interrupt(_runs):
        workers.extend(multiprocessing.active_children())
        if workers:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(parallel.map_chunks(len, 10**12, 1, jobs=2, progress=interrupt))
    assert not any(worker.is_alive() for worker in workers)


def test_a_second_ctrl_c_does_not_cut_the_shutdown_short(eager_pool, monkeypatch):
    shutdown = ProcessPoolExecutor.shutdown

    def interrupted(pool, **options):
        signal.raise_signal(signal.SIGINT)
        shutdown(pool, **options)

    monkeypatch.setattr(ProcessPoolExecutor, "shutdown", interrupted)
    before = signal.getsignal(signal.SIGINT)
    assert list(parallel.map_chunks(list, 10, 3, jobs=2)) == CHUNKS
    assert not multiprocessing.active_children()
    assert signal.getsignal(signal.SIGINT) is before


def test_workers_end_with_a_parent_that_is_killed():
    script = """
import multiprocessing, os
from fnexx.common import parallel
parallel._POOL_SECONDS = 0
for chunk in parallel.map_chunks(len, 10**12, 1, jobs=2):
    if multiprocessing.active_children():
        os._exit(9)
"""
    # The output ends only when the workers, which share it, have gone too.
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ended.returncode == 9


def test_a_worker_that_dies_is_reported(eager_pool):
    def kill_workers(_runs):
        for worker in multiprocessing.active_children():
            worker.kill()

    with pytest.raises(Refusal, match="worker process died") as refused:
        list(parallel.map_chunks(len, 10**12, 1, jobs=2, progress=kill_workers))
    assert refused.value.remedy.action == "one-job"


def test_a_workers_error_reaches_the_caller(eager_pool):
    with pytest.raises(KeyError):
        list(parallel.map_chunks(partial(getitem, {range(1): "first"}), 4, 1, jobs=2))
