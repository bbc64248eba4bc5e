"""Random numbers, random legal moves and hashes, for compiled code: the sums wrap at 64 bits."""

from __future__ import annotations

from abstract_games.compiler.machine.intrinsics import Ints, choose, in_memory, nth_bit
from abstract_games.core.bits import count_bits
from abstract_games.core.kernel import SET_SHIFT

# The constants of SplitMix64 (Steele, Lea and Flood, with Stafford's mixer), as signed numbers.
STEP = 0x9E3779B97F4A7C15 - (1 << 64)
_MIX_1 = 0xBF58476D1CE4E5B9 - (1 << 64)
_MIX_2 = 0x94D049BB133111EB - (1 << 64)
MIXERS = _MIX_1, _MIX_2

FRACTION_BITS = 44
_GROUP = 8


def mixed(counter: int) -> int:
    """64 random bits for a counter, which advances by ``STEP``."""
    counter = (counter ^ (counter >> 30 & (1 << 34) - 1)) * _MIX_1
    counter = (counter ^ (counter >> 27 & (1 << 37) - 1)) * _MIX_2
    return counter ^ (counter >> 31 & (1 << 33) - 1)


def below(limit: int, counter: int) -> int:
    """A random number from 0 up to a limit."""
    return (mixed(counter) & (1 << FRACTION_BITS) - 1) * limit >> FRACTION_BITS


def count_moves(sets: tuple[int, ...]) -> int:
    total = 0
    for bit_set in in_memory(sets):
        total += count_bits(bit_set)
    return total


def nth_code(sets: tuple[int, ...], n: int) -> int:
    """The code of the legal move with ``n`` others before it."""
    if len(sets) > 2 * _GROUP:
        return _nth_code_by_groups(sets, n)
    code = bits = rank = 0
    for number, bit_set in enumerate(in_memory(sets)):
        reached = n >= 0
        code = choose(reached, number << SET_SHIFT, code)
        bits = choose(reached, bit_set, bits)
        rank = choose(reached, n, rank)
        n -= count_bits(bit_set)
    return code + nth_bit(bits, rank)


def _nth_code_by_groups(sets: tuple[int, ...], n: int) -> int:
    """Whole groups of sets are passed over first, which costs far less for each set."""
    stored, number, rank = in_memory(sets), 0, n
    for first in range(0, len(sets) - _GROUP, _GROUP):
        for at in range(_GROUP):
            n -= count_bits(stored[first + at])
        number, rank = choose(n >= 0, first + _GROUP, number), choose(n >= 0, n, rank)
    while number + 1 < len(sets) and rank >= count_bits(stored[number]):
        number, rank = number + 1, rank - count_bits(stored[number])
    code: int = (number << SET_SHIFT) + nth_bit(stored[number], rank)
    return code


def random_code(sets: tuple[int, ...], counter: int) -> int:
    """The code of a legal move, each as likely as the others."""
    return nth_code(sets, below(count_moves(sets), counter))


def hash_of(words: tuple[int, ...]) -> int:
    """Given the rows of an array in place of words, it hashes each column in NumPy."""
    found = 0
    for word in words:
        found = (found ^ found >> 29 ^ word) * STEP
    return mixed(found)


def holds(rows: Ints, row: int, column: int, words: tuple[int, ...]) -> bool:
    """Whether the words are written in the row, from that column on."""
    difference = 0
    for at, word in enumerate(words):
        difference |= rows[row, column + at] ^ word
    return difference == 0
