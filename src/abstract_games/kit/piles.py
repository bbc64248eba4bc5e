"""What a cell can hold more than one of: stacks of both players' pieces, and plain counts."""

from __future__ import annotations

from functools import lru_cache
from typing import final

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Packed
from abstract_games.core.bits import count_bits
from abstract_games.kit.cells import AnyBoard, Cell, Cells, require_board, shifted

LARGEST_COUNT = 127
_LANE = 8


@final
class Stacks(Packed):
    """A stack of pieces on each cell, seen from the mover's side. :meth:`Board.stacks` makes one.

    >>> board = kit.Row("abc")
    >>> a = board.cell("a")
    >>> stacks = board.stacks(tallest=5).added(a, 1, mine=False).added(a, 2, mine=True)
    >>> stacks.height(a), stacks.top_group(a), stacks.my_tops, stacks[a]
    (3, 2, <Cells a>, (False, True, True))
    """

    # One layer of bits for each depth, the tops first, so that any height is a shift away.
    __slots__ = ("_board", "_tallest", "_mine", "_theirs")  # noqa: RUF023

    def __init__(self, board: AnyBoard, tallest: int, mine: int, theirs: int) -> None:
        self._board, self._tallest, self._mine, self._theirs = board, tallest, mine, theirs

    @property
    def tallest(self) -> int:
        """The most pieces that a stack can hold."""
        return self._tallest

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stacks) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def _parts(self) -> tuple[AnyBoard, int, int, int]:
        return self._board, self._tallest, self._mine, self._theirs

    def _layer(self, pieces: int, depth: int) -> Cells:
        return Cells(self._board, pieces >> depth * self._board._size & self._board.all._bits)

    def _column(self, cell: Cell) -> int:
        if cell._board is not self._board:
            require_board(self._board, cell)
        return self._board._columns(self._tallest)[cell._index]

    @property
    def my_tops(self) -> Cells:
        """The cells whose top piece is the mover's."""
        return self._layer(self._mine, 0)

    @property
    def their_tops(self) -> Cells:
        """The cells whose top piece is the opponent's."""
        return self._layer(self._theirs, 0)

    @property
    def occupied(self) -> Cells:
        """The cells that hold any piece."""
        return self.my_tops | self.their_tops

    def layer(self, depth: int, /, *, mine: bool) -> Cells:
        """Where one side has a piece with ``depth`` others above it."""
        return self._layer(self._mine if mine else self._theirs, depth)

    def taller_than(self, height: int, /) -> Cells:
        """The cells that hold more pieces than this."""
        return self._board.all if height < 0 else self._layer(self._mine | self._theirs, height)

    def height(self, cell: Cell, /) -> int:
        """How many pieces a cell holds."""
        return count_bits((self._mine | self._theirs) & self._column(cell))

    def top_group(self, cell: Cell, /) -> int:
        """How many pieces of one side lie together on top of a cell."""
        same = (self._mine if cell in self.my_tops else self._theirs) & self._column(cell)
        gap = bits.lowest(self._column(cell) ^ same)
        return count_bits(same & bits.difference(gap, 1, self._board._layers(self._tallest)[-1]))

    def count(self, *, mine: bool) -> int:
        """How many pieces one side has in all the stacks."""
        return count_bits(self._mine if mine else self._theirs)

    def added(self, cell: Cell, count: int, /, *, mine: bool) -> Stacks:
        """With more of one side's pieces on top of a cell.

        :raises ValueError: if the count is negative, or the stack would be too tall.
        """
        if count < 0 or self.height(cell) + count > self._tallest:
            raise ValueError(f"{count} more on {cell} makes no stack of up to {self._tallest}")
        column, places = self._column(cell), count * self._board._size
        new = column & self._board._layers(self._tallest)[count]
        own, other = self._mine & column, self._theirs & column
        own ^= self._mine ^ bits.shifted_up(own, places, column)
        other ^= self._theirs ^ bits.shifted_up(other, places, column)
        own, other = (own | new, other) if mine else (own, other | new)
        return Stacks(self._board, self._tallest, own, other)

    def removed(self, cell: Cell, count: int, /) -> Stacks:
        """Without that many of a cell's top pieces, or without all of them if it has fewer."""
        column, places = self._column(cell), count * self._board._size
        own, other = self._mine & column, self._theirs & column
        own ^= self._mine ^ own >> places
        other ^= self._theirs ^ other >> places
        return Stacks(self._board, self._tallest, own, other)

    def moved(self, source: Cell, target: Cell, count: int, /) -> Stacks:
        """With the top pieces of one cell on top of another, in the same order.

        :raises ValueError: if the source has fewer, or the target would be too tall.
        """
        if self.height(source) < count:
            raise ValueError(f"{source} has fewer than {count} pieces to move")
        stacks = self.removed(source, count)
        for lifted in range(count):
            stacks = stacks.added(
                target, 1, mine=source in self.layer(count - 1 - lifted, mine=True)
            )
        return stacks

    def turned(self, part: Cells, turns: int = 1, /) -> Stacks:
        """With a part of the grid turned, as by :meth:`Cells.turned`."""
        whole = self._board._layers(self._tallest)[-1]
        layers, mine, theirs = self._board._columns(self._tallest)[0], 0, 0
        for offset, sources in self._board._turning(part, turns):
            columns = bits.product(sources, layers, whole)
            mine |= shifted(self._mine & columns, offset, whole)
            theirs |= shifted(self._theirs & columns, offset, whole)
        return Stacks(self._board, self._tallest, mine, theirs)

    def exchanged(self) -> Stacks:
        """With every piece belonging to the other side."""
        return Stacks(self._board, self._tallest, self._theirs, self._mine)

    def __getitem__(self, cell: Cell) -> tuple[bool, ...]:
        """For each piece on a cell, bottom first, whether it is the mover's. Not for rules."""
        column = self._column(cell)
        return _pieces(self._mine & column, self._theirs & column)

    def __repr__(self) -> str:
        return f"<Stacks { {cell.name: self[cell] for cell in self.occupied} }>"


@lru_cache(maxsize=16_384)
def _pieces(mine: int, theirs: int) -> tuple[bool, ...]:
    return tuple([mine >> at & 1 == 1 for at in bits.indices(mine | theirs)][::-1])


@final
class Counts(Packed):
    """A number from 0 to 127 on each cell, such as seeds. :meth:`Board.counts` makes one.

    >>> board = kit.Row("abc")
    >>> counts = board.counts(4, on=board.cells("a b")).added(board.cell("a"), -4)
    >>> counts[board.cell("b")], counts.occupied, counts.total()
    (4, <Cells b>, 4)
    """

    # A byte for each cell. Its top bit stays clear, which shows an overflow.
    __slots__ = ("_board", "_lanes")

    def __init__(self, board: AnyBoard, lanes: int) -> None:
        self._board, self._lanes = board, lanes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and (self._board, self._lanes) == (
            other._board,
            other._lanes,
        )

    def __hash__(self) -> int:
        return hash(self._lanes)

    def __getitem__(self, cell: Cell) -> int:
        if cell._board is not self._board:
            require_board(self._board, cell)
        return self._lanes >> cell._index * _LANE & LARGEST_COUNT

    def _ones(self, cells: Cells) -> int:
        if cells._board is not self._board:
            require_board(self._board, cells)
        return cells._mapped(self._board._lane_starts)

    def _exceeds(self, limit: int) -> bool:
        starts, whole = self._ones(self._board.all), bits.ones(_LANE * self._board._size)
        raised = bits.total(self._lanes, starts * (LARGEST_COUNT - limit), whole)
        return raised & starts * (LARGEST_COUNT + 1) != 0

    @property
    def occupied(self) -> Cells:
        """The cells whose count is not 0."""
        starts = self._ones(self._board.all)
        carried = bits.total(self._lanes, starts * LARGEST_COUNT, starts * (LARGEST_COUNT + 1))
        found = 0
        for first in range(0, self._board._size, _LANE):
            # One multiplication gathers the top bits of eight bytes into the last of them.
            eight = carried >> first * _LANE & bits.ones(64)
            gathered = bits.product(eight, 0x2040810204081, bits.ones(64)) >> 56
            found |= bits.shifted_up(gathered, first, self._board.all._bits)
        return Cells(self._board, found)

    def any(self, cells: Cells, /) -> bool:
        """Whether one of these cells has a count that is not 0."""
        return self.emptied(cells)._lanes != self._lanes

    def total(self) -> int:
        """The sum over all the cells."""
        return sum(self[cell] for cell in self._board.all)

    def added(self, cells: Cells, count: int, /) -> Counts:
        """With this many more on each of these cells, or fewer if it is negative.

        :raises ValueError: if a count would leave its range.
        """
        starts, whole = self._ones(self._board.all), bits.ones(_LANE * self._board._size)
        change = bits.product(self._ones(cells), abs(count), whole)
        if count < 0:
            lanes = bits.difference(self._lanes, change, whole)
        else:
            lanes = bits.total(self._lanes, change, whole)
        if abs(count) > LARGEST_COUNT or lanes & starts * (LARGEST_COUNT + 1):
            raise ValueError(f"adding {count} on {cells} leaves a count outside 0 to 127")
        return Counts(self._board, lanes)

    def emptied(self, cells: Cells, /) -> Counts:
        """With 0 on these cells."""
        whole = bits.ones(_LANE * self._board._size)
        lanes = bits.product(self._ones(cells), LARGEST_COUNT, whole)
        return Counts(self._board, self._lanes ^ self._lanes & lanes)

    def turned(self, part: Cells, turns: int = 1, /) -> Counts:
        """With a part of the grid turned, as by :meth:`Cells.turned`."""
        whole, found = bits.ones(_LANE * self._board._size), 0
        for offset, sources in self._board._turning(part, turns):
            lanes = bits.product(self._ones(Cells(self._board, sources)), LARGEST_COUNT, whole)
            found |= shifted(self._lanes & lanes, offset * _LANE, whole)
        return Counts(self._board, found)

    def __repr__(self) -> str:
        return f"<Counts { {cell.name: self[cell] for cell in self.occupied} }>"
