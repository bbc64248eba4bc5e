"""The plain API: speed beside OpenSpiel's C++ Connect Four, memory, and import time."""

import compileall
import random
import statistics
import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pyspiel
from measuring import RULE_SETS, compare, print_machine

import abstract_games as ag

TARGETS = {"boop": 0.5, "highrise": 0.15}


def our_loop(game: ag.Game[Any], steps: int, seed: int) -> int:
    rng, restarts = random.Random(seed), 0
    state = start = game.initial_state()
    for _ in range(steps):
        if moves := state.legal_moves():
            state = state.apply(rng.choice(moves))
        else:
            state, restarts = start, restarts + 1
    return steps - restarts


def their_loop(steps: int, seed: int) -> int:
    rng, restarts = random.Random(seed), 0
    state = start = pyspiel.load_game("connect_four").new_initial_state()
    for _ in range(steps):
        if actions := state.legal_actions():
            state = state.child(rng.choice(actions))
        else:
            state, restarts = start, restarts + 1
    return steps - restarts


def walk(game: ag.Game[Any], steps: int) -> Iterator[ag.State[Any]]:
    rng, state = random.Random(0), game.initial_state()
    for _ in range(steps):
        state = state if state.outcome is None else game.initial_state()
        state = state.apply(rng.choice(state.legal_moves()))
        yield state


def bytes_per_state(game: ag.Game[Any], count: int = 20_000) -> float:
    """What is freed when the states are dropped, so that no cache is counted."""
    tracemalloc.start()
    states = list(walk(game, count))
    held = tracemalloc.get_traced_memory()[0] - sys.getsizeof(states)
    states.clear()
    freed = held - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return freed / count


def import_seconds(statement: str) -> float:
    script = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def main() -> None:
    print_machine()
    for name, rules in RULE_SETS:
        ours = partial(our_loop, ag.load(name, rules), 30_000)
        compare(f"{name} {rules}", ours, partial(their_loop, 60_000), TARGETS[name], rounds=21)
    for name in TARGETS:
        print(f"{name}: {bytes_per_state(ag.load(name)):.0f} bytes a retained state; target 300")
    compileall.compile_dir(Path(ag.__file__).parent, quiet=1)  # as pip does on installing
    for name in TARGETS:
        load = f"import abstract_games; abstract_games.load({name!r})"
        ratios = [import_seconds(load) / import_seconds("import attrs") for _ in range(21)]
        print(f"{name}: import and load take {statistics.median(ratios):.2f}x attrs; target 2")


if __name__ == "__main__":
    main()
