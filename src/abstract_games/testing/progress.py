"""Showing that a long check is getting somewhere."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from abstract_games.core.waiting import PATIENCE
from abstract_games.core.wording import printable

_QUIET_SECONDS = PATIENCE + 0.5  # so that it comes under the line that announces the wait


@contextmanager
def shown_on_a_terminal(task: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of the parts done and in all. Its line is wiped at the end."""
    stream, start, line = sys.stderr, time.monotonic(), ""
    is_terminal = stream is not None and not stream.closed and stream.isatty()

    def show(done: int, parts: int) -> None:
        nonlocal line
        if is_terminal and time.monotonic() - start >= _QUIET_SECONDS:
            before, line = line, f"{printable(task)}: {done / parts:4.0%}"
            if line != before:
                print(f"\r{line}", end="", file=stream, flush=True)

    try:
        yield show
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=stream, flush=True)
