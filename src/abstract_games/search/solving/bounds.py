"""The null-window search's table, which its threads share: the bounds on each position's cost.

An entry holds its whole position, so two positions are never taken for each other. Entries come in
pairs: the first keeps the one that took most work, and the second the newest. An entry's version
is odd while it is written, and whoever finds it odd or changed does without that entry.
"""

from __future__ import annotations

import numpy as np

from abstract_games.batch.sampling import STEP, holds
from abstract_games.compiler.machine.intrinsics import Ints, Position
from abstract_games.compiler.machine.sharing import exchange, prefetch, publish, read
from abstract_games.core.bits import bit_length
from abstract_games.search.solving.prover import NEVER

NO_CODE = (1 << 16) - 1

_HEAD, _BOUNDS, _FIELDS = range(3)  # the columns
# A head has, from its lowest bit up, the stamp, the logarithm of the work, and the version.
_TAG_BITS, _WORK_SHIFT, _VERSION_SHIFT = 4, 30, 36
_STAMP_MASK, _WORK_MASK, _NEXT_VERSION = (1 << _WORK_SHIFT) - 1, 63, 1 << _VERSION_SHIFT
# The bounds are two signed numbers, above the code of the move that was tried last.
_BOUND_BITS = 24
_LINE_WORDS = 8


def empty_table(entries: int, size: int) -> Ints:
    """For packed positions of this size. The mover and the result take no column."""
    return np.zeros((entries, _FIELDS + size - 2), np.int64)


def enlarged(table: Ints, times: int) -> Ints:
    """Each entry is then in its place, and also in others where it gives way to any."""
    words = np.empty(times * table.size + _LINE_WORDS, np.int64)
    first = -words.ctypes.data // words.itemsize % _LINE_WORDS  # of a line of the cache
    copies = words[first : first + times * table.size].reshape(times, *table.shape)
    copies[:] = table
    return copies.reshape(-1, table.shape[1])


def stamp_of(position: Position, goal: int) -> int:
    """A hash, and below it the goal and the mover themselves. The goal is from 1 to 7."""
    found = tag = goal << 1 | position[-2]
    for word in position[:-2]:
        found = (found ^ found >> 29 ^ word) * STEP
    return found >> 64 - _WORK_SHIFT + _TAG_BITS << _TAG_BITS & _STAMP_MASK | tag


def _pair_for(table: Ints, stamp: int) -> int:
    return stamp >> _TAG_BITS - 1 & (_STAMP_MASK >> _TAG_BITS - 1) & len(table) - 2


def expect(table: Ints, stamp: int) -> None:
    """Say that a position will soon be looked up."""
    prefetch(table, _pair_for(table, stamp) * table.shape[1])


def recall(table: Ints, stamp: int, position: Position) -> tuple[int, int, int]:
    """The least and the most that a position can cost, and the move to try first."""
    first, width = _pair_for(table, stamp), table.shape[1]
    for row in range(first, first + 2):
        head = read(table, row * width)
        if head & (_STAMP_MASK | _NEXT_VERSION) == stamp:
            both, is_same = table[row, _BOUNDS], holds(table, row, _FIELDS, position[:-2])
            if is_same and read(table, row * width) == head:
                least, most = both >> 64 - _BOUND_BITS, both << _BOUND_BITS >> 64 - _BOUND_BITS
                return least, most, both & NO_CODE
    return -NEVER, NEVER, NO_CODE


def remember(
    table: Ints, stamp: int, position: Position, least: int, most: int, code: int, steps: int
) -> None:
    """Keep a position's bounds, which took so many steps to find."""
    row, width, work = _pair_for(table, stamp), table.shape[1], bit_length(steps)
    head = table[row, _HEAD]
    if head & _STAMP_MASK == stamp:
        work = max(work, head >> _WORK_SHIFT & _WORK_MASK)
    elif head >> _WORK_SHIFT & _WORK_MASK > work and _pair_for(table, head) == row:
        row += 1
        head = table[row, _HEAD]
    if not head & _NEXT_VERSION and exchange(table, row * width, head, head + _NEXT_VERSION):
        both = least << _BOUND_BITS | most & (1 << _BOUND_BITS) - 1
        table[row, _BOUNDS] = both << 64 - 2 * _BOUND_BITS | code
        for at, word in enumerate(position[:-2]):
            table[row, _FIELDS + at] = word
        version = (head >> _VERSION_SHIFT) + 2
        publish(table, row * width, version << _VERSION_SHIFT | work << _WORK_SHIFT | stamp)
