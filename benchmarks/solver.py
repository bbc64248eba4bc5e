"""The solver beside bitbully, a specialist in Connect Four, on positions of Pascal Pons's.

Usage: solver.py FILE...   Each line of a file has the columns played, from 1, and the score.
"""

import sys
import time
from pathlib import Path

import bitbully  # type: ignore[import-not-found, import-untyped, unused-ignore]
from measuring import print_machine

import abstract_games as ag
from abstract_games.agents import solve

CELLS = 42


def compare(path: Path) -> None:
    game, specialist = ag.load("connect-four"), bitbully.BitBully(opening_book=None)
    solve(game, game.initial_state(), 1)  # compiles
    ours = theirs = 0.0
    for columns, score in map(str.split, path.read_text().splitlines()):
        state = ag.play(game, [chr(ord("a") + int(each) - 1) for each in columns])
        board = bitbully.Board([int(each) - 1 for each in columns])
        specialist.reset_transposition_table()
        started = time.process_time()
        found = solve(game, state, CELLS)
        between = time.process_time()
        specialist.mtdf(board)
        ours, theirs = ours + between - started, theirs + time.process_time() - between
        # A score is one more than the discs that the winner has left, and negative for a loss.
        size = (CELLS + 2 - len(columns) - found.turns) // 2 if found.turns else 0
        if int(score) != (size if found.winner is state.to_move else -size):
            sys.exit(f"{columns} has the score {score}, but the solver says {found}")
    print(f"{path.name}: {ours:.3f} s against {theirs:.3f} s, {ours / theirs:.1f} times as long")


if __name__ == "__main__":
    print_machine()
    for name in sys.argv[1:]:
        compare(Path(name))
