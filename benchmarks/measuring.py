"""What the benchmarks share: timing two things side by side, and printing the ratio."""

import argparse
import os
import platform
import statistics
import time
from collections.abc import Callable
from pathlib import Path

RULE_SETS = (
    ("boop", "standard"),
    ("boop", "rulebook"),
    ("highrise", "standard"),
    ("highrise", "movement-only"),
    ("highrise", "online"),
)

IN_OPENSPIEL = {
    "connect-four": "connect_four",
    "othello": "othello",
    "hex": "hex(swap=true)",
    "breakthrough": "breakthrough",
    "nine-mens-morris": "nine_mens_morris",
    "kalah": "mancala",
    "checkers": "checkers",
    "go": "go(board_size=19,komi=7.5)",
    "quoridor": "quoridor(board_size=9,wall_count=10)",
    "havannah": "havannah(board_size=8)",
    "amazons": "amazons",
}

Work = Callable[[int], int]
"""Given a seed, does some work and says how many moves, or games, that was."""


def rate(work: Work, seed: int, clock: Callable[[], float]) -> float:
    started = clock()
    moves = work(seed)
    return moves / (clock() - started)


def compare(
    label: str,
    ours: Work,
    baseline: Work,
    *,
    rounds: int = 15,
    unit: str = "moves",
    has_threads: bool = False,
) -> None:
    """Alternate the two, so that a busy machine slows both, and print the medians.

    The time is the processor's, unless either side can use several threads.
    """
    clock = time.perf_counter if has_threads else time.process_time
    for warm_up in (ours, baseline):
        warm_up(rounds)
    rates = [(rate(ours, seed, clock), rate(baseline, seed, clock)) for seed in range(rounds)]
    ratios = [mine / theirs for mine, theirs in rates]
    low, ratio, high = statistics.quantiles(ratios, n=4)
    mine, theirs = map(statistics.median, zip(*rates, strict=True))
    print(
        f"{label:26} {mine:13,.0f} against {theirs:11,.0f} {unit}/s:"
        f" {ratio:6.3f}x (quartiles {low:.3f}, {high:.3f})",
        flush=True,
    )


def parsed_with_clock(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """The arguments, with one more, ``--cpu``, which makes every budget one of processor time."""
    parser.add_argument("--cpu", action="store_true", help="time by the processor, if it is shared")
    options = parser.parse_args()
    if options.cpu:
        time.perf_counter = time.thread_time
    return options


def print_machine() -> None:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    processor = names[0] if names else platform.processor()
    print(f"{processor}, {os.cpu_count()} processors, Python {platform.python_version()}")
