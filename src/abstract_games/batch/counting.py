"""Perft, compiled."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from abstract_games.batch import threads as threading
from abstract_games.batch.walking import Line, walk_from, walk_of, with_room
from abstract_games.compiler.machine.drivers import compilable, compiled
from abstract_games.compiler.machine.intrinsics import (
    Ints,
    load_position,
    lowest_bit,
    store_position,
)
from abstract_games.core.arguments import whole_number
from abstract_games.core.kernel import BIT_MASK, SET_SHIFT, UNFINISHED, Kernel, KernelWithHistory
from abstract_games.core.play import DEEPEST_PERFT, turns
from abstract_games.core.protocols import Game, M, State

_JOBS_WANTED = 30

_TURNS_LEFT, _NEXT_CODE = range(2)  # the columns of a frame


def perft(
    game: Game[M],
    state: State[M] | None,
    depth: int,
    *,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> int:
    """Count the sequences of exactly ``depth`` whole turns, as :func:`abstract_games.perft` does.

    >>> game = ag.load("boop")
    >>> perft(game, game.initial_state(), 4)
    1421952

    :param state: where they start; ``None`` stands for the initial state.
    :param threads: by default, one for each processor.
    :param progress: called, from any thread, with the parts done and the parts in all.
    :raises MissingAbilityError: if the game has no kernel.
    :raises InvalidStateError: if the state is of another game or rule set.
    :raises TypeError: if a number is no whole number.
    :raises ValueError: if a number is out of range.
    """
    rules = compilable(game, "batch.perft")
    roots = [game.initial_state() if state is None else state]
    rules.pack(roots[0])  # refuses a state of another game
    depth = whole_number("depth", depth, most=DEEPEST_PERFT)
    workers = threading.thread_count(threads)
    if depth == 0:
        return 1
    while depth > 2 and 0 < len(roots) < max(_JOBS_WANTED, 4 * workers):
        roots, depth = [after for root in roots for _, after in turns(root)], depth - 1
    driver = compiled(_make_driver, rules)

    def job(root: State[M]) -> threading.Job[int]:
        start, line = walk_from(rules, root, 0)
        positions, frames = np.zeros((8, len(start)), np.int64), np.zeros((8, 2), np.int64)
        positions[0], frames[0, _TURNS_LEFT] = start, depth
        total = level = 0
        while level >= 0:
            if level + 1 == len(frames):
                positions, frames = np.tile(positions, (2, 1)), np.tile(frames, (2, 1))
            line = with_room(line, positions[level], len(frames))
            count, level = driver(line, positions, frames, level)
            total += count
            yield
        return total

    counts: list[int] = []

    def collect(count: int) -> None:
        counts.append(count)
        if progress:
            progress(len(counts), len(roots))

    threading.run(map(job, roots), max(1, min(workers, len(roots))), collect)
    return sum(counts)


def _make_driver(kernel: Kernel[Any], size: int) -> Callable[..., tuple[int, int]]:
    kernel, size, step, _ = walk_of(kernel, size)
    mover, result, legal_sets = kernel.mover, kernel.result, kernel.legal_sets
    budget, play, has_history = threading.SLICE, kernel.play, isinstance(kernel, KernelWithHistory)

    def count_slice(line: Line, positions: Ints, frames: Ints, level: int) -> tuple[int, int]:
        """Walk on, depth first, until the slice is used or the stack is full or empty."""
        count = played = 0
        while level >= 0 and level + 1 < len(frames) and played < budget:
            position = load_position(positions, level, size)
            sets, turns_left = legal_sets(position), frames[level, _TURNS_LEFT]
            number, skipped = (
                frames[level, _NEXT_CODE] >> SET_SHIFT,
                frames[level, _NEXT_CODE] & BIT_MASK,
            )
            bits = sets[number] >> skipped << skipped
            while True:
                if not bits:
                    number += 1
                    if number == len(sets):
                        level -= 1
                        break
                    bits = sets[number]
                    continue
                code = number << SET_SHIFT | lowest_bit(bits)
                bits &= bits - 1
                played += 1
                # A move that ends the last turn counts, whether or not it repeats a position.
                if (
                    has_history
                    and turns_left == 1
                    and mover(play(position, code)) != mover(position)
                ):
                    count += 1
                    continue
                after = step(line, position, code)
                turn_ended = mover(after) != mover(position) or result(after) != UNFINISHED
                if turn_ended and turns_left == 1:
                    count += 1
                    continue
                frames[level, _NEXT_CODE] = code + 1
                level += 1
                store_position(positions, level, after)
                frames[level, _TURNS_LEFT], frames[level, _NEXT_CODE] = turns_left - turn_ended, 0
                break
        return count, level

    return count_slice
