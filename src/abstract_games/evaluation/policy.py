"""A learned policy, which says how likely each move is to be best, and how Python computes it.

A *view* adds up rows of weights, each times one entry of the observation. Most views are the
pattern around one cell, and all the cells share their rows. An action adds up four views, drops the
negative sums, and weighs the rest by a row of its own, which gives the logarithm of its odds.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterable, Sequence
from itertools import compress, repeat
from operator import mul

import attrs

from abstract_games.evaluation.network import Rows, packed

ALWAYS = -1
"""In place of an entry of the observation: a 1."""
NO_CELL = 0
"""The view of a cell that an action does not have."""


@attrs.frozen
class Policy:
    views: Rows
    """For each, an entry and the row that it multiplies, then the next entry, and so on."""
    actions: Rows
    """For each, the row that weighs it, and its views: the board, its kind, a source, a target."""
    neighbours: Rows
    """For each view that is a target, the targets next to it. None, if playouts are not to follow
    the policy."""
    weights: tuple[Rows, ...]
    """The rows, for each seat to move."""
    scale: float
    """What 1 stands for among the weights."""


def pairs(view: Sequence[int]) -> Iterable[tuple[int, int]]:
    return zip(view[::2], view[1::2], strict=True)


def interpreter(policy: Policy) -> Callable[[Sequence[int], int, Iterable[int]], list[float]]:
    """A function from an observation, the mover's seat and the legal actions to their priors.

    It keeps a row in one long integer. A sum wraps at 16 bits, as it does in compiled code.
    """
    width = len(policy.weights[0][0])
    lanes = struct.Struct("<" + "h6x" * width)
    wires: list[dict[int, list[tuple[int, int]]]] = [{}, {}]
    for seat, weights in enumerate(policy.weights):
        rows = [packed([weight & 0xFFFF for weight in row], 64) for row in weights]
        for number, view in enumerate(policy.views):
            for entry, row in pairs(view):
                wires[seat].setdefault(entry, []).append((number, rows[row]))

    def priors(observation: Sequence[int], seat: int, actions: Iterable[int]) -> list[float]:
        sums = [0] * len(policy.views)
        for entry, value in ((ALWAYS, 1), *compress(enumerate(observation), observation)):
            for view, row in wires[seat].get(entry, ()):
                sums[view] += row if value == 1 else value * row
        logits = []
        for action in actions:
            output, *views = policy.actions[action]
            units = lanes.unpack(sum(map(sums.__getitem__, views)).to_bytes(lanes.size, "little"))
            total = sum(map(mul, map(max, units, repeat(0)), policy.weights[seat][output]))
            logits.append(total * policy.scale**2)
        highest = max(logits)
        odds = [math.exp(logit - highest) for logit in logits]
        total = sum(odds)
        return [each / total for each in odds]

    return priors
