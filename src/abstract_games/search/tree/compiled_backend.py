"""The search over a game's kernel, compiled."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, MutableSequence, Sequence
from functools import cache
from typing import Any, Generic, TypeVar, cast, get_type_hints

import numpy as np

from abstract_games.batch.sampling import STEP, below, hash_of, holds, random_code
from abstract_games.batch.walking import Walk, walk_from, walk_of
from abstract_games.compiler.machine.drivers import compiled, edition_of
from abstract_games.compiler.machine.intrinsics import (
    Position,
    in_memory,
    load_position,
    lowest_bit,
    store_position,
)
from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.kernel import SET_SHIFT, Compilable, Kernel
from abstract_games.core.protocols import M, State
from abstract_games.evaluation.compiled import evaluator, make_evaluate
from abstract_games.evaluation.file import Evaluation
from abstract_games.search.solving.compiled_prover import CompiledProver
from abstract_games.search.solving.prover import Prover
from abstract_games.search.tree.graph import NOWHERE, Edge, Positions, Store, make_compact
from abstract_games.search.tree.iteration import DEEPEST, make_search
from abstract_games.search.tree.rules import Rules, Workspace

T = TypeVar("T")

_STEPS = 1 << 18


class CompiledBackend(Generic[M]):
    name = "compiled"
    default_size = 2_000_000

    def __init__(self, game: Compilable[M], evaluation: Evaluation | None) -> None:
        kernel = game.kernel
        self.can_evaluate = evaluation is not None or kernel.evaluate is not None
        self.search = compiled(_search_driver, game)
        self.compact = compiled(_compact_driver, game)
        self._game, self._codes = game, kernel.codes
        self._size = len(self.pack(game.initial_state()))
        self._evaluator = evaluator(evaluation)

    def edition(self) -> object:
        """Changes whenever a rule does, as when a global that it reads is set."""
        return edition_of(compiled(_search_driver, self._game))

    def prover(self, memory_share: float) -> Prover[M]:
        return CompiledProver(self._game, memory_share)

    def pack(self, state: State[M]) -> Position:
        return walk_from(self._game, state, 0)[0]

    def workspace(self, root: State[M], seed: int) -> Workspace:
        _, line = walk_from(self._game, root, DEEPEST + MAX_MOVES + 1)
        played = np.zeros((2, self._codes[-1] + 1), np.int64)
        rng = np.array([seed], np.int64)
        return Workspace(self.numbers(len(self._codes)), rng, self._evaluator, line, played)

    def records(self, kind: type[T], count: int, old: Sequence[T] = ()) -> MutableSequence[T]:
        records = np.zeros(count, _layout(cast("type", kind)))
        if len(old):  # as bytes, which is many times faster than field by field
            copied = np.asarray(old).view(np.uint8)
            records.view(np.uint8)[: len(copied)] = copied
        return cast("MutableSequence[T]", records)

    def numbers(self, count: int) -> MutableSequence[Any]:
        return cast("MutableSequence[Any]", np.empty(count, np.int32))

    def positions(self, count: int, old: Sequence[object] = ()) -> Positions:
        rows = np.empty((count, self._size), np.int64)
        if len(old):
            rows[: len(old)] = np.asarray(old)
        slots = 1 << (2 * count - 1).bit_length()
        return Positions(rows, np.full(slots, NOWHERE, np.int32))

    def read(self, edges: Sequence[Edge]) -> Sequence[Edge]:
        return [Edge(*fields) for fields in np.asarray(edges).tolist()]

    def move(self, stored: int) -> M:
        return self._game.move_at(bisect_left(self._codes, int(stored)))


@cache
def _layout(kind: type) -> np.dtype[Any]:
    hints = get_type_hints(kind, include_extras=True)
    fields = [(name, hint.__metadata__[0]) for name, hint in hints.items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def _search_driver(kernel: Kernel[Any], size: int) -> Callable[..., None]:
    walk = walk_of(kernel, size)
    return make_search(_rules(walk), _store(walk.size))


def _compact_driver(kernel: Kernel[Any], size: int) -> Callable[..., None]:
    return make_compact(_store(walk_of(kernel, size).size))


def _rules(walk: Walk) -> Rules:
    kernel, _, step, enter = walk
    legal_sets = kernel.legal_sets

    def list_moves(position: Position, out: MutableSequence[int]) -> int:
        count = 0
        for number, bit_set in enumerate(in_memory(legal_sets(position))):
            while bit_set and count < len(out):
                out[count] = number << SET_SHIFT | lowest_bit(bit_set)
                bit_set &= bit_set - 1
                count += 1
        return count

    def random_move(position: Position, rng: MutableSequence[int]) -> int:
        rng[0] += STEP
        return random_code(legal_sets(position), rng[0])

    evaluate = make_evaluate(kernel)
    return Rules(
        kernel.mover, kernel.result, step, enter, list_moves, random_move, _uniform, evaluate
    )


def _uniform(rng: MutableSequence[int]) -> float:
    rng[0] += STEP
    return below(_STEPS, rng[0]) / _STEPS


def _store(size: int) -> Store:
    """Positions are found by hashing, and then compared whole, so that proofs are exact."""

    def get(positions: Positions, row: int) -> Position:
        position: Position = load_position(positions.rows, row, size)
        return position

    return Store(_find, get, _put, _forget, _move_record)


def _slot(positions: Positions, position: Position) -> int:
    """Where the lookup has this position, or else the gap where it belongs."""
    key = hash_of(position)
    while True:
        slot = key & len(positions.lookup) - 1
        row = positions.lookup[slot]
        if row == NOWHERE or holds(positions.rows, row, 0, position):
            return slot
        key += 1


def _find(positions: Positions, position: Position) -> int:
    row: int = positions.lookup[_slot(positions, position)]
    return row


def _put(positions: Positions, row: int, position: Position) -> None:
    positions.lookup[_slot(positions, position)] = row
    store_position(positions.rows, row, position)


def _forget(positions: Positions) -> None:
    for slot in range(len(positions.lookup)):
        positions.lookup[slot] = NOWHERE


def _move_record(records: MutableSequence[Any], source: int, target: int) -> None:
    if source != target:
        records[target] = records[source]
