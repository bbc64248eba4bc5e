"""Boards of files and ranks."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from typing import Literal

from abstract_games.compiler import bits
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError
from abstract_games.core.wording import quoted
from abstract_games.kit.boards import Board, Place
from abstract_games.kit.cells import Cell, Cells, Direction, shifted

FILES = "abcdefghijklmnopqrstuvwxyz"

EAST, NORTH_EAST, NORTH = Direction(1, 0), Direction(1, 1), Direction(0, 1)
WEST, SOUTH_WEST, SOUTH = Direction(-1, 0), Direction(-1, -1), Direction(0, -1)
NORTH_WEST, SOUTH_EAST = Direction(-1, 1), Direction(1, -1)


class Grid(Board):
    """Squares named as in chess, ordered ``a1``, ``b1``, ... rank by rank. Up to 26 by 26.

    :param first_rank: where rank 1 is drawn. ``NORTH`` leads to the higher ranks either way.
    :param diagonals: whether cells that touch at a corner are neighbours, and can be in a line.
    :param holes: the squares that are left out: their letters and numbers, or a function that says
        whether a file and rank, both from 0, are a hole.
    :param letters: the files' letters, if they are not the alphabet's first.
    :param names: a function that gives a name of your own to the cell on a file and rank.
    :raises GameError: if a hole is off the board, or two cells get the same name.
    """

    files: int
    """How many columns there are."""
    ranks: int
    """How many rows there are."""
    letters: str
    """The letter of each file. There are none if the cells have names of their own."""
    axes: tuple[Direction, ...] = (EAST, NORTH, NORTH_EAST, NORTH_WEST)
    """One direction for each way that a line can run."""
    directions: tuple[Direction, ...]
    """The steps to a cell's neighbours."""

    _corners_of_a_cell = 4

    def __init__(
        self,
        files: int,
        ranks: int,
        *,
        first_rank: Literal["bottom", "top"] = "bottom",
        diagonals: bool = True,
        holes: str | Iterable[str] | Callable[[int, int], bool] = (),
        letters: str = FILES,
        names: Callable[[int, int], str] | None = None,
    ) -> None:
        self.files = whole_number("files", files, least=1, most=len(FILES))
        self.ranks = whole_number("ranks", ranks, least=1, most=len(FILES))
        if first_rank not in ("bottom", "top"):
            raise ValueError(f"first_rank is 'bottom' or 'top', not {first_rank!r}")
        if not isinstance(letters, str) or len({*letters[:files]} & {*FILES}) < files:
            raise ValueError(f"{files} files need {files} small letters, not {quoted(letters)}")
        if not isinstance(diagonals, bool):
            raise TypeError(f"diagonals is True or False, not {quoted(diagonals)}")
        self._down = 1 if first_rank == "top" else -1
        self.letters = "" if names else letters[:files]
        self.axes = self.axes if diagonals else (EAST, NORTH)
        self.directions = (*self.axes, *(axis.times(-1) for axis in self.axes))
        self._axis_runs: dict[int, tuple[tuple[tuple[int, ...], int], ...]] = {}
        self._runs: dict[tuple[int, Direction], tuple[tuple[int, ...], int]] = {}
        self._steps: dict[Direction, tuple[int, int]] = {}
        self._turnings: dict[tuple[int, int], tuple[tuple[int, int], ...]] = {}
        squares = {(f, r): f"{letters[f]}{r + 1}" for r in range(ranks) for f in range(files)}
        left_out = _left_out(squares, holes)
        super().__init__(
            (None if at in left_out else names(*at) if names else squares[at] for at in squares),
            (self._place(*at) for at in squares),
        )
        self._rectangle = bits.ones(self._size)
        first_file = sum(1 << rank * files for rank in range(ranks))
        self._past_first_file = self._rectangle ^ first_file
        self._before_last_file = self._rectangle ^ first_file << files - 1

    def _axes(self) -> tuple[Direction, ...]:
        return self.axes

    def _place(self, file: int, rank: int) -> Place:
        return file, rank * self._down

    def at(self, file: int, rank: int) -> Cell:
        """The cell on this file and rank. Both count from 0, or back from the last, which is -1.

        :raises IndexError: if that is off the board, or a hole.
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

    def where(self, test: Callable[[int, int], bool], /) -> Cells:
        """The cells whose file and rank pass a test. In rules, keep it in a ``cached_property``."""
        return Cells(self, sum(cell._bits for cell in self.all if test(*self.coordinates(cell))))

    def between(self, one: Cell, other: Cell, /) -> Cells:
        """The cell that is halfway from one cell to another, or no cell if none is."""
        (file, rank), (other_file, other_rank) = self.coordinates(one), self.coordinates(other)
        if (file + other_file) % 2 or (rank + other_rank) % 2:
            return self.none
        return self._cells[(one.index + other.index) // 2]

    def beyond(self, start: Cell, neighbour: Cell, /) -> Cells:
        """The next cell on the way from a cell through its neighbour, or no cell at an edge."""
        return Cells(
            self, self._beyond[self._index_of(start) * self._size + self._index_of(neighbour)]
        )

    def line_starts(self, cells: Cells, length: int, axis: Direction) -> Cells:
        """The cells from which ``length`` of the given ones follow each other along an axis."""
        return Cells(self, self._line_starts(self._own(cells), length, axis))

    def _line_starts(self, starts: int, length: int, axis: Direction) -> int:
        return _run_starts(starts, *self._run(length, axis))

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
        own, found = self._own(cells), 0
        for offsets, sources in self._runs_along_axes(length):
            found |= _run_starts(own, offsets, sources)
        return found != 0

    def _runs_along_axes(self, length: int) -> tuple[tuple[tuple[int, ...], int], ...]:
        if length not in self._axis_runs:
            self._axis_runs[length] = tuple(self._run(length, axis) for axis in self.axes)
        return self._axis_runs[length]

    def _neighbours(self, cells: Cells) -> Cells:
        # In the whole rectangle, since the way to a diagonal neighbour may lead through a hole.
        east = bits.shifted_up(cells._bits, 1, self._past_first_file)
        west = cells._bits >> 1 & self._before_last_file
        up = down = cells._bits
        if NORTH_EAST in self.axes:
            up, down = up | east, down | west
        if NORTH_WEST in self.axes:
            up, down = up | west, down | east
        found = east | west | bits.shifted_up(up, self.files, self._rectangle) | down >> self.files
        return Cells(self, found & self.all._bits)

    def _shared_neighbours(self, cells: Cells) -> Cells:
        once = twice = self.none
        for direction in self.directions:
            stepped = cells.step(direction)
            once, twice = once | stepped, twice | once & stepped
        return twice

    def _step(self, direction: Direction) -> tuple[int, int]:
        if direction not in self._steps:
            (files, ranks), cells = direction, self.all._bits
            row = sum(1 << file for file in range(self.files) if 0 <= file + files < self.files)
            staying = (rank for rank in range(self.ranks) if 0 <= rank + ranks < self.ranks)
            offset = ranks * self.files + files
            if sources := sum(row << rank * self.files for rank in staying):
                sources &= cells & (cells >> offset if offset >= 0 else cells << -offset)
            self._steps[direction] = offset, sources
        return self._steps[direction]

    def _turning(self, part: Cells, turns: int) -> tuple[tuple[int, int], ...]:
        if (key := (self._own(part), turns)) not in self._turnings:
            angle = 2 * math.pi * operator.index(turns) / self._corners_of_a_cell
            cos, sin = math.cos(angle), math.sin(angle)
            images = self._images(lambda x, y: (x * cos - y * sin, x * sin + y * cos), part)
            if images is None:
                raise ValueError(f"{quoted(part)} does not come onto itself when it is turned")
            shifts: dict[int, int] = {}
            for cell in self.all:
                offset = images[cell.index] - cell.index
                shifts[offset] = shifts.get(offset, 0) | cell._bits
            self._turnings[key] = tuple(shifts.items())
        return self._turnings[key]

    @cached_property
    def border(self) -> Cells:
        """The cells that lack a neighbour, as they are at an edge or beside a hole."""
        inner = self.all
        for direction in self.directions:
            inner &= self.all.step(direction)
        return ~inner

    @cached_property
    def _adjacent(self) -> bits.BitImages:
        return bits.BitImages([self._neighbours(cell)._bits for cell in self._cells])

    @cached_property
    def _beyond(self) -> tuple[int, ...]:
        table = [0] * self._size**2
        for start in self._cells:
            for direction in self.directions:
                if near := start.step(direction):
                    table[start.index * self._size + near.first().index] = near.step(
                        direction
                    )._bits
        return tuple(table)

    @cached_property
    def _ranks(self) -> tuple[Cells, ...]:
        first = bits.ones(self.files)
        return tuple(
            Cells(self, first << rank * self.files) & self.all for rank in range(self.ranks)
        )

    @cached_property
    def _files(self) -> tuple[Cells, ...]:
        first = sum(1 << rank * self.files for rank in range(self.ranks))
        return tuple(Cells(self, first << file) & self.all for file in range(self.files))


def _left_out(
    squares: dict[tuple[int, int], str], holes: str | Iterable[str] | Callable[[int, int], bool]
) -> set[tuple[int, int]]:
    if callable(holes):
        return {at for at in squares if holes(*at)}
    named = set(holes.split() if isinstance(holes, str) else holes)
    if unknown := named - set(squares.values()):
        raise GameError(f"the hole {quoted(min(unknown))} is not on the board")
    return {at for at, name in squares.items() if name in named}


def _run_starts(starts: int, offsets: tuple[int, ...], sources: int) -> int:
    for offset in offsets:
        starts &= starts >> offset if offset >= 0 else bits.shifted_up(starts, -offset, starts)
    return starts & sources


def _doublings(length: int) -> tuple[int, ...]:
    """The shifts by which runs of one cell grow to this length, each at most doubling them."""
    return (*_doublings(length - length // 2), length // 2) if length > 1 else ()


class HexGrid(Grid):
    """A rhombus of hexagons. Rank 1 is at the top, and each rank lies half a cell further right.

    A cell has six neighbours: ``c3`` has ``b3``, ``d3``, ``c2``, ``d2``, ``b4`` and ``c4``.
    The parameters are those of :class:`Grid`.
    """

    axes = (EAST, NORTH, NORTH_WEST)
    _corners_of_a_cell = 6

    def __init__(
        self,
        files: int,
        ranks: int,
        *,
        holes: str | Iterable[str] | Callable[[int, int], bool] = (),
        letters: str = FILES,
        names: Callable[[int, int], str] | None = None,
    ) -> None:
        super().__init__(files, ranks, first_rank="top", holes=holes, letters=letters, names=names)

    def _place(self, file: int, rank: int) -> Place:
        return file + rank / 2, rank * 3**0.5 / 2


class Hexagon(HexGrid):
    """A hexagon of hexagons, with up to 13 cells on a side. ``a1`` is its top left corner.

    Each rank lies half a cell further left than the one above, so ``c3`` has the neighbours
    ``b2``, ``c2``, ``b3``, ``d3``, ``c4`` and ``d4``. The keywords are those of :class:`Grid`.

    >>> kit.Hexagon(2).corners
    <Cells a1 b1 a2 c2 b3 c3>
    """

    axes = (EAST, NORTH, NORTH_EAST)
    sides: tuple[Cells, ...]
    """The six sides, clockwise from the top. Each includes its two corners."""
    corners: Cells
    """The six corners."""

    def __init__(
        self,
        side: int,
        *,
        holes: str | Iterable[str] | Callable[[int, int], bool] = (),
        letters: str = FILES,
        names: Callable[[int, int], str] | None = None,
    ) -> None:
        across = 2 * whole_number("side", side, least=2, most=(len(FILES) + 1) // 2) - 1
        rhombus = HexGrid(across, across, holes=holes, letters=letters)

        def is_hole(file: int, rank: int) -> bool:
            return abs(file - rank) >= side or not rhombus.names[rank * across + file]

        super().__init__(across, across, holes=is_hole, letters=letters, names=names)
        upper_right = self.where(lambda file, rank: file - rank == side - 1)
        lower_left = self.where(lambda file, rank: rank - file == side - 1)
        self.sides = (
            self.rank(0),
            upper_right,
            self.file(-1),
            self.rank(-1),
            lower_left,
            self.file(0),
        )
        self.corners = self.none
        for one, other in pairwise((*self.sides, self.sides[0])):
            self.corners |= one & other

    def _place(self, file: int, rank: int) -> Place:
        return file - rank / 2, rank * 3**0.5 / 2
