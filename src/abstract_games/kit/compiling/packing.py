"""A kit game's states as a kernel holds them, in signed words of 64 bits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from abstract_games.compiler import bits
from abstract_games.core.kernel import UNFINISHED, result_of
from abstract_games.core.outcome import Outcome
from abstract_games.kit.engine import Engine, Held, Leaves
from abstract_games.kit.position import Position

P = TypeVar("P", bound=Position)
M = TypeVar("M")
Words = tuple[int, ...]

_WORD = 64
_SIGN = 1 << _WORD - 1


class Packing:
    """A leaf takes as many words as it needs, the lowest first. The result comes last."""

    def __init__(self, bounds: Sequence[int]) -> None:
        self._widths = [bits.words_in(bound) if bound >= _SIGN else 0 for bound in bounds]
        self._is_plain = not any(self._widths)
        self.key_words = lru_cache(maxsize=4096)(lambda key: self.words(key, None)[:-1])
        """Remembered, as the pasts of one game's states have most of their keys in common."""

    def words(self, leaves: Leaves, outcome: Outcome | None) -> Words:
        return (*(leaves if self._is_plain else self._split(leaves)), result_of(outcome))

    def _split(self, leaves: Leaves) -> Iterator[int]:
        for leaf, width in zip(leaves, self._widths, strict=True):
            if not width:
                yield leaf
            for word in range(width):
                yield (leaf >> word * _WORD & bits.ones(_WORD) ^ _SIGN) - _SIGN

    def leaves(self, words: Words) -> Leaves:
        if self._is_plain:
            return tuple(words[:-1])
        rest, whole = iter(words), bits.ones(_WORD)
        return tuple(
            sum((next(rest) & whole) << word * _WORD for word in range(width))
            if width
            else next(rest)
            for width in self._widths
        )

    def state(self, engine: Engine[P, M], words: Words) -> Held[P, M]:
        leaves = self.leaves(words)
        return engine.restored(
            leaves, None if words[-1] == UNFINISHED else engine.outcome_of(leaves)
        )
