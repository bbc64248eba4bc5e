"""A long wait is announced once, and a short one not at all."""

import threading

import pytest

from abstract_games.core import waiting
from tests.support.processes import output_of, python, wait_until


@pytest.fixture(autouse=True)
def no_earlier_wait(monkeypatch):
    monkeypatch.setattr(waiting, "_wait", waiting._Wait())


def test_a_short_wait_says_nothing_and_leaves_no_thread(monkeypatch, caplog):
    monkeypatch.setattr(waiting, "PATIENCE", 1000)
    before = set(threading.enumerate())
    with waiting.announced("thinking"):
        assert waiting.awaited() == "thinking"
    wait_until(lambda: set(threading.enumerate()) <= before)
    assert (waiting.awaited(), caplog.messages) == (None, [])


def test_steps_that_follow_each_other_are_one_wait(monkeypatch, caplog):
    monkeypatch.setattr(waiting, "PATIENCE", 0.2)
    monkeypatch.setattr(waiting, "_SHORTEST_BREAK", 1000)
    before = set(threading.enumerate())

    def step():
        with waiting.announced("a step"):
            return threading.Event().wait(0.02) or caplog.messages

    wait_until(step)
    step()
    wait_until(lambda: set(threading.enumerate()) <= before)
    assert caplog.messages == ["a step"]


def test_a_program_that_sets_up_no_logging_sees_it(tmp_path):
    script = """
from abstract_games import batch, load
from abstract_games.core import waiting
waiting.PATIENCE = 0
batch.playouts(load("connect-four"), games=1)
"""
    done = python("-c", script, env={"NUMBA_CACHE_DIR": str(tmp_path)})
    assert done.stderr == "compiling connect-four...\n"


def test_it_does_without_threads():
    script = """
import threading
from abstract_games.core import waiting

def refuse(self):
    raise RuntimeError("can't start new thread")  # as in a browser

threading.Thread.start = refuse
with waiting.announced("thinking"):
    print("done")
"""
    assert output_of(script) == "done"
