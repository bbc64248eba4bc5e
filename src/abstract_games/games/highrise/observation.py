"""A Highrise position as one row for each site, for a learner. This can be compiled."""

from collections.abc import MutableSequence

from abstract_games.games.highrise.kernel import MOVE, OVER, Position
from abstract_games.games.highrise.towers import FULL, GOLDEN, SITES, height, stack_at

VERSION = 1
DEPTHS = FULL - 1

# The columns. The first twenty are the mover's blocks from the top down, then the opponent's.
BUILDINGS, IS_GOLDEN, SUPPLIES, PHASES, IDLE, MOVER, COLUMNS = 20, 22, 23, 25, 30, 31, 32


def observe(position: Position, out: MutableSequence[int]) -> None:
    low, high, survey, own_supply, other_supply, mover, phase, idle, _ = position
    phase_column = PHASES + (MOVE if phase == OVER else phase)
    for site in range(SITES):
        row = site * COLUMNS
        stack = stack_at((low, high, survey), site)
        if height(stack) == FULL:
            out[row + BUILDINGS + (stack & 1 ^ mover)] = 1
        else:
            for depth in range(height(stack)):
                out[row + DEPTHS * (stack >> depth & 1 ^ mover) + depth] = 1
        out[row + SUPPLIES] = own_supply
        out[row + SUPPLIES + 1] = other_supply
        out[row + phase_column] = 1
        out[row + IDLE] = idle
        out[row + MOVER] = mover
    out[GOLDEN * COLUMNS + IS_GOLDEN] = 1
