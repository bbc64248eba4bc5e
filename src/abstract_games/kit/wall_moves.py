"""The kind of move that puts a wall between cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from abstract_games.kit.boards import Board
from abstract_games.kit.moves import Action, MoveKind, Rule
from abstract_games.kit.position import Position
from abstract_games.kit.walls import Wall, Walls

P = TypeVar("P", bound=Position)
M = TypeVar("M")


def wall_moves(
    make: Callable[[str], M],
    conditions: Callable[[P], Iterable[Rule[M]]],
    effect: Callable[[P, Wall], P],
    *,
    length: int = 1,
) -> MoveKind[P, M]:
    """A move for each place where a wall of this length fits. Its conditions allow walls.

    ``make`` gets the wall's name, and ``effect`` the :class:`Wall`.
    """

    def listing(board: Board) -> tuple[Walls, Iterable[Action]]:
        walls = Walls.on(board, length=length).everywhere
        return walls, (Action(make(it.name), it._index, (it,), (it.name,)) for it in walls)

    return MoveKind(conditions, effect, (), listing)
