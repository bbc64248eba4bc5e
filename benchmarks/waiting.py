"""How long the first search takes, and how fast the later ones are, beside another checkout.

Each figure is of a new process, in processor time, from before the library is imported.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from subprocess import PIPE

from measuring import print_machine

GAMES = ("boop", "highrise", "connect-four", "hex")

FIRST = """
import time
started = time.process_time()
import abstract_games as ag
from abstract_games.agents import Mcts
game = ag.load({name!r})

class Edited(type(game)):
    def outcome(self, p):
        return ag.Outcome(None, "edit") if len(p.empty) == {empty} else super().outcome(p)

game = Edited() if {empty} else game
Mcts(iterations=100, backend="compiled").choose(game, game.initial_state())
print(time.process_time() - started)
"""

# It searches once for each seed that it reads.
SPEED = """
import sys, time
import abstract_games as ag
from abstract_games.agents import Mcts
game = ag.load({name!r})
for seed in sys.stdin:
    agent, started = Mcts(int(seed), iterations=5000, use_evaluation=False), time.process_time()
    agent.choose(game, game.initial_state())
    print(time.process_time() - started, flush=True)
"""


def started(script: str, source: str | None, folder: str) -> subprocess.Popen[str]:
    cache = Path(folder, "theirs" if source else "ours")
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    if source:
        environment["PYTHONPATH"] = source
    file = cache.with_suffix(".py")  # the compiler reads a rule's source
    file.write_text(script, encoding="utf-8")
    command = [sys.executable, str(file)]
    return subprocess.Popen(command, env=environment, stdin=PIPE, stdout=PIPE, text=True)


def search_time(process: subprocess.Popen[str], seed: int) -> float:
    assert process.stdin
    assert process.stdout
    print(seed, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def measure(name: str, other: str, rounds: int) -> None:
    found: defaultdict[str, list[list[float]]] = defaultdict(list)
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as folder:
            for label, empty in ("first ever", 0), ("later process", 0), ("after an edit", 1):
                script = FIRST.format(name=name, empty=empty)
                runs = (started(script, source, folder) for source in (None, other))
                found[label].append([float(run.communicate()[0]) for run in runs])
            script = SPEED.format(name=name)
            with started(script, None, folder) as ours, started(script, other, folder) as theirs:
                pairs = [[search_time(it, seed) for it in (ours, theirs)] for seed in range(16)]
            found["5,000 playouts"] += pairs[1:]
    for label, pairs in found.items():
        mine, others = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(first / second for first, second in pairs)
        print(f"{name:13} {label:15} {mine:6.3f} s against {others:6.3f} s: {ratio:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the folder src of the other checkout")
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print_machine()
    for name in options.games:
        measure(name, options.other, options.rounds)


if __name__ == "__main__":
    main()
