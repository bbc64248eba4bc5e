"""Quoridor's rules by diagrams, and in step with OpenSpiel."""

import pyspiel
import pytest

import abstract_games as ag
from abstract_games import batch
from tests.classics.test_openspiel import Peer, compare
from tests.support.laws import check_briefly
from tests.support.scale import SCALE

SMALL = ag.load("quoridor", size=5, walls=3)


class Quoridor(Peer):
    """OpenSpiel has player 1 on the last rank, so its ranks are ours reversed."""

    marks = "0@"

    def __init__(self, size):
        self.size = size

    def move(self, theirs, action):
        text = theirs.action_to_string(action)
        square = text.rstrip("hv") if text[-1] in "hv" else text
        way = text.removeprefix(square)
        return f"{square[0]}{self.size + (not way) - int(square[1:])}{way}"

    def rows(self, theirs):
        return [line[3::4][: self.size] for line in str(theirs).splitlines()[2:-1:2]][::-1]

    def our_board(self, ours):
        pawns = super().our_board(ours).items()
        return {cell: owners for cell, owners in pawns if cell[-1].isdigit()}

    def part_ways(self, ours, theirs):
        """OpenSpiel draws after four moves for each square. By the rules, play goes on."""
        return theirs.is_terminal() and not any(theirs.returns())


def agree(game, seeds):
    theirs = pyspiel.load_game(f"quoridor(board_size={game.size},wall_count={game.walls})")
    compare(game, theirs, Quoridor(game.size), seeds)


@pytest.mark.parametrize(
    ("size", "walls", "games"), [(5, 3, 40), (5, 9, 30), (9, 10, 3), (11, 30, 1)]
)
def test_random_games_agree_with_openspiel(size, walls, games):
    agree(ag.load("quoridor", size=size, walls=walls), range(games * SCALE))


def test_compiled_games_agree_with_openspiel():
    agree(batch.accelerated(ag.load("quoridor")), range(100, 100 + 3 * SCALE))


def test_the_published_counts():
    game = ag.load("quoridor")
    assert [ag.perft(game.initial_state(), depth) for depth in (1, 2)] == [131, 16_677]
    assert batch.perft(game, None, 2, threads=1) == 16_677


@pytest.mark.parametrize(
    ("position", "targets"),
    [
        ("5/5/2o2/2x2/5 0 0 1 -", "c1 b2 d2 c4"),
        ("5/5/2o2/2x2/5 0 0 1 c3h", "c1 b2 d2 b3 d3"),
        ("5/5/2o2/2x2/5 0 0 1 c3h+b3v", "c1 b2 d2 d3"),
        ("5/5/2o2/2x2/5 0 0 1 b2h", "c1 b2 d2"),
        ("5/5/ox3/5/5 0 0 1 -", "a2 b2 c3 a4 b4"),
    ],
)
def test_where_a_pawn_can_go(position, targets):
    assert list(map(str, SMALL.parse_state(position).legal_moves())) == targets.split()


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("c1", "square-occupied"),
        ("d2", "out-of-reach"),
        ("c4h c4", "wall-in-the-way"),
        ("a1h b1h", "walls-overlap"),
        ("a1h a1v", "walls-cross"),
        ("b1v c2h d1v", "no-way-home"),
        ("b4v c3h d4v", "no-way-home"),
        ("a1h c4 a2h c5 a3h c4 a4h", "no-walls-left"),
    ],
)
def test_refusals(moves, code):
    with pytest.raises(ag.IllegalMoveError) as caught:
        ag.play(SMALL, moves)
    assert caught.value.code == code


def test_a_wall_may_pass_between_the_ends_of_two_others():
    assert "b2v" in map(str, ag.play(SMALL, "a2h c2h").legal_moves())


def test_a_jump_onto_the_far_rank_wins():
    state = SMALL.parse_state("5/2o2/2x2/5/5 3 3 1 -").apply(SMALL.parse_move("c5"))
    assert state.outcome == ag.Outcome(ag.Player.FIRST, "far-rank")


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("2o2/5/5/5/1xx2 3 3 1 -", "player 1 has 2 pawns"),
        ("2o2/5/5/5/2x2 0 0 1 b1v+c2h+d1v", "player 1's pawn has no way home"),
        ("2o2/5/5/5/2x2 0 0 1 a2h+a2v", "a2h overlaps or crosses a2v"),
        ("2o2/5/5/5/2x2 3 3 1 a2h", "7 walls"),
        ("1xo2/5/5/5/5 3 3 1 -", "has already won"),
    ],
)
def test_impossible_positions(position, words):
    with pytest.raises(ag.InvalidStateError, match=words):
        SMALL.parse_state(position)


@pytest.mark.parametrize("game", [SMALL, ag.load("quoridor")] if SCALE > 1 else [SMALL], ids=repr)
def test_every_law_holds(game):
    assert check_briefly(game).skipped.keys() <= {"evaluation", "margin", "history"}
