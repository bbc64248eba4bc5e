"""The compiled prover's memory: what is known of a position, for one goal.

An entry holds its whole position, so two positions are never taken for each other. Entries come in
pairs: the first keeps the one that took most work, and the second the newest.
"""

from __future__ import annotations

import numpy as np

from abstract_games.batch.sampling import hash_of, holds, mixed
from abstract_games.compiler.machine.intrinsics import Ints, Position

KEY, LEAST, ENOUGH, BEST_CODE, WORK, POSITION = range(6)  # the columns

MOST_BYTES = 256 << 20
_FIRST_ENTRIES = 1 << 12


def empty_table(size: int) -> Ints:
    return np.zeros((_FIRST_ENTRIES, POSITION + size), np.int64)


def doubled(table: Ints) -> Ints:
    """Each entry is then in its place, and also in one where it gives way to any other."""
    return np.tile(table, (2, 1))


def key_of(position: Position, goal: int) -> int:
    """Never 0, which marks an empty entry. Its low three bits are the goal's."""
    return mixed(hash_of(position) + goal) << 3 | goal


def _pair_for(table: Ints, key: int) -> int:
    return key >> 3 & len(table) - 2


def find(table: Ints, key: int, position: Position) -> int:
    """The position's row, or -1."""
    first = _pair_for(table, key)
    for row in (first, first + 1):
        if table[row, KEY] == key and holds(table, row, POSITION, position):
            return row
    return -1


def add(table: Ints, key: int, position: Position, work: int) -> int:
    """Take a row for a position that has none. Its bounds are left for the caller to write."""
    row = _pair_for(table, key)
    if _pair_for(table, table[row, KEY]) == row and table[row, WORK] > work:
        row += 1
    else:
        for column in range(POSITION + len(position)):
            table[row + 1, column] = table[row, column]
    table[row, KEY], table[row, WORK] = key, 0
    for at, part in enumerate(position):
        table[row, POSITION + at] = part
    return row
