"""How a compiled playout picks its moves by a policy, without the cost of weighing them all."""

from __future__ import annotations

import numpy as np

from abstract_games.batch.sampling import STEP, below
from abstract_games.evaluation.compiled import Array
from abstract_games.evaluation.compiled_policy import DRAWN_MOVES, TARGET, Adviser, weigh
from abstract_games.evaluation.policy import NO_CELL

_FRACTIONS = 1 << 18


def room_for_moves(action_count: int) -> int:
    """How long the array of moves must be that :func:`pick` is given."""
    return 2 * (action_count + DRAWN_MOVES + 1)


def pick(adviser: Adviser, seat: int, moves: Array, count: int, last: int, rng: Array) -> int:
    """A playout's move, after the move ``last``: one of the replies, or of a few that are drawn.

    Those that it weighed are left in ``moves`` after the legal ones, up to a -1.
    """
    weighed, drawn = moves[count:], DRAWN_MOVES
    for number in range(drawn):
        rng[0] += STEP
        weighed[number] = moves[below(count, rng[0])]
    target = adviser.actions[last, TARGET] // adviser.width
    while True:
        size = drawn
        for number in range(count):
            weighed[size] = moves[number]
            size += adviser.replies[target, np.uint64(moves[number])] | (drawn == 0)
        weighed[size] = -1
        rng[0] += STEP
        left = weigh(adviser, seat, weighed, size, drawn) * below(_FRACTIONS, rng[0]) / _FRACTIONS
        chosen = 0
        for number in range(size - 1):
            left -= adviser.odds[number]
            chosen += left >= 0
        # A move with no cell, such as a pass, must stand comparison with every other.
        if drawn == 0 or adviser.actions[weighed[chosen], TARGET] != NO_CELL:
            return weighed[chosen]  # type: ignore[no-any-return]
        drawn = 0
