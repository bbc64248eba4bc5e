"""A position's field of walls: how it is packed, written, read and observed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from abstract_games.core.player import Player
from abstract_games.kit.fields import Field, Plane
from abstract_games.kit.motions import Rearrangement
from abstract_games.kit.position import Position
from abstract_games.kit.walls import SIDES, Walls


class WallsField(Field[Walls]):
    kind = Walls

    def __init__(self, name: str, start: Walls) -> None:
        super().__init__(name, start._board)
        self._grid, self._length = start._board, start.length
        self.bounds = (start.everywhere._bits,)

    def leaves(self, value: Walls) -> tuple[int, ...]:
        if not isinstance(value, Walls) or self._is_elsewhere(value._board):
            raise self._wrong(value)
        if value._length != self._length:
            raise self._wrong(value)
        return (value._bits,)

    def value(self, leaves: Sequence[int]) -> Walls:
        return Walls(self._grid, self._length, leaves[0])

    def planes(self, value: Walls) -> tuple[Plane, ...]:
        return tuple([value.facing(side) for side in SIDES])

    def write(self, value: Walls, mover: Player) -> str:
        return "+".join(wall.name for wall in value) or "-"

    def read(self, text: str, mover: Player) -> Walls:
        names = [] if text == "-" else text.lower().split("+")
        return Walls.on(self._grid, names, length=self._length)

    def rearranged(self, leaf: int, by: Rearrangement) -> int:
        return self.value([leaf])._rearranged(by.images)._bits

    def _side_images(self, images: Sequence[int]) -> tuple[int, ...]:
        """Which of a cell's sides each becomes."""
        grid, found = self._grid, []
        for plane, side in enumerate(SIDES):
            if ends := grid.all.step(side):
                end = ends.first()
                one, other = (it._rearranged(images) for it in (end.step(side.times(-1)), end))
                found += [at for at, it in enumerate(SIDES) if one.step(it) == other]
            else:
                found.append(plane)
        return tuple(found)


def plane_images(fields: Iterable[Field[Any]], start: Position, images: Sequence[int]) -> list[int]:
    """Which plane each becomes under a symmetry. Only those of walls change places."""
    found: list[int] = []
    for field in fields:
        own: Sequence[int] = range(len(field.planes(getattr(start, field.name))))
        if isinstance(field, WallsField):
            own = field._side_images(images)
        found += [len(found) + plane for plane in own]
    return found
