"""Levels. Their strengths are measured in benchmarks/levels.py."""

import pickle
from functools import partial

import pytest

import abstract_games as ag
from abstract_games.agents import LEVELS, Agent, Level, RandomAgent, play_match
from abstract_games.search import levels
from tests.support import toys
from tests.support.processes import output_of, without
from tests.support.toys import Heap

WIN_IN_ONE = "6/6/6/6/6/CC4 5,1 8,0 1 place"


def test_there_are_at_least_five_from_one_up():
    assert len(LEVELS) >= 5
    assert [Level(n).number for n in LEVELS] == list(range(1, len(LEVELS) + 1))
    assert isinstance(Level(2), Agent)
    assert repr(Level(2)) == "Level(2)"


@pytest.mark.parametrize(
    ("n", "error"),
    [(0, ValueError), (LEVELS[-1] + 1, ValueError), ("3", TypeError), (True, TypeError)],
)
def test_any_other_is_refused(n, error):
    with pytest.raises(error, match="the level"):
        Level(n)


@pytest.mark.parametrize("n", LEVELS)
def test_each_plays_a_game_of_eleven_members_to_its_end(n):
    game = Heap(toys.AgainState, 12)
    result = play_match(game, partial(Level, n), RandomAgent, games=4, seed=0)
    assert result.wins + result.losses == 4
    with pytest.raises(ag.GameError, match="over"):
        Level(n).choose(game, toys.AgainState(0))


@pytest.mark.parametrize("n", LEVELS[:-1])
def test_the_seed_decides_the_moves(n):
    def moves(agent):
        game = ag.load("boop")
        return [agent.choose(game, game.initial_state()) for _ in range(10)]

    copy = pickle.loads(pickle.dumps(Level(n, seed=0)))
    assert moves(Level(n, seed=0)) == moves(copy) != moves(Level(n, seed=1))


def test_low_levels_sometimes_overlook_a_win_and_the_others_never():
    game = ag.load("boop")
    state = game.parse_state(WIN_IN_ONE)
    taken = [
        sum(bool(state.apply(agent.choose(game, state)).outcome) for _ in range(100))
        for agent in (Level(n, seed=0) for n in LEVELS)
    ]
    assert 0 < taken[0] < 20 < taken[1] < 100
    assert set(taken[2:]) == {100}


def test_level_one_loses_often_to_chance_and_level_three_hardly_ever():
    def score(n, games):
        match = play_match(ag.load("boop"), partial(Level, n), RandomAgent, games=games, seed=0)
        return match.wins / games

    assert score(1, 40) < 0.75
    assert score(3, 10) >= 0.9


def test_the_time_limit_comes_before_the_budget(monkeypatch):
    played = []

    class Counted(toys.HeapState):
        def after(self, move):
            played.append(move)
            return super().after(move)

    def moves_tried():
        played.clear()
        assert Level(LEVELS[-1], 0).choose(Heap(Counted), Counted(21)) in (1, 2, 3)
        return len(played)

    in_full = moves_tried()
    monkeypatch.setattr(levels, "_MOST_SECONDS", 1e-9)
    assert moves_tried() < in_full / 2


def test_it_needs_no_numba():
    script = f"""
import abstract_games as ag
game = ag.load("boop")
print(ag.agents.Level(5).choose(game, game.parse_state({WIN_IN_ONE!r})))
"""
    assert output_of(without("numba", "numpy") + script) == "Cc1"


@pytest.mark.parametrize("n", [1, 3, 6])
def test_a_state_of_another_game_is_refused(n):
    agent = Level(n, seed=0)
    for _ in range(5):
        with pytest.raises(ag.InvalidStateError):
            agent.choose(Heap(), ag.load("boop").initial_state())


def test_a_beginner_does_not_wait_for_the_compiler():
    script = """
import sys
import abstract_games as ag
game = ag.load("boop")
for n in (1, 2, 3):
    ag.agents.Level(n).choose(game, game.initial_state())
print("numba" in sys.modules)
"""
    assert output_of(script) == "False"


def test_of_the_moves_that_it_notices_it_avoids_one_that_loses_to_the_reply():
    """From 5, only taking 1 is safe. Two moves of the three include it two times in three."""
    agent = Level(2, seed=0)
    safe = sum(agent.choose(Heap(), toys.HeapState(5)) == 1 for _ in range(300))
    assert safe / 300 == pytest.approx(1.9 / 3, abs=0.08)
