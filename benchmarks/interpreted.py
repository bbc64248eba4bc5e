"""The plain API: speed beside OpenSpiel's and python-chess's, memory, and the time to start."""

import compileall
import random
import statistics
import subprocess
import sys
import tracemalloc
from functools import partial
from pathlib import Path
from typing import Any

import chess
import loops
import pyspiel
from measuring import IN_OPENSPIEL, compare, print_machine

import abstract_games as ag
from abstract_games import batch
from abstract_games.games.boop import Boop
from abstract_games.games.connect_four import ConnectFour
from abstract_games.games.highrise import Highrise
from abstract_games.games.othello import Othello

OWN_GAMES = ("boop", "highrise")
LONGEST_GAME_OF_CHESS = 300


def their_loop(name: str, steps: int, seed: int) -> int:
    choice, restarts = random.Random(seed).choice, 0
    state = start = pyspiel.load_game(name).new_initial_state()
    for _ in range(steps):
        if actions := state.legal_actions():
            state = state.child(choice(actions))
        else:
            state, restarts = start, restarts + 1
    return steps - restarts


def chess_loop(steps: int, seed: int) -> int:
    """python-chess's own random play, which does not even ask whether the game is drawn."""
    choice, board, restarts = random.Random(seed).choice, chess.Board(), 0
    for _ in range(steps):
        if (moves := list(board.legal_moves)) and board.ply() < LONGEST_GAME_OF_CHESS:
            board.push(choice(moves))
        else:
            board, restarts = chess.Board(), restarts + 1
    return steps - restarts


def bytes_per_state(game: ag.Game[Any], count: int = 20_000) -> float:
    """What is freed when the states are dropped, so that no cache is counted."""
    tracemalloc.start()
    states = list(loops.walk(game, count))
    held = tracemalloc.get_traced_memory()[0] - sys.getsizeof(states)
    states.clear()
    freed = held - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return freed / count


def seconds_in_a_new_process(statement: str) -> float:
    script = f"import time; t = time.process_time(); {statement}; print(time.process_time() - t)"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def main() -> None:
    print_machine()
    for title in ("Accelerated", "Lowered"):
        print(f"{title}, against OpenSpiel's same game, or else its Connect Four")
        for name in (*OWN_GAMES, *IN_OPENSPIEL):
            game = ag.load(name) if title == "Lowered" else batch.accelerated(ag.load(name))
            ours = partial(loops.plain, game, 20_000)
            compare(name, ours, partial(their_loop, IN_OPENSPIEL.get(name, "connect_four"), 20_000))
    print("As written, against python-chess")
    for each in (ConnectFour(), Boop(), Highrise(), Othello()):
        compare(each.name, partial(loops.plain, each.as_written(), 1500), partial(chess_loop, 1500))
    for name in OWN_GAMES:
        print(f"{name}: {bytes_per_state(ag.load(name)):.0f} bytes a retained state")
    compileall.compile_dir(Path(ag.__file__).parent, quiet=1)  # as pip does on installing
    for name in OWN_GAMES:
        start = f"import sys; sys.path.append({str(Path(__file__).parent)!r}); import loops"
        play = f"{start}; loops.plain(loops.ag.load({name!r}), 1000, 0)"
        times = [list(map(seconds_in_a_new_process, (play, "import attrs"))) for _ in range(21)]
        ratio = statistics.median(ours / theirs for ours, theirs in times)
        print(f"{name}: importing and the first 1,000 moves take {ratio:.2f}x importing attrs")


if __name__ == "__main__":
    main()
