"""A fault planted in a game's margin is caught."""

import pytest

from abstract_games.testing import LawViolation, check_game
from tests.support.noughts import Noughts


def scored(when_won, otherwise=0):
    class ScoredNoughts(Noughts):
        def margin_of(self, state):
            return when_won(state) if state.outcome and state.outcome.winner else otherwise

    return ScoredNoughts()


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (scored(lambda _: 1.5), "no int"),
        (scored(lambda _: 0), "not from 1 to 1,000,000"),
        (scored(lambda _: 1, otherwise=1), "nobody has won"),
        (scored(lambda state: 1 + (state.cells[0] == "x")), "for the image"),
    ],
)
def test_a_wrong_margin(game, words):
    with pytest.raises(LawViolation, match=words) as caught:
        check_game(game)
    assert caught.value.law == "margin"
