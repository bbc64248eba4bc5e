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
        with pytest.raises(ag.IllegalMoveError, match=r"'Kc3' is text.*parse_move") as caught:
            state.apply("Kc3")
        assert caught.value.code == "not-a-move"


def test_a_subclass_of_a_move_is_not_a_move(default_game):
    state = default_game.initial_state()
    move = state.legal_moves()[0]
    lookalike = type("Lookalike", (type(move),), {})(
        *(getattr(move, n) for n in move.__match_args__)
    )
    with pytest.raises(ag.IllegalMoveError) as caught:
        state.apply(lookalike)
    assert caught.value.code == "not-a-move"
