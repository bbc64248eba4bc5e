"""Stockfish and GNU Go, as Debian packages them."""

from functools import partial

import pytest

import abstract_games as ag
from abstract_games.agents import GtpEngine, RandomAgent, UciEngine, play_match

CHESS = ag.load("chess").as_written()
STOCKFISH = partial(UciEngine, "stockfish", seconds=0.02)
GNUGO = partial(
    GtpEngine, "gnugo --mode gtp --chinese-rules --capture-all-dead --seed 1", options={"level": 1}
)


def test_stockfish_mates_random_play_from_both_sides():
    result = play_match(CHESS, STOCKFISH, RandomAgent, games=2, seed=0, openings=2)
    assert (result.wins, result.failures) == (2, ())


@pytest.mark.parametrize(
    ("position", "mate"),
    [
        ("6k1/4P3/6K1/8/8/8/8/8 w - - 0 1", {"e7e8q", "e7e8r"}),
        ("r3k3/8/8/8/8/8/5PPP/6K1 b q - 0 1", {"a8a1"}),
    ],
)
def test_stockfish_mates_in_one_from_a_position_on_a_clock(position, mate):
    game = CHESS
    result = play_match(game, STOCKFISH, STOCKFISH, games=1, openings=[position], clock=(9, 0))
    (move,) = result.games[0].record.moves
    assert game.format_move(move) in mate


def test_gnu_go_beats_random_play_from_both_sides():
    game = ag.load("go", size=6)
    result = play_match(game, GNUGO, RandomAgent, games=2, seed=0, openings=2, clock=(120, 1))
    assert (result.wins, result.failures) == (2, ())


def test_gnu_go_sees_the_stones_of_a_position():
    game = ag.load("go", size=9)
    moves = "d5 e5 e6 f5 f6 g5 g6 h5 h6 pass e4 a1 f4 a9 g4 b1 h4 b9"
    position = game.parse_state(game.format_state(ag.play(game, moves)))
    with GNUGO() as engine:
        engine.choose(game, position)
        stones = {colour: engine._ask(f"list_stones {colour}") for colour in ("black", "white")}
    assert set(stones["black"].lower().split()) >= set(moves.split()[::2])
    assert set(stones["white"].lower().split()) <= set(moves.split()[1::2])
    assert "A9" in stones["white"]
