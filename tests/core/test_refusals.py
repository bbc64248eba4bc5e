"""The refusal that comes first in both games."""

import pytest

import abstract_games as ag
from tests.support.positions import other_game, random_game


def test_anything_else_is_not_a_move_even_when_the_game_is_over(default_game):
    game = default_game
    for state in (game.initial_state(), random_game(game, 0)[1][-1]):
        for thing in (None, 0, [], game.move_at(0).__class__, other_game(game).move_at(0)):
            with pytest.raises(
                ag.IllegalMoveError, match=f"is not a move of {game.name}$"
            ) as caught:
                state.apply(thing)
            assert (caught.value.code, caught.value.state, caught.value.move) == (
                "not-a-move",
                state,
                thing,
            )
            assert str(caught.value).startswith(repr(thing)[:20])
        with pytest.raises(ag.IllegalMoveError, match=r"'Kc3' is text.*parse_move"):
            state.apply("Kc3")
