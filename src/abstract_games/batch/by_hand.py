"""A hand-written kernel's functions, in the form in which :mod:`.calling` calls rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine.calls import array_at
from abstract_games.compiler.machine.drivers import compiled, entry_point
from abstract_games.compiler.machine.intrinsics import in_memory, load_position
from abstract_games.core.kernel import Compilable, Kernel

_Rule = Callable[[int, int, int], int]


def addresses_by_hand(
    game: Compilable[Any], names: Iterable[str]
) -> tuple[dict[str, int], list[KernelFunction]]:
    """Those of the functions with these names, and any rules of a kit game that they call."""
    found = {name: entry_point(compiled(_MAKERS[name], game), 0, 0, 0) for name in names}
    called = [each for _, functions in found.values() for each in functions]
    return {name: address for name, (address, _) in found.items()}, called


def _write(words: tuple[int, ...], address: int, count: int) -> None:
    out = array_at(address, count, np.int64)
    for at, word in enumerate(in_memory(words)[:count]):
        out[at] = word


def _legal_sets(kernel: Kernel[Any], size: int) -> _Rule:
    legal_sets = kernel.legal_sets

    def write_sets(given: int, count: int, out: int) -> int:
        _write(legal_sets(load_position(array_at(given, size, np.int64), 0, size)), out, count)
        return 0

    return write_sets


def _play(kernel: Kernel[Any], size: int) -> _Rule:
    mover, result, play = kernel.mover, kernel.result, kernel.play

    def write_position(given: int, code: int, out: int) -> int:
        after = play(load_position(array_at(given, size, np.int64), 0, size), code)
        _write(after + (mover(after), result(after)), out, size + 2)  # noqa: RUF005
        return 0

    return write_position


def _observe(kernel: Kernel[Any], size: int) -> _Rule:
    observe = kernel.observe

    def write_observation(given: int, entries: int, out: int) -> int:
        position = load_position(array_at(given, size, np.int64), 0, size)
        observe(position, array_at(out, entries, np.int8))
        return 0

    return write_observation


def _may_end(kernel: Any, size: int) -> _Rule:
    may_end = kernel.may_end_this_turn

    def foresee(given: int, _number: int, _out: int) -> int:
        return 1 if may_end(load_position(array_at(given, size, np.int64), 0, size)) else 0

    return foresee


def _evaluate(kernel: Any, size: int) -> _Rule:
    evaluate = kernel.evaluate

    def write_score(given: int, _number: int, out: int) -> int:
        position = load_position(array_at(given, size, np.int64), 0, size)
        array_at(out, 1, np.float64)[0] = evaluate(position)
        return 0

    return write_score


_MAKERS = {
    "legal_sets": _legal_sets,
    "play": _play,
    "observe": _observe,
    "may_end_this_turn": _may_end,
    "evaluate": _evaluate,
}
