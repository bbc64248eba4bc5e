"""The OpenSpiel adapter, with OpenSpiel's own checks and algorithms."""

import copy
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import mcts, minimax

import abstract_games as ag
from abstract_games import adapters
from tests.support.noughts import Noughts
from tests.support.positions import random_game
from tests.support.processes import output_of
from tests.support.scale import SCALE
from tests.support.toys import EncodedHeap

load = adapters.openspiel.load


def state_after(game, moves, **options):
    state = load(game, **options).new_initial_state()
    for move in moves:
        state.apply_action(game.action_index(move))
    return state


@pytest.mark.parametrize("max_moves", [7, 60 if SCALE == 1 else 300])
def test_the_peers_suite(game, max_moves):
    pyspiel.random_sim_test(load(game, max_moves), num_sims=SCALE, serialize=True, verbose=False)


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
    assert str(state) == f"{game.format_state(state.position)} (truncated after 3 moves)"
    assert state.observation_string(0) == str(state)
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
    assert state.observation_tensor(state.current_player()) == list(default_game.observe(states[5]))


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


def test_each_player_observes_from_their_own_side():
    state = state_after(Noughts(), [4])
    centre, nothing = [0, 0, 0, 0, 1, 0, 0, 0, 0], [0] * 9
    for tensor in state.observation_tensor, state.information_state_tensor:
        assert (tensor(0), tensor(1)) == ([*centre, *nothing, 0], [*nothing, *centre, 1])
    assert state.get_game().information_state_tensor_shape() == [19]
    seen = rl_environment.Environment(load(Noughts())).reset().observations["info_state"]
    assert [each[18] for each in seen] == [0, 1]


def test_a_game_that_is_not_observable_shows_both_the_movers_side():
    state = state_after(EncodedHeap(), [1])
    assert state.observation_tensor(0) == state.observation_tensor(1) == [20, 1]


@pytest.mark.parametrize(
    "kind",
    [
        None,
        observation.INFO_STATE_OBS_TYPE,
        pyspiel.IIGObservationType(perfect_recall=False),
        pyspiel.IIGObservationType(perfect_recall=False, public_info=False),
    ],
)
def test_observer_parameters_are_refused(kind):
    game = load(Noughts())
    with pytest.raises(ValueError, match=r"no parameters.*planes"):
        observation.make_observation(game, kind, {"planes": 3})
    with pytest.raises(ValueError, match=r"no parameters.*planes"):
        game.make_observer(*[kind] * bool(kind), {"planes": 3})
    assert game.make_observer(*[kind] * bool(kind), {}) is not None


def test_only_a_player_can_observe():
    game = load(Noughts())
    with pytest.raises(ValueError, match="0 and 1, not -1"):
        observation.make_observation(game).set_from(game.new_initial_state(), -1)


def test_a_state_can_start_from_a_position_and_its_copies_remember_it():
    game = load(Noughts())
    state = game.new_initial_state("xx.oo.... 1")
    state.apply_action(8)
    text = pyspiel.serialize_game_and_state(game, state)
    twins = [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    for twin in (state, *twins, pyspiel.deserialize_game_and_state(text)[1]):
        assert (str(twin), twin.history()) == ("xx.oo...x 2", [8])
        assert str(twin.starting_state()) == "xx.oo.... 1"
        assert twin.information_state_string(0) == "xx.oo.... 1: 8"
        assert twin.child(5).returns() == [-1, 1]
    assert str(pyspiel.Game.new_initial_state(game, "x........ 2")) == "x........ 2"  # from C++
    with pytest.raises(ag.InvalidStateError):
        game.new_initial_state("xx....... 1")


def looks(state):
    return (
        (str(state), state.current_player(), state.legal_actions(), state.returns()),
        (state.history(), state.history_str(), state.move_number(), state.is_initial_state()),
        [(each.player, each.action) for each in state.full_history()],
        (state.information_state_string(0), state.observation_tensor(1)),
    )


def test_undoing_looks_as_it_does_in_the_peers_own_game():
    ours, theirs = load(Noughts()).new_initial_state(), pyspiel.load_game("tic_tac_toe")
    theirs, earlier = theirs.new_initial_state(), []
    for action in 0, 3, 1, 4, 2:
        earlier.append((ours.current_player(), action, looks(ours)))
        ours.apply_action(action)
        theirs.apply_action(action)
    for player, action, before in reversed(earlier):
        ours.undo_action(player, action)
        theirs.undo_action(player, action)
        assert looks(ours) == looks(ours.clone()) == before
        assert looks(ours)[1:3] == looks(theirs)[1:3]
    ours.apply_action(8)
    assert (
        looks(pickle.loads(pickle.dumps(ours))) == looks(ours) == looks(state_after(Noughts(), [8]))
    )


def test_undoing_lifts_the_move_limit_and_takes_only_the_last_move():
    state = state_after(Noughts(), [4], max_moves=1)
    for wrong in (1, 4), (0, 3):
        with pytest.raises(ag.GameError, match="the last move was action 4 by player 0"):
            state.undo_action(*wrong)
    state.undo_action(0, 4)
    assert not state.is_terminal()
    with pytest.raises(ag.GameError, match="no move to undo"):
        state.undo_action(0, 4)
