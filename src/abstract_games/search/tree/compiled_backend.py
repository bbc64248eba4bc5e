"""The search in machine code. It is compiled once, and calls each game's rules."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import MutableSequence, Sequence
from functools import cache, partial
from typing import Any, Generic, TypeVar, cast, get_type_hints

import numpy as np

from abstract_games.batch import calling
from abstract_games.batch.calling import FEWEST_SETS, Callee, Calls
from abstract_games.batch.sampling import STEP, below, hash_of, holds, random_code
from abstract_games.compiler.machine.intrinsics import Ints, load_position, store_position
from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.kernel import Compilable
from abstract_games.core.protocols import M, State
from abstract_games.evaluation.compiled import Evaluator, evaluator, observed_score
from abstract_games.evaluation.compiled_policy import adviser_for, look, weigh
from abstract_games.evaluation.file import Evaluation
from abstract_games.search.solving.compiled_prover import CompiledProver
from abstract_games.search.solving.prover import Prover
from abstract_games.search.tree.graph import NOWHERE, Edge, Positions, Store, make_compact
from abstract_games.search.tree.iteration import DEEPEST, make_search
from abstract_games.search.tree.picking import pick, room_for_moves
from abstract_games.search.tree.rules import Rules, Workspace

T = TypeVar("T")

_STEPS = 1 << 18


class CompiledBackend(Generic[M]):
    name = "compiled"
    default_size = 2_000_000

    def __init__(self, game: Compilable[M], evaluation: Evaluation | None) -> None:
        kernel = game.kernel
        self.can_evaluate = evaluation.has_value if evaluation else kernel.evaluate is not None
        self.has_policy = evaluation is not None and evaluation.has_policy
        self._callee = Callee(game, observing=evaluation is not None)
        self.is_current = self._callee.is_current
        self.search = partial(self._callee.run, _search)
        self.compact = partial(self._callee.run, _compact)
        self._game, self._codes = game, kernel.codes
        self._evaluator = evaluator(evaluation)
        self._adviser = adviser_for(evaluation, kernel.codes)
        self.plays_out_by_policy = len(self._adviser.replies) > 0
        self._moves = self.numbers(room_for_moves(len(kernel.codes)))

    def prover(self, memory_share: float) -> Prover[M]:
        return CompiledProver(self._callee, memory_share)

    def pack(self, state: State[M]) -> Ints:
        return self._callee.position(state)

    def workspace(self, root: State[M], seed: int) -> Workspace:
        _, calls = self._callee.start(root, DEEPEST + MAX_MOVES + 1)
        played = np.zeros((2, self._codes[-1] + 1), np.int64)
        rng = np.array([seed], np.int64)
        odds = self._adviser.odds
        return Workspace(self._moves, odds, rng, self._evaluator, self._adviser, calls, played)

    def records(self, kind: type[T], count: int, old: Sequence[T] = ()) -> MutableSequence[T]:
        records = np.zeros(count, _layout(cast("type", kind)))
        if len(old):  # as bytes, which is many times faster than field by field
            copied = np.asarray(old).view(np.uint8)
            records.view(np.uint8)[: len(copied)] = copied
        return cast("MutableSequence[T]", records)

    def numbers(self, count: int) -> MutableSequence[Any]:
        return cast("MutableSequence[Any]", np.empty(count, np.int32))

    def positions(self, count: int, old: Sequence[object] = ()) -> Positions:
        rows = np.empty((count, self._callee.size), np.int64)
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


def _random_move(space: Workspace, position: Ints, last: int) -> int:
    if len(space.adviser.replies) == 0:
        space.rng[0] += STEP
        sets = calling.legal_sets(space.calls, position)
        if len(sets) == FEWEST_SETS:  # as a tuple, so that the loops over it are unrolled
            return random_code(load_position(sets, 0, FEWEST_SETS), space.rng[0])
        return random_code(sets, space.rng[0])
    count = calling.list_moves(space.calls, position, space.moves)
    return pick(space.adviser, _look_at(space, position), space.moves, count, last, space.rng)


def _advise(space: Workspace, position: Ints, count: int) -> float:
    return weigh(space.adviser, _look_at(space, position), space.moves, count, 0)


def _look_at(space: Workspace, position: Ints) -> int:
    """Show the policy a position. Returns its mover."""
    calling.observe(space.calls, position, space.adviser.observation)
    look(space.adviser, calling.mover(position))
    return calling.mover(position)


def _evaluate(calls: Calls, position: Ints, network: Evaluator) -> float:
    if len(network.head) == 0:
        return calling.own_score(calls, position)
    calling.observe(calls, position, network.observation)
    return observed_score(network, calling.mover(position))


def _uniform(rng: MutableSequence[int]) -> float:
    rng[0] += STEP
    return below(_STEPS, rng[0]) / _STEPS


def _slot(positions: Positions, position: Any) -> int:
    """Where the lookup has this position, or else the gap where it belongs.

    Positions are compared whole, so that proofs are exact.
    """
    key = hash_of(position)
    while True:
        slot = key & len(positions.lookup) - 1
        row = positions.lookup[slot]
        if row == NOWHERE or holds(positions.rows, row, 0, position):
            return slot
        key += 1


def _find(positions: Positions, position: Any) -> int:
    row: int = positions.lookup[_slot(positions, position)]
    return row


def _get(positions: Positions, row: int) -> Any:
    return positions.rows[row]


def _put(positions: Positions, row: int, position: Any) -> None:
    positions.lookup[_slot(positions, position)] = row
    store_position(positions.rows, row, position)


def _forget(positions: Positions) -> None:
    for slot in range(len(positions.lookup)):
        positions.lookup[slot] = NOWHERE


def _move_record(records: MutableSequence[Any], source: int, target: int) -> None:
    if source != target:
        records[target] = records[source]


_RULES = Rules(
    mover=calling.mover,
    result=calling.result,
    step=calling.step,
    enter=calling.enter,
    list_moves=calling.list_moves,
    random_move=_random_move,
    advise=_advise,
    evaluate=_evaluate,
    uniform=_uniform,
)
_STORE = Store(_find, _get, _put, _forget, _move_record)
_search, _compact = make_search(_RULES, _STORE), make_compact(_STORE)
