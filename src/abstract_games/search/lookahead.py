"""The distinct ways in which one turn can end."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import cast

from abstract_games.core.abilities import Foreseeable, lacking
from abstract_games.core.protocols import Game, M, State


def turn_ends(
    state: State[M], goes_through: Callable[[State[M]], bool] = lambda _state: True
) -> Iterator[tuple[tuple[M, ...], State[M]]]:
    """As ``turns``, but shortest first, and never twice through one state, so loops end.

    :param goes_through: whether to go on from a state in the middle of the turn.
    """
    mover, seen = state.to_move, {state}
    waiting: deque[tuple[tuple[M, ...], State[M]]] = deque([((), state)])
    while waiting:
        so_far, current = waiting.popleft()
        if so_far and not goes_through(current):
            continue
        for move in current.legal_moves():
            after = current.apply(move)
            if after.to_move is not mover or after.outcome is not None:
                yield (*so_far, move), after
            elif after not in seen:
                seen.add(after)
                waiting.append(((*so_far, move), after))


def may_end_this_turn(game: Game[M]) -> Callable[[State[M]], bool]:
    """The game's own test, or else one that rules nothing out."""
    if not lacking(game, Foreseeable):
        return cast("Foreseeable[M]", game).may_end_this_turn
    return lambda _state: True
