"""A boop. position as planes for a learner. Like the kernel, this can be compiled."""

from collections.abc import MutableSequence

from abstract_games.core.bits import bit_length
from abstract_games.games.boop.kernel import GRADUATE, MARGIN, SIZE, STRIDE, Position, pool

VERSION = 1
PLANES = 10
PLANE_SIZE = SIZE * SIZE


def observe(position: Position, out: MutableSequence[int]) -> None:
    own, other, cats, own_cats, other_cats, mover, phase, _ = position
    pieces = own | other
    while pieces:
        bit = bit_length(pieces) - 1
        pieces ^= 1 << bit
        plane = 2 * (other >> bit & 1) + (cats >> bit & 1)
        spare_bits_below = (bit - MARGIN) // STRIDE
        out[plane * PLANE_SIZE + bit - MARGIN - spare_bits_below] = 1

    own_pool, other_pool = pool(own, cats, own_cats), pool(other, cats, other_cats)
    fill(out, 4, own_pool[0])
    fill(out, 5, own_pool[1])
    fill(out, 6, other_pool[0])
    fill(out, 7, other_pool[1])
    fill(out, 8, 1 if phase == GRADUATE else 0)
    fill(out, 9, mover)


def fill(out: MutableSequence[int], plane: int, value: int) -> None:
    for square in range(PLANE_SIZE):
        out[plane * PLANE_SIZE + square] = value
