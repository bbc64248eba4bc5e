"""Keeping Ctrl-C out of the steps that must not be half done."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Self

STOP_SIGNALS = tuple(
    each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")
)
_PATIENCE = 1.0  # seconds, after which another signal gets through to a step that is stuck


class Interrupts:
    """Stands before the Python handlers of the signals that stop a program, and changes no other.

    ``heard`` says whether one has raised ``KeyboardInterrupt``, whatever became of the exception.
    """

    def __init__(self) -> None:
        self.heard = False
        self._handlers: dict[int, Callable[[int, FrameType | None], object]] = {}
        self._holding = False
        self._waiting: tuple[int, float] | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        """A signal that arrives in the block is handled after it."""
        before, self._holding = self._holding, True
        try:
            yield
        finally:
            self._holding = before
            if self._waiting and not before:
                self._pass_on(self._waiting[0], None)

    def _hear(self, number: int, frame: FrameType | None) -> None:
        self._waiting = self._waiting or (number, time.monotonic())
        if not self._holding or time.monotonic() - self._waiting[1] > _PATIENCE:
            self._pass_on(number, frame)

    def _pass_on(self, number: int, frame: FrameType | None) -> None:
        self._waiting = None
        try:
            self._handlers[number](number, frame)
        except KeyboardInterrupt:
            self.heard = True
            raise

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                if callable(handler := signal.getsignal(number)):
                    self._handlers[number] = handler
                    signal.signal(number, self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            if signal.getsignal(number) == self._hear:
                signal.signal(number, handler)
