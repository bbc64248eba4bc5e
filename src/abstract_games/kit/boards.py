"""What every board has, and the boards that are no grids."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Pure
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError
from abstract_games.core.wording import quoted
from abstract_games.kit.cells import Cell, Cells, Direction, Pairs, require_board
from abstract_games.kit.piles import Counts, Stacks

MOST_CELLS = 676
TALLEST_STACK = 32

Place = tuple[float, float]
"""Where a cell is drawn, in cell widths: to the right, and down."""


class Board(Pure):
    """Named cells in a fixed order. ``len(board)`` counts them, and ``board[i]`` has the index i.

    Make a :class:`Grid`, a :class:`HexGrid`, a :class:`Hexagon`, :class:`Points`, a :class:`Row`
    or :class:`Pits`.
    """

    names: tuple[str, ...]
    """The name for each index. A hole in a grid keeps its index, and its name is empty."""
    all: Cells
    """Every cell."""
    none: Cells
    """The empty set of cells."""

    def __init__(
        self,
        names: Iterable[str | None],
        places: Iterable[Place],
        lines: Iterable[Sequence[str]] = (),
    ) -> None:
        names = tuple(names)
        self._size, self._places = len(names), tuple(places)
        self._named: dict[str, Cell] = {}
        for index, name in enumerate(names):
            if name is None:
                continue
            if (
                not isinstance(name, str)
                or not re.fullmatch("[a-z0-9]+", name)
                or name in self._named
            ):
                raise GameError(
                    f"{quoted(name)} cannot name a cell: use small letters and digits, once each"
                )
            self._named[name] = Cell(self, 1 << index, index)
        whole_number("a board's number of cells", len(self._named), least=1, most=MOST_CELLS)
        self.names = tuple(name or "" for name in names)
        # In the place of a hole is a cell without a bit, so that tables by index have one type.
        self._cells = tuple(
            self._named[name] if name else Cell(self, 0, index) for index, name in enumerate(names)
        )
        self._strides_along: dict[Direction, tuple[tuple[int, int], ...]] = {}
        self._stretches_through: dict[int, tuple[tuple[Cells, ...], ...]] = {}
        self._lines = tuple(tuple(map(self.cell, line)) for line in lines)
        self.all, self.none = Cells(self, sum(cell._bits for cell in self._cells)), Cells(self, 0)
        self._has_holes = None in names

    def __len__(self) -> int:
        return len(self._named)

    def __iter__(self) -> Iterator[Cell]:
        yield from self.all

    def __getitem__(self, index: int) -> Cell:
        cell = self._cells[index]
        if self._has_holes and not cell:
            raise IndexError(f"{self!r} has a hole there, not a cell")
        return cell

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, Board) and other._geometry == self._geometry)

    @cached_property
    def _geometry(self) -> str:
        lines = [[cell.index for cell in line] for line in self._lines]
        return repr((type(self).__name__, self.names, self._places, lines, self._axes()))

    def _axes(self) -> tuple[Direction, ...]:
        return ()

    def __fingerprint__(self) -> str:
        return self._geometry

    def __hash__(self) -> int:
        return hash(self.names)

    def __repr__(self) -> str:
        first, last = next(iter(self._named)), next(reversed(self._named))
        return f"<{type(self).__name__} {first} to {last}>"

    def cell(self, name: str, /) -> Cell:
        """The cell with this name.

        :raises GameError: if there is none.
        """
        if name not in self._named:
            raise GameError(f"{quoted(name)} is not a cell of {self!r}")
        return self._named[name]

    def cells(self, names: str | Iterable[str], /) -> Cells:
        """The cells with these names, which may be one text with spaces between them.

        :raises GameError: if one is no cell.
        """
        listed = names.split() if isinstance(names, str) else names
        return Cells(self, sum({self.cell(name)._bits for name in listed}))

    def stacks(self, tallest: int) -> Stacks:
        """An empty stack on each cell, with room for up to 32 pieces."""
        return Stacks(self, whole_number("tallest", tallest, least=1, most=TALLEST_STACK), 0, 0)

    def counts(self, each: int = 0, on: Cells | None = None) -> Counts:
        """The same count on every cell, or on the given ones and 0 elsewhere."""
        return Counts(self, 0).added(self.all if on is None else on, each)

    @cached_property
    def links(self) -> Pairs:
        """Each cell paired with each of its neighbours."""
        rows = enumerate(self._adjacent.images)
        return self.all.to(self.all)._just(sum(row << index * self._size for index, row in rows))

    def flood(self, start: Cells, within: Cells) -> Cells:
        """The cells of ``within`` that are joined to ``start`` through neighbours in ``within``."""
        reached = start & within & self.all
        while (wider := reached | reached.neighbours() & within) != reached:
            reached = wider
        return reached

    def groups(self, cells: Cells, /) -> Iterator[Cells]:
        """Each part of the cells that hangs together through neighbours."""
        while cells:
            group = self.flood(cells.first(), within=cells)
            cells -= group
            yield group

    def joins(self, one: Cells, other: Cells, within: Cells) -> bool:
        """Whether a chain of neighbours in ``within`` leads from one set of cells to the other."""
        reached, goal = one & within, other & within & self.all
        while goal and not reached & goal:
            wider = reached | reached.neighbours() & within
            if wider == reached:
                return False
            reached = wider
        return bool(goal)

    def up_to(self, index: int, /) -> Cells:
        """The cells whose index is at most this, which may be any number."""
        return self._prefixes[min(max(index + 1, 0), self._size)]

    @cached_property
    def _prefixes(self) -> tuple[Cells, ...]:
        return tuple(Cells(self, bits.ones(count)) & self.all for count in range(self._size + 1))

    def lines(self, cells: Cells, length: int) -> Cells:
        """Those of the cells that are part of ``length`` of them in an unbroken line."""
        found = self.none
        for line in self._stretches(length):
            found |= line if line <= cells else self.none
        return found

    def has_line(self, cells: Cells, length: int, through: Cell | None = None) -> bool:
        """Whether :meth:`lines` finds any, or finds the cell ``through``. It is quicker."""
        if through is None:
            return bool(self.lines(cells, length))
        found = False
        for line in self._stretches_by_cell(length)[self._index_of(through)]:
            found |= bool(line) & (line <= cells)
        return found

    def _stretches_by_cell(self, length: int) -> tuple[tuple[Cells, ...], ...]:
        """For each cell the stretches through it, padded with empty ones to one number."""
        if length not in self._stretches_through:
            every = self._stretches(length)
            found = [[line for line in every if cell in line] for cell in self._cells]
            most = max(map(len, found))
            padded = ((*lines, *[self.none] * (most - len(lines))) for lines in found)
            self._stretches_through[length] = tuple(padded)
        return self._stretches_through[length]

    def _stretches(self, length: int) -> tuple[Cells, ...]:
        return tuple(
            Cells(self, sum(cell._bits for cell in line[first : first + length]))
            for line in self._lines
            for first in range(len(line) - length + 1)
        )

    @cached_property
    def _adjacent(self) -> bits.BitImages:
        images = [0] * self._size
        for one, other in (pair for line in self._lines for pair in pairwise(line)):
            images[one.index] |= other._bits
            images[other.index] |= one._bits
        return bits.BitImages(images)

    def _neighbours(self, cells: Cells) -> Cells:
        return Cells(self, self._adjacent.of(cells._bits))

    def _shared_neighbours(self, cells: Cells) -> Cells:
        once = twice = self.none
        for cell in cells:
            once, twice = once | cell.neighbours(), twice | once & cell.neighbours()
        return twice

    def _step(self, direction: Direction) -> tuple[int, int]:
        """How far a step shifts a cell's bit, and the cells from which it stays on the board."""
        raise TypeError(f"only a grid has directions; use the links or neighbours of {self!r}")

    def _turning(self, part: Cells, turns: int) -> tuple[tuple[int, int], ...]:
        """Each shift that turning a part makes of cells' bits, and the cells that it is for."""
        raise TypeError(f"only a part of a grid can be turned, unlike {self!r}")

    def _strides(self, direction: Direction) -> tuple[tuple[int, int], ...]:
        """Doubling steps which, after a first one, add up to a way across the board."""
        if direction not in self._strides_along:
            strides: list[tuple[int, int]] = []
            while self._step(direction.times(2 ** len(strides) + 1))[1] and any(direction):
                strides.append(self._step(direction.times(2 ** len(strides))))
            self._strides_along[direction] = tuple(strides)
        return self._strides_along[direction]

    def _own(self, cells: Cells) -> int:
        if cells._board is not self:
            require_board(self, cells)
        return cells._bits

    def _index_of(self, cell: Cell) -> int:
        if cell._board is not self:
            require_board(self, cell)
        return cell._index

    @cached_property
    def _different_pairs(self) -> int:
        return bits.ones(self._size**2) ^ sum(1 << (self._size + 1) * i for i in range(self._size))

    @cached_property
    def _row_starts(self) -> bits.BitImages:
        return bits.BitImages([1 << index * self._size for index in range(self._size)])

    @cached_property
    def _whole_rows(self) -> bits.BitImages:
        """For each cell, the pairs whose source it is."""
        rows = (bits.ones(self._size) << index * self._size for index in range(self._size))
        return bits.BitImages([row & self._different_pairs for row in rows])

    @cached_property
    def _lane_starts(self) -> bits.BitImages:
        return bits.BitImages([1 << index * 8 for index in range(self._size)])

    def _layers(self, tallest: int) -> tuple[int, ...]:
        """The bits of the top 0, 1, 2, ... layers of stacks."""
        return _layers(self._size, tallest)

    def _columns(self, tallest: int) -> tuple[int, ...]:
        """The bits of each cell's stack."""
        return _columns(self._size, tallest)

    def _images(
        self, motion: Callable[[float, float], Place], part: Cells | None = None
    ) -> tuple[int, ...] | None:
        """Where each index goes if the cells move about their centre, unless they leave it."""
        moving = self.all if part is None else part
        places = {cell.index: self._places[cell.index] for cell in moving}
        if not places:
            return tuple(range(self._size))
        mid_x, mid_y = (sum(axis) / len(places) for axis in zip(*places.values(), strict=True))
        centred = {index: (x - mid_x, y - mid_y) for index, (x, y) in places.items()}
        at = {_rounded(place): index for index, place in centred.items()}
        moved = {index: _rounded(motion(*place)) for index, place in centred.items()}
        if not set(moved.values()) <= at.keys():
            return None
        return tuple(at[moved[index]] if index in moved else index for index in range(self._size))

    @cached_property
    def _rows(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells as they are read: from the top down, and from left to right."""
        rows: dict[float, list[Cell]] = {}
        for cell in sorted(self.all, key=lambda cell: self._places[cell.index][::-1]):
            rows.setdefault(self._places[cell.index][1], []).append(cell)
        return tuple(map(tuple, rows.values()))


def _rounded(place: Place) -> Place:
    return round(place[0], 4), round(place[1], 4)


@cache
def _layers(cells: int, tallest: int) -> tuple[int, ...]:
    return tuple(bits.ones(cells * count) for count in range(tallest + 1))


@cache
def _columns(cells: int, tallest: int) -> tuple[int, ...]:
    first = sum(1 << cells * depth for depth in range(tallest))
    return tuple(first << index for index in range(cells))


class Points(Board):
    """Points joined by lines, each line given as its points with hyphens between them.

    A point is named like a chess square, which says where it is drawn. The points are ordered as
    they are read, from the top left.

    >>> kit.Points("a1-b1-c1 b1-b2").cell("b1").neighbours()
    <Cells b2 a1 c1>

    :raises GameError: if a point's name is not a letter and a number.
    """

    def __init__(self, *lines: str) -> None:
        joined = [line.split("-") for text in lines for line in text.split()]
        places = {name: _place_of(name) for line in joined for name in line}
        names = sorted(places, key=lambda name: places[name][::-1])
        super().__init__(names, map(places.__getitem__, names), joined)


def _place_of(name: str) -> Place:
    if not re.fullmatch("[a-z][1-9][0-9]?", name):
        raise GameError(f"{quoted(name)} cannot name a point: use a letter and a number, as in c3")
    return ord(name[0]) - ord("a"), -int(name[1:])


class Row(Board):
    """Sites in one line, with the given names: ``Row("abc")`` or ``Row(["left", "right"])``."""

    def __init__(self, names: Iterable[str]) -> None:
        names = tuple(names)
        super().__init__(names, ((index, 0) for index in range(len(names))), [names])


class Pits(Row):
    """One player's side of a sowing board: pits from ``a`` on, and then the cell ``store``.

    Each player has a side of their own, so a position holds a pair of :class:`Counts`. The two
    are drawn facing each other, and the pictures' cells are named for their owner: ``1a``, ``2a``.
    """

    pits: Cells
    """Every cell but the store."""
    store: Cell
    """The last cell."""

    def __init__(self, pits: int) -> None:
        count = whole_number("pits", pits, least=1, most=26)
        super().__init__([*(chr(ord("a") + index) for index in range(count)), "store"])
        self.store = self[count]
        self.pits = ~self.store

    def opposite(self, pit: Cell, /) -> Cell:
        """The pit of the other side that faces this one."""
        return self[len(self.pits) - 1 - self._index_of(pit)]
