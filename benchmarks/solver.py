"""The solver on published problems, which it checks its answers against.

Usage: solver.py FILE...

A .txt file has Pascal Pons's positions of Connect Four: on each line the columns played, from 1,
and the score. Those are timed beside bitbully, a specialist. Both start each with an empty table.
An .obf file has Othello endgames: the 64 squares, the mover, and each move with its margin.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import bitbully  # type: ignore[import-not-found, import-untyped, unused-ignore]
from measuring import print_machine

import abstract_games as ag
from abstract_games import kit
from abstract_games.agents import solve, solve_margin
from abstract_games.games import othello

T = TypeVar("T")

CELLS = 42


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """In processor time, which adds up that of all threads."""
    started = time.process_time()
    return work(), time.process_time() - started


def connect_four(path: Path) -> None:
    game, specialist = ag.load("connect-four"), bitbully.BitBully(opening_book=None)
    problems = [line.split() for line in path.read_text().splitlines()]
    states = [ag.play(game, ["abcdefg"[int(it) - 1] for it in played]) for played, _ in problems]
    solve(game, states[0], CELLS, seconds=0.1)  # compiles
    ours = after_wipe = theirs = 0.0
    for state, (played, score) in zip(states, problems, strict=True):
        found, seconds = timed(partial(solve, game, state, CELLS))
        ours += seconds
        # A score is one more than the discs that the winner has left, and negative for a loss.
        size = (CELLS + 2 - len(played) - found.turns) // 2 if found.turns else 0
        if int(score) != (size if found.winner is state.to_move else -size):
            sys.exit(f"{played} has the score {score}, but the solver says {found}")
    for state, (played, _) in zip(states, problems, strict=True):
        board = bitbully.Board([int(each) - 1 for each in played])
        # Wiping bitbully's table also empties the processor's caches, so we are timed that way too.
        specialist.reset_transposition_table()
        after_wipe += timed(partial(solve, game, state, CELLS))[1]
        specialist.reset_transposition_table()
        theirs += timed(partial(specialist.mtdf, board))[1]
    print(
        f"{path.name}: {ours / len(states) * 1000:.3f} ms each against"
        f" {theirs / len(states) * 1000:.3f}, {ours / theirs:.1f} times as long;"
        f" {after_wipe / theirs:.1f} times with empty caches"
    )


def othello_state(game: othello.Othello, squares: str, mover: str) -> kit.State[Any, Any]:
    def discs(letter: str) -> kit.Cells:
        return game.board.cells(it.name for it in game.board if squares[it.index] == letter)

    player, other = (ag.Player.FIRST, "O") if mover == "X" else (ag.Player.SECOND, "X")
    return game.state(othello.Position(mine=discs(mover), theirs=discs(other), mover=player))


def othello_endgames(path: Path) -> None:
    game, times = othello.Othello(), []
    solve_margin(game, game.initial_state(), seconds=0.1)  # compiles
    for line in path.read_text().splitlines():
        position, *answers = line.strip("; ").split(";")
        margins = {move.strip().lower(): int(it) for move, it in (it.split(":") for it in answers)}
        state = othello_state(game, *position.split())
        found, seconds = timed(partial(solve_margin, game, state))
        lead = (found.margin or 0) * (1 if found.winner is state.to_move else -1)
        if not lead == margins[str(found.line[0])] == max(margins.values()):
            sys.exit(f"{line} is published, but the solver says {found}")
        times.append(seconds)
    print(f"{path.name}: {len(times)} margins in {sum(times):.2f} s, at most {max(times):.3f} each")


if __name__ == "__main__":
    print_machine()
    for name in sys.argv[1:]:
        (othello_endgames if name.endswith(".obf") else connect_four)(Path(name))
