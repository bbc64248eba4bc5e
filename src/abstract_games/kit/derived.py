"""All the protocols' members, as the kit derives them from an author's rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

import attrs

from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError, InvalidStateError
from abstract_games.core.kernel import Kernel
from abstract_games.core.play import foreign_state
from abstract_games.core.player import Player
from abstract_games.core.protocols import State
from abstract_games.evaluation.learned import kernel_evaluate
from abstract_games.kit import kernels, reading, symmetry
from abstract_games.kit import state as kit
from abstract_games.kit.engine import Engine
from abstract_games.kit.grids import Grid
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Entry, Rulebook
from abstract_games.kit.settings import Parameter
from abstract_games.kit.symmetry import Symmetry

if TYPE_CHECKING:
    from random import Random

    from abstract_games.kit.game import Game

P = TypeVar("P", bound=Position)
M = TypeVar("M")

_SYNONYMS = {"–": "-"}


class Derived(Generic[P, M]):
    rules: str

    _name: ClassVar[str] = ""
    _title: ClassVar[str] = ""
    _author: ClassVar[type | None] = None
    """The class whose rules these are. Its subclasses share its engines, and so its states."""
    _engines: ClassVar[dict[str, Engine[Any, Any]]]
    _parameters: ClassVar[Mapping[str, Parameter]] = {}
    _draws_itself: ClassVar[bool]
    _foresees: ClassVar[bool]

    @property
    def _game(self) -> Game[P, M]:
        return cast("Game[P, M]", self)

    @cached_property
    def _engine(self) -> Engine[P, M]:
        """What runs this object's states. ``batch.accelerated`` gives its copy another."""
        return self._plain_engine

    @property
    def _plain_engine(self) -> Engine[P, M]:
        if self.rules not in self._engines:
            game = _with_rules(cast("type[Game[P, M]]", self._author), self.rules)
            self._engines.setdefault(self.rules, Engine(Rulebook(game)))
        return self._engines[self.rules]

    @cached_property
    def _rulebook(self) -> Rulebook[P, M]:
        return self._engine.rulebook

    def __reduce__(self) -> tuple[object, ...]:
        own = {name: it for name, it in vars(self).items() if not hasattr(type(self), name)}
        return _with_rules, (type(self), self.rules), own

    @property
    def name(self) -> str:
        """The name that :func:`~abstract_games.load` and records know the game by."""
        return self._name

    @property
    def title(self) -> str:
        """The name that people know the game by."""
        return self._title

    def initial_state(self) -> kit.State[P, M]:
        """The state before the first move."""
        engine = self._engine
        engine.refresh()
        return engine.state_type((engine, *engine.start()))

    def state(self, position: P, /) -> kit.State[P, M]:
        """The state of a position, once that is checked.

        :raises InvalidStateError: with every rule that the position breaks.
        """
        layout = self._rulebook.layout
        if not isinstance(position, layout.position_type):
            raise foreign_state(self, position)
        faults = list(layout.faults(position))
        # The author's words come first, but their rules need not cope with a count out of range.
        with suppress(Exception) if faults else nullcontext():
            faults = list(self._game.faults(position)) or faults
        if faults:
            raise InvalidStateError(faults)
        self._engine.refresh()
        state = self._engine.state(position)
        if state.outcome is None and not state.legal_moves():
            raise InvalidStateError([f"the game is not over, yet {state.to_move} has no move"])
        return state

    def moves_in(self, p: P, /) -> tuple[M, ...]:
        """The legal moves of a position. For messages and events: it cannot be compiled."""
        return self._engine.interpreted_legal_moves(self._engine.state(p)._values)

    def can_move(self, p: P, kind: type = object, /) -> bool:
        """Whether the conditions allow any move, or any of one class. Rules may call it.

        It does not ask whether the game is over, so :meth:`outcome` can use it.
        """
        for family in self._rulebook.families:
            if isinstance(family.actions[0].move, kind) and family.kind._legal(
                p, family.candidates
            ):
                return True
        return False

    def parse_state(self, text: str, /) -> kit.State[P, M]:
        """Read and validate a position.

        :raises NotationError: if the text has the wrong shape.
        :raises InvalidStateError: with every rule that the position breaks.
        """
        longest = reading.LONGEST_TEXT + 8 * len(self._game.board) * len(
            self._rulebook.layout.bounds
        )
        return self.state(reading.read_text(text, self._game.read_position, longest))

    def format_state(self, state: State[M], /) -> str:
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
            typed[word]
            if word in typed
            else self.move_at(self.action_index(self._game.read_move(word)))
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

    def legal_mask(self, state: State[M], /) -> tuple[bool, ...]:
        """For each action index, whether its move is legal.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        mask, entries = [False] * self.action_count, self._rulebook.by_identity
        for move in self._own_state(state).legal_moves():
            mask[entries[id(move)].number] = True
        return tuple(mask)

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The planes, then a grid's ranks and files or another board's cells."""
        board = self._game.board
        cells = (board.ranks, board.files) if isinstance(board, Grid) else (len(board),)
        return (
            (*cells, self._plane_count) if self._game.planes_last else (self._plane_count, *cells)
        )

    @property
    def _plane_count(self) -> int:
        return len(self._rulebook.plane_types)

    @property
    def observation_max(self) -> int:
        """The greatest value in any observation."""
        return max(field.most for field in self._rulebook.layout.fields)

    @property
    def observation_version(self) -> int:
        """The number of the observation's layout."""
        return 1

    def observe(self, state: State[M], /) -> tuple[int, ...]:
        """The whole state from the mover's side, flat, to be read in ``observation_shape``.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        planes = self._engine.planes(self._own_state(state)._values[2:])
        return kernels.observation(self._rulebook, planes)

    def observe_as(self, state: State[M], player: Player, /) -> tuple[int, ...]:
        """As :meth:`observe`, from either player's side.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        own, book = self._own_state(state), self._rulebook
        if reading.as_player(player) is own.to_move:
            return self.observe(own)
        turned = book.layout.leaves(own.position.end_turn())
        return kernels.observation(book, self._engine.planes(turned))

    def may_end_this_turn(self, state: State[M], /) -> bool:
        """``False`` only if no way to play out the mover's turn ends the game.

        :raises InvalidStateError: if it is not a state of this game.
        """
        values = self._state_under_any_rules(state)._values
        return not self._foresees or bool(values[0].may_end(values[2:]))

    @cached_property
    def _symmetries(self) -> tuple[Symmetry[P, M], ...]:
        every = symmetry.generated(self._game.board, self._game.symmetric_under)
        return tuple(Symmetry(self._game, images) for images in every)

    @property
    def symmetries(self) -> Sequence[Symmetry[P, M]]:
        """Every symmetry, the identity first."""
        return self._symmetries

    @cached_property
    def _actions_by_cells(self) -> dict[object, int]:
        return {symmetry.key_of(entry): entry.number for entry in self._rulebook.entries}

    def random_symmetry(self, rng: Random, /) -> Symmetry[P, M]:
        """One of the symmetries, each as likely as the others."""
        return rng.choice(self._symmetries)

    def canonical(self, state: State[M], /) -> tuple[kit.State[P, M], Symmetry[P, M]]:
        """The one state that stands for all the images of this one, and a symmetry to it.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        position, layout = self._own_state(state).position, self._rulebook.layout
        best = min(
            self._symmetries, key=lambda it: layout.leaves(layout.rearranged(position, it.images))
        )
        return best.transform_state(state), best

    @property
    def kernel(self) -> Kernel[tuple[int, ...]]:
        """The rules as functions of integers, which :mod:`abstract_games.batch` compiles."""
        engine = self._plain_engine
        engine.refresh()
        derived = engine.edition.derived
        if Kernel not in derived:
            derived[Kernel] = kernels.kernel_of(engine, self._packing, self._foresees)
        if (Kernel, type(self)) not in derived:
            derived[Kernel, type(self)] = attrs.evolve(
                derived[Kernel], evaluate=kernel_evaluate(self)
            )
        return cast("Kernel[tuple[int, ...]]", derived[Kernel, type(self)])

    @cached_property
    def _packing(self) -> kernels.Packing:
        return kernels.Packing(self._rulebook.layout.bounds)

    def pack(self, state: State[M], /) -> tuple[int, ...]:
        """A state's position for the kernel. Its layout is private, and no storage format.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        return self._packing.words(self._own_state(state)._values)

    def unpack(self, position: tuple[int, ...], /) -> kit.State[P, M]:
        """The state of a position from :meth:`pack` or the kernel. It is not checked."""
        return self._engine.state_type(self._packing.values(self._engine, position))

    def _own_state(self, state: object) -> kit.State[P, M]:
        if not isinstance(state, kit.State) or state._values[0].rulebook is not self._rulebook:
            raise foreign_state(self, state)
        return state

    def _state_under_any_rules(self, state: object) -> kit.State[P, M]:
        if not isinstance(state, kit.State) or type(state._game) is not self._author:
            raise foreign_state(self, state)
        return state

    def _entry(self, move: M) -> Entry:
        if (entry := self._rulebook.entry(move)) is None:
            raise GameError(self._rulebook.not_a_move(move))
        return entry


G = TypeVar("G", bound="Game[Any, Any]")


def _with_rules(cls: type[G], rules: str) -> G:
    """A game, without a call of any ``__init__`` that its author wrote."""
    from abstract_games.kit.game import Game

    game = object.__new__(cls)
    Game.__init__(game, rules)
    return game
