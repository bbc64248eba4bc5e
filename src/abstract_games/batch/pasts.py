"""The pasts of an array's states, in a game whose outcome depends on repetition."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from abstract_games.batch.sampling import hash_of
from abstract_games.compiler.machine.drivers import compiled
from abstract_games.compiler.machine.intrinsics import (
    Ints,
    Position,
    load_position,
    store_position,
)
from abstract_games.core.kernel import UNFINISHED, Compilable

Bools = NDArray[np.bool_]

_ROOT, _IRREVERSIBLE = -1, -2


class Layer(NamedTuple):
    """One key for each row. A hash of 0 stands for none, and all others are odd."""

    hashes: Ints
    keys: Ints

    def matches(self, other: Layer) -> Bools:
        found: Bools = self.hashes == other.hashes
        if found.any():
            found[found] = (self.keys[found] == other.keys[found]).all(axis=1)
        return found


class Pasts(NamedTuple):
    """A step adds one layer and shares the others with the array before, so it copies no past."""

    layers: tuple[Layer, ...]
    """The latest first."""
    lengths: Ints
    """For each row, how many of the layers are its past."""

    @classmethod
    def of(cls, pasts: Sequence[Sequence[Position]], key_size: int) -> Pasts:
        layers = []
        for keys in zip_longest(*pasts, fillvalue=(0,) * key_size):
            words = np.array(keys, np.int64)
            layers.append(Layer(hash_of(words.T) | 1, words))  # type: ignore[arg-type]
        return cls(tuple(layers), np.array(list(map(len, pasts)), np.int64))

    @classmethod
    def joined(cls, parts: Sequence[Pasts], key_size: int) -> Pasts:
        blanks = [
            Layer(np.zeros(rows, np.int64), np.zeros((rows, key_size), np.int64))
            for rows in (len(part.lengths) for part in parts)
        ]
        layers = []
        for alike in zip_longest(*(part.layers for part in parts)):
            filled = (layer or blank for layer, blank in zip(alike, blanks, strict=True))
            layers.append(Layer(*map(np.concatenate, zip(*filled, strict=True))))
        return cls(tuple(layers), np.concatenate([part.lengths for part in parts]))

    def comparable(self) -> tuple[tuple[Position, ...], ...]:
        return tuple(tuple(sorted(self.of_row(row))) for row in range(len(self.lengths)))

    def picked(self, rows: NDArray[np.intp]) -> Pasts:
        lengths = self.lengths[rows]
        needed = self.layers[: lengths.max(initial=0)]
        return Pasts(tuple(Layer(hashes[rows], keys[rows]) for hashes, keys in needed), lengths)

    def of_row(self, row: int) -> list[Position]:
        layers = self.layers[: self.lengths[row]]
        return [tuple(keys[row].tolist()) for hashes, keys in layers if hashes[row]]

    def times(self, layer: Layer) -> Ints:
        """For each row, how often its key in that layer is in its past."""
        times = np.zeros(len(self.lengths), np.int64)
        for age, earlier in enumerate(self.layers):
            if (found := earlier.matches(layer)).any():
                times += found & (age < self.lengths)
        return times

    def after(self, game: Compilable[Any], before: Ints, after: Ints, played: Bools) -> Pasts:
        """The pasts after one step. Rows of ``after`` that end by repetition get their result."""
        if not played.any():
            return self
        (left, _), (reached, is_irreversible) = compared(game, before), compared(game, after)
        left.hashes[~played] = 0
        has_past = np.where(played, ~is_irreversible, self.lengths > 0)
        lengths = (self.lengths + 1) * has_past
        pasts = Pasts((left, *self.layers)[: lengths.max()], lengths)
        end_repeats(game, after, 1 + pasts.times(reached) * played)
        return pasts


def compared(game: Compilable[Any], positions: Ints) -> tuple[Layer, Bools]:
    """The keys of some packed states, and whether each was reached by an irreversible move."""
    rows, size = positions.shape
    layer = Layer(np.empty(rows, np.int64), np.empty((rows, size - 1), np.int64))
    compiled(_make_compare, game)(positions, layer, is_irreversible := np.empty(rows, np.bool_))
    return layer, is_irreversible


def end_repeats(game: Compilable[Any], positions: Ints, times: Ints) -> None:
    """Give each packed state the result of its position having stood so many times."""
    compiled(_make_end_repeats, game)(positions, times)


def _make_compare(kernel: Any, size: int) -> Callable[..., None]:
    likeness = kernel.likeness

    def compare_rows(positions: Ints, out: Layer, is_irreversible: Bools) -> None:
        for row in range(len(positions)):
            words = likeness(load_position(positions, row, size))
            store_position(out.keys, row, words[:-1])
            out.hashes[row], is_irreversible[row] = hash_of(words[:-1]) | 1, words[-1] != 0

    return compare_rows


def _make_end_repeats(kernel: Any, size: int) -> Callable[..., None]:
    result, repeated = kernel.result, kernel.repeated

    def end_rows(positions: Ints, times: Ints) -> None:
        for row in range(len(positions)):
            position = load_position(positions, row, size)
            if times[row] > 1 and result(position) == UNFINISHED:
                store_position(positions, row, repeated(position[:-1] + (times[row],)))  # noqa: RUF005

    return end_rows


class Branches:
    """The pasts in the trees of a batched search: one tree for each row, above its root's past."""

    def __init__(self, game: Compilable[Any], roots: Pasts, simulations: int, size: int) -> None:
        self._game, self._roots = game, roots
        shape = simulations + 1, len(roots.lengths)
        self._hashes, self._keys = np.empty(shape, np.int64), np.empty((*shape, size - 1), np.int64)
        self._parents = np.empty(shape, np.int64)
        """The node before each, or ``_ROOT`` or ``_IRREVERSIBLE`` where the tree holds no more."""

    def add(self, simulation: int, positions: Ints, parents: Ints) -> None:
        """Take in a simulation's packed states, and end those that end by repetition."""
        layer, is_irreversible = compared(self._game, positions)
        self._hashes[simulation], self._keys[simulation] = layer
        nodes = np.where(is_irreversible, _IRREVERSIBLE, parents)
        self._parents[simulation] = nodes if simulation else _ROOT
        if simulation:
            times = np.ones(len(nodes), np.int64)
            while (rows := np.flatnonzero(nodes >= 0)).size:
                earlier = Layer(self._hashes[nodes[rows], rows], self._keys[nodes[rows], rows])
                times[rows] += earlier.matches(Layer(layer.hashes[rows], layer.keys[rows]))
                nodes[rows] = self._parents[nodes[rows], rows]
            end_repeats(self._game, positions, times + self._roots.times(layer) * (nodes == _ROOT))
