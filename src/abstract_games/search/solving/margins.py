"""Proving the final margin of a game that must end, over any game's states."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Generic, Protocol, final

import attrs

from abstract_games.core.abilities import MOST_MARGIN, Scored
from abstract_games.core.arguments import whole_number
from abstract_games.core.player import Player
from abstract_games.core.protocols import M, State
from abstract_games.search.solving.prover import NEVER, Allowance, OutOfTime

MOST_MOVES = 600
"""Of a line that is searched to its end."""

_MOST_REMEMBERED = 500_000


@final
@attrs.frozen
class MarginSolution(Generic[M]):
    """The result of :func:`solve_margin`."""

    winner: Player | None
    """Who wins in best play. It is ``None`` for a draw, or if the time ran out too soon to tell."""
    margin: int | None
    """By how much: 0 for a draw, and ``None`` if the time ran out too soon to tell."""
    line: tuple[M, ...]
    """The moves to the end. Each is the first of the legal moves that keep the margin."""
    timed_out: bool = attrs.field(default=False, kw_only=True, eq=False)
    """Whether the time ran out. What is given is certain even so, but the line then stops short."""


class TooDeep(Exception):
    """Some line is longer than ``MOST_MOVES``, as it is if play can go round in a circle."""


class MarginProver(Protocol[M]):
    allowance: Allowance

    def lead(self, state: State[M], least: int) -> int:
        """A bound on the first player's final margin in best play, from an unfinished state.

        If they can force ``least``, they can force the bound, which is no less. If not, the bound
        is less, and they cannot force more.

        :raises OutOfTime: when the allowance is spent.
        :raises TooDeep: if a line has no end in sight.
        """
        ...


class PythonMarginProver(Generic[M]):
    def __init__(self, game: Scored[M]) -> None:
        self.allowance, self._game = Allowance(), game
        self._bounds: dict[State[M], tuple[int, int]] = {}
        self._merit: Counter[tuple[Player, M]] = Counter()  # the work that a move has decided
        self._steps = 0

    def lead(self, state: State[M], least: int, depth: int = 0) -> int:
        if state.outcome is not None:
            return final_lead(self._game, state)
        low, high = self._bounds.get(state, (-NEVER, NEVER))
        if not low < least <= high:
            return low if low >= least else high
        if depth == MOST_MOVES:
            raise TooDeep
        self.allowance.spend(1)
        mover, before, leads = state.to_move, self._steps, []
        self._steps += 1
        for move in sorted(state.legal_moves(), key=lambda move: -self._merit[mover, move]):
            leads.append(self.lead(state.apply(move), least, depth + 1))
            if (leads[-1] >= least) == (mover is Player.FIRST):
                self._merit[mover, move] += (self._steps - before).bit_length()
                break
        bound = max(leads) if mover is Player.FIRST else min(leads)
        if len(self._bounds) >= _MOST_REMEMBERED:
            self._bounds.clear()
        self._bounds[state] = (bound, high) if bound >= least else (low, bound)
        return bound


def margin_solution(game: Scored[M], prover: MarginProver[M], state: State[M]) -> MarginSolution[M]:
    """It asks who wins, and then for ever greater margins until it can halve the range."""
    low, high = (final_lead(game, state),) * 2 if state.outcome else (-NEVER, NEVER)
    least, stride, timed_out, line = 1, 1, False, list[M]()
    try:
        while low < high:
            bound = prover.lead(state, least)
            low, high = (bound, high) if bound >= least else (low, bound)
            if high == NEVER:
                least = min(low + stride, NEVER)
            elif low == -NEVER:
                least = max(high + 1 - stride, 1 - NEVER)
            else:
                least = (low + high + 1) // 2
            stride *= 2
        line += _line_for(game, prover, state, low)
    except OutOfTime:
        timed_out = True
    winner = Player.FIRST if low > 0 else Player.SECOND if high < 0 else None
    margin = abs(low) if low == high else None
    return MarginSolution(winner, margin, tuple(line), timed_out=timed_out)


def final_lead(game: Scored[M], state: State[M]) -> int:
    """The margin of a finished game, which is negative if the second player has won."""
    if not (winner := state.outcome and state.outcome.winner):
        return 0
    margin = whole_number("a winner's margin", game.margin_of(state), least=1, most=MOST_MARGIN)
    return margin if winner is Player.FIRST else -margin


def _line_for(game: Scored[M], prover: MarginProver[M], state: State[M], lead: int) -> Iterator[M]:
    """The first move, each time, that keeps the lead of best play as it is."""

    def keeps(before: State[M], move: M) -> bool:
        after, is_first = before.apply(move), before.to_move is Player.FIRST
        least = lead if is_first else lead + 1
        bound = final_lead(game, after) if after.outcome else prover.lead(after, least)
        return (bound >= least) == is_first

    for _ in range(MOST_MOVES + 1):
        if state.outcome is not None:
            return
        yield (move := next(move for move in state.legal_moves() if keeps(state, move)))
        state = state.apply(move)
    raise TooDeep
