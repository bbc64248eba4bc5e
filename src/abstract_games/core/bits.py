"""Bit operations for kernels. When a kernel is compiled, each becomes one instruction."""

from collections.abc import Callable

count_bits: Callable[[int], int] = int.bit_count
"""How many bits are set in a number that is not negative."""

bit_length: Callable[[int], int] = int.bit_length
"""One more than the index of the highest set bit of a number that is not negative; 0 for 0."""
