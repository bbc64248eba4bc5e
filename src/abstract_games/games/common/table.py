"""Going between a kernel's bit sets, move objects and action indices."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from abstract_games.core.kernel import BIT_MASK, SET_SHIFT

_MOST_RUNS = 8192


class CodedMove:
    """A move that knows its kernel code."""

    __slots__ = ()
    _code: int


M = TypeVar("M", bound=CodedMove)


def bits_of(bit_set: int) -> Iterator[int]:
    """The indices of the set bits, ascending."""
    while bit_set:
        lowest = bit_set & -bit_set
        yield lowest.bit_length() - 1
        bit_set ^= lowest


class Runs(dict[int, tuple[M, ...]]):
    """The moves for a pattern of bits of one set, made when first asked for, in bounded number."""

    def __init__(self, move_of_bit: dict[int, M]) -> None:
        self._move_of_bit = move_of_bit

    def __missing__(self, pattern: int) -> tuple[M, ...]:
        if len(self) >= _MOST_RUNS:
            self.clear()
        run = self[pattern] = tuple(map(self._move_of_bit.__getitem__, bits_of(pattern)))
        return run


class MoveTable(Generic[M]):
    """One object for each move of a game, in action order, which is the order of the codes."""

    def __init__(self, moves: Iterable[M]) -> None:
        self.moves = tuple(sorted(moves, key=lambda move: move._code))
        self.codes = tuple(move._code for move in self.moves)
        self.types = frozenset(map(type, self.moves))
        self.action_of_code = {code: action for action, code in enumerate(self.codes)}
        sets: dict[int, dict[int, M]] = {}
        for move in self.moves:
            sets.setdefault(move._code >> SET_SHIFT, {})[move._code & BIT_MASK] = move
        self.runs = tuple(map(Runs, sets.values()))

    def every_run(self, move_set: int, first_bit: int, width: int) -> list[tuple[M, ...]]:
        """The moves for each pattern of a few bits of a set. A list is quicker than ``runs``."""
        runs: list[tuple[M, ...]] = [()]
        for bit in range(first_bit, first_bit + width):
            if move_set << SET_SHIFT | bit in self.action_of_code:
                move = self.runs[move_set][1 << bit]
                runs += [run + move for run in runs]
            else:
                runs *= 2
        return runs
