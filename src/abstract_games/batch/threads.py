"""Running compiled work on several threads, in slices short enough for Ctrl-C to get through."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from abstract_games.core.arguments import whole_number

T = TypeVar("T")

SLICE = 1 << 19
"""How many moves a driver plays before it returns to Python: some hundredths of a second."""

Job = Generator[None, None, T]
"""Work that yields after each slice, and returns its result."""


def thread_count(threads: int | None) -> int:
    """The number asked for, or else one for each processor that this process may use."""
    if threads is not None:
        return whole_number("threads", threads, least=1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(jobs: Iterable[Job[T]], threads: int, collect: Callable[[T], object]) -> None:
    """Run the jobs, and pass each result to ``collect``, one at a time and in any order."""
    waiting, lock, stop = iter(jobs), threading.Lock(), threading.Event()

    def work() -> None:
        try:
            job = None
            while not stop.is_set():
                if job is None:
                    with lock:
                        job = next(waiting, None)
                    if job is None:
                        return
                try:
                    next(job)
                except StopIteration as finished:
                    with lock:
                        collect(finished.value)
                    job = None
        except BaseException:
            stop.set()
            raise

    if threads == 1:
        work()
        return
    with ThreadPoolExecutor(threads - 1) as pool:
        try:
            helpers = [pool.submit(work) for _ in range(threads - 1)]
            work()
            for helper in helpers:
                helper.result()
        finally:
            stop.set()
