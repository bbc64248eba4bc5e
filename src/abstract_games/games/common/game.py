"""What a built-in game does in the same way as the other: action indices and packing."""

from __future__ import annotations

from typing import Any, ClassVar, Generic, TypeVar, cast

from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError, UnknownGameError
from abstract_games.core.kernel import Kernel
from abstract_games.core.play import foreign_state
from abstract_games.core.protocols import Game, State
from abstract_games.games.common.refusals import not_a_move
from abstract_games.games.common.table import M, MoveTable


class PackedState:
    """A state that is one kernel position, whose last element is the number of its rule set."""

    __slots__ = ()
    _position: tuple[int, ...]

    def __init__(self, position: tuple[int, ...]) -> None: ...


S = TypeVar("S", bound=PackedState)


def rule_set_named(game_name: str, known: tuple[str, ...], rules: str | None) -> str:
    """The rule set with this name in any letter case, or the default for ``None``."""
    if rules is None:
        return known[0]
    name = rules.strip().lower() if isinstance(rules, str) else None
    if name not in known:
        raise UnknownGameError(rules, known, game_name)
    return name


class KernelGame(Generic[S, M]):
    __slots__ = ()
    rule_sets: ClassVar[tuple[str, ...]]
    _name: ClassVar[str]
    _kernel: ClassVar[Kernel[Any]]
    _observation_size: ClassVar[int]
    _state_type: type[S]
    _table: MoveTable[M]
    rules: str

    @property
    def name(self) -> str:
        """The name that :func:`~abstract_games.load` and records know the game by."""
        return self._name

    def format_move(self, move: M, /) -> str:
        """Write a move, as ``str(move)`` does.

        :raises GameError: if it is not a move of this game.
        """
        return str(self._own_move(move))

    @property
    def action_count(self) -> int:
        """How many moves the game has."""
        return len(self._table.moves)

    def action_index(self, move: M, /) -> int:
        """The fixed index of a move.

        :raises GameError: if it is not a move of this game.
        """
        return self._table.action_of_code[self._own_move(move)._code]

    def move_at(self, action: int, /) -> M:
        """The move with this index.

        :raises TypeError: if the index is no whole number.
        :raises ValueError: if it is out of range.
        """
        return self._table.moves[whole_number("the action", action, most=self.action_count - 1)]

    def legal_mask(self, state: State[M], /) -> tuple[bool, ...]:
        """For each action index, whether its move is legal.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        self.pack(state)
        mask = [False] * self.action_count
        action_of_code = self._table.action_of_code
        for move in state.legal_moves():
            mask[action_of_code[move._code]] = True
        return tuple(mask)

    def observe(self, state: State[M], /) -> tuple[int, ...]:
        """The whole state from the mover's side, flat, to be read in ``observation_shape``.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        observation = [0] * self._observation_size
        self._kernel.observe(self.pack(state), observation)
        return tuple(observation)

    @property
    def kernel(self) -> Kernel[tuple[int, ...]]:
        """The rules as functions of integers, which :mod:`abstract_games.batch` compiles."""
        return self._kernel

    def pack(self, state: State[M], /) -> tuple[int, ...]:
        """A state's position for the kernel. Its layout is private, and no storage format.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        position = self._own_state(state)._position
        if self.rule_sets[position[-1]] != self.rules:
            raise foreign_state(cast("Game[M]", self), state)
        return position

    def unpack(self, position: tuple[int, ...], /) -> S:
        """The state of a position from :meth:`pack` or the kernel. Checks and raises nothing."""
        return self._state_type(position)

    def _own_state(self, state: object) -> S:
        if not isinstance(state, self._state_type):
            raise foreign_state(cast("Game[M]", self), state)
        return state

    def _own_move(self, move: M) -> M:
        if type(move) not in self._table.types:
            raise GameError(not_a_move(self._name, move)[1])
        return move
