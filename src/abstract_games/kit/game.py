"""The class that an author's game derives from, and all that the kit works out from its rules."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast

from abstract_games.compiler.switch import is_switched_off
from abstract_games.core import protocols
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import InvalidStateError
from abstract_games.core.kernel import Kernel
from abstract_games.core.play import foreign_state
from abstract_games.core.player import Player
from abstract_games.kit import reading
from abstract_games.kit.compiling import lowered
from abstract_games.kit.compiling.packing import Packing, Words
from abstract_games.kit.engine import Engine
from abstract_games.kit.grids import Grid
from abstract_games.kit.past import LeavesWithPast, past_of
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Rulebook
from abstract_games.kit.rules import Rules
from abstract_games.kit.state import State
from abstract_games.kit.symmetry import Symmetries

if TYPE_CHECKING:
    from abstract_games.kit.compiling.compilation import Compilation

P = TypeVar("P", bound=Position)
M = TypeVar("M")

if TYPE_CHECKING:  # Python 3.11 has no defaults for type variables, but its checkers have
    import typing_extensions

    S = typing_extensions.TypeVar("S", bound=State[Any, Any], default=State[P, M], covariant=True)  # type: ignore[valid-type]
else:
    S = TypeVar("S", covariant=True)

_SYNONYMS = {"–": "-"}


class Game(Symmetries[P, M, S], Generic[P, M, S]):
    """The base of a game. Its subclass is generic in its :class:`Position` and its moves.

    Write :attr:`board`, :meth:`start`, :meth:`moves` and :meth:`outcome`, and the rules for people
    in the docstring. The game's name and title come from the class's name, or from keywords:
    ``class Morris(kit.Game[Position, Move], name="morris", title="Nine Men's Morris")``. The
    keyword ``lowered=True`` asks for quicker states, and is not inherited.

    ``game.rules`` is the rule set, and then each parameter that is not at its default:
    ``no-swap,size=13``.

    :raises UnknownGameError: if there is no such rule set.
    :raises ParameterError: if a parameter is unknown or outside its limits.
    """

    state_type: ClassVar[type] = State
    """The class of the states. A subclass of :class:`State` can add views of the position. Name
    it for type checkers too, as in ``kit.Game[Position, Move, MyState]``."""

    if not TYPE_CHECKING:

        def __class_getitem__(cls, types: object) -> object:
            is_short = cls is Game and isinstance(types, tuple) and len(types) == 2
            return super().__class_getitem__((*types, State[types]) if is_short else types)

    @cached_property
    def _engine(self) -> Engine[P, M]:
        if self._is_lowered and not is_switched_off():
            return lowered.engine_for(self, self.state_type)
        return Engine(self, self._new_rulebook(), self.state_type)

    @cached_property
    def _rulebook(self) -> Rulebook[P, M]:
        return self._engine.rulebook

    def as_written(self) -> Self:
        """The same game, whose states run the rules just as they are written, as a debugger needs.

        That is what any game's states do, unless its class says ``lowered=True`` or it has come
        from :func:`~abstract_games.batch.accelerated`.
        """
        twin = copy.copy(self)
        vars(twin)["_engine"] = Engine(twin, twin._new_rulebook(), self.state_type)
        return twin

    def initial_state(self) -> S:
        """The state before the first move."""
        self._engine.refresh()
        return cast("S", self._engine.start())

    def state(self, position: P, /, past: Iterable[P] = ()) -> S:
        """The state of a position, once that is checked.

        :param past: in a game with a :class:`History`, the positions that stood before it.
        :raises InvalidStateError: with every rule that the position breaks.
        """
        layout = self._rulebook.layout
        if not isinstance(position, layout.position_type):
            raise foreign_state(self, position)
        faults = list(layout.faults(position))
        # The author's words come first, but their rules need not cope with a count out of range.
        with suppress(Exception) if faults else nullcontext():
            faults = list(self.faults(position)) or faults
        if faults:
            raise InvalidStateError(faults)
        self._engine.refresh()
        state = cast("S", self._engine.state(position))
        if state.outcome is None and not state.legal_moves():
            raise InvalidStateError([f"the game is not over, yet {state.to_move} has no move"])
        if not (earlier := list(past)):
            return state
        if not self._engine.repeats:
            raise InvalidStateError([f"{self.name} has no history, so a state of it has no past"])
        for each in earlier:
            if not isinstance(each, layout.position_type):
                raise foreign_state(self, each)
        keys = (self._engine.compared(layout.leaves(each))[:-1] for each in earlier)
        return cast("S", self._engine.with_past(state._leaves, keys))

    def past(self, state: protocols.State[M], /) -> tuple[P, ...]:
        """The positions that a state remembers, in no order; none unless it has a :class:`History`.

        Each is given as it is compared, with its ignored fields as they are at the start.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        keys = past_of(self._own_state(state)._leaves).keys()
        return tuple(map(self._rulebook.layout.position, keys))

    def without_past(self, state: protocols.State[M], /) -> S:
        """The state that this one's notation stands for: the same position, with no past.

        :raises InvalidStateError: if it is not a state of this game.
        """
        own = self._state_under_any_rules(state)
        has_past = isinstance(own._leaves, LeavesWithPast)
        return cast("S", own._engine.with_past(tuple(own._leaves), ()) if has_past else own)

    def parse_state(self, text: str, /) -> S:
        """Read and validate a position.

        :raises NotationError: if the text has the wrong shape.
        :raises InvalidStateError: with every rule that the position breaks.
        """
        longest = reading.LONGEST_TEXT + 8 * self.board._size * len(self._rulebook.layout.bounds)
        return self.state(reading.read_text(text, self.read_position, longest))

    def format_state(self, state: protocols.State[M], /) -> str:
        """Write a position. The text does not name the rule set.

        :raises InvalidStateError: if it is not a state of this game.
        """
        own = self._state_under_any_rules(state)
        return own._game.write_position(own.position)

    def parse_move(self, text: str, /) -> M:
        """Read a move, as it is written or as people type it.

        :raises NotationError: if the text can be a move in no position.
        """
        written = self._rulebook.written
        if type(text) is str and text in written:
            return written[text]
        return reading.read_text(text, self._typed_move)

    def _typed_move(self, text: str) -> M:
        word, typed = reading.move_word(text, _SYNONYMS), self._rulebook.typed
        return (
            typed[word] if word in typed else self.move_at(self.action_index(self.read_move(word)))
        )

    def format_move(self, move: M, /) -> str:
        """Write a move, as ``str(move)`` does.

        :raises GameError: if it is not a move of this game.
        """
        return str(self._entry(move).action.move)

    @property
    def action_count(self) -> int:
        """How many moves the game has."""
        return len(self._rulebook.moves)

    def action_index(self, move: M, /) -> int:
        """The fixed index of a move.

        :raises GameError: if it is not a move of this game.
        """
        return self._entry(move).number

    def move_at(self, action: int, /) -> M:
        """The move with this index.

        :raises TypeError: if the index is no whole number.
        :raises ValueError: if it is out of range.
        """
        moves = self._rulebook.moves
        return moves[whole_number("the action", action, most=len(moves) - 1)]

    def legal_mask(self, state: protocols.State[M], /) -> tuple[bool, ...]:
        """For each action index, whether its move is legal.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        own = self._own_state(state)
        mask, entries = [False] * self.action_count, own._engine.rulebook.by_identity
        for move in own.legal_moves():
            mask[entries[id(move)].number] = True
        return tuple(mask)

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The planes, then a grid's ranks and files or another board's cells."""
        board = self.board
        cells = (board.ranks, board.files) if isinstance(board, Grid) else (board._size,)
        return (*cells, self._plane_count) if self.planes_last else (self._plane_count, *cells)

    @property
    def _plane_count(self) -> int:
        return len(self._engine.plane_types)

    @property
    def observation_max(self) -> int:
        """The greatest value in any observation."""
        return max(field.most for field in self._rulebook.layout.fields)

    @property
    def observation_version(self) -> int:
        """The number of the observation's layout."""
        return 1

    def observe(self, state: protocols.State[M], /) -> tuple[int, ...]:
        """The whole state from the mover's side, flat, to be read in ``observation_shape``.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        return self._engine.observation(self._own_state(state)._leaves)

    @property
    def _observes_in_machine_code(self) -> bool:
        """Whether an evaluation may call :meth:`_observed`, and use machine code itself."""
        return self._engine.is_machine_code and type(self).observe is Game.observe

    def _observed(self, state: protocols.State[M]) -> tuple[bytes, int]:
        """The observation as bytes, and the mover's seat."""
        leaves = self._own_state(state)._leaves
        return self._engine.observed(leaves), leaves[-1]

    def observe_as(self, state: protocols.State[M], player: Player, /) -> tuple[int, ...]:
        """As :meth:`observe`, from either player's side.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        own = self._own_state(state)
        if reading.as_player(player) is own.to_move:
            return self.observe(own)
        return self._engine.observation(self._rulebook.layout.leaves(own.position.end_turn()))

    def may_end_this_turn(self, state: protocols.State[M], /) -> bool:
        """``False`` only if no way to play out the mover's turn ends the game.

        :raises InvalidStateError: if it is not a state of this game.
        """
        own = self._state_under_any_rules(state)
        foresees = type(self).may_end is not Rules.may_end and not own._engine.repeats
        return not foresees or own._engine.may_end(own._leaves)

    @property
    def margin_of(self) -> Callable[[protocols.State[M]], int]:
        """The method of :class:`~abstract_games.Scored`, if there is a :meth:`final_margin`."""
        if not self._defines("final_margin"):
            raise AttributeError(f"{self.name} has no margin_of, as it defines no final_margin")
        return self._margin_of

    def _margin_of(self, state: protocols.State[M], /) -> int:
        own = self._own_state(state)
        return self._margin(own.position) if own.outcome and own.outcome.winner else 0

    @property
    def kernel(self) -> Kernel[tuple[int, ...]]:
        """The rules as functions of integers, which :mod:`abstract_games.batch` compiles."""
        return compilation_of(self).kernel

    @cached_property
    def _packing(self) -> Packing:
        return Packing(self._rulebook.layout.bounds)

    def pack(self, state: protocols.State[M], /) -> tuple[int, ...]:
        """A state as the kernel's integers. Their layout is private, and no storage format.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        own = self._own_state(state)
        return self._packing.words(own._leaves, own.outcome)

    def unpack(self, packed: tuple[int, ...], /) -> S:
        """The state for integers from :meth:`pack` or the kernel. It is not checked."""
        return cast("S", self._packing.state(self._engine, packed))

    def _own_state(self, state: object) -> State[P, M]:
        if isinstance(state, State) and state._engine.is_like(self._engine):
            return state
        raise foreign_state(self, state)

    def _state_under_any_rules(self, state: object) -> State[P, M]:
        if not isinstance(state, State) or state._game._identity.makers != self._identity.makers:
            raise foreign_state(self, state)
        return state


G = TypeVar("G", bound="Game[Any, Any]")


def compilation_of(game: Game[P, M, Any]) -> Compilation[P, M]:
    """All that is compiled for a game's rules as they are now."""
    from abstract_games.kit.compiling.compilation import current

    return current(game._engine)


def with_machine_code(game: G) -> G:
    """A copy of the game whose states list and make their moves in machine code."""
    from abstract_games.kit.compiling.accelerated import engine_for

    twin = copy.copy(game)
    vars(twin)["_engine"] = engine = cast(
        "lowered.LoweredEngine[Any, Any]", engine_for(game._engine)
    )
    engine.keep_past()
    return twin


def runs_as_written(game: Game[P, M, Any]) -> bool:
    """Whether the game's own states are neither lowered nor compiled."""
    return not isinstance(game._engine, lowered.LoweredEngine)


def with_history(game: protocols.Game[M]) -> Game[Any, M] | None:
    """The game, if it is made with the kit and its states carry a past."""
    return game if isinstance(game, Game) and game._engine.repeats else None


def packed_keys(game: Game[P, M, Any], state: protocols.State[M]) -> list[Words]:
    """In a game with a history, the keys of a state's past and then its own, for compiled code."""
    own = game._own_state(state)
    keys = (*past_of(own._leaves).keys(), own._engine.key(own))
    return list(map(game._packing.key_words, keys))


def unpacked(game: Game[P, M, Any], packed: Words, past: Iterable[Words]) -> State[P, M]:
    """The state for a packed one and the keys of its past."""
    leaves = game._packing.leaves
    state = game._engine.with_past(leaves(packed), (leaves((*key, 0)) for key in past))
    return cast("State[P, M]", state)
