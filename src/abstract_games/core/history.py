"""States that carry a past, which a position's notation does not hold."""

from __future__ import annotations

from abstract_games.core.protocols import Game, M, State


def without_past(game: Game[M], state: State[M]) -> State[M]:
    """The state that this one's notation stands for. In most games that is the state itself."""
    forget = getattr(game, "without_past", None)
    return state if forget is None else forget(state)
