"""Starting processes that hear no Ctrl-C, and that never outlive this one."""

from __future__ import annotations

import multiprocessing
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# A process of its own, since a member that is stuck in native code could not keep watch.
_GUARD = """
import os, signal, sys, time
while os.getppid() == int(sys.argv[1]):
    time.sleep(0.05)
os.killpg(0, signal.SIGKILL)
"""


class Group:
    """A process group that is killed when it is closed, or when this process ends in any way.

    What its members start belongs to it too. Windows has no such groups, and there it does nothing.
    """

    def __init__(self) -> None:
        self.id: int | None = None
        if sys.platform != "win32":
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _GUARD, str(os.getpid())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
            self.id = self._guard.pid

    def close(self) -> None:
        group, self.id = self.id, None
        if group:
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)
            self._guard.wait()


@contextmanager
def starting_members() -> Iterator[None]:
    """A Python process that starts in the block is deaf to the terminal until it calls ``join``."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    try:
        resource_tracker.ensure_running()  # first, because starting it unblocks SIGINT
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def join(group: int | None) -> None:
    """Leave the terminal's group for this one, and hear signals again, as children should too."""
    if group is None:
        signal.signal(signal.SIGINT, lambda *_: None)
        return
    try:
        os.setpgid(0, group)
    except PermissionError:  # the group has been closed meanwhile
        os._exit(1)
    if (parent := multiprocessing.parent_process()) and parent.pid != os.getppid():
        os._exit(1)  # the parent died while this was starting, and the guard has already struck
    for number in (signal.SIGINT, signal.SIGHUP):
        handler = signal.signal(number, signal.SIG_IGN)  # drops one that has been waiting
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {number})
        signal.signal(number, handler)


def ending(code: int | None) -> str:
    """How a process ended, from its exit code."""
    if code is not None and code < 0:
        return f"was killed by signal {-code} ({signal.strsignal(-code)})"
    return f"exited with code {code}"
