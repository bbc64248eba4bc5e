"""How the checker runs: exhaustively, repeatably, and as a good guest."""

import io
import itertools
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import abstract_games as ag
from abstract_games.core import waiting
from abstract_games.testing import LawViolation, check_game, checker, progress, shrinking
from tests.support.noughts import Noughts, NoughtsState
from tests.support.processes import ROOT, output_of, wait_until, without
from tests.support.toys import EndlessState, Heap, HeapState


def test_an_exhaustive_check_counts_every_state():
    steps = []
    report = check_game(
        Noughts(), exhaustive=True, max_moves=2, progress=lambda *step: steps.append(step)
    )
    assert (report.states, report.exhaustive) == (5478, True)  # the known count for this game
    assert "laws hold in all 5,478 reachable states" in str(report)
    assert steps[-5478:] == [(done, 5478) for done in range(1, 5479)]


def test_a_large_game_is_displayed_in_a_sample_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr(checker, "_STATES_DISPLAYED", 21)
    report = check_game(Heap(), exhaustive=True)
    assert (report.states, report.sampled) == (42, ("printing",))
    assert "in a sample of them, which effort widens: printing" in str(report)
    assert check_game(Heap(), exhaustive=True, effort=2).sampled == ()


def test_an_exhaustive_check_ends_though_the_game_does_not():
    # Heaps of 7 to 13 with either mover, and the start.
    assert check_game(Heap(EndlessState), exhaustive=True, max_moves=5).states == 15


class OneBadState(NoughtsState):
    def summarize_moves(self):
        return [] if self.cells == "xo.ox...." else super().summarize_moves()


class Crashing(HeapState):
    def after(self, move):
        return super().after(move + 0 // (self.heap - 5))


@pytest.mark.parametrize(
    ("game", "law", "length"),
    [(Noughts(OneBadState), "summary", 4), (Heap(Crashing), "soundness", 6)],
)
def test_an_exhaustive_check_finds_what_the_random_games_do_not_reach(game, law, length):
    with pytest.raises(LawViolation) as caught:
        check_game(game, exhaustive=True, max_moves=0)
    assert (caught.value.law, len(caught.value.moves)) == (law, length)


def test_a_game_past_the_limit_is_refused():
    assert check_game(Heap(), exhaustive=True, max_states=42).states == 42
    with pytest.raises(ag.GameError, match="more than 41 states"):
        check_game(Heap(), exhaustive=True, max_states=41)


VISITS = """
import hashlib, pathlib
from tests.support.laws import check_briefly
from tests.support.toys import FullHeap, HeapState

class Spy(HeapState):
    def __str__(self):
        digest.update(repr(self).encode())
        return ""

digest = hashlib.sha256()
report = check_briefly(FullHeap(Spy, size=90), seed=%d)
print(report.states, digest.hexdigest(), list(pathlib.Path().iterdir()))
"""


def test_a_seed_decides_the_states_and_nothing_is_left_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=":")
    (tmp_path / "extra").mkdir()
    (tmp_path / "extra" / "constants.py").write_text("NUMBERS = [17, 4242, 31337]\n")
    (folder := tmp_path / "work").mkdir()

    def visits(seed, prelude, hash_seed):
        return output_of(prelude + VISITS % seed, cwd=folder, env={"PYTHONHASHSEED": hash_seed})

    bare = visits(0, without("numba"), "1")
    assert bare == visits(0, "import sys; sys.path.append('../extra'); import constants\n", "2")
    assert bare != visits(1, without("numba"), "1")
    assert bare.endswith("[]")


@settings(max_examples=3)
@given(st.integers(3, 9))
def test_it_can_be_called_inside_a_property(size):
    assert check_game(Heap(size=size)).states == 2 * size  # all but the two that no move reaches


def test_progress_runs_up_to_the_whole():
    steps = []
    check_game(Heap(), progress=lambda *step: steps.append(step))
    assert steps == sorted(steps)
    assert steps[0][0] < steps[-1][0] == steps[-1][1]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_slow_check_shows_itself_on_a_terminal_only(monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    check_game(Heap())
    assert screen.getvalue().endswith(f"Checking heap: 100%\r{' ' * 19}\r") == is_terminal
    assert bool(screen.getvalue()) == is_terminal


def test_a_slow_check_is_announced_anywhere(monkeypatch, caplog):
    monkeypatch.setattr(waiting, "PATIENCE", 0)
    monkeypatch.setattr(waiting, "_SHORTEST_BREAK", 0)
    check_game(Heap(), progress=lambda *_: wait_until(lambda: caplog.messages))
    assert caplog.messages == ["checking the laws of heap..."]


def test_shrinking_stops_when_its_time_is_up(monkeypatch):
    clock, tried = itertools.count(), []
    monkeypatch.setattr(shrinking, "monotonic", lambda: next(clock) / 4)
    moves = (1,) * 80
    assert shrinking.shrunk(Heap(size=90).initial_state(), moves, tried.append) == moves
    assert 2 <= len(tried) <= 10


@settings(max_examples=1)
@given(st.just("connect-four"))
def test_hypothesis_cuts_down_a_way_that_starts_far_off_even_inside_a_property(name):
    game = ag.load(name)

    def last_column_is_full(state):
        return state.outcome is None and game.parse_move("g") not in state.legal_moves()

    moves = tuple(map(game.parse_move, "abggcdggfegg"))
    with patch.multiple(shrinking, _MOST_NEARBY_STATES=1, _MOST_SECONDS=60):
        shortest = shrinking.shrunk(game.initial_state(), moves, last_column_is_full)
    assert shortest == (game.parse_move("g"),) * 6
