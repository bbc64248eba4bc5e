"""Boards of files and ranks."""

from __future__ import annotations

from functools import cached_property
from typing import ClassVar, Literal

from abstract_games.compiler import bits
from abstract_games.core.arguments import whole_number
from abstract_games.kit.boards import Board, Place
from abstract_games.kit.cells import Cell, Cells, Direction, shifted

FILES = "abcdefghijklmnopqrstuvwxyz"

EAST, NORTH_EAST, NORTH = Direction(1, 0), Direction(1, 1), Direction(0, 1)
WEST, SOUTH_WEST, SOUTH = Direction(-1, 0), Direction(-1, -1), Direction(0, -1)
NORTH_WEST, SOUTH_EAST = Direction(-1, 1), Direction(1, -1)


class Grid(Board):
    """Squares named as in chess, ordered ``a1``, ``b1``, ... rank by rank. Up to 26 by 26.

    :param first_rank: where rank 1 is drawn. ``NORTH`` leads to the higher ranks either way.
    """

    files: int
    """How many columns there are."""
    ranks: int
    """How many rows there are."""
    axes: ClassVar[tuple[Direction, ...]] = (EAST, NORTH, NORTH_EAST, NORTH_WEST)
    """One direction for each way that a line can run."""
    directions: tuple[Direction, ...]
    """The steps to a cell's neighbours."""

    def __init__(
        self, files: int, ranks: int, *, first_rank: Literal["bottom", "top"] = "bottom"
    ) -> None:
        self.files = whole_number("files", files, least=1, most=len(FILES))
        self.ranks = whole_number("ranks", ranks, least=1, most=len(FILES))
        if first_rank not in ("bottom", "top"):
            raise ValueError(f"first_rank is 'bottom' or 'top', not {first_rank!r}")
        self._down = 1 if first_rank == "top" else -1
        self.directions = (*self.axes, *(axis.times(-1) for axis in self.axes))
        self._runs: dict[tuple[int, Direction], tuple[tuple[int, ...], int]] = {}
        self._steps: dict[Direction, tuple[int, int]] = {}
        squares = [(file, rank) for rank in range(ranks) for file in range(files)]
        names = (f"{FILES[file]}{rank + 1}" for file, rank in squares)
        super().__init__(names, (self._place(file, rank) for file, rank in squares))

    def _place(self, file: int, rank: int) -> Place:
        return file, rank * self._down

    def at(self, file: int, rank: int) -> Cell:
        """The cell on this file and rank. Both count from 0, or back from the last, which is -1.

        :raises IndexError: if that is off the board.
        """
        return self[range(self.ranks)[rank] * self.files + range(self.files)[file]]

    def coordinates(self, cell: Cell, /) -> tuple[int, int]:
        """A cell's file and rank, from 0."""
        index = self._index_of(cell)
        return index % self.files, index // self.files

    def file(self, file: int, /) -> Cells:
        """A whole column, counted as for :meth:`at`."""
        return self._files[file]

    def rank(self, rank: int, /) -> Cells:
        """A whole row, counted as for :meth:`at`."""
        return self._ranks[rank]

    def between(self, one: Cell, other: Cell, /) -> Cells:
        """The cell that is halfway from one cell to another, or no cell if none is."""
        (file, rank), (other_file, other_rank) = self.coordinates(one), self.coordinates(other)
        if (file + other_file) % 2 or (rank + other_rank) % 2:
            return self.none
        return self[(one.index + other.index) // 2]

    def beyond(self, start: Cell, neighbour: Cell, /) -> Cells:
        """The next cell on the way from a cell through its neighbour, or no cell at an edge."""
        return Cells(
            self, self._beyond[self._index_of(start) * self._size + self._index_of(neighbour)]
        )

    def line_starts(self, cells: Cells, length: int, axis: Direction) -> Cells:
        """The cells from which ``length`` of the given ones follow each other along an axis."""
        return Cells(self, self._line_starts(self._own(cells), length, axis))

    def _line_starts(self, starts: int, length: int, axis: Direction) -> int:
        offsets, sources = self._run(length, axis)
        for offset in offsets:
            starts &= starts >> offset if offset >= 0 else bits.shifted_up(starts, -offset, starts)
        return starts & sources

    def _run(self, length: int, axis: Direction) -> tuple[tuple[int, ...], int]:
        """The shifts that find a line of this length, and the cells where one can start."""
        if (length, axis) not in self._runs:
            offsets = tuple(self._step(axis)[0] * steps for steps in _doublings(length))
            sources = self._step(axis.times(length - 1))[1]
            self._runs[length, axis] = offsets if sources else (), sources
        return self._runs[length, axis]

    def lines(self, cells: Cells, length: int) -> Cells:
        """Those of the cells that are part of ``length`` of them in an unbroken line."""
        own, found = self._own(cells), 0
        for axis in self.axes:
            starts = self._line_starts(own, length, axis)
            for steps in range(min(length, len(FILES))):
                found |= shifted(starts, self._step(axis)[0] * steps, own)
        return Cells(self, found)

    def has_line(self, cells: Cells, length: int, through: Cell | None = None) -> bool:
        """Whether :meth:`lines` finds any, or finds the cell ``through``."""
        if through is not None:
            return through in self.lines(cells, length)
        own, starts = self._own(cells), 0
        for axis in self.axes:
            starts |= self._line_starts(own, length, axis)
        return starts != 0

    def _neighbours(self, cells: Cells) -> Cells:
        sideways = cells.step(EAST) | cells.step(WEST)
        return sideways | (cells | sideways).step(NORTH) | (cells | sideways).step(SOUTH)

    def _step(self, direction: Direction) -> tuple[int, int]:
        if direction not in self._steps:
            files, ranks = direction
            row = sum(1 << file for file in range(self.files) if 0 <= file + files < self.files)
            staying = (rank for rank in range(self.ranks) if 0 <= rank + ranks < self.ranks)
            sources = sum(row << rank * self.files for rank in staying)
            self._steps[direction] = ranks * self.files + files, sources
        return self._steps[direction]

    @cached_property
    def _adjacent(self) -> bits.BitImages:
        return bits.BitImages([self._neighbours(cell)._bits for cell in self._cells])

    @cached_property
    def _beyond(self) -> tuple[int, ...]:
        table = [0] * len(self) ** 2
        for start in self._cells:
            for direction in self.directions:
                if far := start.step(direction.times(2)):
                    table[start.index * len(self) + start.step(direction).first().index] = far._bits
        return tuple(table)

    @cached_property
    def _ranks(self) -> tuple[Cells, ...]:
        first = bits.ones(self.files)
        return tuple(Cells(self, first << rank * self.files) for rank in range(self.ranks))

    @cached_property
    def _files(self) -> tuple[Cells, ...]:
        first = sum(1 << rank * self.files for rank in range(self.ranks))
        return tuple(Cells(self, first << file) for file in range(self.files))


def _doublings(length: int) -> tuple[int, ...]:
    """The shifts by which runs of one cell grow to this length, each at most doubling them."""
    return (*_doublings(length - length // 2), length // 2) if length > 1 else ()


class HexGrid(Grid):
    """A rhombus of hexagons. Rank 1 is at the top, and each rank lies half a cell further right.

    A cell has six neighbours: ``c3`` has ``b3``, ``d3``, ``c2``, ``d2``, ``b4`` and ``c4``.
    """

    axes = (EAST, NORTH, NORTH_WEST)

    def __init__(self, files: int, ranks: int) -> None:
        super().__init__(files, ranks, first_rank="top")

    def _place(self, file: int, rank: int) -> Place:
        return file + rank / 2, rank * 3**0.5 / 2

    def _neighbours(self, cells: Cells) -> Cells:
        east, west = cells.step(EAST), cells.step(WEST)
        return east | west | (cells | west).step(NORTH) | (cells | east).step(SOUTH)
