"""What a bot calls at every node, playouts, and the search with playouts, beside another release.

Each release runs in a process of its own, and the two take turns.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import loops
from measuring import print_machine

import abstract_games as ag
from abstract_games import agents, batch

GAMES = ("boop", "highrise", "connect-four", "othello", "hex", "breakthrough", "kalah")
CALLS: dict[str, Callable[[Any, Any], object]] = {
    "bed": lambda _, state: state.bed,
    "sites": lambda _, state: state.sites,
    "evaluate": lambda game, state: game.evaluate(state),
    "canonical": lambda game, state: game.canonical(state),
    "observe": lambda game, state: game.observe(state),
}
ROUNDS = 15


@cache
def work_of(name: str, call: str) -> Callable[[], int] | None:
    """A function that makes some calls or moves, and counts them; none if the game has no such."""
    if call == "playouts":
        games = 500_000 * 100 // loops.playouts(ag.load(name), 100, 0)
        return partial(loops.playouts, ag.load(name), games, 0)
    if call == "search":
        return partial(iterations, ag.load(name))
    game, function = batch.accelerated(ag.load(name)), CALLS[call]
    states = [state for state in loops.walk(game, 1000) if not state.outcome]
    if not hasattr(game, call) and not hasattr(states[0], call):
        return None

    def work() -> int:
        for state in states:
            function(game, state)
        return len(states)

    return work


def iterations(game: ag.Game[Any]) -> int:
    agent = agents.Mcts(0, iterations=5000, use_evaluation=False)
    return agent.analyse(game, game.initial_state()).iterations


def serve() -> None:
    for line in sys.stdin:
        work, started = work_of(*line.split()), time.process_time()
        count = work() if work else 0
        print(count and (time.process_time() - started) / count, flush=True)


def seconds(process: "subprocess.Popen[str]", name: str, call: str) -> float:
    assert process.stdin
    assert process.stdout
    print(name, call, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="the folder src of the other release")
    parser.add_argument("--games", nargs="+", default=[*GAMES, "nine-mens-morris"])
    parser.add_argument(
        "--calls", nargs="+", choices=(every := [*CALLS, "playouts", "search"]), default=every
    )
    options = parser.parse_args()
    print_machine()
    start = partial(
        subprocess.Popen,
        [sys.executable, __file__, "--serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    with start() as ours, start(env={**os.environ, "PYTHONPATH": options.source}) as theirs:
        for name in options.games:
            for call in options.calls:
                rounds = range(1 + ROUNDS)
                _, *times = ([seconds(it, name, call) for it in (ours, theirs)] for _ in rounds)
                now, before = map(statistics.median, zip(*times, strict=True))
                if now and before:
                    ratio = statistics.median(old / new for new, old in times)
                    figures = f"{now * 1e6:8.3f} against {before * 1e6:8.3f} µs: {ratio:6.2f}x"
                    print(f"{name:18} {call:10} {figures}", flush=True)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
