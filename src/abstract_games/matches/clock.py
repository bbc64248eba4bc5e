"""Calling an agent under a time limit."""

from __future__ import annotations

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, Self, TypeVar

T = TypeVar("T")

_TICK = 0.1  # seconds


class OutOfTime(Exception):
    pass


class Clock:
    """Makes calls on a thread of its own, so that one that never returns can be left behind.

    :param patient: whether the clock stands still while Numba compiles.
    """

    def __init__(self, patient: bool = False) -> None:
        self._patient = patient
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._latest: Future[Any] | None = None
        self._thread = threading.Thread(target=self._serve, name="timed agent", daemon=True)

    def call(self, function: Callable[[], T], seconds: float | None) -> T:
        """:raises OutOfTime: if it takes longer. The clock is then of no more use."""
        answer: Future[tuple[T, float]] = Future()
        self._latest = answer
        self._calls.put((function, answer))
        if self._patient and seconds is not None:
            while not wait([answer], _TICK).done:
                if not _is_compiling() and (seconds := seconds - _TICK) < 0:
                    raise OutOfTime
            return answer.result()[0]
        if wait([answer], seconds).done:
            # Compiled code can keep this thread from waking on time, so the other one counts too.
            value, taken = answer.result()
            if seconds is None or taken <= seconds:
                return value
        raise OutOfTime

    def _serve(self) -> None:
        for function, answer in iter(self._calls.get, None):
            try:
                started = time.perf_counter()
                answer.set_result((function(), time.perf_counter() - started))
            except BaseException as error:
                if not answer.done():
                    answer.set_exception(error)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._latest and not self._latest.done() and self._thread.ident:
            # Left to think, it would slow the later games. It stops at its next line of Python.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._thread.ident), ctypes.py_object(SystemExit)
            )
        self._calls.put(None)


def _is_compiling() -> bool:
    """In any thread, since one that needs the same code waits for the one that makes it."""
    return any(
        frame.f_globals.get("__name__", "").startswith("numba.core.")
        for innermost in sys._current_frames().values()
        for frame, _ in traceback.walk_stack(innermost)
    )
