"""The policy in compiled code. It is all tables, so the same code serves every game."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from abstract_games.compiler.machine.intrinsics import lowest_bit
from abstract_games.evaluation.compiled import CHUNK, Array, aligned
from abstract_games.evaluation.file import Evaluation
from abstract_games.evaluation.network import WIDTH, Rows
from abstract_games.evaluation.policy import ALWAYS, NO_CELL, Policy, pairs
from abstract_games.evaluation.vectors import (
    add,
    as_reals,
    differing,
    greater,
    lane_sum,
    load,
    multiply,
    store,
    subtract,
)

_OUTPUT, _BOARD, _KIND, _SOURCE, TARGET = range(5)
DRAWN_MOVES = 2
"""How many moves a playout draws from the whole board, to weigh against the replies."""
DRAWN_LOG_ODDS = 1.5
"""Added to the logit of each, as it stands for many."""


class Adviser(NamedTuple):
    """A policy, and its working memory. Not to be shared between threads."""

    width: int
    """Of a row; 0 if there is no policy."""
    scale: float
    """Of a logit."""
    wires: Array
    """For each entry, where in this array its wires start; they end where the next entry's start.
    A wire is where some sums start, and then where the weights start that it adds to them."""
    actions: Array
    """For each move's code, as in the policy, but each given as where it starts."""
    replies: Array
    """For each target and each move's code, whether the move is next to it or has no cell.
    Empty if playouts do not follow the policy."""
    weights: Array
    sums: Array
    """For each seat, the views' sums for its last observation."""
    observation: Array
    """All zero between looks, and padded. After the padding is each seat's last observation."""
    odds: Array
    """What :func:`weigh` found."""


def adviser_for(evaluation: Evaluation | None, codes: tuple[int, ...]) -> Adviser:
    """With memory of its own. The evaluation need not have a policy."""
    shared = _shared(evaluation, codes)
    return shared._replace(
        sums=aligned(shared.sums, np.int16),
        observation=aligned(shared.observation, np.int8),
        odds=shared.odds.copy(),
    )


@lru_cache(maxsize=16)
def _shared(evaluation: Evaluation | None, codes: tuple[int, ...]) -> Adviser:
    if evaluation is None or evaluation._policy is None:
        return adviser(Policy(((),), (), (), (((),),) * 2, 1.0), codes, 0)
    return adviser(evaluation._policy, codes, math.prod(evaluation._observation_shape))


def adviser(policy: Policy, codes: Sequence[int], entries: int) -> Adviser:
    """The policy's tables, laid out for a kernel with these codes."""
    width, padded = len(policy.weights[0][0]), entries + -entries % CHUNK
    wires: list[list[int]] = [[] for _ in range(padded)]
    for number, view in enumerate(policy.views):
        for entry, row in pairs(view):
            for lane in range(0, 0 if entry == ALWAYS else width, WIDTH):
                wires[entry] += number * width + lane, row * width + lane
    starts = np.cumsum([padded + 1, *map(len, wires)])
    actions = np.zeros((codes[-1] + 1, 5), np.uint32)
    actions[list(codes[: len(policy.actions)])] = np.reshape(policy.actions, (-1, 5))
    near = np.zeros((len(policy.neighbours), len(policy.views)), np.bool_)
    for target, neighbours in enumerate(policy.neighbours):
        near[target, [NO_CELL, *neighbours]] = True
    blank = Adviser(
        width,
        1.0,
        aligned([*starts, *(each for some in wires for each in some)], np.uint32),
        actions * np.uint32(width),
        np.ascontiguousarray(near[:, actions[:, TARGET]]),
        *[np.zeros(0)] * 4,
    )
    weights = np.array(policy.weights, np.int16)
    return with_weights(blank, constants_of(policy.views), weights, policy.scale)


def constants_of(views: Rows) -> Array:
    """A column for each view: the rows that it always adds, padded with -1."""
    rows = [[row for entry, row in pairs(view) if entry == ALWAYS] for view in views]
    return np.array([*zip_longest(*rows, fillvalue=-1)], int).reshape(-1, len(views))


def with_weights(old: Adviser, constants: Array, weights: Array, scale: float) -> Adviser:
    """The same patterns with other weights, and with memory of its own."""
    sums = np.zeros((2, constants.shape[1], old.width), np.int16)
    for rows in constants:
        sums += weights[:, rows] * (rows >= 0)[:, None]
    return old._replace(
        scale=scale**2,
        weights=aligned(weights, np.int16),
        sums=aligned(sums, np.int16),
        observation=aligned(np.zeros(3 * (int(old.wires[0]) - 1)), np.int8),
        odds=np.zeros(len(old.actions) + DRAWN_MOVES, np.float32),
    )


def look(adviser: Adviser, seat: int) -> None:
    """Bring the seat's sums from its last observation to the new one, and clear that."""
    wires, weights, sums = adviser.wires, adviser.weights, adviser.sums
    observation, padded = adviser.observation, np.int64(wires[0]) - 1
    first_sum, first_weight = seat * (len(sums) >> 1), seat * (len(weights) >> 1)
    seen = (1 + seat) * padded
    for start in range(0, padded, CHUNK):
        values = load(observation, start, CHUNK)
        changed = differing(values, load(observation, seen + start, CHUNK))
        while changed:
            entry = start + lowest_bit(changed)
            changed &= changed - 1
            change = observation[np.uint64(entry)] - observation[np.uint64(seen + entry)]
            wire, end = np.int64(wires[np.uint64(entry)]), np.int64(wires[np.uint64(entry + 1)])
            while wire < end:
                at = first_sum + wires[np.uint64(wire)]
                row = load(weights, first_weight + wires[np.uint64(wire + 1)], WIDTH)
                store(sums, at, add(load(sums, at, WIDTH), multiply(row, change)))
                wire += 2
        store(observation, seen + start, values)
        store(observation, start, subtract(values, values))


def weigh(adviser: Adviser, seat: int, moves: Array, count: int, drawn: int) -> float:
    """Fill in the odds of some moves, of which the first few were drawn. Returns their sum."""
    actions, weights, sums, odds = adviser.actions, adviser.weights, adviser.sums, adviser.odds
    highest, total = -math.inf, 0.0
    for number in range(count):
        code, logit = np.uint64(moves[number]), 0.0
        for lane in range(0, adviser.width, WIDTH):
            at, row = seat * (len(sums) >> 1) + lane, seat * (len(weights) >> 1) + lane
            units = load(sums, at + actions[code, _BOARD], WIDTH)
            for view in range(_KIND, TARGET + 1):
                units = add(units, load(sums, at + actions[code, view], WIDTH))
            output = as_reals(load(weights, row + actions[code, _OUTPUT], WIDTH))
            logit += lane_sum(multiply(as_reals(greater(units, 0)), output))
        odds[number] = logit * adviser.scale + DRAWN_LOG_ODDS * (number < drawn)
        highest = max(highest, odds[number])
    for number in range(count):
        odds[number] = math.exp(odds[number] - np.float32(highest))
        total += odds[number]
    return total
