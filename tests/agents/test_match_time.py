"""Time limits and clocks. No test here needs an agent to be quick, only others to be slow."""

import ctypes
import json
import math
import multiprocessing
import os
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import abstract_games as ag
from abstract_games.agents import MatchError, RandomAgent, TimeLeft, play_match, read_match
from abstract_games.matches import hosts, seating
from tests.support.bots import Earliest
from tests.support.processes import ROOT, is_running, output_of, wait_until, without
from tests.support.toys import AgainState, Heap


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def note(name, value):
    with Path(name).open("a") as file:
        print(value, file=file)


def noted(name):
    return Path(name).read_text().splitlines() if Path(name).exists() else []


def hold_the_interpreter():
    ctypes.PyDLL(None).system(b"echo $$ >> pids; exec sleep 600")


class Stuck(Earliest):
    def __init__(self, seed, act):
        self.act = act
        note("pids", os.getpid())

    def choose(self, game, state):
        if state.heap < 10:
            self.act()
        return 1

    def close(self):
        note("closed", "yes")


@pytest.mark.parametrize(
    ("act", "closed"),
    [(partial(time.sleep, 600), 3), (hold_the_interpreter, 2)],
    ids=["python", "native"],
)
def test_an_agent_that_never_answers_loses_on_time_and_leaves_no_process(act, closed):
    result = play_match(Heap(), partial(Stuck, act=act), Earliest, games=2, time_limit=0.7)
    assert (result.losses, len(result.failures[0].record.moves)) == (2, 12)
    assert result.failures[0].error.endswith("(player 1) passed the time limit of 0.7 s")
    assert len(noted("closed")) == closed  # the spare agents too, but none that had to be killed
    wait_until(lambda: not any(map(is_running, noted("pids"))))


def test_an_agent_that_is_stuck_from_its_first_move_is_warmed_up_once(monkeypatch):
    monkeypatch.setattr(seating, "WARM_UP_SECONDS", 0)
    monkeypatch.setattr(hosts, "_STOPPING_SECONDS", 0.1)
    agent = partial(Stuck, act=hold_the_interpreter)
    result = play_match(Heap(size=5), agent, agent, games=1, time_limit=0.2)
    assert (result.losses, len(noted("pids"))) == (1, 4)


def test_an_agent_that_is_never_made_forfeits(monkeypatch):
    monkeypatch.setattr(hosts, "has_extra", lambda _: False)  # a fork starts soonest
    monkeypatch.setattr(hosts, "MAKING_SECONDS", 0.7)
    result = play_match(Heap(), lambda _: time.sleep(600), Earliest, games=1, time_limit=9)
    assert "was not ready after 0.7 s" in result.failures[0].error


def test_a_stuck_agent_ends_with_a_match_that_is_killed():
    script = (
        "from tests.agents.test_match_time import *;"
        "play_match(Heap(size=5), partial(Stuck, act=hold_the_interpreter), Earliest, time_limit=9)"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as match:
        wait_until(lambda: len(noted("pids")) == 2)
        match.kill()
    wait_until(lambda: not any(map(is_running, noted("pids"))))


@pytest.mark.parametrize(
    ("act", "why", "trace"),
    [
        (partial(os._exit, 3), "crashed: its process exited with code 3", "There is none"),
        (lambda: 1 / 0, "raised ZeroDivisionError", "self.act()"),
    ],
)
def test_a_timed_agents_bug_stops_the_match(act, why, trace):
    with pytest.raises(MatchError, match=f"at move 13, .* {why}") as caught:
        play_match(Heap(), partial(Stuck, act=act), Earliest, time_limit=60)
    assert trace in caught.value.result.failures[0].traceback


def test_an_agent_may_hold_a_database_connection():
    opened_before = sqlite3.connect(":memory:")

    class Librarian:
        def __init__(self, connection):
            self.connection = connection

        def choose(self, game, state):
            return self.connection.execute("select 1").fetchone()[0]

    shares, opens = (
        lambda _: Librarian(opened_before),
        lambda _: Librarian(sqlite3.connect(":memory:")),
    )
    assert play_match(Heap(), shares, opens, games=2, time_limit=60).wins == 1
    opened_before.close()


def test_time_limits_need_no_extra_where_there_is_fork():
    script = """
import abstract_games as ag
from abstract_games.agents import RandomAgent, play_match
print(play_match(ag.load("kalah"), RandomAgent, RandomAgent, games=2, time_limit=60).failures)
"""
    assert output_of(without("loky", "filelock", "cloudpickle") + script) == "()"


def test_getting_ready_and_compiling_are_not_timed(monkeypatch):
    monkeypatch.setattr(seating, "WARM_UP_SECONDS", 1)
    Path("slow_starters.py").write_text("""
import functools, time, numba

def one():
    return 1

@numba.extending.overload(one)
def _slowly():
    time.sleep(2.5)
    return one

take = numba.njit(lambda: one())
load = functools.cache(functools.partial(time.sleep, 1))
""")
    monkeypatch.syspath_prepend(Path.cwd())

    class Slow:
        def __init__(self, seed, step):
            self.step = getattr(__import__("slow_starters"), step)

        def choose(self, game, state):
            self.step()
            return 1

    compiling, loading = partial(Slow, step="take"), partial(Slow, step="load")
    assert not play_match(Heap(), compiling, loading, games=2, time_limit=0.9).failures


def test_a_time_limit_changes_no_game_that_keeps_to_it():
    match = partial(play_match, ag.load("highrise"), RandomAgent, RandomAgent, games=2, seed=0)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        timed = match(openings=3, clock=(60, 1), executor=pool).games
    free = match(openings=3).games
    assert [game.record.moves for game in timed] == [game.record.moves for game in free]
    assert "MoveTimes" not in free[0].record.tags
    assert len(free[0].times) == len(free[0].record.moves)


class Ponderer:
    """Takes 2, which earns it another move, and then 1."""

    def __init__(self, seed):
        self.told = []

    def set_time_left(self, time):
        self.told.append([time.seconds, time.opponent_seconds, time.increment, time.move_limit])

    def choose(self, game, state):
        time.sleep(0.05)
        return 2 if len(self.told) % 2 else 1

    def close(self):
        Path("told").write_text(json.dumps(self.told))


def test_a_clock_loses_each_moves_time_and_gains_after_each_turn():
    game = Heap(AgainState, size=7)
    result = play_match(game, Ponderer, Earliest, games=1, clock=(60, 10), records="out.game")
    a, b, reply, c, _ = times = result.games[0].times
    assert min(a, b, c) >= 0.05
    own = [60, 60 - a, 70 - a - b, 70 - a - b - c]
    other = [60, 60, 70 - reply, 70 - reply]
    for told, *expected in zip(json.loads(Path("told").read_text()), own, other, strict=True):
        assert told == pytest.approx([*expected, 10, math.inf], abs=0.002)
    assert read_match("out.game", [game]).games[0].times == times


def test_an_agent_whose_clock_runs_out_loses():
    result = play_match(Heap(size=99), Ponderer, Earliest, games=1, clock=(0.5, 0))
    (lost,) = result.failures
    assert lost.error.endswith("Ponderer (player 1) ran out of time")
    assert sum(lost.times[::2]) < 0.51


@pytest.mark.parametrize(("seconds", "increment"), [(10, 0), (5, 0.05), (0.5, 2), (600, 0)])
def test_the_budget_lasts_a_long_game_and_uses_most_of_the_time(seconds, increment):
    left = seconds
    for _ in range(100):
        for _ in range(2):
            left -= TimeLeft(left, left, increment).budget()
            assert left > 0
        left += increment
    assert left < (seconds + 100 * increment) / 4
    assert 0.5 < TimeLeft(move_limit=1).budget() < 1
