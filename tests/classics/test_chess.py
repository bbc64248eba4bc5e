"""Chess agrees with python-chess and with the published counts, and names what it refuses."""

import random

import chess
import pytest

import abstract_games as ag
from abstract_games import batch
from tests.support.scale import SCALE

GAME = ag.load("chess")

# The six positions of the Chess Programming Wiki's page "Perft Results", with its counts.
PERFT = {
    chess.STARTING_FEN: (20, 400, 8902, 197_281, 4_865_609),
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -": (
        48,
        2039,
        97_862,
        4_085_603,
    ),
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -": (14, 191, 2812, 43_238, 674_624),
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1": (6, 264, 9467, 422_333),
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8": (44, 1486, 62_379, 2_103_487),
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10": (
        46,
        2079,
        89_890,
        3_894_594,
    ),
}
REASONS = {
    chess.Termination.CHECKMATE: "checkmate",
    chess.Termination.STALEMATE: "stalemate",
    chess.Termination.INSUFFICIENT_MATERIAL: "insufficient-material",
    chess.Termination.SEVENTYFIVE_MOVES: "no-progress",
    chess.Termination.FIVEFOLD_REPETITION: "repetition",
}
WINNERS = {chess.WHITE: ag.Player.FIRST, chess.BLACK: ag.Player.SECOND, None: None}


@pytest.mark.parametrize("fen", PERFT)
def test_the_usual_positions_have_their_published_counts(fen):
    state, counts = GAME.parse_state(fen), PERFT[fen]
    assert ag.perft(state, 2) == counts[1]
    assert batch.perft(GAME, state, len(counts), threads=1) == counts[-1]


def agree(game, ours, theirs):
    assert game.format_state(ours) == theirs.fen()
    ending = theirs.outcome()
    wanted = ending and ag.Outcome(WINNERS[ending.winner], REASONS[ending.termination])
    assert ours.outcome == wanted, theirs.fen()
    moves = [] if ending else sorted(move.uci() for move in theirs.legal_moves)
    assert sorted(map(str, ours.legal_moves())) == moves, theirs.fen()
    assert game.in_check(ours.position) == theirs.is_check()
    return moves


def play_beside(game, fen, seed, longest):
    rng, ours, theirs = random.Random(seed), game.parse_state(fen), chess.Board(fen)
    while (moves := agree(game, ours, theirs)) and len(theirs.move_stack) < longest:
        legal = list(theirs.legal_moves)
        rare = [it.uci() for it in legal if theirs.is_castling(it) or theirs.is_en_passant(it)]
        move = rng.choice(rare if rare and rng.random() < 0.5 else moves)
        ours = ours.apply(game.parse_move(move))
        theirs.push_uci(move)


def test_whole_random_games_agree():
    for seed in range(5 * SCALE):
        play_beside(GAME, chess.STARTING_FEN, seed, longest=10_000)


@pytest.mark.parametrize("fen", PERFT)
def test_short_games_from_the_usual_positions_agree(fen):
    for seed in range(12 * SCALE):
        play_beside(GAME if seed else GAME.as_written(), fen, seed, longest=16)


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/K2pP2r/8/8/8/7k w - d6 0 2",  # both pawns leave the king's rank
        "8/8/8/3pP3/4K3/8/8/7k w - d6 0 2",  # the capture takes the pawn that gives check
        "4r2k/8/8/3pP3/8/8/8/4K3 w - d6 0 2",  # the capturer is pinned
        "1b5k/8/8/3pP3/8/6K1/8/8 w - d6 0 2",  # it is pinned, and stays on the line
        "4r2k/8/8/2PpP3/8/8/8/4K3 w - d6 0 2",  # only one of two can
        "7k/8/8/8/3pP3/8/8/4K3 b - e3 0 2",
        "7k/8/8/8/4P3/8/8/4K3 b - e3 0 2",  # nothing could capture
        "1r2k3/8/8/8/8/8/8/R3K2R w KQ - 0 1",  # only the rook passes an attack
        "4k3/8/8/8/8/8/6p1/R3K2R w KQ - 0 1",
        "k7/8/8/8/8/8/8/4K2R b K - 0 1",
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",  # 218 moves
        "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1",
        "7k/8/8/8/8/8/8/K6N w - - 0 1",
        "7k/8/8/8/8/8/8/K5NN w - - 0 1",
        "6nk/8/8/8/8/8/8/K6N w - - 0 1",
        "5b1k/8/8/8/8/8/8/K1B1B3 w - - 0 1",
        "6bk/8/8/8/8/8/8/K1B5 w - - 0 1",
        "7k/8/6K1/8/8/8/8/R7 w - - 149 90",  # a mate on the last move counts
    ],
)
def test_awkward_positions_agree_and_so_does_what_follows(fen):
    ours, theirs = GAME.parse_state(fen), chess.Board(fen)
    for move in agree(GAME, ours, theirs)[:40]:
        theirs.push_uci(move)
        agree(GAME, ours.apply(GAME.parse_move(move)), theirs)
        theirs.pop()


SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]


def test_a_fifth_occurrence_draws_as_python_chess_counts_them():
    """The first position has castling rights, and the second an idle en passant square."""
    for opening in ("g1f3 g8f6 h1g1 h8g8 g1h1 g8h8 f3g1 f6g8", "e2e4 e7e5"):
        ours, theirs = GAME.initial_state(), chess.Board()
        for move in opening.split() + SHUFFLE * 5:
            if agree(GAME, ours, theirs):
                ours = ours.apply(GAME.parse_move(move))
                theirs.push_uci(move)
        assert ours.outcome == ag.Outcome(None, "repetition")


def test_a_third_occurrence_draws_under_claims():
    game = ag.load("chess", "claims").as_written()
    assert ag.play(game, " ".join((SHUFFLE * 2)[:-1])).outcome is None
    assert ag.play(game, " ".join(SHUFFLE * 2)).outcome == ag.Outcome(None, "repetition")


@pytest.mark.parametrize(("rules", "quiet"), [("standard", 150), ("claims", 100)])
def test_quiet_moves_draw(rules, quiet):
    game = ag.load("chess", rules).as_written()
    state = game.parse_state(f"7k/8/8/8/8/8/P7/KR6 w - - {quiet - 1} 90")
    assert state.outcome is None
    assert state.apply(game.parse_move("b1c1")).outcome == ag.Outcome(None, "no-progress")
    assert state.apply(game.parse_move("a2a3")).outcome is None
    assert f" {quiet // 2} moves" in game.describe()[-1]


@pytest.mark.parametrize(
    ("fen", "move", "code"),
    [
        (chess.STARTING_FEN, "e7e5", "not-your-piece"),
        (chess.STARTING_FEN, "d1d2", "own-piece"),
        (chess.STARTING_FEN, "a1a3", "blocked"),
        (chess.STARTING_FEN, "b1b3", "not-its-move"),
        (chess.STARTING_FEN, "e2e5", "not-its-move"),
        (chess.STARTING_FEN, "e1e3", "not-its-move"),
        (chess.STARTING_FEN, "e2d3", "nothing-to-capture"),
        (chess.STARTING_FEN, "e2e1q", "no-promotion"),
        ("7k/8/8/8/8/4n3/4P3/K7 w - -", "e2e4", "blocked"),
        ("7k/P7/8/8/8/8/8/K7 w - -", "a7a8", "must-promote"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w - -", "e2c3", "king-in-check"),
        ("3r3k/8/8/8/8/8/8/4K3 w - -", "e1d1", "king-in-check"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q -", "e1g1", "no-castling-right"),
        ("7k/8/8/8/8/8/8/RN2K3 w Q -", "e1c1", "blocked"),
        ("k4r2/8/8/8/8/8/8/4K2R w K -", "e1g1", "castling-through-check"),
        ("k3r3/8/8/8/8/8/8/4K2R w K -", "e1g1", "castling-through-check"),
        ("k5r1/8/8/8/8/8/8/4K2R w K -", "e1g1", "king-in-check"),
    ],
)
def test_a_refusal_names_its_rule(fen, move, code):
    with pytest.raises(ag.IllegalMoveError) as refusal:
        GAME.parse_state(fen).apply(GAME.parse_move(move))
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("fen", "error", "words"),
    [
        ("7k/8/8/8/8/8/8/K7 w", ag.NotationError, "6 fields"),
        ("7k/8/8/8/8/8/8/K7 1 - -", ag.NotationError, "w or b"),
        ("7k/8/8/8/8/8/8/K6 w - -", ag.NotationError, "rank 1 has 7"),
        ("7k/8/8/8/8/8/8/4K2R w KK -", ag.NotationError, "castling rights"),
        ("7k/8/8/8/8/8/8/K7 w - e9", ag.NotationError, "e9"),
        ("7k/8/8/8/8/8/8/K7 w - - x 1", ag.NotationError, "whole number"),
        ("7k/8/8/8/8/8/8/8 w - -", ag.InvalidStateError, "one king"),
        ("7k/8/8/8/8/8/8/K6R w - -", ag.InvalidStateError, "player 2 is in check"),
        ("7k/8/8/8/8/8/8/KP6 w - -", ag.InvalidStateError, "as on b1"),
        ("7k/8/8/8/8/P7/PPPPPPPP/K7 w - -", ag.InvalidStateError, "8 pawns"),
        ("k7/8/8/8/8/8/8/3K3R w K -", ag.InvalidStateError, "h1 needs the king"),
        ("7k/8/8/4P3/8/8/8/K7 w - d6", ag.InvalidStateError, "just passed d6"),
        ("7k/8/8/8/8/8/8/KR6 w - - 151 99", ag.InvalidStateError, "151"),
    ],
)
def test_a_wrong_fen_is_refused_with_the_cause(fen, error, words):
    with pytest.raises(error, match=words):
        GAME.parse_state(fen)
