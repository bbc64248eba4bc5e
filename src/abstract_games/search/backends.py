"""Deciding whether a tool runs on a game's compiled kernel or on its states."""

from __future__ import annotations

import random
import warnings
from collections.abc import Callable, Hashable
from functools import lru_cache
from importlib import import_module
from typing import Any, Literal, TypeAlias, TypeVar, cast

from abstract_games.core.abilities import Evaluable, Foreseeable, lacking, require_ability
from abstract_games.core.errors import CompileError
from abstract_games.core.extras import can_import, require_extra
from abstract_games.core.kernel import DRAWN, UNFINISHED, Compilable
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import listed, quoted
from abstract_games.evaluation.learned import evaluation_behind, is_learned

T = TypeVar("T")
Backend: TypeAlias = Literal["auto", "python", "compiled"]

_BACKENDS = ("auto", "python", "compiled")
_FEWEST_COMPARED, _MOST_COMPARED = 100, 500  # moves; in between, up to the end of a game
_OTHER_EVALUATION = "its method evaluate is not its kernel's"


def checked_backend(backend: Backend) -> Backend:
    """The argument, once it is known to name a backend that is installed."""
    if backend not in _BACKENDS:
        raise ValueError(f"backend must be {listed(_BACKENDS, 'or')}, not {quoted(backend)}")
    if backend == "compiled":
        require_extra("fast", "the compiled backend")
    return backend


def on_backend(
    game: Game[M],
    backend: Backend,
    compiled: Callable[[Compilable[M]], T],
    python: Callable[[], T],
    *,
    evaluating: bool = False,
) -> T:
    """``compiled(game)`` or ``python()``. The first must call its driver, which compiles it.

    ``auto`` takes the kernel if it can be compiled and does what the game's own methods do.

    :param evaluating: whether the tool would take ``Kernel.evaluate`` for ``game.evaluate``.
    :raises MissingAbilityError: for ``compiled``, if the game has no kernel.
    :raises CompileError: for ``compiled``, where ``auto`` would not use the game's kernel.
    """
    if checked_backend(backend) == "compiled":
        require_ability(game, Compilable, "the compiled backend")
    elif backend == "python" or lacking(game, Compilable):
        return python()
    rules, key = cast("Compilable[M]", game), cast("Hashable", game)
    if backend == "compiled":
        if obstacle := _obstacle(key, evaluating):
            raise CompileError(f"the compiled backend cannot play {game.name}: {obstacle}")
        return compiled(rules)
    if _obstacle(key, evaluating):
        return python()
    failures = _failures(key)
    if evaluating not in failures:
        try:
            return compiled(rules)
        except CompileError as error:
            if not failures:
                message = f"{game.name} is played on the slower Python backend, as {error}"
                warnings.warn(message, RuntimeWarning, stacklevel=2)
            failures.add(evaluating)
    return python()


def mover_of(state: State[M]) -> int:
    """As ``Kernel.mover``."""
    return 0 if state.to_move is Player.FIRST else 1


def result_of(state: State[M]) -> int:
    """As ``Kernel.result``."""
    outcome = state.outcome
    if outcome is None:
        return UNFINISHED
    return DRAWN if outcome.winner is None else outcome.winner.value - 1


@lru_cache(maxsize=256)
def _failures(_game: Compilable[Any]) -> set[bool]:
    """Whether compiling has failed with the game's evaluation, and without. It is slow to fail."""
    return set()


@lru_cache(maxsize=256)
def _obstacle(game: Compilable[Any], evaluating: bool) -> str | None:
    if not can_import("fast"):
        return "Numba cannot be imported"
    if import_module("numba").config.DISABLE_JIT:
        return "NUMBA_DISABLE_JIT is set"
    evaluating = evaluating and not lacking(game, Evaluable)
    if evaluating and not _shares_evaluation(game):
        return _OTHER_EVALUATION
    return _disagreement(game, evaluating)


def _shares_evaluation(game: Compilable[M]) -> bool:
    """Not if ``evaluate`` replaces a method that the kernel was already there to match."""
    ours, kernels = cast("Evaluable[M]", game).evaluate, game.kernel.evaluate
    if kernels is None or is_learned(ours) or is_learned(kernels):
        return kernels is not None and evaluation_behind(ours) is evaluation_behind(kernels)
    ancestors = [kind for kind in type(game).__mro__ if kind is not Evaluable]
    for kind in ancestors:
        if "kernel" in vars(kind) or "_kernel" in vars(kind):
            return True
        if "evaluate" in vars(kind):
            return sum("evaluate" in vars(each) for each in ancestors) == 1
    return True


def _disagreement(game: Compilable[M], evaluating: bool) -> str | None:
    """Where the kernel parts from the states in some random play, as a subclass can make it."""
    kernel, rng, state = game.kernel, random.Random(0), game.initial_state()
    foreseeable = None if lacking(game, Foreseeable) else cast("Foreseeable[M]", game)
    for number in range(_MOST_COMPARED):
        position, moves = game.pack(state), state.legal_moves()
        codes = [kernel.codes[game.action_index(move)] for move in moves]
        if type(game.unpack(position)) is not type(state):
            return "its states are of another class than its kernel's"
        if (kernel.mover(position), kernel.result(position)) != (mover_of(state), result_of(state)):
            return f"its kernel has another mover or result in {game.format_state(state)}"
        if not moves:
            if number >= _FEWEST_COMPARED:
                break
            state = game.initial_state()
            continue
        if codes != _codes(kernel.legal_sets(position)):
            return f"its kernel has other legal moves in {game.format_state(state)}"
        unforeseen = kernel.may_end_this_turn and not kernel.may_end_this_turn(position)
        if unforeseen and foreseeable and foreseeable.may_end_this_turn(state):
            return "its method may_end_this_turn is not its kernel's"
        if evaluating and kernel.evaluate and number % 5 == 0:
            guess = cast("Evaluable[M]", game).evaluate(state)
            if abs(kernel.evaluate(position) - guess) > 1e-6:
                return _OTHER_EVALUATION
        index = rng.randrange(len(moves))
        before, state = state, state.apply(moves[index])
        if kernel.play(position, codes[index]) != game.pack(state):
            return f"its kernel plays a move in another way in {game.format_state(before)}"
    return None


def _codes(sets: tuple[int, ...]) -> list[int]:
    return [
        64 * number + bit
        for number, bit_set in enumerate(sets)
        for bit in range(bit_set.bit_length())
        if bit_set >> bit & 1
    ]
