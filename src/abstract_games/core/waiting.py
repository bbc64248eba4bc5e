"""Saying what a long wait is for."""

from __future__ import annotations

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import attrs

LOGGER = logging.getLogger("abstract_games.batch")

PATIENCE = 1.5
"""Seconds, after which a wait is announced."""

_SHORTEST_BREAK = 0.5  # seconds; steps that follow each other sooner make one wait


@attrs.define
class _Wait:
    due: float = math.inf
    """When it is to be announced, or infinity once it has been."""
    ended: float = -math.inf
    messages: list[str] = attrs.Factory(list)
    """Those of the steps that are under way, in any thread."""


_wait, _lock = _Wait(), threading.Lock()


@contextmanager
def announced(message: str) -> Iterator[None]:
    """Log a warning if the wait grows long. Python prints those, unless it is told otherwise."""
    with _lock:
        now = time.monotonic()
        if not _wait.messages and now > _wait.ended + _SHORTEST_BREAK:
            _wait.due = now + PATIENCE
        _wait.messages.append(message)
        timer = threading.Timer(min(_wait.due - now, threading.TIMEOUT_MAX), _say)
    timer.daemon = True
    try:
        with suppress(RuntimeError):  # Python in a browser has no threads
            timer.start()
        yield
    finally:
        timer.cancel()
        with _lock:
            _wait.messages.remove(message)
            _wait.ended = time.monotonic()


def awaited() -> str | None:
    """The message of a wait that is under way in any thread."""
    with _lock:
        return next(iter(_wait.messages), None)


def _say() -> None:
    """Of steps within each other, the outermost says best what the wait is for."""
    with _lock:
        if _wait.due == math.inf or not _wait.messages:
            return
        _wait.due, message = math.inf, _wait.messages[0]
    LOGGER.warning(message)
