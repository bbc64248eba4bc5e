"""The operations on bit sets of any width that the kit is built on.

The compiler knows each by name, and so can bound the width of its result. No argument is negative.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from abstract_games.compiler.marks import Pure

_CHUNK = 8
_LARGEST_SINGLE_CHUNK = 10


def lowest(bits: int) -> int:
    """The lowest set bit, alone."""
    return bits & -bits


def index_of(bit: int) -> int:
    """Which bit this is, given exactly one."""
    return bit.bit_length() - 1


def shifted_up(bits: int, places: int, within: int) -> int:
    return bits << places & within


def product(first: int, second: int, within: int) -> int:
    return first * second & within


def total(first: int, second: int, within: int) -> int:
    return first + second & within


def difference(first: int, second: int, within: int) -> int:
    return first - second & within


def field(bits: int, place: int, within: int) -> int:
    """A few bits of a long set, of which machine code reads only the words that it needs."""
    return bits >> place & within


def with_field(bits: int, more: int, place: int) -> int:
    """A long set with a few more bits. In a loop, machine code writes only the words they touch."""
    return bits | more << place


def gathered(bits: int, among: int) -> int:
    """Those of a word's bits that are among some others, moved down to lie side by side."""
    left, found = bits & among, 0
    while left:
        left ^= (bit := left & -left)
        found |= 1 << (among & bit - 1).bit_count()
    return found


def ones(count: int) -> int:
    return (1 << count) - 1


def words_in(bound: int) -> int:
    """How many words of 64 bits hold the numbers up to this."""
    return max(1, -(-bound.bit_length() // 64))


def indices(bits: int) -> Iterator[int]:
    """The indices of the set bits, ascending."""
    while bits:
        bit = bits & -bits
        yield bit.bit_length() - 1
        bits ^= bit


class BitImages(Pure):
    """Maps a bit set to the union of an image for each of its bits, by a few table look-ups."""

    def __init__(self, images: Sequence[int]) -> None:
        self.images = tuple(images)
        self._width = _CHUNK if len(images) > _LARGEST_SINGLE_CHUNK else len(images)

    @cached_property
    def _tables(self) -> tuple[tuple[int, tuple[int, ...]], ...]:
        tables = []
        for first in range(0, len(self.images), self._width):
            unions = [0]
            for image in self.images[first : first + self._width]:
                unions += [union | image for union in unions]
            tables.append((first, tuple(unions)))
        return tuple(tables)

    def of(self, bits: int) -> int:
        union = 0
        for first, table in self._tables:
            union |= table[bits >> first & len(table) - 1]
        return union
