"""A boop. position as planes for a learner. Like the kernel, this can be compiled."""

from collections.abc import MutableSequence

from abstract_games.core.bits import bit_length
from abstract_games.games.boop.kernel import CAT, GRADUATE, MARGIN, SIZE, STRIDE, Position

VERSION = 1
PLANES = 10
PLANE_SIZE = SIZE * SIZE


def observe(position: Position, out: MutableSequence[int]) -> None:
    own, other, cats, own_pool, other_pool, mover, phase, _ = position
    pieces = own | other
    while pieces:
        bit = bit_length(pieces) - 1
        pieces ^= 1 << bit
        plane = 2 * (other >> bit & 1) + (cats >> bit & 1)
        spare_bits_below = (bit - MARGIN) // STRIDE
        out[plane * PLANE_SIZE + bit - MARGIN - spare_bits_below] = 1

    fill(out, 4, own_pool % CAT)
    fill(out, 5, own_pool // CAT)
    fill(out, 6, other_pool % CAT)
    fill(out, 7, other_pool // CAT)
    fill(out, 8, 1 if phase == GRADUATE else 0)
    fill(out, 9, mover)


def fill(out: MutableSequence[int], plane: int, value: int) -> None:
    for square in range(PLANE_SIZE):
        out[plane * PLANE_SIZE + square] = value
