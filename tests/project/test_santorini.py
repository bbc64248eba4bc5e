"""The example of a game that stands outside the library."""

import runpy

import pytest

import abstract_games as ag
from tests.support.processes import ROOT

GAME = runpy.run_path(str(ROOT / "examples" / "santorini.py"))["Santorini"]()


def test_a_worker_climbs_a_level_at_a_time_and_wins_on_the_third():
    # The first rank has 2, 3 and 3 levels, with player 1's workers on a1 and on the ground at c2.
    state = GAME.parse_state("o3o/5/5/2x2/x4 " + ",".join("233".ljust(25, "0")) + " 1 -")
    with pytest.raises(ag.IllegalMoveError, match="one level at most"):
        state.apply(GAME.parse_move("c2-b1"))
    for move in ["c2-d2", "+c1", "a5-a4", "+a5"]:
        state = state.apply(GAME.parse_move(move))
    assert "1  2x  3 3^" in str(state)
    assert state.apply(GAME.parse_move("a1-b1")).outcome == ag.Outcome(ag.Player.FIRST, "summit")
