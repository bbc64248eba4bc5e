"""Running code in a new interpreter."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]


def python(*arguments, stdin="", cwd=None, env=None):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | (env or {}),
        timeout=300,
        check=False,
    )


def output_of(script, **options):
    done = python("-c", script, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def without(*modules):
    """A line of Python after which these modules seem not to be installed."""
    return f"import sys; sys.modules.update(dict.fromkeys({modules!r}))\n"


def hear_interrupts():
    """For a child process: a test run in the background would pass on that Ctrl-C is ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # as one under nohup would of this


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
