"""What a search found out about each move."""

from __future__ import annotations

from typing import Generic, Literal, final

import attrs

from abstract_games.core.abilities import Encodable
from abstract_games.core.protocols import M


@final
@attrs.frozen
class RatedMove(Generic[M]):
    """One legal move, as a search sees it."""

    move: M
    """The move."""
    visits: int
    """How many iterations went through it."""
    value: float
    """The mover's expected score after it, from 0 (a loss) to 1 (a win)."""
    proven: Literal["win", "loss", "draw"] | None
    """Its result for the mover under best play, if the search has proved one."""
    line: tuple[M, ...] = ()
    """The expected continuation, starting with this move, as far as the search has looked."""


@final
@attrs.frozen
class Analysis(Generic[M]):
    """The result of :meth:`Mcts.analyse`."""

    moves: tuple[RatedMove[M], ...]
    """Every legal move, the one to play first."""
    iterations: int
    """How many were run. A search ends early once it has proved the result."""
    backend: str
    """``python`` or ``compiled``."""

    @property
    def best(self) -> RatedMove[M]:
        """The move to play."""
        return self.moves[0]

    def visit_counts(self, game: Encodable[M]) -> tuple[int, ...]:
        """For each action index of the game, the visits of its move; 0 if it is not legal."""
        visits = {game.action_index(each.move): each.visits for each in self.moves}
        return tuple(visits.get(action, 0) for action in range(game.action_count))

    def policy(self, game: Encodable[M]) -> tuple[float, ...]:
        """A target to train towards: for each action index, its share of the visits.

        A proof ends the visits of a move, so proofs come first. If the best move is proven, it
        gets the whole. Otherwise the moves that are proven to lose get nothing.
        """
        weights = {each.move: each.visits for each in self.moves if each.proven != "loss"}
        if self.best.proven or not any(weights.values()):
            weights = {self.best.move: 1}
        total = sum(weights.values())
        shares = {game.action_index(move): weight / total for move, weight in weights.items()}
        return tuple(shares.get(action, 0.0) for action in range(game.action_count))
