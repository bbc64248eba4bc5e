"""A kit game as a ``Kernel``: its positions as words of 64 bits, and its rules on those."""

from __future__ import annotations

from collections.abc import Callable, Iterator, MutableSequence, Sequence
from itertools import chain, compress
from typing import TYPE_CHECKING, Any

from abstract_games.core.kernel import DRAWN, SET_SHIFT, UNFINISHED, Kernel
from abstract_games.core.player import PLAYERS
from abstract_games.kit import bits
from abstract_games.kit.cells import Cells
from abstract_games.kit.engine import Engine, Values
from abstract_games.kit.piles import Counts
from abstract_games.kit.rulebook import Rulebook

if TYPE_CHECKING:
    from abstract_games.compiler.program import Program

Words = tuple[int, ...]

_WORD = 64
_SIGN = 1 << _WORD - 1
_DIGITS = bytes.maketrans(b"01", b"\0\1")


def words_in(bound: int | None) -> int:
    return 1 if bound is None else max(1, -(-bound.bit_length() // _WORD))


class Packing:
    """A leaf takes as many signed words as it needs, the lowest first. The result comes last."""

    def __init__(self, bounds: Sequence[int | None]) -> None:
        self._widths = [words_in(bound) if (bound or 0) >= _SIGN else 0 for bound in bounds]
        self._is_plain = not any(self._widths)

    def words(self, values: Values) -> Words:
        outcome, leaves = values[1], values[2:]
        winner = outcome and outcome.winner
        result = UNFINISHED if outcome is None else PLAYERS.index(winner) if winner else DRAWN
        return (*(leaves if self._is_plain else self._split(leaves)), result)

    def _split(self, leaves: Sequence[int]) -> Iterator[int]:
        for leaf, width in zip(leaves, self._widths, strict=True):
            if not width:
                yield leaf
            for word in range(width):
                yield (leaf >> word * _WORD & bits.ones(_WORD) ^ _SIGN) - _SIGN

    def leaves(self, words: Words) -> Sequence[int]:
        if self._is_plain:
            return words[:-1]
        rest, whole = iter(words), bits.ones(_WORD)
        return [
            sum((next(rest) & whole) << word * _WORD for word in range(width))
            if width
            else next(rest)
            for width in self._widths
        ]

    def values(self, engine: Engine[Any, Any], words: Words) -> Values:
        leaves = self.leaves(words)
        return (engine, None if words[-1] == UNFINISHED else engine.outcome_of(leaves), *leaves)


class LoweredFunction:
    """One of a kernel's functions. Python calls it; the compiler takes its program instead."""

    def __init__(self, engine: Engine[Any, Any], role: str, function: Callable[..., Any]) -> None:
        self.rulebook, self._edition = engine.rulebook, engine.edition
        self.role, self._function, self.watch = role, function, engine.edition.watch

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)

    @property
    def program(self) -> Program:
        """Raises ``CompileError``, with the file and line, for a rule that has no flat form."""
        program: Program = getattr(self._edition.programs, self.role)
        return program


def observation(book: Rulebook[Any, Any], planes: Sequence[int]) -> tuple[int, ...]:
    """The flat observation, from its planes' integers."""
    cells = len(book.game.board)
    rows = [
        f"{plane:0{cells}b}".encode().translate(_DIGITS)[::-1]
        if kind is Cells
        else plane.to_bytes(cells, "little")
        if kind is Counts
        else (plane,) * cells
        for kind, plane in zip(book.plane_types, planes, strict=True)
    ]
    return tuple(chain.from_iterable(zip(*rows, strict=True) if book.game.planes_last else rows))


def kernel_of(engine: Engine[Any, Any], packing: Packing, foresees: bool) -> Kernel[Words]:
    book = engine.rulebook
    no_moves = (0,) * ((book.last_code >> SET_SHIFT) + 1)

    def legal_sets(words: Words) -> tuple[int, ...]:
        return engine.legal_sets(packing.leaves(words)) if words[-1] == UNFINISHED else no_moves

    def play(words: Words, code: int) -> Words:
        state = engine.state_type((engine, None, *packing.leaves(words)))
        return packing.words(engine.apply(state, book.by_code[code].action.move)._values)

    def observe(words: Words, out: MutableSequence[int]) -> None:
        values = observation(book, engine.planes(packing.leaves(words)))
        for at in compress(range(len(values)), values):
            out[at] = values[at]

    def may_end(words: Words) -> bool:
        return engine.may_end(packing.leaves(words))

    return Kernel(
        mover=_mover,
        result=_result,
        legal_sets=LoweredFunction(engine, "legal_sets", legal_sets),
        play=LoweredFunction(engine, "play", play),
        observe=LoweredFunction(engine, "planes", observe),
        codes=tuple(book.by_code),
        may_end_this_turn=LoweredFunction(engine, "may_end", may_end) if foresees else None,
    )


def _mover(words: Words) -> int:
    return words[-2]


def _result(words: Words) -> int:
    return words[-1]
