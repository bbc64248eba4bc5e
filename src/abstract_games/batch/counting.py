"""Perft, compiled."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs
import numpy as np

from abstract_games.batch import threads as threading
from abstract_games.batch.walking import Line, walk_from, walk_of, with_room
from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine.drivers import compilable, compiled
from abstract_games.compiler.machine.intrinsics import (
    Ints,
    in_memory,
    load_position,
    lowest_bit,
    store_position,
)
from abstract_games.compiler.program import Program
from abstract_games.core.arguments import whole_number
from abstract_games.core.kernel import SET_SHIFT, UNFINISHED, Kernel, KernelWithHistory
from abstract_games.core.play import DEEPEST_PERFT, turns
from abstract_games.core.protocols import Game, M, State

_JOBS_WANTED = 30

# The columns of a frame. Each set with moves still to play takes two: its bits and its first code.
_TURNS_LEFT, _END, _SETS = range(3)
_UNLISTED = 0  # the end of a frame whose moves are not yet worked out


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
    width = _SETS + 2 * len(rules.kernel.legal_sets(rules.pack(roots[0])))
    depth = whole_number("depth", depth, most=DEEPEST_PERFT)
    workers = threading.thread_count(threads)
    if depth == 0:
        return 1
    while depth > 2 and 0 < len(roots) < max(_JOBS_WANTED, 4 * workers):
        roots, depth = [after for root in roots for _, after in turns(root)], depth - 1
    driver = compiled(_make_driver, rules)

    def job(root: State[M]) -> threading.Job[int]:
        start, line = walk_from(rules, root, 0)
        positions, frames = np.zeros((8, len(start)), np.int64), np.zeros((8, width), np.int64)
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


def _for_the_mover_alone(kernel: Kernel[Any]) -> Kernel[Any]:
    """Its ``play`` keeps only the work that says who moves next, or that can fail."""
    play = kernel.play
    if not isinstance(kernel, KernelWithHistory) or not isinstance(play, KernelFunction):
        return kernel
    whole = play.program()
    *fields, mover, _result = whole.outputs
    part = Program(whole.inputs, whole.body, [*[0] * len(fields), mover, 0])
    return attrs.evolve(kernel, play=attrs.evolve(play, program=lambda: part))


def _make_driver(kernel: Kernel[Any], size: int) -> Callable[..., tuple[int, int]]:
    play = walk_of(_for_the_mover_alone(kernel), size).kernel.play
    kernel, size, step = walk_of(kernel, size)
    mover, result, legal_sets = kernel.mover, kernel.result, kernel.legal_sets
    budget, has_history = threading.SLICE, isinstance(kernel, KernelWithHistory)

    def count_slice(line: Line, positions: Ints, frames: Ints, level: int) -> tuple[int, int]:
        """Walk on, depth first, until the slice is used or the stack is full or empty."""
        count = played = 0
        while level >= 0 and level + 1 < len(frames) and played < budget:
            position = load_position(positions, level, size)
            turns_left, end = frames[level, _TURNS_LEFT], frames[level, _END]
            if end == _UNLISTED:
                end = _SETS
                for number, bits in enumerate(in_memory(legal_sets(position))):
                    frames[level, end], frames[level, end + 1] = bits, number << SET_SHIFT
                    end += 2 * (bits != 0)
            while True:
                if end == _SETS:
                    level -= 1
                    break
                bits = frames[level, end - 2]
                code = frames[level, end - 1] | lowest_bit(bits)
                frames[level, end - 2] = bits = bits & bits - 1
                end -= 2 * (bits == 0)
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
                frames[level, _END] = end
                level += 1
                store_position(positions, level, after)
                frames[level, _TURNS_LEFT], frames[level, _END] = turns_left - turn_ended, _UNLISTED
                break
        return count, level

    return count_slice
