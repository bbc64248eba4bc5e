"""The kind of move that puts a wall between cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from abstract_games.kit.boards import Board
from abstract_games.kit.moves import Action, MoveKind, Rule
from abstract_games.kit.position import Position
from abstract_games.kit.walls import Wall, Walls

P = TypeVar("P", bound=Position)
M = TypeVar("M")
Given = TypeVarTuple("Given")


def wall_moves(
    make: Callable[[*Given, str], M],
    conditions: Callable[[P, *Given], Iterable[Rule[M]]],
    effect: Callable[[P, *Given, Wall], P],
    *given: *Given,
    length: int = 1,
) -> MoveKind[P, M]:
    """A move for each place where a wall of this length fits. Its conditions allow walls.

    The other parameters are those of :func:`cell_moves`, with a :class:`Wall` for the cell.
    """

    def listing(board: Board) -> tuple[Walls, Iterable[Action]]:
        walls = Walls.on(board, length=length).everywhere
        return walls, (Action(make(*given, it.name), it._index, (it,), (it.name,)) for it in walls)

    return MoveKind(conditions, effect, given, listing)
