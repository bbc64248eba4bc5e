"""How long ``check_game`` takes in a new process with nothing cached, beside another release.

Unpack that release first: ``mkdir ../old && git archive 24d093d | tar -x -C ../old``.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import print_machine

CLASSICS = ("connect-four", "othello", "hex", "breakthrough", "nine-mens-morris", "kalah")
EXHAUSTIVE = "exhaustive"

SCRIPT = f"""
import sys, time
import abstract_games as ag
from abstract_games.testing import check_game

if sys.argv[1] == "{EXHAUSTIVE}":
    report = check_game(ag.load("connect-four", columns=4, rows=4), exhaustive=True)
else:
    report = check_game(ag.load(sys.argv[1]))
print(time.process_time(), report.states, len(report.ran))
"""


def checked(name: str, source: Path | None) -> tuple[float, str]:
    """The processor's seconds, and what was checked in them."""
    with tempfile.TemporaryDirectory() as cache:
        changes = {"NUMBA_CACHE_DIR": cache} | ({"PYTHONPATH": str(source)} if source else {})
        command = [sys.executable, "-c", SCRIPT, name]
        output = subprocess.check_output(command, env=os.environ | changes, text=True)
    seconds, states, laws = output.split()
    return float(seconds), f"{float(seconds):6.1f} s for {laws} laws in {int(states):7,} states"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    about = f"games, or {EXHAUSTIVE} for every state of Connect Four on 4 x 4"
    parser.add_argument("names", nargs="*", default=CLASSICS, help=about)
    parser.add_argument("--beside", type=Path, help="the folder src of the other release")
    options = parser.parse_args()
    print_machine()
    for name in options.names:
        seconds, line = checked(name, None)
        if options.beside:
            before, theirs = checked(name, options.beside)
            line += f" against {theirs}: {seconds / before:.2f}x"
        print(f"{name:18}{line}", flush=True)


if __name__ == "__main__":
    main()
