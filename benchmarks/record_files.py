"""Records: memory against the number of games, and time against a game's length."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from itertools import repeat
from pathlib import Path

from measuring import print_machine

import abstract_games as ag
from abstract_games import records
from abstract_games.games.boop import BoopMove

GAME = ag.load("boop")
CYCLE = ("Kb1", "Ka2")  # each kitten boops the other off, for ever


def peak_bytes(path: Path, games: int) -> int:
    tracemalloc.start()
    records.write(repeat(records.Record(GAME, CYCLE * 10), games), path)
    assert sum(1 for _ in records.read(path)) == games
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def build_write_read(path: Path, moves: int) -> None:
    record: records.Record[BoopMove] = records.Record(GAME)
    for move in CYCLE * (moves // 2):
        record = record.with_move(move)
    records.write(record, path)
    assert next(records.read(path)) == record


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main(path: Path) -> None:
    print_machine()
    peak_bytes(path, 10)
    few, many = peak_bytes(path, 500), peak_bytes(path, 5000)
    print(f"peak memory to write and read 500 games: {few:,} bytes; 5,000 games: {many:,}")
    short = min(seconds(lambda: build_write_read(path, 10_000)) for _ in range(3))
    long = min(seconds(lambda: build_write_read(path, 100_000)) for _ in range(3))
    print(f"to build, write and read 10,000 moves: {short:.2f} s; 100,000 moves: {long:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "benchmark.game"))
