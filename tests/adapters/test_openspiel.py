"""The OpenSpiel adapter, with OpenSpiel's own checks and algorithms."""

import copy
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts, minimax

import abstract_games as ag
from abstract_games import adapters
from tests.support.positions import random_game
from tests.support.processes import output_of
from tests.support.toys import EncodedHeap

load = adapters.openspiel.load


def state_after(game, moves, **options):
    state = load(game, **options).new_initial_state()
    for move in moves:
        state.apply_action(game.action_index(move))
    return state


@pytest.mark.parametrize("max_moves", [7, 1000])
def test_the_peers_suite(game, max_moves):
    pyspiel.random_sim_test(load(game, max_moves), num_sims=2, serialize=True, verbose=False)


def test_its_python_searches_find_the_winning_move(game):
    def wins_at_once(state, move):
        return getattr(state.apply(move).outcome, "winner", None) is state.to_move

    games = (random_game(game, seed) for seed in range(20))
    moves, states = next(each for each in games if wins_at_once(each[1][-2], each[0][-1]))
    state, rng = state_after(game, moves[:-1]), np.random.RandomState(0)
    bot = mcts.MCTSBot(load(game), 2, 300, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    _, found = minimax.alpha_beta_search(load(game), state, lambda _: 0, maximum_depth=1)
    assert wins_at_once(states[-2], game.move_at(found))
    assert wins_at_once(states[-2], game.move_at(bot.step(state)))


def test_the_move_limit_is_terminal_with_no_returns():
    game = ag.load("boop")
    state = state_after(game, random_game(game, 0)[0][:3], max_moves=3)
    assert (state.is_terminal(), state.truncated, state.returns()) == (True, True, [0, 0])
    assert state.legal_actions() == []
    moves = random_game(game, 0)[0]
    ended = state_after(game, moves, max_moves=len(moves))
    assert (ended.truncated, sorted(ended.returns())) == (False, [-1, 1])


def test_copies_keep_the_position_and_the_limit(default_game):
    moves, states = random_game(default_game, 0)
    state = state_after(default_game, moves[:5], max_moves=6)
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    twins = [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    for twin in (*twins, pyspiel.deserialize_game_and_state(text)[1]):
        twin.apply_action(default_game.action_index(moves[5]))
        assert (twin.position, twin.truncated) == (states[6], True)
    assert state.position == states[5]
    assert state.observation_tensor(0) == list(default_game.observe(states[5]))


def test_a_pickled_game_registers_itself_in_another_process():
    saved = pickle.dumps(load(ag.load("highrise", "movement-only"), 9))
    script = f"import pickle; print(pickle.loads({saved!r}))"
    assert output_of(script) == "abstract_games_highrise_movement_only(max_moves=9)"


def test_unequal_games_of_one_name_stay_apart():
    small, big = load(EncodedHeap(size=2)), load(EncodedHeap(size=9))
    pyspiel.random_sim_test(big, num_sims=2, serialize=True, verbose=False)
    assert str(pyspiel.load_game(str(small)).new_initial_state()) == "2 1"


def test_an_illegal_action_raises():
    with pytest.raises(ag.IllegalMoveError, match="no cat to place"):
        load(ag.load("boop")).new_initial_state().apply_action(36)
