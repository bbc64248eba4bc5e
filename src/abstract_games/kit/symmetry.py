"""Rearranging a board's cells in a way that leaves the rules as they are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar, cast, final

import attrs

from abstract_games.core import protocols
from abstract_games.core.errors import GameError
from abstract_games.kit.boards import Board
from abstract_games.kit.cells import Cells
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Entry
from abstract_games.kit.state import State

if TYPE_CHECKING:
    from abstract_games.kit.game import Game

P = TypeVar("P", bound=Position)
M = TypeVar("M")
T = TypeVar("T")

Images = tuple[int, ...]

# Each acts on a cell's place in the picture, about the board's centre.
_MOTIONS: dict[str, Callable[[float, float], tuple[float, float]]] = {
    "mirror": lambda x, y: (-x, y),
    "flip": lambda x, y: (x, -y),
    "quarter-turn": lambda x, y: (-y, x),
    "half-turn": lambda x, y: (-x, -y),
    "diagonal": lambda x, y: (y, x),
    "other-diagonal": lambda x, y: (-y, -x),
}


def generated(board: Board, names: Iterable[str]) -> list[Images]:
    """Every way to rearrange the cells by these motions, one after another; the identity first."""
    motions = [_images(board, name) for name in names]
    found = [tuple(range(len(board)))]
    for images in found:
        for motion in motions:
            if (combined := tuple(motion[index] for index in images)) not in found:
                found.append(combined)
    return found


def _images(board: Board, name: str) -> Images:
    if name not in _MOTIONS:
        raise TypeError(f"{name!r} is no motion of a board: choose from {', '.join(_MOTIONS)}")
    mid_x, mid_y = ((min(axis) + max(axis)) / 2 for axis in zip(*board._places, strict=True))
    centred = [(x - mid_x, y - mid_y) for x, y in board._places]
    at = {(round(x, 3), round(y, 3)): index for index, (x, y) in enumerate(centred)}
    moved = [(round(x, 3), round(y, 3)) for x, y in (_MOTIONS[name](*it) for it in centred)]
    if not set(moved) <= at.keys():
        raise TypeError(f"a {name} does not bring {board!r} onto itself")
    return tuple(at[place] for place in moved)


@final
@attrs.frozen(slots=False)
class Symmetry(Generic[P, M]):
    """One of :attr:`Game.symmetries`."""

    _game: Game[P, M]
    images: tuple[int, ...]
    """For each cell, by its index, the index of the cell where it goes."""

    def transform_cell(self, cell: str, /) -> str:
        """Where a cell goes, by name.

        :raises GameError: if there is no such cell.
        """
        board = self._game.board
        return board.names[self.images[board.cell(cell).index]]

    def transform_state(self, state: protocols.State[M], /) -> State[P, M]:
        """The state with everything on the board moved.

        :raises InvalidStateError: if the state is of another game or rule set.
        """
        own = self._game._own_state(state)
        layout = self._game._rulebook.layout
        return cast("State[P, M]", own._engine.state(layout.rearranged(own.position, self.images)))

    def transform_move(self, move: M, /) -> M:
        """The same move on the rearranged board.

        :raises GameError: if it is not a move of this game, or the game has no such image of it.
        """
        return self._game.move_at(self.transform_action(self._game.action_index(move)))

    def transform_action(self, action: int, /) -> int:
        """As :meth:`transform_move`, for an action index.

        :raises TypeError: if the index is no whole number.
        :raises ValueError: if it is out of range.
        """
        book = self._game._rulebook
        entry = book.entries[self._game.action_index(self._game.move_at(action))]
        cells = tuple(sum(1 << self.images[it.index] for it in each) for each in entry.action.cells)
        for order in (cells, cells[::-1]):
            if (image := self._game._actions_by_cells.get(key_of(entry, order))) is not None:
                return image
        raise GameError(f"{self._game.name} has no move that is the image of {entry.action.move}")

    def transform_observation(self, observation: Sequence[T], /) -> tuple[T, ...]:
        """The observation of the rearranged state, from that of the original.

        :raises ValueError: if it has the wrong length.
        """
        if len(observation) != len(self._sources):
            raise ValueError(
                f"an observation has {len(self._sources)} values, not {len(observation)}"
            )
        return tuple(observation[source] for source in self._sources)

    @cached_property
    def _sources(self) -> list[int]:
        back, planes = self.inverse().images, self._game._plane_count
        if self._game.planes_last:
            return [cell * planes + plane for cell in back for plane in range(planes)]
        return [plane * len(back) + cell for plane in range(planes) for cell in back]

    def inverse(self) -> Symmetry[P, M]:
        """The symmetry that undoes this one."""
        return Symmetry(
            self._game, tuple(sorted(range(len(self.images)), key=self.images.__getitem__))
        )


def key_of(entry: Entry[P, M], cells: tuple[int, ...] | None = None) -> object:
    """What a move and its image have in common, with the cells of one of them."""
    own: tuple[Cells, ...] = entry.action.cells
    kind = entry.family.kind
    what = (type(entry.action.move), kind.effect, kind.given) if own else entry.number
    return what, tuple(each._bits for each in own) if cells is None else cells
