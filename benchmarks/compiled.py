"""Playouts beside OpenSpiel's C++ rollouts, perft beside python-chess, and the time to compile."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from typing import Any

import chess
import loops
import pyspiel
from measuring import IN_OPENSPIEL, compare, print_machine

import abstract_games as ag
from abstract_games import batch

SIMULATIONS = 2
MOVES_IN_A_ROUND = 2_000_000
GAMES = ("boop", "highrise", *IN_OPENSPIEL, "chess")
POSITIONS = {
    "the start": (chess.STARTING_FEN, 5),
    "Kiwipete": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
}


def our_games(game: ag.Game[Any], longest: int, games: int, seed: int) -> int:
    return batch.playouts(game, games=games, seed=seed, threads=1, max_moves=longest).games


def their_games(game: Any, games: int, seed: int) -> int:
    """A search of two simulations with many rollouts each, so that no time goes to its tree."""
    rollouts = max(games // SIMULATIONS, 1)
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, seed)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, SIMULATIONS, 1000, False, seed, False)
    bot.step(game.new_initial_state())
    return rollouts * SIMULATIONS


def against_openspiel(label: str, game: ag.Game[Any], their_name: str) -> None:
    """Our games are cut off where OpenSpiel's are, which matters in Go and Quoridor."""
    peer = pyspiel.load_game(their_name)
    longest = peer.max_game_length()
    moves = batch.playouts(game, games=100, seed=0, max_moves=longest).moves
    games = MOVES_IN_A_ROUND * 100 // moves
    ours, theirs = partial(our_games, game, longest, games), partial(their_games, peer, games // 20)
    compare(label, ours, theirs, unit="games")


def their_perft(board: chess.Board, depth: int) -> int:
    """It counts the last moves without making them, which is python-chess's quickest way."""
    if depth == 1:
        return board.legal_moves.count()
    count = 0
    for move in board.legal_moves:
        board.push(move)
        count += their_perft(board, depth - 1)
        board.pop()
    return count


def against_python_chess(label: str, fen: str, depth: int) -> None:
    """python-chess goes one move less deep, so that a round stays short."""
    game = ag.load("chess")
    compare(
        label,
        lambda _: batch.perft(game, game.parse_state(fen), depth, threads=1),
        lambda _: their_perft(chess.Board(fen), depth - 1),
        unit="leaves",
    )


def start_up_seconds(call: str, name: str, cache: str) -> float:
    script = f"from abstract_games import batch, load; game = load({name!r}); batch.{call}"
    started = time.monotonic()
    subprocess.run(
        [sys.executable, "-c", script], env={**os.environ, "NUMBA_CACHE_DIR": cache}, check=True
    )
    return time.monotonic() - started


def playouts(names: list[str]) -> None:
    print("Playouts on one thread, against OpenSpiel's rollouts of the same game")
    for name in filter(IN_OPENSPIEL.__contains__, names):
        against_openspiel(name, ag.load(name), IN_OPENSPIEL[name])
    for size in (7, 9, 13, 15, 19) if "hex" in names else ():
        their_name = f"hex(board_size={size},swap=true)"
        against_openspiel(f"hex size={size}", ag.load("hex", size=size), their_name)


def perft(names: list[str]) -> None:
    print("Chess perft on one thread, against python-chess")
    for label, (fen, depth) in POSITIONS.items() if "chess" in names else ():
        against_python_chess(label, fen, depth)


def threads(names: list[str]) -> None:
    print("Playouts on two threads, against one")
    for name in filter(names.__contains__, ("boop", "highrise")):
        ours = partial(loops.playouts, ag.load(name), 120_000)
        compare(name, partial(ours, threads=2), ours, has_threads=True)


def start_up(names: list[str]) -> None:
    print("A whole process: the first playout, a later one, and accelerated")
    calls = "playouts(game, games=1)", "playouts(game, games=1)", "accelerated(game)"
    with tempfile.TemporaryDirectory() as cache:
        for name in names:
            print(f"{name:26}", *(f"{start_up_seconds(it, name, cache):5.1f} s" for it in calls))


def main() -> None:
    parts = {part.__name__: part for part in (playouts, perft, threads, start_up)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    options = parser.parse_args()
    print_machine()
    for part in options.parts:
        parts[part](options.games)


if __name__ == "__main__":
    main()
