"""The small network behind a learned evaluation, and how plain Python computes it.

A *filter* reads some entries of the observation, once for each of its *views*: the images of those
entries under the game's symmetries. Each reading adds up rows of weights and drops the negative
sums. The readings are added together, so a symmetry only changes their order, and since they are
whole numbers, the total stays exactly the same. One hidden layer turns it into log-odds.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterable, Sequence
from operator import getitem, itemgetter, mul

import attrs

WIDTH = 32
"""The numbers in a row of a filter's weights."""
HIDDEN = 16
"""The units of the hidden layer."""
LARGEST = (1 << 15) - 1
"""No weight, and no sum in a view, may pass this: compiled code keeps them in 16 bits."""
MOST_LOG_ODDS = 30.0

Rows = tuple[tuple[int, ...], ...]


@attrs.frozen
class Filter:
    views: Rows
    """For each view, the entry of the observation that each input reads."""
    levels: tuple[int, ...]
    """For each input, the greatest value that it tells apart."""
    weights: tuple[Rows, ...]
    """For each seat to move: the bias, and then each input's rows for its values from 1."""

    def rows_by_input(self, seat: int) -> list[Rows]:
        rows, first = [], 1
        for level in self.levels:
            rows.append(self.weights[seat][first : first + level])
            first += level
        return rows

    def largest_sum(self) -> int:
        """A bound on the size of any sum in a view."""
        largest = 0
        for seat, weights in enumerate(self.weights):
            inputs = [weights[:1], *self.rows_by_input(seat)]
            sizes = [[max(map(abs, lane)) for lane in zip(*rows, strict=True)] for rows in inputs]
            largest = max(largest, *map(sum, zip(*sizes, strict=True)))
        return largest


@attrs.frozen
class Network:
    filters: tuple[Filter, ...]
    hidden: Rows
    """The hidden layer's bias, and then a row for each number of the filters' total."""
    output: tuple[int, ...]
    """The output's bias, and then a weight for each hidden unit."""
    scales: tuple[float, ...]
    """What 1 stands for among the filters' weights, the hidden layer's and the output's."""


def packed(numbers: Iterable[int], bits: int) -> int:
    return sum(number << bits * place for place, number in enumerate(numbers))


def interpreter(network: Network) -> Callable[[Sequence[int], int], float]:
    """A function from an observation and the mover's seat to the mover's expected score.

    It keeps many numbers side by side in one long integer, so that one addition does them all.
    """
    blocks = [(each, view) for each in network.filters for view in each.views]
    entries = sorted({entry for _, view in blocks for entry in view})
    block_bits = 32 * WIDTH
    ones = packed([1] * WIDTH * len(blocks), 32)
    biases, tables = zip(*(_first_layer(network, seat, entries) for seat in (0, 1)), strict=True)
    # With 2**16 added, a sum borrows nothing from its neighbour, and that bit says it is positive.
    starts = [bias + (ones << 16) for bias in biases]
    read = itemgetter(*entries, 0)  # the extra entry makes it a tuple, and is never looked up
    shifts = range(0, block_bits * len(blocks), block_bits)
    block_mask = (1 << block_bits) - 1
    hidden_rows = [packed(row, 64) for row in network.hidden[1:]]
    offset = 1 << 62
    hidden_start = packed([offset] * HIDDEN, 64)
    filter_scale, hidden_scale, output_scale = network.scales
    hidden_bias, output_bias = network.hidden[0], network.output[0] * output_scale
    output = [weight * hidden_scale * output_scale for weight in network.output[1:]]
    unpack_total, unpack_hidden = struct.Struct(f"<{WIDTH}I"), struct.Struct(f"<{HIDDEN}Q")

    def score(observation: Sequence[int], seat: int) -> float:
        sums = sum(filter(None, map(getitem, tables[seat], read(observation))), starts[seat])
        positive = sums & ones << 16
        sums &= positive - (positive >> 16)
        total = sum([sums >> shift & block_mask for shift in shifts])
        totals = unpack_total.unpack(total.to_bytes(unpack_total.size, "little"))
        hidden = sum(map(mul, totals, hidden_rows), hidden_start)
        units = unpack_hidden.unpack(hidden.to_bytes(unpack_hidden.size, "little"))
        log_odds = output_bias
        for unit, bias, weight in zip(units, hidden_bias, output, strict=True):
            if (value := (unit - offset) * filter_scale + bias) > 0:
                log_odds += value * weight
        return logistic(log_odds)

    return score


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(-log_odds, MOST_LOG_ODDS)))


def _first_layer(network: Network, seat: int, entries: list[int]) -> tuple[int, list[list[int]]]:
    """The packed bias, and for each entry and each of its values, what that adds to every view."""
    bias = shift = 0
    added: dict[int, list[int]] = {entry: [0] for entry in entries}
    for each in network.filters:
        inputs = [[packed(row, 32) for row in rows] for rows in each.rows_by_input(seat)]
        for view in each.views:
            bias += packed(each.weights[seat][0], 32) << shift
            for entry, rows in zip(view, inputs, strict=True):
                table = added[entry]
                table += [0] * (1 + len(rows) - len(table))
                for value, row in enumerate(rows, 1):
                    table[value] += row << shift
            shift += 32 * WIDTH
    return bias, [table + table[-1:] * (128 - len(table)) for table in added.values()]
