"""How a command that has work to keep takes the signals that stop a program."""

from __future__ import annotations

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from abstract_games.matches.interrupts import STOP_SIGNALS, Interrupts

_BURST_SECONDS = 1.0


@contextmanager
def stoppable() -> Iterator[None]:
    """Being told to stop is as Ctrl-C. A burst of signals, as when a terminal closes, is one."""
    latest = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal latest
        if time.monotonic() - latest > _BURST_SECONDS:
            latest = time.monotonic()
            raise KeyboardInterrupt

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                if signal.getsignal(number) != signal.SIG_IGN:  # nohup is still obeyed
                    stack.callback(signal.signal, number, signal.signal(number, interrupt))
        yield


@contextmanager
def undisturbed() -> Iterator[None]:
    """A signal waits for the end of the block, unless the block is stuck."""
    with Interrupts() as interrupts, interrupts.held():
        yield
