"""The policy in real numbers: fitting it to examples, and rounding it for play."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from abstract_games.compiler.machine.drivers import compiled
from abstract_games.core.kernel import Compilable, Kernel
from abstract_games.evaluation.compiled import Array, aligned
from abstract_games.evaluation.compiled_policy import (
    DRAWN_LOG_ODDS,
    Adviser,
    adviser,
    constants_of,
    with_weights,
)
from abstract_games.evaluation.network import WIDTH
from abstract_games.evaluation.policy import Policy
from abstract_games.evaluation.vectors import (
    add,
    greater,
    lane_sum,
    load,
    multiply,
    store,
    subtract,
    where_positive,
)
from abstract_games.learning.fitting import SEAT_PACE, Adam, as_rows
from abstract_games.learning.patterns import Patterns
from abstract_games.learning.self_play import Examples

_ONE = 256  # steps to a weight of 1, which leaves room for sums of up to 128
_DECAY = 0.01


class _Tables(NamedTuple):
    width: int
    first_pair: Array
    """For each view, where its pairs start. They end where the next view's start."""
    pairs: Array
    """An entry and where its row starts, for each."""
    actions: Array
    """By code."""
    weights: Array
    slopes: Array
    # The rest is working memory for one example.
    read: Array
    """The views that have been added up."""
    end_of: Array
    """For each view, where its pairs end in ``present``, or -1 if it has not been read."""
    present: Array
    """As ``pairs``, with values in place of entries, and leaving out those that are 0."""
    sums: Array
    sum_slopes: Array
    logits: Array


class PolicyModel:
    """Weights that learn, by Adam on the cross-entropy."""

    def __init__(
        self, game: Compilable[Any], patterns: Patterns, width: int, rng: np.random.Generator
    ) -> None:
        views, actions, _, sizes = self._patterns = patterns
        self._add_slopes = compiled(_make_add_slopes, game)
        self._pace = 1 / np.array(sizes, np.float32)[:, None]
        start = rng.normal(0, 0.1, (len(sizes), width)) * self._pace
        self._weights = aligned([start, start], np.float32).reshape(2, -1, width)
        self._slopes = aligned(np.zeros(3 * start.size), np.float32).reshape(3, -1, width)
        self._steps = Adam(self._slopes.shape)
        codes = game.kernel.codes
        by_code = np.zeros((codes[-1] + 1, 5), np.uint32)
        by_code[list(codes)] = actions
        pairs = np.array([each for view in views for each in view]).reshape(-1, 2) * (1, width)
        self._tables = _Tables(
            width,
            np.cumsum([0, *(len(view) // 2 for view in views)]),
            pairs.astype(np.int32),
            by_code,
            self._weights.ravel(),
            self._slopes[:2].ravel(),
            np.zeros(len(views), np.uint32),
            np.full(len(views), -1),
            np.zeros(pairs.shape, np.int32),
            aligned(np.zeros(len(views) * width), np.float32),
            aligned(np.zeros(len(views) * width), np.float32),
            np.zeros(2 * len(codes)),
        )
        self._constants = constants_of(views)
        self._adviser = adviser(self.policy(), codes, math.prod(game.observation_shape))

    def learn(self, examples: Examples, rows: Array, rate: float, variety: float = 0.0) -> float:
        """Take one step on these rows. Returns their mean loss.

        :param variety: the reward for entropy, which keeps playouts from all being alike.
        """
        slopes = self._slopes
        slopes.fill(0)
        loss = self._add_slopes(self._tables, examples, rows, variety)
        np.add(slopes[0], slopes[1], out=slopes[2])
        steps = self._steps.step(slopes)
        self._weights *= 1 - _DECAY * rate
        self._weights -= (SEAT_PACE * steps[:2] + steps[2]) * (rate * self._pace)
        return loss / max(1, len(rows))

    def _rounded(self) -> Array:
        rounded: Array = np.rint(np.clip(self._weights, -127, 127) * _ONE).astype(np.int16)
        return rounded

    def adviser(self) -> Adviser:
        return with_weights(self._adviser, self._constants, self._rounded(), 1 / _ONE)

    def policy(self) -> Policy:
        return Policy(*self._patterns[:3], tuple(map(as_rows, self._rounded())), 1 / _ONE)


def _make_add_slopes(_kernel: Kernel[Any], _size: int) -> Callable[..., float]:
    return _add_slopes


def _read(tables: _Tables, view: int, observation: Array, first: int) -> None:
    pairs, present, start = tables.pairs, tables.present, tables.first_pair[view]
    end = start
    for pair in range(start, tables.first_pair[view + 1]):
        entry = pairs[np.uint64(pair), 0]
        value = observation[np.uint64(entry)] if entry >= 0 else 1
        present[np.uint64(end), 0], present[np.uint64(end), 1] = value, pairs[np.uint64(pair), 1]
        end += value != 0
    tables.end_of[view] = end
    for lane in range(0, tables.width, WIDTH):
        at = view * tables.width + lane
        total = subtract(load(tables.sums, at, WIDTH), load(tables.sums, at, WIDTH))
        store(tables.sum_slopes, at, total)
        for pair in range(start, end):
            row = load(tables.weights, first + lane + present[np.uint64(pair), 1], WIDTH)
            total = add(total, multiply(row, present[np.uint64(pair), 0]))
        store(tables.sums, at, total)


def _units(tables: _Tables, code: int, lane: int) -> Any:
    units = load(tables.sums, tables.actions[code, 1] * tables.width + lane, WIDTH)
    for part in range(2, 5):
        at = tables.actions[code, part] * tables.width + lane
        units = add(units, load(tables.sums, at, WIDTH))
    return greater(units, 0)


def _add_to(slopes: Array, at: int, more: Any) -> None:
    store(slopes, at, add(load(slopes, at, WIDTH), more))


def _add_slopes(tables: _Tables, examples: Examples, rows: Array, variety: float) -> float:
    """Back-propagation."""
    width, actions, weights, logits = tables.width, tables.actions, tables.weights, tables.logits
    loss = 0.0
    for row in rows:
        moves, merits = examples.moves[row], examples.merits[row]
        first, read, count = examples.seats[row] * (len(weights) >> 1), 0, 0
        highest = -math.inf
        while moves[count] >= 0:
            code, logit = moves[count], DRAWN_LOG_ODDS * (count < examples.drawn[row])
            for part in range(1, 5):
                view = actions[code, part]
                if tables.end_of[view] < 0:
                    _read(tables, view, examples.observations[row], first)
                    tables.read[read] = view
                    read += 1
            for lane in range(0, width, WIDTH):
                output = load(weights, first + actions[code, 0] * width + lane, WIDTH)
                logit += lane_sum(multiply(_units(tables, code, lane), output))
            logits[count], highest = logit, max(highest, logit)
            count += 1

        total = merit = mean = 0.0
        for number in range(count):
            odds = logits[count + number] = math.exp(logits[number] - highest)
            total, merit, mean = total + odds, merit + merits[number], mean + odds * logits[number]
        loss += merit * (highest + math.log(total))
        for number in range(count):
            code, share = moves[number], logits[count + number] / total
            loss -= merits[number] * logits[number]
            slope = share * (merit + variety * (logits[number] - mean / total)) - merits[number]
            for lane in range(0, width if abs(slope) > 1e-5 else 0, WIDTH):
                at, units = first + actions[code, 0] * width + lane, _units(tables, code, lane)
                _add_to(tables.slopes, at, multiply(units, slope))
                back = where_positive(multiply(load(weights, at, WIDTH), slope), units)
                for part in range(1, 5):
                    _add_to(tables.sum_slopes, actions[code, part] * width + lane, back)

        for view in tables.read[:read]:
            for lane in range(0, width, WIDTH):
                back = load(tables.sum_slopes, view * width + lane, WIDTH)
                for pair in range(tables.first_pair[view], tables.end_of[view]):
                    at = first + lane + tables.present[np.uint64(pair), 1]
                    _add_to(tables.slopes, at, multiply(back, tables.present[np.uint64(pair), 0]))
            tables.end_of[view] = -1
    return loss
