"""Exact search for a forced win or draw, or for the final margin."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, cast, final

import attrs

from abstract_games import kit
from abstract_games.compiler.switch import is_switched_off
from abstract_games.core.abilities import Scored, require_ability
from abstract_games.core.agents import positive
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError, MissingAbilityError
from abstract_games.core.kernel import Compilable
from abstract_games.core.play import start_of
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.kit.game import compilation_of, with_history
from abstract_games.search.backends import Backend, checked_backend, on_backend
from abstract_games.search.solving.margins import (
    MOST_MOVES,
    MarginSolution,
    PythonMarginProver,
    TooDeep,
    margin_solution,
)
from abstract_games.search.solving.prover import (
    MOST_TURNS,
    NEVER,
    Allowance,
    OutOfTime,
    Prover,
    PythonProver,
    best_line,
)

if TYPE_CHECKING:
    from abstract_games.kit.compiling.compilation import Compilation
    from abstract_games.search.solving.window_prover import WindowRules

_LineFinder: TypeAlias = Callable[[Player, State[M], int], Iterable[M]]

_TOOL = "the solver"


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
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Solution[M]:
    """Find who can force a win within so many whole turns, counting both players', or prove a draw.

    It looks deeper and deeper, and stops at the first proof. The time grows exponentially
    with the turns. Transpositions are remembered, in bounded memory. Ctrl-C stops it at once.

    >>> game = ag.load("boop")
    >>> solution = solve(game, game.parse_state("6/6/6/6/6/CC4 5,1 8,0 1 place"), turns=3)
    >>> print(solution.winner, solution.turns, *solution.line)
    player 1 1 Cc1

    :param turns: at most 500.
    :param seconds: a time limit, not counting compiling. By default there is none.
    :param backend: as for :class:`Mcts`. Each gives the same winner and line.
    :param threads: how many a long compiled search of a kit game may use. By default there is one
        for each processor. The winner and the line do not depend on it.
    :param progress: called with the turns searched so far in vain, and the turns given.
    :raises InvalidStateError: if the state is of another game or rule set.
    :raises TypeError: if an argument has the wrong type.
    :raises ValueError: if one is out of range.
    :raises MissingExtraError: for ``compiled`` without the extra ``fast``.
    :raises MissingAbilityError: for ``compiled``, if the game has no kernel.
    :raises CompileError: for ``compiled``, if its kernel cannot be used.
    """
    state, limit, threads = _checked(game, state, seconds, threads)
    turns = whole_number("turns", turns, most=MOST_TURNS)
    if rules := _window_rules(game, backend, for_margin=False):
        windows = rules.prover(threads)
        windows.allowance.deadline = deadline = time.perf_counter() + limit
        # Only the search below can tell that a turn goes round in a circle.
        with suppress(TooDeep):
            depths = windows.depths(turns)
            return _solution(windows, windows.best_line, state, depths, turns, progress)
        del windows, depths
        limit = deadline - time.perf_counter()

    def compiled(rules: Compilable[M]) -> Prover[M]:
        from abstract_games.batch.calling import Callee
        from abstract_games.search.solving.compiled_prover import CompiledProver

        return CompiledProver(Callee(rules, observing=False))

    prover = on_backend(game, backend, _TOOL, compiled, lambda: PythonProver(game))
    prover.allowance = Allowance(time.perf_counter() + limit)
    return _solution(prover, partial(best_line, prover), state, range(turns + 1), turns, progress)


def solve_margin(
    game: Game[M],
    state: State[M],
    *,
    seconds: float | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
) -> MarginSolution[M]:
    """Find who wins and by how much, if each player plays for the best final margin.

    It searches to the end of the game. The parameters are those of :func:`solve`.

    >>> game = ag.load("kalah", pits=3, seeds=3)
    >>> solution = solve_margin(game, game.initial_state())
    >>> print(solution.winner, solution.margin)
    player 1 2

    :raises MissingAbilityError: if the game is not :class:`~abstract_games.Scored`; or for
        ``compiled``, unless it is made with the kit and has no history.
    :raises GameError: if it meets play that has not ended after 600 moves.
    """
    require_ability(game, Scored, "solving for the margin")
    scored = cast("Scored[M]", game)
    state, limit, threads = _checked(game, state, seconds, threads)
    if (rules := _window_rules(game, backend, for_margin=True)) is None and backend == "compiled":
        raise MissingAbilityError(
            "the compiled backend solves for the margin only in a kit game that has no history,"
            f" and whose margin is its final_margin, unlike {game.name}"
        )
    prover = rules.prover(threads) if rules else PythonMarginProver(scored)
    prover.allowance.deadline = time.perf_counter() + limit
    try:
        return margin_solution(scored, prover, state)
    except TooDeep:
        raise GameError(
            f"{game.name} cannot be solved for the margin from here, as play can go on for more"
            f" than {MOST_MOVES} moves"
        ) from None


def _checked(
    game: Game[M], state: State[M], seconds: float | None, threads: int | None
) -> tuple[State[M], float, int | None]:
    # A kit game knows its own states, far sooner than it can write one and read it back.
    is_known = isinstance(game, kit.Game) and isinstance(state, kit.State)
    return (
        game._own_state(state) if is_known else start_of(game, state),  # type: ignore[attr-defined]
        math.inf if seconds is None else positive("seconds", seconds),
        None if threads is None else whole_number("threads", threads, least=1),
    )


def _window_rules(game: Game[M], backend: Backend, *, for_margin: bool) -> WindowRules[M] | None:
    """What the null-window search needs, if that is the one to use."""
    if checked_backend(backend) == "python" or is_switched_off():
        return None
    if not isinstance(game, kit.Game) or with_history(game):
        return None
    if for_margin and type(game).margin_of is not kit.Game.margin_of:
        return None
    return _compiled_rules(compilation_of(game), backend, for_margin)


@lru_cache(maxsize=64)  # since choosing a backend takes longer than solving an easy position
def _compiled_rules(
    compilation: Compilation[Any, M], backend: Backend, for_margin: bool
) -> WindowRules[M] | None:
    game = cast("kit.Game[Any, M]", compilation.engine.game)

    def compiled(_rules: Compilable[M]) -> WindowRules[M] | None:
        from abstract_games.search.solving.window_prover import WindowRules

        return WindowRules(game, for_margin)

    tool = "solving for the margin" if for_margin else _TOOL
    return on_backend(game, backend, tool, compiled, lambda: None)


def _solution(
    prover: Prover[M],
    line_from: _LineFinder[M],
    state: State[M],
    depths: Iterable[int],
    turns: int,
    progress: Callable[[int, int], object] | None,
) -> Solution[M]:
    players, least = (state.to_move, state.to_move.opponent), 0  # no win takes fewer turns
    try:
        for depth in depths:
            needs = []
            for player in players:
                needs.append(enough := prover.needed((player, False), state, depth))
                if enough <= depth:
                    fewest = _fewest_turns(prover, player, state, least, enough)
                    return _won(line_from, player, state, fewest)
            passed, least = range(least, depth + 1), depth + 1
            # If no line ended in a draw, what refuted each win refutes the draw too.
            if min(needs) == NEVER or (prover.met_draw and _is_drawn(prover, state, depth)):
                return Solution(None, (), None, drawn=True, searched=depth)
            for done in passed if progress else ():
                progress(done, turns)  # type: ignore[misc]
    except OutOfTime:
        return Solution(None, (), None, searched=max(0, least - 1), timed_out=True)
    return Solution(None, (), None, searched=turns)


def _fewest_turns(prover: Prover[M], winner: Player, state: State[M], least: int, most: int) -> int:
    while least < most and (fewer := prover.needed((winner, False), state, most - 1)) < most:
        most = fewer
    return most


def _is_drawn(prover: Prover[M], state: State[M], turns: int) -> bool:
    return all(prover.needed((player, True), state, turns) <= turns for player in Player)


def _won(line_from: _LineFinder[M], winner: Player, state: State[M], turns: int) -> Solution[M]:
    """With the best play from a state that is won in exactly so many turns."""
    line: list[M] = []
    try:
        line += line_from(winner, state, turns)
    except OutOfTime:
        return Solution(winner, tuple(line), turns, searched=turns, timed_out=True)
    return Solution(winner, tuple(line), turns, searched=turns)
