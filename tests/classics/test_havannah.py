"""Havannah's rules by examples, and in step with OpenSpiel."""

import re
from string import ascii_lowercase as FILES

import pyspiel
import pytest

import abstract_games as ag
from abstract_games import batch
from tests.classics.test_openspiel import Peer, compare
from tests.support.laws import check_briefly
from tests.support.scale import SCALE

GAME = ag.load("havannah", size=5)
# No two of these touch, or lie where player 1 plays.
REPLIES = "i9 g9 e9 i7 i5 g7 c7 g5".split()  # noqa: SIM905


class Havannah(Peer):
    marks = "O@"

    def cells(self, theirs):
        size = theirs.get_game().get_parameters()["board_size"]
        for rank, line in enumerate(str(theirs).splitlines()[1:], 1):
            marks = enumerate(re.findall("[.O@]", line), max(0, rank - size))
            yield from ((f"{FILES[file]}{rank}", mark) for file, mark in marks)


def after(stones, replies=REPLIES):
    turns = zip(stones.split(), replies, strict=False)
    return ag.play(GAME, " ".join([cell for turn in turns for cell in turn][:-1]))


@pytest.mark.parametrize(("size", "games"), [(4, 60), (5, 20), (8, 4), (10, 1)])
def test_random_games_agree_with_openspiel(size, games):
    theirs = pyspiel.load_game(f"havannah(board_size={size})")
    compare(ag.load("havannah", size=size), theirs, Havannah(), range(games * SCALE))


def test_compiled_games_agree_with_openspiel():
    game, theirs = ag.load("havannah"), pyspiel.load_game("havannah(board_size=8)")
    compare(batch.accelerated(game), theirs, Havannah(), range(100, 100 + 4 * SCALE))
    assert batch.perft(game, None, 3, threads=1) == 169 * 168 * 167


@pytest.mark.parametrize(
    ("stones", "replies", "reason"),
    [
        ("b2 c2 d3 d4 c4 b3", REPLIES, "ring"),
        ("b2 c2 d3 d4 c4 b3", ["c3", *REPLIES], "ring"),
        ("c3 b2 c2 d3 d4 c4 b3", REPLIES, "ring"),
        ("a1 b1 c1 d1 e1", REPLIES, "bridge"),
        ("a2 b2 b1 c2 d2 e2 f2", REPLIES, "fork"),
    ],
)
def test_winning_shapes(stones, replies, reason):
    assert after(stones, replies).outcome == ag.Outcome(ag.Player.FIRST, reason)


@pytest.mark.parametrize(
    "stones",
    [
        "b2 c2 d3 c3 b3 c4",  # a clump, around no cell
        "a2 b2 b1 c1 d1 e1",  # two edges and a corner
        "b1 c2 d2 e2 f2 d3",  # with the edge, it cuts off cells
    ],
)
def test_shapes_that_do_not_win(stones):
    assert after(stones).outcome is None


def test_a_cell_holds_one_stone():
    with pytest.raises(ag.IllegalMoveError) as caught:
        ag.play(GAME, "e5 e5")
    assert caught.value.code == "cell-occupied"


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("xx2/5/6/7/6/5/4 2 none", "do not fit player 2"),
        ("xxxx/5/6/7/6/5/ooo1 2 none", "is bridge, not none"),
        ("x3/5/6/7/6/5/4 2 ring", "is none, not ring"),
        ("xxxx/5/6/7/6/o4/ooo1 1 none", "has already won"),
    ],
)
def test_impossible_positions(position, words):
    with pytest.raises(ag.InvalidStateError, match=words):
        ag.load("havannah", size=4).parse_state(position)


@pytest.mark.parametrize("size", [4, 8] if SCALE > 1 else [4])
def test_every_law_holds(size):
    game = ag.load("havannah", size=size)
    assert len(game.symmetries) == 12
    assert check_briefly(game).skipped.keys() <= {"evaluation", "margin", "history"}
