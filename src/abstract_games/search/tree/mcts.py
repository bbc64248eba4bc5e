"""The Monte Carlo tree search agent: its budget, its backend and what it remembers."""

from __future__ import annotations

import math
import os
import time
import warnings
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, TypeVar, final

from abstract_games.core.agents import choices, generator, positive
from abstract_games.core.arguments import whole_number
from abstract_games.core.clocks import TimeLeft
from abstract_games.core.kernel import Compilable
from abstract_games.core.play import start_of
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.evaluation.file import Evaluation
from abstract_games.evaluation.learned import shipped_evaluation
from abstract_games.search.backends import checked_backend, mover_of, on_backend
from abstract_games.search.tree import rules
from abstract_games.search.tree.analysis import Analysis
from abstract_games.search.tree.history import REMEMBERED, Memory, repeats, repetition_score
from abstract_games.search.tree.python_backend import PythonBackend
from abstract_games.search.tree.searcher import Budget, Searcher
from abstract_games.search.tree.verdict import best_among, best_move, every_move

S = TypeVar("S")

_LEAST_GRACE = 0.02  # seconds that an analysis may overrun by, or else a tenth of its time


@final
class Mcts:
    """Monte Carlo tree search, for any game.

    It proves wins, losses and draws in its tree, and stops early when it has. Whatever its budget,
    it takes a win within its turn, and avoids a move that loses to the reply. Keep one agent for a
    whole game: it then builds on its last search, and notices when the game goes in circles.

    >>> game = ag.load("boop")
    >>> state = game.parse_state("6/6/6/6/6/CC4 5,1 8,0 1 place")
    >>> print(Mcts(iterations=100, seed=0, backend="python").choose(game, state))
    Cc1

    :param seed: with ``iterations`` and one backend, the same seed and the same calls give the
        same answers.
    :param seconds: the time for each move, not counting compiling. With no budget given, 1 or,
        in a game with a clock, a share of the time that is left.
    :param iterations: the budget in place of a time. Each judges all the moves of one position, or
        plays one random game.
    :param backend: ``compiled`` needs a kernel and the extra ``fast``; ``python`` needs nothing;
        ``auto`` takes ``compiled`` where it can.
    :param use_evaluation: whether to use the game's evaluation, if any, in place of playouts.
    :param exploration: how far to favour little-tried moves; by default, a tuned value.
    :param max_nodes: how many moves the tree may hold before its least visited parts are dropped.
        By default, about 100 MB worth.
    :param evaluation: what to use in place of the game's own: a learned evaluation, the path of its
        file, or a function from an unfinished state to player 1's expected score, from 0 to 1.
        A function needs the backend ``python``, which ``auto`` then takes.
    :param max_seconds: ends a search that has not finished its ``iterations`` by then.
    :param stop: asked about every 20 ms. Once it is true, the search gives its best so far.
    :raises TypeError: if an argument has the wrong type.
    :raises ValueError: if one is out of range, or two contradict each other.
    :raises GameError: if the file is no evaluation.
    :raises OSError: if it cannot be read.
    :raises MissingExtraError: for ``compiled`` without the extra ``fast``.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        seconds: float | None = None,
        iterations: int | None = None,
        backend: Literal["auto", "python", "compiled"] = "auto",
        use_evaluation: bool = True,
        exploration: float | None = None,
        max_nodes: int | None = None,
        evaluation: str | os.PathLike[str] | Evaluation | Callable[[S], float] | None = None,
        max_seconds: float | None = None,
        stop: Callable[[], bool] | None = None,
    ) -> None:
        if seconds is not None and iterations is not None:
            raise ValueError("give seconds or iterations, not both")
        if max_seconds is not None and iterations is None:
            raise ValueError("max_seconds goes with iterations; for a time alone, give seconds")
        if evaluation is not None and not use_evaluation:
            raise ValueError("give an evaluation or use_evaluation=False, not both")
        self._evaluate: Callable[[Any], float] | None = None
        if callable(evaluation):
            if checked_backend(backend) == "compiled":
                raise ValueError("an evaluation that is a function needs the backend python")
            self._evaluate, evaluation, backend = evaluation, None, "python"
        if not isinstance(evaluation, str | os.PathLike | Evaluation | None):
            raise TypeError(
                f"evaluation must be a path, an Evaluation or a function, not {quoted(evaluation)}"
            )
        if stop is not None and not callable(stop):
            raise TypeError(f"stop must be a function, such as event.is_set, not {quoted(stop)}")
        self._backend = checked_backend(backend)
        self._rng = generator(seed)
        self._iterations: int | None = None
        self._has_budget = seconds is not None or iterations is not None
        self._time_left: TimeLeft | None = None
        if iterations is None:
            self._seconds = 1.0 if seconds is None else positive("seconds", seconds)
        else:
            self._iterations = whole_number("iterations", iterations, 1, 1 << 62)
            self._seconds = (
                math.inf if max_seconds is None else positive("max_seconds", max_seconds)
            )
        self._use_evaluation = bool(use_evaluation)
        self._exploration = None if exploration is None else positive("exploration", exploration)
        self._max_nodes = (
            None if max_nodes is None else whole_number("max_nodes", max_nodes, 1000, 1 << 30)
        )
        self._evaluation = (
            Evaluation.load(evaluation) if isinstance(evaluation, str | os.PathLike) else evaluation
        )
        self._stop = stop or bool
        self._memory: Memory[Any] = Memory()
        self._idle: dict[str, Searcher[Any]] = {}

    def set_time_left(self, time: TimeLeft, /) -> None:
        """Keep the next search within a share of this time, and within any budget it was given."""
        self._time_left = time

    def choose(
        self, game: Game[M], state: State[M], *, history: Iterable[State[M]] | None = None
    ) -> M:
        """The best move that it finds. The only legal move is played at once.

        :param history: as for :meth:`analyse`.
        :raises GameError: as :meth:`analyse` does.
        """
        moves = choices(state)
        move = moves[0]
        if len(moves) > 1:
            with self._searching(game, state, history, afresh=False) as (searcher, budget):
                move = best_move(searcher, budget).move
        elif self._evaluation:
            self._evaluation.check(game)
        self._memory.note(state, state.apply(move))
        return move

    def analyse(
        self, game: Game[M], state: State[M], *, history: Iterable[State[M]] | None = None
    ) -> Analysis[M]:
        """Search from scratch, and rate every legal move.

        :param history: the game's earlier states, oldest first, if the agent has not seen them.
        :raises GameError: if the game is over, or the evaluation is for another game or rules.
        :raises InvalidStateError: if a state is of another game or rule set.
        :raises MissingAbilityError: for the backend ``compiled``, if the game has no kernel.
        :raises CompileError: for the backend ``compiled``, if the kernel cannot be used.
        """
        with self._searching(game, state, history, afresh=True) as (searcher, budget):
            best = best_move(searcher, budget)
            moves = every_move(searcher, best, budget, max(self._seconds / 10, _LEAST_GRACE))
            analysis = Analysis(moves, int(searcher.tally.iterations), searcher.backend.name)
        self._memory.note(state, state.apply(best.move))
        return analysis

    def _choose_among(
        self,
        game: Game[M],
        state: State[M],
        history: Iterable[State[M]] | None,
        moves: Container[M],
        *,
        or_win: bool,
    ) -> M:
        """For a level: the best of some moves or, with ``or_win``, any that is proven to win."""
        with self._searching(game, state, history, afresh=True) as (searcher, budget):
            best = best_move(searcher, budget)
            if best.move not in moves and not (or_win and best.proven == "win"):
                best = best_among(searcher, moves)
        self._memory.note(state, state.apply(best.move))
        return best.move

    @contextmanager
    def _searching(
        self, game: Game[M], state: State[M], history: Iterable[State[M]] | None, *, afresh: bool
    ) -> Iterator[tuple[Searcher[M], Budget]]:
        choices(start_of(game, state))
        # Taken away while in use: no other thread can share it, and an error leaves none half made.
        searcher = self._idle.pop("searcher", None)
        if searcher is None or not searcher.suits(game):
            searcher = self._new_searcher(game, state)
        seconds, clock, self._time_left = self._seconds, self._time_left, None
        if clock and clock.budget() < math.inf:
            seconds = min(clock.budget(), seconds if self._has_budget else math.inf)
        deadline = time.perf_counter() + seconds

        past = (self._memory.history(state) if history is None else list(history))[-REMEMBERED:]
        count = repeats(_of_game(game, state, past), state)
        earlier = [each for each in dict.fromkeys(past) if each != state] if count else []
        score = repetition_score(count)
        backend = searcher.backend
        evaluating = self._use_evaluation and backend.can_evaluate
        settings = rules.settings_for(evaluating, backend.has_policy, backend.plays_out_by_policy)
        settings = settings._replace(
            exploration=self._exploration or settings.exploration,
            repetition=1 - score if mover_of(state) else score,
        )
        searcher.start(state, settings, self._rng.getrandbits(63), earlier, afresh=afresh)
        yield searcher, Budget(self._iterations or 1 << 62, deadline, self._stop)
        if searcher.tally.strays:
            message = f"the evaluation of {game.name} gave values that are not from 0 to 1"
            warnings.warn(f"{message}; the search cut them to that range", RuntimeWarning, 4)
        self._idle["searcher"] = searcher

    def _new_searcher(self, game: Game[M], state: State[M]) -> Searcher[M]:
        evaluation, evaluate = self._evaluation, self._evaluate
        if self._use_evaluation and not evaluate:
            evaluation = evaluation or shipped_evaluation(game)
            evaluate = getattr(game, "evaluate", None)
        if evaluation:
            evaluation.check(game)
            evaluate = partial(evaluation.evaluate, game) if evaluation.has_value else None
        priors = partial(evaluation.priors, game) if evaluation and evaluation.has_policy else None

        def compiled(compilable: Compilable[M]) -> Searcher[M]:
            from abstract_games.search.tree.compiled_backend import CompiledBackend

            backend = CompiledBackend(compilable, evaluation)
            return Searcher(game, backend, self._max_nodes).compile(state)

        def python() -> Searcher[M]:
            return Searcher(game, PythonBackend(game, evaluate, priors), self._max_nodes)

        by_hand = evaluate is not None and evaluation is None
        tool = "the search with the game's evaluate" if by_hand else "the search"
        return on_backend(game, self._backend, tool, compiled, python, evaluating=by_hand)

    def __getstate__(self) -> dict[str, object]:
        """A copy starts without the tree."""
        return vars(self) | {"_idle": {}}

    def __repr__(self) -> str:
        if self._iterations is None:
            return f"Mcts(seconds={self._seconds})"
        return f"Mcts(iterations={self._iterations})"


def _of_game(game: Game[M], state: State[M], past: list[State[M]]) -> list[State[M]]:
    for each in past:
        if not isinstance(each, type(state)):
            start_of(game, each)
    return past
