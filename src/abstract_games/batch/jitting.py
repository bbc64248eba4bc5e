"""A game's compiled rules, as functions that a user's own ``numba.njit`` code can call."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from abstract_games.batch.rows import code_array
from abstract_games.compiler.machine.drivers import compilable, compiled
from abstract_games.compiler.machine.intrinsics import Position, lowest_bit
from abstract_games.core.errors import MissingAbilityError
from abstract_games.core.kernel import BIT_MASK, SET_SHIFT, Kernel, KernelWithHistory
from abstract_games.core.protocols import Game, M


class JittedRules(NamedTuple):
    """What :func:`jitted` gives. Each function takes a packed state, as from ``game.pack``."""

    mover: Callable[[tuple[int, ...]], int]
    """0 if player 1 is to move, and 1 if player 2 is."""
    result: Callable[[tuple[int, ...]], int]
    """The winner (0 or 1), 2 for a draw, or 3 while the game goes on."""
    legal_actions: Callable[[tuple[int, ...], NDArray[np.int64]], int]
    """Write the legal actions into an array of ``game.action_count`` integers, and count them."""
    play: Callable[[tuple[int, ...], int], tuple[int, ...]]
    """The packed state after an action. An illegal one raises ``ValueError``."""
    observe: Callable[[tuple[int, ...], NDArray[np.int8]], None]
    """Write the observation into a flat array of ``int8``."""


def jitted(game: Game[M]) -> JittedRules:
    """The game's rules as they are now, as Numba functions for loops of your own.

    :raises MissingAbilityError: if the game has no kernel, or has a history.
    :raises CompileError: if a rule cannot be compiled.
    """
    rules = compilable(game, "batch.jitted")
    kernel, entries = rules.kernel, math.prod(rules.observation_shape)
    if isinstance(kernel, KernelWithHistory):
        raise MissingAbilityError(
            f"batch.jitted cannot play {game.name}, as a packed state does not hold the past that"
            " its outcome depends on; use a StateArray"
        )
    # Compiling a driver checks the kernel's functions, and makes them known to Numba.
    compiled(_make_probe, rules)(rules.pack(game.initial_state()), np.zeros(entries, np.int8), -1)
    mover, result, legal_sets, play = kernel.mover, kernel.result, kernel.legal_sets, kernel.play
    observe, codes = kernel.observe, code_array(kernel)
    actions = np.zeros(codes[-1] + 1, np.int64)
    actions[codes] = np.arange(len(codes))

    def legal_actions(packed: Position, out: NDArray[np.int64]) -> int:
        if len(out) < len(codes):
            raise ValueError("the array must have room for game.action_count actions")
        count = 0
        for number, bit_set in enumerate(legal_sets(packed)):
            while bit_set:
                out[count] = actions[number << SET_SHIFT | lowest_bit(bit_set)]
                bit_set &= bit_set - 1
                count += 1
        return count

    def play_action(packed: Position, action: int) -> Position:
        if not 0 <= action < len(codes):
            raise ValueError("the action is out of range")
        if not legal_sets(packed)[codes[action] >> SET_SHIFT] >> (codes[action] & BIT_MASK) & 1:
            raise ValueError("the action is not legal")
        return play(packed, codes[action])

    def observe_into(packed: Position, out: Any) -> None:
        if len(out) != entries:
            raise ValueError("the array must be flat, and as long as an observation")
        out[:] = 0
        observe(packed, out)

    functions = (
        lambda it: mover(it),
        lambda it: result(it),
        legal_actions,
        play_action,
        observe_into,
    )
    return JittedRules(*map(numba.njit(forceinline=True), functions))


def _make_probe(kernel: Kernel[Any], _size: int) -> Callable[..., int]:
    mover, result, legal_sets, play = kernel.mover, kernel.result, kernel.legal_sets, kernel.play
    observe = kernel.observe

    def probe(packed: Position, out: Any, code: int) -> int:
        if code < 0:
            return 0
        observe(packed, out)
        return mover(packed) + result(play(packed, code)) + legal_sets(packed)[0]

    return probe
