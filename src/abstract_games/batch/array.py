"""Many states of one game, stepped together."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar, cast, final, overload

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from abstract_games.batch import rows, storage
from abstract_games.batch.pasts import Pasts
from abstract_games.compiler.machine.drivers import compilable, compiled
from abstract_games.compiler.machine.intrinsics import Ints, Position
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError, IllegalMoveError, InvalidStateError
from abstract_games.core.history import without_past
from abstract_games.core.kernel import UNFINISHED, Compilable
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.seeds import derived_seed, seed_or_entropy
from abstract_games.core.wording import counted, quoted
from abstract_games.kit.game import packed_keys, unpacked, with_history

T = TypeVar("T")
Rows = slice | list[int] | NDArray[np.integer] | NDArray[np.bool_]

_INDEXED_BY = "a StateArray is indexed by a row, a slice, or a flat list of rows or of booleans"

# By the kernel's numbers for a result.
_WINNERS = np.array([1, 2, 0, 0], np.int8)
_REWARDS = np.array([(1, -1), (-1, 1), (0, 0), (0, 0)], np.float32)


@final
@attrs.frozen(init=False, repr=False, match_args=False)
class StateArray(Generic[M]):
    """An immutable sequence of states, one a row. Every array that it returns is a new one.

    >>> states = StateArray.initial(ag.load("boop"), 3).apply([0, 7, 14])
    >>> states.legal_mask().sum(axis=1), states.observe().shape
    (array([35, 35, 35]), (3, 10, 6, 6))
    >>> states[2]
    <BoopState standard '6/6/6/2K3/6/6 7,0 8,0 2 place'>

    Indexing with a slice, or with a flat array of rows or of booleans, gives a ``StateArray``.

    :raises MissingAbilityError: if the game has no kernel.
    :raises InvalidStateError: if a state is of another game or rule set. It names the row.
    """

    game: Compilable[M]
    """The game and rule set."""
    _positions: Ints = attrs.field(eq=np.ndarray.tobytes)
    _pasts: Pasts | None = attrs.field(eq=lambda pasts: pasts and pasts.comparable())

    def __init__(self, game: Game[M], states: Iterable[State[M]]) -> None:
        rules = compilable(game, "batch.StateArray")
        if not np.iterable(states):
            raise TypeError(f"states must be a list of states, not {quoted(states)}")

        earlier: list[list[Position]] = []

        def words() -> Iterator[int]:
            for row, state in enumerate(states):
                try:
                    yield from rules.pack(state)
                except InvalidStateError as error:
                    faults = (f"row {row}: {fault}" for fault in error.faults)
                    raise InvalidStateError(faults) from None
                if remembering:
                    earlier.append(packed_keys(remembering, state)[:-1])

        size, remembering = len(rules.pack(game.initial_state())), with_history(game)
        object.__setattr__(self, "game", rules)
        object.__setattr__(self, "_positions", np.fromiter(words(), np.int64).reshape(-1, size))
        object.__setattr__(self, "_pasts", Pasts.of(earlier, size - 1) if remembering else None)

    @classmethod
    def initial(cls, game: Game[M], size: int) -> StateArray[M]:
        """So many copies of the initial state.

        :raises MissingAbilityError: if the game has no kernel.
        :raises TypeError: if the size is no whole number.
        :raises ValueError: if it is negative.
        """
        one = cls(game, [game.initial_state()])
        return one._picked(np.zeros(whole_number("size", size), np.intp))

    @classmethod
    def concatenate(cls, arrays: Iterable[StateArray[M]]) -> StateArray[M]:
        """The rows of several arrays, one after another.

        :raises TypeError: if one is no ``StateArray``.
        :raises GameError: if there are none, or they differ in game or rule set.
        """
        parts = list(arrays)
        if not parts:
            raise GameError("there must be at least one array to concatenate")
        for number, part in enumerate(parts):
            if not isinstance(part, StateArray):
                raise TypeError(f"array {number} must be a StateArray, not {quoted(part)}")
            if part._kind != parts[0]._kind:
                raise GameError(f"array {number} is of {part._kind}, not of {parts[0]._kind}")
            if type(part.game) is not type(parts[0].game):  # a variant may keep its parent's name
                raise GameError(f"array {number} is of {part.game!r}, not of {parts[0].game!r}")
        positions = np.concatenate([part._positions for part in parts])
        pasts = [part._pasts for part in parts if part._pasts]
        return parts[0]._with(
            positions, Pasts.joined(pasts, positions.shape[1] - 1) if pasts else None
        )

    @overload
    @staticmethod
    def load(path: str | os.PathLike[str]) -> StateArray[Any]: ...
    @overload
    @staticmethod
    def load(path: str | os.PathLike[str], game: Game[T]) -> StateArray[T]: ...
    @staticmethod
    def load(path: str | os.PathLike[str], game: Game[Any] | None = None) -> StateArray[Any]:
        """Read what :meth:`save` wrote, and validate every position.

        :param game: the game that the file must be of; by default, the installed one that it names.
        :raises GameError: if the file is damaged, too large, or of another format or game, or if a
            position is invalid. It names the file, and the row if one is at fault.
        :raises OSError: if the file cannot be opened.
        :raises MissingAbilityError: if the game has no kernel.
        """
        if game is not None:
            compilable(game, "StateArray.load")
        with storage.opened(path, game) as (its_game, states):
            return StateArray(its_game, states)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an ``.npz`` file that every later release can :meth:`load`.

        No suffix is added. An existing file is replaced, but only by a whole new one.

        :raises GameError: if the array is too large for one file.
        :raises OSError: if the file cannot be written.
        """
        storage.write(path, self.game, self, len(self))

    def __getstate__(self) -> dict[str, object]:
        return {"game": self.game, "_positions": self._positions, "_pasts": self._pasts}

    def __setstate__(self, state: dict[str, Any]) -> None:
        game, positions = state["game"], state["_positions"]
        # Compiled code would read past the end of a shorter row.
        if positions.shape[1] != len(game.pack(game.initial_state())):
            raise GameError(
                f"this StateArray was pickled when {game.name} packed its states in another way:"
                " keep arrays with save, or as their positions' text"
            )
        object.__setattr__(self, "game", game)
        object.__setattr__(self, "_positions", positions)
        object.__setattr__(self, "_pasts", state["_pasts"])

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Iterator[State[M]]:
        return map(self._state, range(len(self)))

    @overload
    def __getitem__(self, index: int | np.integer) -> State[M]: ...
    @overload
    def __getitem__(self, index: Rows) -> StateArray[M]: ...
    def __getitem__(self, index: int | np.integer | Rows) -> State[M] | StateArray[M]:
        if isinstance(index, slice):
            return self._picked(np.arange(*index.indices(len(self))))
        if np.iterable(index):
            return self._picked(self._rows(index))
        try:
            row = operator.index(cast("int", index))
        except TypeError:
            raise TypeError(f"{_INDEXED_BY}, not by {quoted(index)}") from None
        self._check_row(row)
        return self._state(row)

    @property
    def to_move(self) -> NDArray[np.int8]:
        """The mover of each row: 1 or 2."""
        return self._status[0] + np.int8(1)  # type: ignore[no-any-return]

    @property
    def finished(self) -> NDArray[np.bool_]:
        """Whether each game is over."""
        return np.not_equal(self._status[1], UNFINISHED)  # type: ignore[no-any-return]

    @property
    def winner(self) -> NDArray[np.int8]:
        """The winner of each row, 1 or 2; 0 for a draw, or if it is not :attr:`finished`."""
        return _WINNERS.take(self._status[1])  # type: ignore[no-any-return]

    @property
    def rewards(self) -> NDArray[np.float32]:
        """For each row, player 1's and player 2's: 1 for a win, -1 for a loss, else 0."""
        return _REWARDS.take(self._status[1], axis=0)  # type: ignore[no-any-return]

    def legal_mask(self) -> NDArray[np.bool_]:
        """For each row and action index, whether the move is legal."""
        mask = np.empty((len(self), self.game.action_count), np.bool_)
        compiled(rows.make_mask, self.game)(self._positions, mask)
        return mask

    def observe(self) -> NDArray[np.int8]:
        """Each row's observation, in the game's ``observation_shape``."""
        shape = self.game.observation_shape
        flat = rows.blank_observations(self.game.kernel, len(self), math.prod(shape))
        compiled(rows.make_observe, self.game)(self._positions, flat)
        return flat.reshape(len(self), *shape)

    def random_actions(self, seed: int | None = None) -> NDArray[np.int64]:
        """A uniformly random legal action for each row; -1 for a finished one, which has none.

        :raises TypeError: if the seed is no whole number.
        """
        key, codes = derived_seed(seed_or_entropy(seed), "actions"), np.empty(len(self), np.int64)
        compiled(rows.make_sample, self.game)(self._positions, key, codes)
        return np.where(codes < 0, -1, rows.code_array(self.game.kernel).searchsorted(codes))

    def apply(self, actions: ArrayLike, *, where: ArrayLike | None = None) -> StateArray[M]:
        """The states after one action in each row.

        :param actions: one action index for each row, of any integer type.
        :param where: one boolean for each row. Rows with ``False`` stay as they are, whatever their
            action: ``where=~states.finished`` plays on while some games are over.
        :raises IllegalMoveError: for the first action that is illegal or out of range. It names
            the row.
        :raises GameError: if an argument has the wrong shape or dtype.
        """
        given = self._one_a_row("actions", actions, "iu", "integers")
        played = np.ones(len(self), np.bool_) if where is None else where
        played = self._one_a_row("where", played, "b", "booleans").astype(np.bool_)
        after, status = np.empty_like(self._positions), np.empty((2, len(self)), np.int8)
        row = compiled(rows.make_apply, self.game)(
            self._positions, given.astype(np.int64), played, after, status
        )
        if row != rows.ALL_PLAYED:
            raise self._refusal(row, int(given[row]))
        if self._pasts:
            return self._with(after, self._pasts.after(self.game, self._positions, after, played))
        states = self._with(after, None)
        object.__setattr__(states, "_status", status)
        return states

    def restart_finished(self, start: State[M] | None = None) -> StateArray[M]:
        """The states with each finished one replaced by ``start``, by default the initial state.

        :raises InvalidStateError: if ``start`` is of another game or rule set.
        """
        start = self.game.initial_state() if start is None else start
        position = self.game.pack(start)
        over = np.flatnonzero(self.finished)
        if not over.size:
            return self
        positions = self._positions.copy()
        positions[over] = position
        if self._pasts is None:
            return self._with(positions, None)
        if without_past(self.game, start) == start:
            lengths = self._pasts.lengths * ~self.finished
            return self._with(positions, self._pasts._replace(lengths=lengths))
        both = StateArray.concatenate([self, StateArray(self.game, [start])])
        return both._picked(np.where(self.finished, len(self), np.arange(len(self))))

    @cached_property
    def _status(self) -> NDArray[np.int8]:
        status = np.empty((2, len(self)), np.int8)
        compiled(rows.make_status, self.game)(self._positions, status)
        return status

    @property
    def _kind(self) -> str:
        return f"{self.game.name} ({self.game.rules})"

    def _state(self, row: int) -> State[M]:
        packed = tuple(self._positions[row].tolist())
        if self._pasts and (remembering := with_history(self.game)):
            return unpacked(remembering, packed, self._pasts.of_row(row))
        return self.game.unpack(packed)

    def _picked(self, rows: NDArray[np.intp]) -> StateArray[M]:
        pasts = self._pasts.picked(rows) if self._pasts else None
        return self._with(self._positions.take(rows, axis=0), pasts)

    def _with(self, positions: Ints, pasts: Pasts | None) -> StateArray[M]:
        other: StateArray[M] = object.__new__(StateArray)
        object.__setattr__(other, "game", self.game)
        object.__setattr__(other, "_positions", positions)
        object.__setattr__(other, "_pasts", pasts)
        return other

    def _rows(self, index: object) -> NDArray[np.intp]:
        """The rows that a flat list of numbers or of booleans picks."""
        if isinstance(index, tuple | str):
            raise IndexError(f"{_INDEXED_BY}, not by {quoted(index)}")
        try:
            picks = np.asarray(index)
        except ValueError:
            raise IndexError(f"{_INDEXED_BY}, not by nested lists") from None
        if picks.ndim != 1 or (picks.size and picks.dtype.kind not in "iub"):
            what = f"{picks.dtype} of shape {picks.shape}" if picks.ndim else quoted(index)
            raise IndexError(f"{_INDEXED_BY}, not by {what}")
        if picks.dtype.kind == "b" and picks.size:
            if len(picks) != len(self):
                given, held = counted(len(picks), "boolean"), counted(len(self), "state")
                raise IndexError(f"{given} cannot pick from {held}: give one for each row")
            return np.flatnonzero(picks)
        if picks.size:
            for row in int(picks.min()), int(picks.max()):
                self._check_row(row)
        return picks.astype(np.intp)

    def _check_row(self, row: int) -> None:
        if not -len(self) <= row < len(self):
            raise IndexError(f"there is no row {row} in {counted(len(self), 'state')}")

    def _one_a_row(
        self, name: str, given: ArrayLike, kinds: str, meaning: str
    ) -> NDArray[np.generic]:
        try:
            values = np.asarray(given)
        except ValueError:
            raise GameError(
                f"{name} must be {meaning}, one for each row, not nested lists"
            ) from None
        if values.shape != (len(self),):
            raise GameError(
                f"{name} has shape {values.shape}, not ({len(self)},): one for each row"
            )
        if values.size and values.dtype.kind not in kinds:
            raise GameError(f"{name} must be {meaning}, but row 0 has the dtype {values.dtype}")
        return values

    def _refusal(self, row: int, action: int) -> GameError:
        state, count = self[row], self.game.action_count
        if not 0 <= action < count:
            problem = f"row {row}: action {action} is outside 0 to {count - 1}"
            return IllegalMoveError(state, action, "not-a-move", problem)
        move = self.game.move_at(action)
        place = f"row {row}: action {action} ({self.game.format_move(move)})"
        try:
            state.apply(move)
        except IllegalMoveError as error:
            return IllegalMoveError(state, move, error.code, f"{place} is illegal: {error}")
        return GameError(
            f"{place} breaks the kernel law: the state takes it, but the kernel does not"
        )

    def __repr__(self) -> str:
        return f"<StateArray {self.game.name} {self.game.rules}, {counted(len(self), 'state')}>"
