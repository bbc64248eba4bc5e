"""Going between a kernel's bit sets, move objects and action indices."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from abstract_games.core.kernel import BIT_MASK, SET_SHIFT

_MOST_CACHED = 1024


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


class _Runs(dict[int, tuple[M, ...]]):
    """The moves for each pattern of a few bits of one set, made when first asked for."""

    def __init__(self, move_of_bit: dict[int, M]) -> None:
        self._move_of_bit = move_of_bit

    def __missing__(self, pattern: int) -> tuple[M, ...]:
        if len(self) >= _MOST_CACHED:
            self.clear()
        run = self[pattern] = tuple(self._move_of_bit[bit] for bit in bits_of(pattern))
        return run


class MoveTable(Generic[M]):
    """One object for each move of a game, in action order, which is the order of the codes."""

    def __init__(self, moves: Iterable[M], chunk_size: int) -> None:
        self.moves = tuple(sorted(moves, key=lambda move: move._code))
        self.codes = tuple(move._code for move in self.moves)
        self.types = frozenset(map(type, self.moves))
        self.move_of_code = dict(zip(self.codes, self.moves, strict=True))
        self.action_of_code = {code: action for action, code in enumerate(self.codes)}
        sets: dict[int, dict[int, M]] = {}
        for code, move in self.move_of_code.items():
            sets.setdefault(code >> SET_SHIFT, {})[code & BIT_MASK] = move
        self.chunks = tuple(_chunks(each, chunk_size) for each in sets.values())

    def moves_in(self, sets: tuple[int, ...]) -> tuple[M, ...]:
        """The moves in a kernel's legal sets. Joining ready-made runs beats going bit by bit."""
        moves: tuple[M, ...] = ()
        for number, bit_set in enumerate(sets):
            if bit_set:
                for mask, runs in self.chunks[number]:
                    moves += runs[bit_set & mask]
        return moves


def _chunks(move_of_bit: dict[int, M], size: int) -> tuple[tuple[int, _Runs[M]], ...]:
    bits = list(move_of_bit)
    masks = (sum(1 << bit for bit in bits[at : at + size]) for at in range(0, len(bits), size))
    return tuple((mask, _Runs(move_of_bit)) for mask in masks)
