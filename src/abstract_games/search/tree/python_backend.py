"""The search over any game's states, in plain Python."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, MutableSequence, Sequence
from typing import Any, Generic, TypeVar

from abstract_games.core.kernel import result_of
from abstract_games.core.protocols import Game, M, State
from abstract_games.search.backends import mover_of
from abstract_games.search.solving.prover import Prover, PythonProver
from abstract_games.search.tree.graph import NOWHERE, Edge, Positions, Store, make_compact
from abstract_games.search.tree.iteration import make_search
from abstract_games.search.tree.rules import Rules, Workspace

T = TypeVar("T")


class PythonBackend(Generic[M]):
    name = "python"
    default_size = 400_000
    plays_out_by_policy = False  # that would be many times slower

    def __init__(
        self,
        game: Game[M],
        evaluate: Callable[[State[M]], float] | None,
        priors: Callable[[State[M]], Mapping[M, float]] | None = None,
    ) -> None:
        self._game = game
        self.can_evaluate, self._evaluate = evaluate is not None, evaluate
        self.has_policy, self._priors = priors is not None, priors
        self.search = make_search(_RULES, _STORE)
        self.compact = make_compact(_STORE)

    def is_current(self) -> bool:
        return True

    def prover(self, memory_share: float) -> Prover[M]:
        return PythonProver(self._game, memory_share)

    def workspace(self, _root: State[M], seed: int) -> Workspace:
        rng = random.Random(seed)
        return Workspace([], [], rng, self._evaluate, self._priors, None, _Played(int))

    def records(self, kind: type[T], count: int, old: Sequence[T] = ()) -> MutableSequence[T]:
        return [*old, *(kind() for _ in range(count - len(old)))]

    def numbers(self, count: int) -> MutableSequence[Any]:
        return [0] * count

    def positions(self, count: int, old: Sequence[object] = ()) -> Positions:
        return Positions([*old, *[None] * (count - len(old))], {})

    def read(self, edges: Sequence[Edge]) -> Sequence[Edge]:
        return edges

    def pack(self, state: State[M]) -> object:
        return state

    def move(self, stored: M) -> M:
        return stored


class _Played(defaultdict[object, int]):
    """Bounded, as a game may have any number of different moves."""

    def __setitem__(self, key: object, stamp: int) -> None:
        if len(self) > 50_000:
            self.clear()
        super().__setitem__(key, stamp)


def _list_moves(_calls: None, state: State[M], out: MutableSequence[M]) -> int:
    out[:] = state.legal_moves()
    return len(out)


def _advise(space: Workspace, state: object, _count: int) -> float:
    space.odds[:] = space.adviser(state).values()
    return 1.0


def _put(positions: Positions, row: int, state: object) -> None:
    positions.rows[row], positions.lookup[state] = state, row


def _move_record(records: MutableSequence[object], source: int, target: int) -> None:
    records[target], records[source] = records[source], records[target]


_RULES = Rules(
    mover=mover_of,
    result=lambda state: result_of(state.outcome),
    step=lambda _calls, state, move: state.apply(move),
    enter=lambda _calls, _state: None,
    list_moves=_list_moves,
    random_move=lambda space, state, _last: space.rng.choice(state.legal_moves()),
    advise=_advise,
    uniform=random.Random.random,
    evaluate=lambda _calls, state, evaluate: evaluate(state),
)
_STORE = Store(
    find=lambda positions, state: positions.lookup.get(state, NOWHERE),
    get=lambda positions, row: positions.rows[row],
    put=_put,
    forget=lambda positions: positions.lookup.clear(),
    move_record=_move_record,
)
