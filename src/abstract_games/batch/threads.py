"""Running compiled work on several threads, in slices short enough for Ctrl-C to get through."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar, cast

from abstract_games.compiler.machine.stopping import postponed_stops
from abstract_games.core.arguments import whole_number

T = TypeVar("T")

SLICE = 1 << 19
"""How many moves a driver plays before it returns to Python: some hundredths of a second."""

_JOBS_AT_ONCE = 64

Job = Generator[None, None, T]
"""Work that yields after each slice, and returns its result."""


def thread_count(threads: int | None) -> int:
    """The number asked for, or else one for each processor that this process may use."""
    if threads is not None:
        return whole_number("threads", threads, least=1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(jobs: Iterable[Job[T]], threads: int, collect: Callable[[T], object]) -> None:
    """Run the jobs, and pass each result to ``collect``."""
    waiting, stop = iter(jobs), threading.Event()

    def result_of(job: Job[T]) -> T:
        while not stop.is_set():
            try:
                next(job)
            except StopIteration as finished:
                return cast("T", finished.value)
        raise CancelledError

    with postponed_stops() as mark, ThreadPoolExecutor(threads, initializer=mark) as pool:
        try:
            # ``map`` takes in all that it is given at once, and there may be billions of jobs.
            while some := list(islice(waiting, _JOBS_AT_ONCE * threads)):
                for result in (pool.map if threads > 1 else map)(result_of, some):
                    collect(result)
        finally:
            stop.set()
