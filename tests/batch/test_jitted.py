"""A game's rules, called from a user's own compiled function."""

import numba
import numpy as np
import pytest

import abstract_games as ag
from abstract_games import batch
from tests.support.chases import Threefold
from tests.support.toys import FullHeap


@pytest.mark.parametrize("game", [ag.load("connect-four"), FullHeap()], ids=["kit", "by hand"])
def test_a_loop_of_ones_own_plays_as_the_states_do(game):
    mover, result, legal_actions, play, observe = batch.jitted(game)

    @numba.njit
    def play_the_last_moves(packed, actions, seen):
        while result(packed) == 3:
            packed = play(packed, actions[legal_actions(packed, actions) - 1])
        observe(packed, seen)
        return packed, mover(packed), result(packed)

    state = start = game.initial_state()
    while not state.outcome:
        state = state.apply(state.legal_moves()[-1])
    actions, seen = (
        np.empty(game.action_count, np.int64),
        np.ones(len(game.observe(start)), np.int8),
    )
    packed, seat, winner = play_the_last_moves(game.pack(start), actions, seen)
    assert (game.unpack(packed), seen.tolist()) == (state, list(game.observe(state)))
    assert (seat + 1, winner + 1) == (state.to_move.value, state.outcome.winner.value)

    for call, argument, cause in (
        (play, 0, "not legal"),
        (play, game.action_count, "out of range"),
        (legal_actions, actions[1:], "must have room"),
        (observe, seen[1:], "as long as an observation"),
    ):
        with pytest.raises(ValueError, match=cause):
            call(packed, argument)


def test_a_game_with_a_history_is_refused():
    with pytest.raises(ag.MissingAbilityError, match="does not hold the past"):
        batch.jitted(Threefold())
