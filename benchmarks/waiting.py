"""How long the first search takes, beside another release.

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
from subprocess import DEVNULL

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


def seconds(script: str, source: str | None, folder: str) -> float:
    cache = Path(folder, "theirs" if source else "ours")
    changes = {"NUMBA_CACHE_DIR": str(cache)} | ({"PYTHONPATH": source} if source else {})
    file = cache.with_suffix(".py")  # the compiler reads a rule's source
    file.write_text(script, encoding="utf-8")
    command = [sys.executable, str(file)]
    return float(subprocess.check_output(command, env=os.environ | changes, stderr=DEVNULL))


def measure(name: str, other: str, rounds: int) -> None:
    found: defaultdict[str, list[list[float]]] = defaultdict(list)
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as folder:
            for label, empty in ("first ever", 0), ("later process", 0), ("after an edit", 1):
                script = FIRST.format(name=name, empty=empty)
                found[label].append([seconds(script, source, folder) for source in (None, other)])
    for label, pairs in found.items():
        mine, others = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(first / second for first, second in pairs)
        print(f"{name:13} {label:14} {mine:6.2f} s against {others:6.2f} s: {ratio:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="the folder src of the other release")
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print_machine()
    for name in options.games:
        measure(name, options.source, options.rounds)


if __name__ == "__main__":
    main()
