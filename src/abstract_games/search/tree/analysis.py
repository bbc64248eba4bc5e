"""What a search found out about each move."""

from __future__ import annotations

from typing import Generic, Literal, final

import attrs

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
