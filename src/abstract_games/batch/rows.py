"""The compiled loops over the rows of an array of states."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from abstract_games.batch.sampling import STEP, count_moves, random_code
from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine.intrinsics import Ints, load_position, store_position
from abstract_games.compiler.machine.masks import Bools, mask_storer
from abstract_games.core.kernel import BIT_MASK, SET_SHIFT, UNFINISHED, Kernel

Bytes = NDArray[np.int8]

ALL_PLAYED = -1


@lru_cache(maxsize=64)
def code_array(kernel: Kernel[Any]) -> Ints:
    return np.array(kernel.codes, np.int64)


def blank_observations(kernel: Kernel[Any], count: int, size: int) -> Bytes:
    """A hand-written kernel is promised zeros. That of a kit game writes every element."""
    blank = np.empty if isinstance(kernel.observe, KernelFunction) else np.zeros
    return blank((count, size), np.int8)


def make_apply(kernel: Kernel[Any], size: int) -> Callable[..., int]:
    legal_sets, play, codes = kernel.legal_sets, kernel.play, code_array(kernel)
    mover, result = kernel.mover, kernel.result

    def apply_rows(positions: Ints, actions: Ints, where: Bools, out: Ints, status: Bytes) -> int:
        """Returns the first row whose action is not legal, if there is one."""
        for row in range(len(positions)):
            position, action = load_position(positions, row, size), actions[row]
            if where[row]:
                if not 0 <= action < len(codes):
                    return row
                code = codes[action]
                if not legal_sets(position)[code >> SET_SHIFT] >> (code & BIT_MASK) & 1:
                    return row
                position = play(position, code)
            store_position(out, row, position)
            status[0, row], status[1, row] = mover(position), result(position)
        return ALL_PLAYED

    return apply_rows


def make_mask(kernel: Kernel[Any], size: int) -> Callable[..., None]:
    legal_sets, store_mask = kernel.legal_sets, mask_storer(kernel.codes)

    def mask_rows(positions: Ints, out: Bools) -> None:
        for row in range(len(positions)):
            store_mask(out, row, legal_sets(load_position(positions, row, size)))

    return mask_rows


def make_observe(kernel: Kernel[Any], size: int) -> Callable[..., None]:
    observe = kernel.observe

    def observe_rows(positions: Ints, out: Bytes) -> None:
        for row in range(len(positions)):
            observe(load_position(positions, row, size), out[row])

    return observe_rows


def make_status(kernel: Kernel[Any], size: int) -> Callable[..., None]:
    mover, result = kernel.mover, kernel.result

    def status_rows(positions: Ints, out: Bytes) -> None:
        for row in range(len(positions)):
            position = load_position(positions, row, size)
            out[0, row], out[1, row] = mover(position), result(position)

    return status_rows


def make_sample(kernel: Kernel[Any], size: int) -> Callable[..., None]:
    legal_sets = kernel.legal_sets

    def sample_rows(positions: Ints, key: int, out: Ints) -> None:
        for row in range(len(positions)):
            sets = legal_sets(load_position(positions, row, size))
            out[row] = random_code(sets, key + row * STEP) if count_moves(sets) else -1

    return sample_rows


def make_leaves(kernel: Kernel[Any], size: int) -> Callable[..., None]:
    mover, result, play, observe = kernel.mover, kernel.result, kernel.play, kernel.observe
    legal_sets, store_mask, codes = (
        kernel.legal_sets,
        mask_storer(kernel.codes),
        code_array(kernel),
    )

    def leaf_rows(
        positions: Ints,
        simulation: int,
        parents: Ints,
        actions: Ints,
        status: Bytes,
        mask: Bools,
        observations: Bytes,
    ) -> None:
        """All that one simulation of a search needs of the rules. A negative action stays put.

        ``positions`` has a block of rows for each simulation, and then the position to show in
        place of a finished one.
        """
        count = len(actions)
        for row in range(count):
            position = load_position(positions, max(parents[row], 0) * count + row, size)
            if actions[row] >= 0:
                position = play(position, codes[actions[row]])
            store_position(positions, simulation * count + row, position)
            status[0, row], status[1, row] = mover(position), result(position)
            if status[1, row] != UNFINISHED:
                position = load_position(positions, len(positions) - 1, size)
            store_mask(mask, row, legal_sets(position))
            observe(position, observations[row])

    return leaf_rows
