"""Deciding whether a tool runs on a game's compiled kernel or on its states."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Literal, TypeAlias, TypeVar, cast

from abstract_games import kit
from abstract_games.accelerating import compiled_if_possible
from abstract_games.compiler.switch import machine_code_obstacle
from abstract_games.core.abilities import Evaluable, Foreseeable, lacking, require_ability
from abstract_games.core.errors import CompileError
from abstract_games.core.extras import require_extra
from abstract_games.core.kernel import Compilable, result_of
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import listed, quoted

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
    tool: str,
    compiled: Callable[[Compilable[M]], T],
    python: Callable[[], T],
    *,
    evaluating: bool = False,
) -> T:
    """``compiled(game)`` or ``python()``. The first must call its driver, which compiles it.

    :param evaluating: whether the tool would take ``Kernel.evaluate`` for ``game.evaluate``.
    :raises MissingAbilityError: for ``compiled``, if the game has no kernel.
    :raises CompileError: for ``compiled``, where ``auto`` would not use the game's kernel.
    """

    def on_kernel() -> T:
        return compiled(trusted_kernel(game, "the compiled backend", evaluating=evaluating))

    if checked_backend(backend) == "compiled":
        return on_kernel()
    if backend == "python" or lacking(game, Compilable):
        return python()
    return compiled_if_possible(game, tool, on_kernel, python)


def trusted_kernel(game: Game[M], tool: str, *, evaluating: bool = False) -> Compilable[M]:
    """The game, once its kernel is known to do what its own methods do."""
    require_ability(game, Compilable, tool)
    if obstacle := machine_code_obstacle() or _mismatch(cast("Hashable", game), evaluating):
        raise CompileError(f"{game.name} cannot be compiled, as {obstacle}")
    return cast("Compilable[M]", game)


def mover_of(state: State[M]) -> int:
    """As ``Kernel.mover``."""
    return 0 if state.to_move is Player.FIRST else 1


@lru_cache(maxsize=256)
def _mismatch(game: Compilable[Any], evaluating: bool) -> str | None:
    if isinstance(game, kit.Game):  # its kernel is made from its rules, and the compiler checks it
        return "its method evaluate is plain Python, not a kit.Learned" if evaluating else None
    if evaluating and not _shares_evaluation(game):
        return _OTHER_EVALUATION
    return _disagreement(game, evaluating)


def _shares_evaluation(game: Compilable[M]) -> bool:
    """Not if ``evaluate`` replaces a method that the kernel was already there to match."""
    if game.kernel.evaluate is None:
        return False
    ancestors = [kind for kind in type(game).__mro__ if kind is not Evaluable]
    for kind in ancestors:
        if "kernel" in vars(kind):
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
        status = mover_of(state), result_of(state.outcome)
        if (kernel.mover(position), kernel.result(position)) != status:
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
