"""Asking a game's compiled kernel about one state, which arrays of states are slow at."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from abstract_games.batch import pasts, rows
from abstract_games.compiler.machine.drivers import compiled
from abstract_games.core.kernel import Compilable, KernelWithHistory
from abstract_games.core.protocols import State


class Step(NamedTuple):
    """What the kernel says of a position. It knows no past."""

    state: State[Any]
    mover: int
    result: int
    is_irreversible: bool


class CompiledKernel:
    def __init__(self, game: Compilable[Any]) -> None:
        self._game, self.rules = game, game.kernel
        self._size = math.prod(game.observation_shape)
        self._mask = compiled(rows.make_mask, game)
        self._observe = compiled(rows.make_observe, game)
        self._apply = compiled(rows.make_apply, game)

    def views(self, state: State[Any]) -> tuple[list[bool], list[int]]:
        """The legal mask, and the observation."""
        position = np.array([self._game.pack(state)], np.int64)
        mask = np.empty((1, len(self.rules.codes)), np.bool_)
        observation = rows.blank_observations(self.rules, 1, self._size)
        self._mask(position, mask)
        self._observe(position, observation)
        return mask[0].tolist(), observation[0].tolist()

    def steps(self, state: State[Any], actions: Sequence[int]) -> list[Step]:
        """The state itself, and then the one after each action."""
        given = np.array([-1, *actions], np.int64)
        before = np.array([self._game.pack(state)], np.int64).repeat(len(given), axis=0)
        after, status = before.copy(), np.zeros((2, len(given)), np.int8)
        self._apply(before, given, given >= 0, after, status)
        ends_past = [False] * len(given)
        if isinstance(self.rules, KernelWithHistory):
            ends_past = pasts.compared(self._game, after)[1].tolist()
        states = map(self._game.unpack, map(tuple, after.tolist()))
        return list(map(Step, states, *status.tolist(), ends_past))
