"""The PettingZoo adapter, with PettingZoo's own checks."""

import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import abstract_games as ag
from abstract_games import adapters
from tests.support.noughts import Noughts
from tests.support.positions import random_game
from tests.support.toys import EncodedHeap, EndlessState, Heap

env = adapters.pettingzoo.env

# Advice on style, which PettingZoo waives for its own board games by name.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


def test_the_peers_suite(game):
    api_test(env(game), num_cycles=300)
    api_test(env(game, max_moves=5), num_cycles=20)
    seed_test(lambda: env(game), num_cycles=100)


def test_a_game_from_outside():
    api_test(env(EncodedHeap()), num_cycles=50)
    with pytest.raises(ag.MissingAbilityError, match="Encodable"):
        env(Heap())


def test_a_whole_game_follows_the_states_and_pays_the_winner(game):
    moves, states = random_game(game, 0)
    table = env(game, max_moves=len(moves))
    table.reset(options={"unknown": 1})
    for move, state in zip(moves, states, strict=False):
        assert table.agent_selection == f"player_{state.to_move.value - 1}"
        observation = table.last()[0]
        assert observation["action_mask"].tolist() == list(game.legal_mask(state))
        assert observation["observation"].ravel().tolist() == list(game.observe(state))
        table.step(np.int32(game.action_index(move)))
    ends = {}
    for agent in table.agent_iter():
        ends[agent] = table.last()[1:4]
        table.step(None)
    winner = states[-1].outcome.winner.value - 1
    assert ends == {f"player_{winner}": (1, True, False), f"player_{1 - winner}": (-1, True, False)}


def test_each_agent_observes_from_its_own_side():
    table = env(Noughts())
    table.step(4)
    centre, nothing = [0, 0, 0, 0, 1, 0, 0, 0, 0], [0] * 9
    waiting, moving = table.observe("player_0"), table.observe("player_1")
    assert waiting["observation"].tolist() == [*centre, *nothing, 0]
    assert moving["observation"].tolist() == [*nothing, *centre, 1]
    assert (waiting["action_mask"].sum(), moving["action_mask"].sum()) == (0, 8)
    with pytest.raises(ValueError, match="player_0 and player_1, not 'player_2'"):
        table.observe("player_2")


def test_a_game_that_is_not_observable_shows_both_the_movers_side():
    table = env(EncodedHeap())
    table.step(0)
    assert [table.observe(agent)["observation"].tolist() for agent in table.agents] == [[20, 1]] * 2


def test_a_long_game_pickles():
    table = env(EncodedHeap(EndlessState), max_moves=5001)
    for _ in range(5000):
        table.step(0)
    twin = pickle.loads(pickle.dumps(table))
    assert twin.position == table.position
    twin.step(0)
    assert twin.last()[3]


def test_the_move_limit_is_a_truncation():
    table = env(ag.load("boop"), max_moves=1)
    table.step(0)
    assert table.last()[1:4] == (0, False, True)
    assert table.last()[0]["action_mask"].sum() == 35  # a kitten on any other square


def test_copies_keep_the_position_and_go_their_own_way():
    game = ag.load("boop")
    table = env(game, render_mode="ansi")
    table.reset(options={"position": "6/6/6/6/6/K5 7,0 8,0 2 place"})
    for twin in (copy.deepcopy(table), pickle.loads(pickle.dumps(table))):
        twin.step(35)
        assert twin.position == ag.play(game, "a1 f6")
    assert table.render() == str(ag.play(game, "a1"))


@pytest.mark.parametrize("action", [36, 188, -1, None, 1.0])
def test_a_bad_action_raises_and_changes_nothing(action):
    table = env(ag.load("boop"))
    with pytest.raises(ag.IllegalMoveError):
        table.step(action)
    assert (table.agent_selection, table.position) == ("player_0", ag.load("boop").initial_state())
