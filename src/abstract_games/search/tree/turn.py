"""Looking through one whole turn for a win, written once for both backends."""

from collections.abc import Callable, MutableSequence
from typing import Any, NamedTuple

from abstract_games.core.kernel import UNFINISHED
from abstract_games.search.tree.graph import NOWHERE, Positions, Store
from abstract_games.search.tree.rules import Rules

WIDEST_TURN = 4096
"""How many positions in the middle of a turn are looked at."""


class Turn(NamedTuple):
    """The positions met, nearest first, each with the row that it came from and the move."""

    positions: Positions
    origins: MutableSequence[int]
    moves: MutableSequence[Any]


def make_find_win(rules: Rules, store: Store) -> Callable[[Turn, MutableSequence[Any], Any], int]:
    mover, result, play, list_moves, _, _, _ = rules
    find, get, put, forget, _ = store

    def find_win(turn: Turn, moves: MutableSequence[Any], start: Any) -> int:
        """The row of the last move of the mover's shortest win, or 0."""
        player, row, size = mover(start), 0, 1
        forget(turn.positions)
        put(turn.positions, 0, start)
        while row < size:
            position = get(turn.positions, row)
            for number in range(list_moves(position, moves)):
                after = play(position, moves[number])
                ending = result(after)
                turn.origins[size], turn.moves[size] = row, moves[number]
                if ending == player:
                    return size
                goes_on = ending == UNFINISHED and mover(after) == player
                if goes_on and size < WIDEST_TURN and find(turn.positions, after) == NOWHERE:
                    put(turn.positions, size, after)
                    size += 1
            row += 1
        return 0

    return find_win
