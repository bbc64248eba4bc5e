"""The network in compiled code. Its weights are arguments, so new ones need no compiling."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from abstract_games.compiler.machine.intrinsics import Position, lowest_bit
from abstract_games.core.kernel import Kernel
from abstract_games.evaluation.file import Evaluation
from abstract_games.evaluation.network import HIDDEN, WIDTH, Rows, logistic
from abstract_games.evaluation.vectors import (
    add,
    as_reals,
    combine_rows,
    differing,
    greater,
    lane_sum,
    lesser,
    load,
    multiply,
    store,
    subtract,
)

Array = NDArray[Any]

CHUNK = 64
"""Observations are compared this many entries at a time, and padded to suit."""

# The parts of the head, which is all that follows the filters.
HIDDEN_BIAS = 0
HIDDEN_ROWS = HIDDEN
OUTPUT = HIDDEN_ROWS + WIDTH * HIDDEN
OUTPUT_BIAS = OUTPUT + HIDDEN
HEAD_SIZE = OUTPUT_BIAS + 1


class Wiring(NamedTuple):
    """Which weights each entry of the observation adds to which view's sums.

    A seat's weights are rows: for each filter its bias, and then each input's, from the value 0.
    """

    levels: Array
    """For each entry, its greatest value, or 0 if nothing reads it."""
    first_wire: Array
    """For each entry, where its wires start. They end where the next entry's start."""
    wires: Array
    """For each, where the view's sums start, and then where the input's rows start."""
    biases: Array
    """For each view, where its bias starts."""


class Evaluator(NamedTuple):
    """A network, and its working memory. Not to be shared between threads."""

    wiring: Wiring
    weights: Array
    head: Array
    observation: Array
    """All zero between evaluations. The memory after it is padding."""
    last_seen: Array
    """For each seat, the last observation."""
    sums: Array
    """For each seat, the views' sums for that observation."""


def aligned(values: Any, dtype: type) -> Array:
    """A flat copy that starts at a cache line, so that no row lies across two."""
    source: Array = np.asarray(values, dtype).ravel()
    room = np.zeros(source.nbytes + CHUNK, np.uint8)
    start = -room.ctypes.data % CHUNK
    copy: Array = room[start : start + source.nbytes].view(dtype)
    copy[:] = source
    return copy


def wiring_of(filters: Sequence[tuple[Rows, Sequence[int]]], entries: int) -> Wiring:
    """For filters given as their views and levels."""
    levels = [0] * (entries + -entries % CHUNK)
    wires: list[list[int]] = [[] for _ in levels]
    biases: list[int] = []
    bias = 0
    for views, input_levels in filters:
        for view in views:
            row = bias + 1
            for entry, level in zip(view, input_levels, strict=True):
                levels[entry] = level
                wires[entry] += len(biases) * WIDTH, row * WIDTH
                row += 1 + level
            biases.append(bias * WIDTH)
        bias = row
    return Wiring(
        aligned(levels, np.int8),
        aligned(np.cumsum([0, *map(len, wires)]), np.uint32),
        aligned([each for some in wires for each in some], np.uint32),
        aligned(biases, np.uint32),
    )


def evaluator_of(wiring: Wiring, weights: Array, head: Array, entries: int) -> Evaluator:
    padded = len(wiring.levels)
    sums = weights.reshape(2, -1, WIDTH)[:, wiring.biases // WIDTH]
    blank = aligned(np.zeros(3 * padded), np.int8)
    return Evaluator(
        wiring, weights, head, blank[:entries], blank[padded:], aligned(sums, np.int16)
    )


def evaluator(evaluation: Evaluation | None) -> Evaluator:
    """What ``make_evaluate``'s function takes. For ``None``, it uses the kernel's own."""
    return evaluator_of(*_arrays(evaluation))


@lru_cache(maxsize=16)
def _arrays(evaluation: Evaluation | None) -> tuple[Wiring, Array, Array, int]:
    if evaluation is None or evaluation._network is None:
        return wiring_of([], 0), aligned([0] * 2 * WIDTH, np.int16), aligned([], np.float32), 0
    network, entries = evaluation._network, math.prod(evaluation._observation_shape)
    rows: list[tuple[int, ...]] = []
    for seat in (0, 1):
        for each in network.filters:
            rows.append(each.weights[seat][0])
            for input_rows in each.rows_by_input(seat):
                rows += (0,) * WIDTH, *input_rows
    filter_scale, hidden_scale, output_scale = network.scales
    hidden = np.ravel(network.hidden) * hidden_scale
    hidden[HIDDEN_ROWS:] *= filter_scale
    output = np.roll(network.output, -1) * output_scale
    head = aligned(np.concatenate([hidden, output]), np.float32)
    wiring = wiring_of([(each.views, each.levels) for each in network.filters], entries)
    return wiring, aligned(rows, np.int16), head, entries


def total_of(sums: Array, start: int, end: int) -> Any:
    """The views' positive sums, added up. Whole numbers this small are exact as reals."""
    total = as_reals(greater(load(sums, start, WIDTH), 0))
    for at in range(start + WIDTH, end, WIDTH):
        total = add(total, as_reals(greater(load(sums, at, WIDTH), 0)))
    return total


def hidden_units(head: Array, total: Any) -> Any:
    weighted = combine_rows(head, HIDDEN_ROWS, HIDDEN, total)
    return greater(add(weighted, load(head, HIDDEN_BIAS, HIDDEN)), 0)


def movers_score(head: Array, units: Any) -> float:
    return logistic(
        float(lane_sum(multiply(units, load(head, OUTPUT, HIDDEN))) + head[OUTPUT_BIAS])
    )


def observed_score(evaluator: Evaluator, seat: int) -> float:
    """Player 1's. It brings the seat's sums from its last observation to this, and clears this."""
    (levels, first_wire, wires, biases), weights, head, observation, last_seen, sums = evaluator
    seen, first_sum = seat * len(levels), seat * len(biases) * WIDTH
    first_weight = seat * (len(weights) >> 1)
    for start in range(0, len(levels), CHUNK):
        values = lesser(load(observation, start, CHUNK), load(levels, start, CHUNK))
        changed = differing(values, load(last_seen, seen + start, CHUNK))
        while changed:
            entry = np.uint64(start + lowest_bit(changed))
            changed &= changed - 1
            old = first_weight + WIDTH * last_seen[np.uint64(seen) + entry]
            new = first_weight + WIDTH * min(observation[entry], levels[entry])
            wire, end = np.int64(first_wire[entry]), np.int64(first_wire[entry + np.uint64(1)])
            while wire < end:
                at, rows = first_sum + wires[np.uint64(wire)], wires[np.uint64(wire + 1)]
                change = subtract(
                    load(weights, new + rows, WIDTH), load(weights, old + rows, WIDTH)
                )
                store(sums, at, add(load(sums, at, WIDTH), change))
                wire += 2
        store(last_seen, seen + start, values)
        store(observation, start, subtract(values, values))
    total = total_of(sums, first_sum, first_sum + len(biases) * WIDTH)
    score = movers_score(head, hidden_units(head, total))
    return 1 - score if seat else score


def _even(_position: Position) -> float:
    return 0.5


def make_evaluate(kernel: Kernel[Any]) -> Callable[[Position, Evaluator], float]:
    """A function for a driver: the first player's score of an unfinished position."""
    observe, mover = kernel.observe, kernel.mover
    own = kernel.evaluate or _even

    def evaluate(position: Position, evaluator: Evaluator) -> float:
        if len(evaluator.head) == 0:
            return own(position)
        observe(position, evaluator.observation)  # type: ignore[arg-type]
        return observed_score(evaluator, mover(position))

    return evaluate
