"""Sets of walls, which stand between the cells of a square grid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import final

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Packed
from abstract_games.core.arguments import whole_number
from abstract_games.core.bits import count_bits
from abstract_games.core.errors import GameError
from abstract_games.core.wording import quoted
from abstract_games.kit.boards import Board
from abstract_games.kit.cells import Cell, Cells, Direction
from abstract_games.kit.grids import EAST, FILES, NORTH, SOUTH, WEST, Grid, HexGrid

SIDES = (NORTH, EAST, SOUTH, WEST)


class Walls(Packed):
    """A set of walls of one length on a square grid. :meth:`on` makes one.

    A wall is named by the cell nearest ``a1`` of those that it touches, and then ``h`` if it runs
    between two ranks or ``v`` if between two files. The set has ``|``, ``&``, ``-``, ``==``, ``in``
    and ``len``, and is true unless it is empty. ``~walls`` is every other place for a wall.
    Iterating gives each :class:`Wall`.

    >>> board = kit.Grid(3, 3)
    >>> walls = kit.Walls.on(board, "a1h", length=2)
    >>> walls.step(board.rank(0), kit.NORTH)
    <Cells c2>
    >>> walls.separating(board.cell("a1"), board.rank(-1))
    <Walls b1h a1v b1v>
    """

    # A bit for each horizontal wall at its cell's index, and above those for each vertical one.
    __slots__ = ("_board", "_length", "_bits")  # noqa: RUF023

    def __init__(self, board: Grid, length: int, bits: int) -> None:
        self._board, self._length, self._bits = board, length, bits

    @staticmethod
    def on(board: Board, names: str | Iterable[str] = (), /, *, length: int = 1) -> Walls:
        """The walls with these names, by default none. Each is ``length`` cells long.

        :raises TypeError: if the board is no square grid.
        :raises GameError: if there is no place for such a wall.
        """
        if not isinstance(board, Grid) or isinstance(board, HexGrid):
            raise TypeError(f"walls need a square grid, unlike {board!r}")
        walls = Walls(board, whole_number("length", length, least=1, most=len(FILES)), 0)
        for name in names.split() if isinstance(names, str) else names:
            if name not in (named := _by_name(board, length)):
                raise GameError(f"{quoted(name)} is not a place for a wall on {board!r}")
            walls |= named[name]
        return walls

    @property
    def length(self) -> int:
        """How many cells each wall is long."""
        return self._length

    @property
    def everywhere(self) -> Walls:
        """A wall in every place where one fits."""
        return Walls(self._board, self._length, _places(self._board, self._length))

    def _own(self, other: Walls) -> int:
        if other._length != self._length or other._board != self._board:
            raise ValueError("walls of two different boards or lengths cannot be combined")
        return other._bits

    def __or__(self, other: Walls) -> Walls:
        return Walls(self._board, self._length, self._bits | self._own(other))

    def __and__(self, other: Walls) -> Walls:
        return Walls(self._board, self._length, self._bits & self._own(other))

    def __sub__(self, other: Walls) -> Walls:
        return Walls(self._board, self._length, self._bits ^ self._bits & self._own(other))

    def __invert__(self) -> Walls:
        return self.everywhere - self

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Walls)
            and self._board == other._board
            and (self._length, self._bits) == (other._length, other._bits)
        )

    def __hash__(self) -> int:
        return hash(self._bits)

    def __contains__(self, wall: Wall) -> bool:
        return self._bits & self._own(wall) != 0

    def __bool__(self) -> bool:
        return self._bits != 0

    def __len__(self) -> int:
        return count_bits(self._bits)

    def __iter__(self) -> Iterator[Wall]:
        rest = self._bits
        while rest:
            bit = bits.lowest(rest)
            rest ^= bit
            yield Wall(self._board, self._length, bit)

    def __str__(self) -> str:
        return " ".join(wall.name for wall in self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>" if self else "<Walls>"

    def _starts(self, along: Direction) -> Cells:
        """The cells that name the walls which run east, or those which run north."""
        part = self._bits if along == EAST else self._bits >> self._board._size
        return Cells(self._board, part & self._board.all._bits)

    def _starting(self, horizontal: Cells, vertical: Cells) -> Walls:
        places = _places(self._board, self._length)
        above = bits.shifted_up(vertical._bits, self._board._size, places)
        return Walls(self._board, self._length, horizontal._bits & places | above)

    def facing(self, direction: Direction, /) -> Cells:
        """The cells that have a wall on this side.

        :raises ValueError: unless the direction is ``NORTH``, ``EAST``, ``SOUTH`` or ``WEST``.
        """
        if direction not in SIDES:
            raise ValueError(f"a wall is to the north, east, south or west, not to {direction}")
        east, north = self._barred()
        before = Cells(self._board, north if direction.files == 0 else east)
        return before if direction in (EAST, NORTH) else before.step(direction.times(-1))

    def _barred(self) -> tuple[int, int]:
        """The bits of the cells that have a wall to the east, and to the north."""
        board, every, east, north = self._board, self._board.all._bits, 0, 0
        for steps in range(self._length):
            east |= bits.shifted_up(self._bits >> board._size, steps * board.files, every)
            north |= bits.shifted_up(self._bits & every, steps, every)
        return east, north

    def _open(self) -> tuple[int, int]:
        """The bits of the cells that one can leave to the east, and to the north."""
        east, north = self._barred()
        return self._board._step(EAST)[1] ^ east, self._board._step(NORTH)[1] ^ north

    def step(self, cells: Cells, direction: Direction, /) -> Cells:
        """As :meth:`Cells.step`, but the cells that meet a wall are dropped too.

        :raises ValueError: unless the direction is ``NORTH``, ``EAST``, ``SOUTH`` or ``WEST``.
        """
        return (cells - self.facing(direction)).step(direction)

    def neighbours(self, cells: Cells, /) -> Cells:
        """The cells that share a side with one of these, with no wall on that side."""
        return Cells(self._board, _beside(self._board, self._board._own(cells), *self._open()))

    def flood(self, start: Cells, within: Cells) -> Cells:
        """As :meth:`Board.flood`, by the steps of :meth:`neighbours`."""
        reached = start & within
        while (wider := reached | self.neighbours(reached) & within) != reached:
            reached = wider
        return reached

    def joins(self, one: Cells, other: Cells, /) -> bool:
        """Whether there is a way from one set of cells to the other that crosses no wall."""
        board, (east, north) = self._board, self._open()
        reached, goal = board._own(one), board._own(other)
        while not reached & goal:
            wider = reached | _beside(board, reached, east, north)
            if wider == reached:
                return False
            reached = wider
        return True

    def overlapping(self) -> Walls:
        """The places where a wall would lie along one of these, wholly or in part."""
        east, north = (Cells(self._board, it) for it in self._barred())
        return self._barring(east, north)

    def _barring(self, east: Cells, north: Cells) -> Walls:
        """The places where a wall would be to the east of one set, or to the north of the other."""
        length = self._length
        return self._starting(_spread(north, WEST, length), _spread(east, SOUTH, length))

    def crossing(self) -> Walls:
        """The places where a wall would pass through one of these."""
        joints = self._length - 1
        across = _spread(_spread(self._starts(NORTH), NORTH, joints), WEST, joints)
        upright = _spread(_spread(self._starts(EAST), EAST, joints), SOUTH, joints)
        return self._starting(across, upright)

    def separating(self, one: Cells, other: Cells, /, among: Walls | None = None) -> Walls:
        """The places where one more wall would leave no way from one set of cells to the other.

        :param among: the only places to try, which saves time.
        """
        tried = self.everywhere if among is None else among
        if not (way := self._way(one, other)):
            return tried
        in_the_way = self._barring(way & way.step(WEST), way & way.step(SOUTH))
        found = Walls(self._board, self._length, 0)
        for wall in tried & in_the_way & self._closing():
            if not (self | wall).joins(one, other):
                found |= wall
        return found

    def _way(self, one: Cells, other: Cells) -> Cells:
        """The cells of one shortest way between two sets, if there is any."""
        board, (east, north) = self._board, self._open()
        start, goal = board._own(one), board._own(other)
        # Cells are sorted by their distance modulo 3, which is enough to tell the way back.
        front, latest, previous, oldest = start, start, 0, 0
        while not front & goal:
            wider = _beside(board, front, east, north)
            if not (front := wider ^ wider & (latest | previous | oldest)):
                return board.none
            latest, previous, oldest = oldest | front, latest, previous
        way = cell = bits.lowest(front & goal)
        while not cell & start:
            cell = bits.lowest(_beside(board, cell, east, north) & previous)
            way, latest, previous, oldest = way | cell, previous, oldest, latest
        return Cells(board, way)

    def _closing(self) -> Walls:
        """The places that touch walls or the edge at two points, as any must that parts cells."""
        east, north = (Cells(self._board, it) for it in self._open())
        free = east & north & east.step(SOUTH) & north.step(WEST)  # by their north-east corners
        return self._starting(self._held_twice(free, WEST), self._held_twice(free, SOUTH))

    def _held_twice(self, free: Cells, back: Direction) -> Cells:
        once = twice = self._board.none
        for steps in range(-1, self._length):
            held = ~free.step(back.times(steps))
            once, twice = once | held, twice | once & held
        return twice

    def _rearranged(self, images: Sequence[int]) -> Walls:
        board, found = self._board, 0
        for wall in self:
            along, over = (EAST, NORTH) if wall.is_horizontal else (NORTH, EAST)
            near = _spread(wall.cell, along, self._length)
            one, other = (it._rearranged(images).first().index for it in (near, near.step(over)))
            is_horizontal = one % board.files == other % board.files
            found |= 1 << min(one, other) + (0 if is_horizontal else board._size)
        return Walls(board, self._length, found)


@final
class Wall(Walls):
    """One wall. It is also the set of just that wall, so ``walls | wall`` needs no wrapping."""

    __slots__ = ()

    @property
    def _index(self) -> int:
        return bits.index_of(self._bits)

    @property
    def cell(self) -> Cell:
        """The cell nearest ``a1`` of those that it touches."""
        return self._board[self._index % self._board._size]

    @property
    def is_horizontal(self) -> bool:
        """Whether it runs east between two ranks, and not north between two files."""
        return self._index < self._board._size

    @property
    def name(self) -> str:
        """Its name, such as ``c3h``, which ``str()`` also gives."""
        return self.cell.name + ("h" if self.is_horizontal else "v")


def _spread(cells: Cells, direction: Direction, length: int) -> Cells:
    """The rows of this length that start on these cells."""
    found = cells if length else cells._board.none
    for steps in range(1, length):
        found |= cells.step(direction.times(steps))
    return found


def _beside(board: Grid, cells: int, east: int, north: int) -> int:
    """The neighbours of cells, given those that are open to the east and to the north."""
    every, files = board.all._bits, board.files
    onward = bits.shifted_up(cells & east, 1, every) | bits.shifted_up(cells & north, files, every)
    return onward | cells >> 1 & east | cells >> files & north


def _places(board: Grid, length: int) -> int:
    return _counted_places(board, length)  # the compiler takes a plain function, but no cache


@cache
def _counted_places(board: Grid, length: int) -> int:
    across = board.line_starts(board.all.step(SOUTH), length, EAST)
    upright = board.line_starts(board.all.step(WEST), length, NORTH)
    return across._bits | upright._bits << board._size


@cache
def _by_name(board: Grid, length: int) -> dict[str, Wall]:
    return {wall.name: wall for wall in Walls(board, length, _places(board, length))}
