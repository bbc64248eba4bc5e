"""How a state carries its past. One that has none holds a plain tuple, and so pays nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Self

Leaves = tuple[int, ...]
"""A position as integers, field by field. The mover comes last."""

_MOST_RECENT = 32


class Past(NamedTuple):
    """The keys of earlier positions, in no order. Most are in a table that many states share."""

    older: Counter[Leaves]
    recent: tuple[Leaves, ...]
    digest: int

    @classmethod
    def of(cls, keys: Iterable[Leaves]) -> Self:
        older = Counter(keys)
        return cls(older, (), sum(map(hash, older.elements())))

    def plus(self, key: Leaves) -> Past:
        older, recent, digest = self
        if len(recent) == _MOST_RECENT:
            older = older.copy()
            older.update(recent)
            recent = ()
        return Past(older, (*recent, key), digest + hash(key))

    def times(self, key: Leaves) -> int:
        return self.older.get(key, 0) + self.recent.count(key)

    def keys(self) -> Iterator[Leaves]:
        return chain(self.older.elements(), self.recent)


NO_PAST = Past.of(())


class LeavesWithPast(tuple[int, ...]):
    """A state compares, hashes and pickles by its leaves, and so by the past that these bring."""

    key: Leaves
    """That of the position itself."""
    past: Past

    def __eq__(self, other: object) -> bool:
        return other is self or (
            isinstance(other, LeavesWithPast)
            and self.past.digest == other.past.digest
            and tuple.__eq__(self, other)
            and sorted(self.past.keys()) == sorted(other.past.keys())
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self) ^ self.past.digest


def past_of(leaves: Leaves) -> Past:
    return leaves.past if isinstance(leaves, LeavesWithPast) else NO_PAST
