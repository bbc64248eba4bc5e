"""Sets of ordered pairs of sites, which is what transfers and most builds are.

The pair ``(first, second)`` is cell ``10 * first + second`` of a square. That takes two integers
of five rows each.
"""

from abstract_games.games.highrise.towers import HALF, SITES

PairSet = tuple[int, int]

CELLS = HALF * SITES
_HALF_MASK = (1 << HALF) - 1
_ROW_STARTS = tuple(
    sum(1 << SITES * row for row in range(HALF) if rows >> row & 1) for rows in range(1 << HALF)
)

_DIFFERENT = sum(1 << SITES * a + b for a in range(SITES) for b in range(SITES) if a != b)
_ASCENDING = sum(1 << SITES * a + b for a in range(SITES) for b in range(SITES) if a < b)
DIFFERENT_HIGH, DIFFERENT_LOW = divmod(_DIFFERENT, 1 << CELLS)
ASCENDING_HIGH, ASCENDING_LOW = divmod(_ASCENDING, 1 << CELLS)


def pairs(firsts: int, seconds: int) -> PairSet:
    """Each site of one set with each different site of another."""
    return (
        _ROW_STARTS[firsts & _HALF_MASK] * seconds & DIFFERENT_LOW,
        _ROW_STARTS[firsts >> HALF] * seconds & DIFFERENT_HIGH,
    )


def without(kept: PairSet, removed: PairSet) -> PairSet:
    return kept[0] & ~removed[0], kept[1] & ~removed[1]
