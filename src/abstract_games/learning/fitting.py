"""The network in real numbers: fitting it to examples, and rounding it for play."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from abstract_games.compiler.machine.drivers import compiled
from abstract_games.compiler.machine.intrinsics import lowest_bit
from abstract_games.core.kernel import Compilable, Kernel
from abstract_games.evaluation.compiled import (
    CHUNK,
    HEAD_SIZE,
    HIDDEN_BIAS,
    HIDDEN_ROWS,
    OUTPUT,
    OUTPUT_BIAS,
    Array,
    Evaluator,
    Wiring,
    aligned,
    evaluator_of,
    hidden_units,
    movers_score,
    total_of,
    wiring_of,
)
from abstract_games.evaluation.network import HIDDEN, LARGEST, WIDTH, Filter, Network, Rows
from abstract_games.evaluation.vectors import (
    add,
    combine_rows,
    differing,
    lane_of,
    load,
    multiply,
    store,
    where_positive,
)
from abstract_games.learning.self_play import Examples

_FINEST = 128  # steps to a weight of 1; finer ones only make the file longer
SEAT_PACE = 0.5  # how fast a weight learns for one seat alone, beside its pace for both
_DECAY = 0.02


class Model:
    """Weights that learn, by Adam on the cross-entropy."""

    def __init__(
        self,
        game: Compilable[Any],
        filters: Sequence[tuple[Rows, tuple[int, ...]]],
        entries: int,
        rng: np.random.Generator,
    ) -> None:
        self._filters, self._entries = filters, entries
        self._wiring = wiring_of(filters, entries)
        self._add_slopes = compiled(_make_add_slopes, game)
        # The rows of each bias and each input, as the first and the one after the last.
        sizes = [size for _, levels in filters for size in (1, *(1 + each for each in levels))]
        ends = np.cumsum(sizes).tolist()
        self._spans = list(zip([0, *ends], ends, strict=False))
        self._counts = [(first + 1, end) for first, end in self._spans if end - first > 2]
        self._pace = np.ones((ends[-1], 1), np.float32)
        for first, end in self._spans:
            if end - first > 1:
                self._pace[first], self._pace[first + 1 : end] = 0, (end - first - 1) ** -0.5

        start = self._running_sums(rng.normal(0, 0.1, (ends[-1], WIDTH)) * self._pace)
        self._weights = aligned([start, start], np.float32).reshape(2, -1, WIDTH)
        # The total grows with the number of views, so the weights that read it must be smaller.
        self._head_pace = np.ones(HEAD_SIZE, np.float32)
        self._head_pace[HIDDEN_ROWS:OUTPUT] = 1 / len(self._wiring.biases)
        self._head = aligned(rng.normal(0, 0.25, HEAD_SIZE) * self._head_pace, np.float32)
        self._slopes = aligned(np.zeros(3 * start.size), np.float32).reshape(3, -1, WIDTH)
        self._sums = aligned(np.zeros(len(self._wiring.biases) * WIDTH), np.float32)
        self._weight_steps, self._head_steps = Adam(self._slopes.shape), Adam((HEAD_SIZE,))

    def learn(self, examples: Examples, rows: Array, rate: float) -> float:
        """Take one step on these rows of the examples. Returns their mean squared error."""
        slopes, head_slopes = self._slopes, np.zeros(HEAD_SIZE, np.float32)
        slopes.fill(0)
        back = self._head[HIDDEN_ROWS:OUTPUT].reshape(WIDTH, HIDDEN).T.ravel()
        network = self._wiring, self._weights.ravel(), self._head, back, self._sums
        error = self._add_slopes(*network, examples, rows, slopes[:2].ravel(), head_slopes)
        # What is learned is the step from each value of a count to the next, so that what one value
        # teaches carries over to its neighbours; and a part that both seats share, likewise.
        for first, end in self._counts:
            backwards = slopes[:2, end - 1 : first - 1 : -1]
            np.cumsum(backwards, axis=1, out=backwards)
        np.add(slopes[0], slopes[1], out=slopes[2])
        steps = self._weight_steps.step(slopes)
        self._weights *= 1 - _DECAY * rate
        self._weights -= self._running_sums(
            (SEAT_PACE * steps[:2] + steps[2]) * (rate * self._pace)
        )
        self._head -= self._head_steps.step(head_slopes) * (rate * self._head_pace)
        return error / len(rows)

    def _running_sums(self, steps: Array) -> Array:
        for first, end in self._counts:
            np.cumsum(steps[..., first:end, :], axis=-2, out=steps[..., first:end, :])
        return steps

    def _rounded(self) -> tuple[Array, float]:
        """The filters' weights as whole numbers whose sums fit, and what stands for 1."""
        sizes = np.maximum.reduceat(abs(self._weights), [first for first, _ in self._spans], axis=1)
        firsts = np.cumsum([0, *(1 + len(levels) for _, levels in self._filters[:-1])])
        largest = float(np.add.reduceat(sizes, firsts, axis=1).max())
        # Rounding can at most double a size, and adds at most a half to each.
        one = min(_FINEST, max(LARGEST / 2, LARGEST - len(self._spans)) / largest)
        return np.rint(self._weights * one).astype(np.int16), one

    def evaluator(self) -> Evaluator:
        weights, one = self._rounded()
        head = aligned(self._head, np.float32)
        head[HIDDEN_ROWS:OUTPUT] /= one
        return evaluator_of(self._wiring, aligned(weights, np.int16), head, self._entries)

    def network(self) -> Network:
        weights, one = self._rounded()
        filters, spans = [], iter(self._spans)
        for views, levels in self._filters:
            rows = [next(spans)[0]]
            for _, (first, end) in zip(levels, spans, strict=False):
                rows += range(first + 1, end)
            filters.append(Filter(views, levels, tuple(map(as_rows, weights[:, rows]))))
        head = self._head.astype(float)
        hidden, output = head[:OUTPUT].reshape(-1, HIDDEN), np.roll(head[OUTPUT:], 1)
        hidden_one = LARGEST / max(1, abs(hidden).max())
        output_one = LARGEST / max(1, abs(output).max())
        return Network(
            tuple(filters),
            as_rows(hidden * hidden_one),
            as_rows(output[None] * output_one)[0],
            (1 / one, float(1 / hidden_one), float(1 / output_one)),
        )


def as_rows(numbers: Array) -> Rows:
    return tuple(map(tuple, np.rint(numbers).astype(int).tolist()))


class Adam:
    """Kingma and Ba's steps: a slope's recent mean, over its recent size."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._mean, self._square = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self._taken = 0

    def step(self, slopes: Array) -> Array:
        self._taken += 1
        slopes += 1e-12  # keeps what is never used from fading into slow subnormal numbers
        self._mean += 0.1 * (slopes - self._mean)
        self._square += max(0.002, 1 / self._taken) * (slopes * slopes - self._square)
        steps: Array = self._mean / (np.sqrt(self._square) + 1e-3)
        return steps


def _each_wire(
    wiring: Wiring, observation: Array, weights: Array, first: int, sums: Array, forwards: bool
) -> None:
    """Add the observation's rows of weights to the views' sums, or else the sums to the rows."""
    levels, first_wire, wires, biases = wiring
    for view in range(len(biases)):
        at, row = view * WIDTH, first + biases[view]
        if forwards:
            store(sums, at, load(weights, row, WIDTH))
        else:
            store(weights, row, add(load(weights, row, WIDTH), load(sums, at, WIDTH)))
    for start in range(0, len(levels), CHUNK):
        present = differing(load(observation, start, CHUNK), 0)
        present &= differing(load(levels, start, CHUNK), 0)
        while present:
            entry = start + lowest_bit(present)
            present &= present - 1
            rows = first + WIDTH * min(observation[entry], levels[entry])
            for wire in range(np.int64(first_wire[entry]), np.int64(first_wire[entry + 1]), 2):
                at, row = wires[np.uint64(wire)], rows + wires[np.uint64(wire + 1)]
                both = add(load(sums, at, WIDTH), load(weights, row, WIDTH))
                if forwards:
                    store(sums, at, both)
                else:
                    store(weights, row, both)


def _make_add_slopes(_kernel: Kernel[Any], _size: int) -> Callable[..., float]:
    return _add_slopes


def _add_slopes(
    wiring: Wiring,
    weights: Array,
    head: Array,
    back: Array,
    sums: Array,
    examples: Examples,
    rows: Array,
    slopes: Array,
    head_slopes: Array,
) -> float:
    """Back-propagation. ``back`` is the hidden layer's weights, transposed."""
    squares = 0.0
    for row in rows:
        observation, seat = examples.observations[row], examples.seats[row]
        first = seat * (len(weights) >> 1)
        _each_wire(wiring, observation, weights, first, sums, True)
        total = total_of(sums, 0, len(sums))
        units = hidden_units(head, total)
        label = 1 - examples.labels[row] if seat else examples.labels[row]
        error = movers_score(head, units) - label
        squares += error * error

        head_slopes[OUTPUT_BIAS] += error
        _add_to(head_slopes, OUTPUT, multiply(units, error))
        unit_slopes = where_positive(multiply(load(head, OUTPUT, HIDDEN), error), units)
        _add_to(head_slopes, HIDDEN_BIAS, unit_slopes)
        for lane in range(WIDTH):
            _add_to(
                head_slopes,
                HIDDEN_ROWS + lane * HIDDEN,
                multiply(unit_slopes, lane_of(total, lane)),
            )
        total_slopes = combine_rows(back, 0, WIDTH, unit_slopes)
        for at in range(0, len(sums), WIDTH):
            store(sums, at, where_positive(total_slopes, load(sums, at, WIDTH)))
        _each_wire(wiring, observation, slopes, first, sums, False)
    return squares


def _add_to(head_slopes: Array, at: int, slopes: Any) -> None:
    store(head_slopes, at, add(load(head_slopes, at, HIDDEN), slopes))
