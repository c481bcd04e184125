"""Numbered runs of a simulation, spread over the machine's cores."""

import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from fnexx.common.errors import Refusal, Remedy
from fnexx.common.i18n import _

T = TypeVar("T")

# Work that ends sooner than this would not repay starting the workers.
_POOL_SECONDS = 1.0
_WINDOWS_MOST_WORKERS = 61


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def map_chunks(
    work: Callable[[range], T],
    runs: int,
    chunk_size: int,
    jobs: int | None = None,
    progress: Callable[[int], object] = lambda runs: None,
) -> Iterator[T]:
    """`work(chunk)` for each chunk of `range(runs)`, in order. `jobs` defaults to every core.

    `work` must be picklable: a module's function, or a `partial` of one. The chunks do not
    depend on `jobs`, so neither do the results if each run is seeded by its number. Ctrl-C waits
    for the chunks under way, so keep a chunk well under a second. `progress` is told how many
    more runs are done.
    """
    starts = range(0, runs, chunk_size)
    chunks = (range(start, min(start + chunk_size, runs)) for start in starts)
    workers = min(jobs or cores(), len(starts) - 1, _WINDOWS_MOST_WORKERS)
    pickled = pickle.dumps(work) if workers > 1 else b""  # before its caches fill
    seconds = 0.0
    for chunk in chunks:
        began = time.perf_counter()
        result = work(chunk)
        seconds += time.perf_counter() - began
        progress(len(chunk))
        yield result
        if workers > 1 and seconds / chunk.stop * (runs - chunk.stop) > _POOL_SECONDS:
            yield from _in_pool(pickled, chunks, workers, progress)


def _in_pool(
    work: bytes, chunks: Iterator[range], workers: int, progress: Callable[[int], object]
) -> Iterator[Any]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawn is all that Windows has, and it does not copy an open database or a bar's thread.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_start_worker)
    try:
        submitted = ((len(chunk), pool.submit(_work_on, work, chunk)) for chunk in chunks)
        with _ctrl_c_held_back():
            under_way = deque(islice(submitted, 3 * workers))
        while under_way:
            size, future = under_way.popleft()
            result = future.result()
            under_way.extend(islice(submitted, 1))
            progress(size)
            yield result
    except BrokenExecutor:
        message = _("A worker process died, perhaps for lack of memory.")
        raise Refusal(message, Remedy("one-job")) from None
    finally:
        with _ctrl_c_ignored():
            pool.shutdown(cancel_futures=True)


# A worker keeps one copy of its work, so what that has worked out serves every chunk.
_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _work_on(work: bytes, chunk: range) -> Any:
    return _unpickled(work)(chunk)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers started here inherit the block, and so load their modules undisturbed."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """A second Ctrl-C would cut the pool's shutdown short, and Python would hang on exit."""
    if threading.current_thread() is not threading.main_thread():  # which alone hears it
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _start_worker() -> None:
    # The terminal sends Ctrl-C to every process; only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The workers of a parent that was killed would otherwise wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
