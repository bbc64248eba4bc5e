"""Exact search for a forced win or draw."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, final

import attrs

from abstract_games.core.agents import positive
from abstract_games.core.arguments import whole_number
from abstract_games.core.kernel import Compilable
from abstract_games.core.play import start_of
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.search.backends import Backend, on_backend
from abstract_games.search.solving.prover import (
    MOST_TURNS,
    NEVER,
    Allowance,
    OutOfTime,
    Prover,
    PythonProver,
    best_line,
)


@final
@attrs.frozen
class Solution(Generic[M]):
    """The result of :func:`solve`. With no winner and no draw, the position is still open."""

    winner: Player | None
    """Who can force a win within the turns given, or ``None`` if neither is shown to."""
    line: tuple[M, ...]
    """The moves to the end: the winner's quickest, against the longest defence. Else none."""
    turns: int | None
    """How many whole turns the line takes."""
    drawn: bool = attrs.field(default=False, kw_only=True)
    """Whether best play is proven to end in a draw, so that no depth would show a win."""
    searched: int = attrs.field(default=0, kw_only=True, eq=False)
    """The whole turns that were searched in full. Nobody can force a win in fewer."""
    timed_out: bool = attrs.field(default=False, kw_only=True, eq=False)
    """Whether the time ran out. A winner is certain even so, but the line then stops short."""


def solve(
    game: Game[M],
    state: State[M],
    turns: int,
    *,
    seconds: float | None = None,
    backend: Backend = "auto",
    progress: Callable[[int, int], object] | None = None,
) -> Solution[M]:
    """Find who can force a win within so many whole turns, counting both players', or prove a draw.

    It looks one turn deeper at a time, and stops at the first proof. The time grows exponentially
    with the turns. Transpositions are remembered, in bounded memory. Ctrl-C stops it at once.

    >>> game = ag.load("boop")
    >>> solution = solve(game, game.parse_state("6/6/6/6/6/CC4 5,1 8,0 1 place"), turns=3)
    >>> print(solution.winner, solution.turns, *solution.line)
    player 1 1 Cc1

    :param turns: at most 500.
    :param seconds: a time limit, not counting compiling. By default there is none.
    :param backend: as for :class:`Mcts`. Each gives the same winner and line.
    :param progress: called with the turns searched so far in vain, and the turns given.
    :raises InvalidStateError: if the state is of another game or rule set.
    :raises TypeError: if an argument has the wrong type.
    :raises ValueError: if one is out of range.
    :raises MissingExtraError: for ``compiled`` without the extra ``fast``.
    :raises MissingAbilityError: for ``compiled``, if the game has no kernel.
    :raises CompileError: for ``compiled``, if its kernel cannot be used.
    """
    state = start_of(game, state)
    turns = whole_number("turns", turns, most=MOST_TURNS)
    limit = math.inf if seconds is None else positive("seconds", seconds)

    def compiled(rules: Compilable[M]) -> Prover[M]:
        from abstract_games.batch.calling import Callee
        from abstract_games.search.solving.compiled_prover import CompiledProver

        return CompiledProver(Callee(rules, observing=False))

    prover = on_backend(game, backend, "the solver", compiled, lambda: PythonProver(game))
    prover.allowance = Allowance(time.perf_counter() + limit)
    return _solution(prover, state, turns, progress)


def _solution(
    prover: Prover[M], state: State[M], turns: int, progress: Callable[[int, int], object] | None
) -> Solution[M]:
    players, searched = (state.to_move, state.to_move.opponent), 0
    try:
        for depth in range(turns + 1):
            needs = []
            for player in players:
                needs.append(prover.needed((player, False), state, depth))
                if needs[-1] <= depth:
                    return _won(prover, player, state, depth)
            searched = depth
            # If no line ended in a draw, what refuted each win refutes the draw too.
            if min(needs) == NEVER or (prover.met_draw and _is_drawn(prover, state, depth)):
                return Solution(None, (), None, drawn=True, searched=depth)
            if progress:
                progress(depth, turns)
    except OutOfTime:
        return Solution(None, (), None, searched=searched, timed_out=True)
    return Solution(None, (), None, searched=turns)


def _is_drawn(prover: Prover[M], state: State[M], turns: int) -> bool:
    return all(prover.needed((player, True), state, turns) <= turns for player in Player)


def _won(prover: Prover[M], winner: Player, state: State[M], turns: int) -> Solution[M]:
    """With the best play from a state that is won in exactly so many turns."""
    line: list[M] = []
    with suppress(OutOfTime):
        for move in best_line(prover, winner, state, turns):
            line.append(move)
            state = state.apply(move)
    return Solution(winner, tuple(line), turns, searched=turns, timed_out=state.outcome is None)
