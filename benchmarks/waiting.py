"""How long the first search takes, and how fast the later ones are, beside another checkout.

Each figure is of a new process, in processor time, from before the library is imported.
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import print_machine

# Each edit is a variant that no earlier process has compiled.
EDITS = {
    "connect-four": [{"columns": columns, "rows": 6} for columns in (6, 8, 9, 5, 10)],
    "othello": [{"size": size} for size in (6, 10, 12, 4, 14)],
    "hex": [{"size": size} for size in (9, 10, 12, 13, 8)],
}

FIRST = """
import time
started = time.process_time()
import abstract_games as ag
from abstract_games.agents import Mcts
game = ag.load({name!r}, **{parameters!r})
Mcts(iterations=100, backend="compiled").choose(game, game.initial_state())
print(time.process_time() - started)
"""

SPEED = """
import time
import abstract_games as ag
from abstract_games.agents import Mcts
game, times = ag.load({name!r}), []
for seed in range(6):
    agent, started = Mcts(seed, iterations=10_000, use_evaluation=False), time.process_time()
    agent.choose(game, game.initial_state())
    times.append(time.process_time() - started)
print(min(times))
"""


def seconds(script: str, source: str | None, cache: Path) -> float:
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    if source:
        environment["PYTHONPATH"] = source
    command = [sys.executable, "-c", script]
    return float(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)


def measure(name: str, other: str, rounds: int) -> None:
    found: dict[str, list[list[float]]] = {}
    for parameters in itertools.islice(itertools.cycle(EDITS[name]), rounds):
        scripts = {
            "first ever": FIRST.format(name=name, parameters={}),
            "later process": FIRST.format(name=name, parameters={}),
            "after an edit": FIRST.format(name=name, parameters=parameters),
            "10,000 playouts": SPEED.format(name=name),
        }
        with tempfile.TemporaryDirectory() as folder:
            for label, script in scripts.items():
                pair = [seconds(script, it, Path(folder, str(bool(it)))) for it in (None, other)]
                found.setdefault(label, []).append(pair)
    for label, pairs in found.items():
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(mine / others for mine, others in pairs)
        print(
            f"{name:13} {label:16} {ours:6.2f} s against {theirs:6.2f} s: {ratio:.2f}x", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the folder src of the other checkout")
    parser.add_argument("games", nargs="*", default=[*EDITS])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print_machine()
    for name in options.games:
        measure(name, options.other, options.rounds)


if __name__ == "__main__":
    main()
