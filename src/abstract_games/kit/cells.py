"""Sets of cells, and sets of pairs of cells: what rules are written in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, final

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Packed
from abstract_games.core.bits import count_bits
from abstract_games.core.wording import quoted

_MOST_MULTIPLIED_ROWS, _MOST_TABULATED_ROWS = 11, 64


class Direction(NamedTuple):
    """A step on a grid, of any length: ``Direction(1, 2)`` is one of a knight's."""

    files: int
    """How far towards the later letters."""
    ranks: int
    """How far towards the higher numbers."""

    def times(self, count: int, /) -> Direction:
        """This step, taken several times. ``times(-1)`` is the opposite step."""
        return Direction(self.files * count, self.ranks * count)


class AnyBoard(Protocol):
    """What sets, stacks and counts need of the board that they are on."""

    names: tuple[str, ...]
    all: Cells
    none: Cells
    _size: int

    @property
    def _adjacent(self) -> bits.BitImages: ...
    @property
    def _different_pairs(self) -> int: ...
    @property
    def _row_starts(self) -> bits.BitImages: ...
    @property
    def _whole_rows(self) -> bits.BitImages: ...
    @property
    def _lane_starts(self) -> bits.BitImages: ...
    def __fingerprint__(self) -> str: ...
    def __getitem__(self, index: int) -> Cell: ...
    def _neighbours(self, cells: Cells) -> Cells: ...
    def _shared_neighbours(self, cells: Cells) -> Cells: ...
    def _step(self, direction: Direction) -> tuple[int, int]: ...
    def _strides(self, direction: Direction) -> tuple[tuple[int, int], ...]: ...
    def _turning(self, part: Cells, turns: int) -> tuple[tuple[int, int], ...]: ...
    def _layers(self, tallest: int) -> tuple[int, ...]: ...
    def _columns(self, tallest: int) -> tuple[int, ...]: ...


def require_board(board: AnyBoard, other: Cells | Pairs) -> None:
    """Callers skip this if it is the very same board, as it nearly always is."""
    if other._board != board:
        raise ValueError(
            f"cells of two different boards cannot be combined: {quoted(other)} is on"
            f" {other._board!r}, not on {board!r}"
        )


class Cells(Packed):
    """A set of cells of one board. Get one from the board or from a position.

    It has a set's ``|``, ``&``, ``-``, ``^``, ``<=``, ``==``, ``in`` and ``len``, and is true
    unless it is empty. ``~cells`` is the rest of the board. Iterating gives each :class:`Cell`, in
    the board's order.

    >>> board = kit.Grid(3, 3)
    >>> board.cells("a1 b2").step(kit.EAST) - board.file(2)
    <Cells b1>
    """

    __slots__ = ("_board", "_bits")  # noqa: RUF023

    def __init__(self, board: AnyBoard, bits: int) -> None:
        self._board, self._bits = board, bits

    def __or__(self, other: Cells) -> Cells:
        if other._board is not self._board:
            require_board(self._board, other)
        return Cells(self._board, self._bits | other._bits)

    def __and__(self, other: Cells) -> Cells:
        if other._board is not self._board:
            require_board(self._board, other)
        return Cells(self._board, self._bits & other._bits)

    def __xor__(self, other: Cells) -> Cells:
        if other._board is not self._board:
            require_board(self._board, other)
        return Cells(self._board, self._bits ^ other._bits)

    def __sub__(self, other: Cells) -> Cells:
        if other._board is not self._board:
            require_board(self._board, other)
        return Cells(self._board, self._bits ^ self._bits & other._bits)

    def __invert__(self) -> Cells:
        return Cells(self._board, self._bits ^ self._board.all._bits)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Cells) and self._board == other._board and self._bits == other._bits
        )

    def __hash__(self) -> int:
        return hash(self._bits)

    def __le__(self, other: Cells) -> bool:
        return (self & other)._bits == self._bits

    def __ge__(self, other: Cells) -> bool:
        return (self & other)._bits == other._bits

    def __lt__(self, other: Cells) -> bool:
        return self <= other and self._bits != other._bits

    def __gt__(self, other: Cells) -> bool:
        return self >= other and self._bits != other._bits

    def __contains__(self, cell: Cell) -> bool:
        if cell._board is not self._board:
            require_board(self._board, cell)
        return self._bits & cell._bits != 0

    def __bool__(self) -> bool:
        return self._bits != 0

    def __len__(self) -> int:
        return count_bits(self._bits)

    def __iter__(self) -> Iterator[Cell]:
        rest = self._bits
        while rest:
            bit = bits.lowest(rest)
            rest ^= bit
            yield Cell(self._board, bit, bits.index_of(bit))

    def first(self) -> Cell:
        """The earliest cell in the board's order. On a grid, that is on the lowest rank.

        :raises ValueError: if the set is empty.
        """
        if not self._bits:
            raise ValueError("an empty set of cells has no first one")
        bit = bits.lowest(self._bits)
        return Cell(self._board, bit, bits.index_of(bit))

    def step(self, direction: Direction, /) -> Cells:
        """Where these cells are after one step each. Those that leave the board are dropped.

        :raises TypeError: if the board is no grid.
        """
        offset, sources = self._board._step(direction)
        return Cells(self._board, shifted(self._bits & sources, offset, self._board.all._bits))

    def slide(self, direction: Direction, /, over: Cells) -> Cells:
        """The cells passed by stepping on from each of these for as long as ``over`` lasts.

        >>> board = kit.Grid(5, 1)
        >>> board.cell("a1").slide(kit.EAST, over=board.cells("b1 c1 e1"))
        <Cells b1 c1>

        :raises TypeError: if the board is no grid.
        """
        if over._board is not self._board:
            require_board(self._board, over)
        (offset, sources), along = self._board._step(direction), over._bits
        passed = shifted(self._bits & sources, offset, along)
        for offset, sources in self._board._strides(direction):
            passed |= shifted(passed & sources, offset, along)
            along = shifted(along & sources, offset, along)
        return Cells(self._board, passed)

    def neighbours(self) -> Cells:
        """Every cell that is next to one of these. On a square grid, diagonals usually count."""
        return self._board._neighbours(self)

    def shared_neighbours(self) -> Cells:
        """Every cell that is next to two or more of these."""
        return self._board._shared_neighbours(self)

    def turned(self, part: Cells, turns: int = 1, /) -> Cells:
        """These cells, once a part of a grid is turned clockwise about its own centre.

        A turn is a quarter of a circle among squares, and a sixth among hexagons. A negative
        number of them goes anticlockwise.

        >>> board = kit.Grid(4, 4)
        >>> board.cells("a1 d4").turned(board.cells("a1 b1 a2 b2"))
        <Cells a2 d4>

        :raises TypeError: if the board is no grid.
        :raises ValueError: if the part would not come onto itself.
        """
        found = 0
        for offset, sources in self._board._turning(part, turns):
            found |= shifted(self._bits & sources, offset, self._board.all._bits)
        return Cells(self._board, found)

    def _rearranged(self, images: Sequence[int]) -> Cells:
        return Cells(self._board, sum(1 << images[index] for index in bits.indices(self._bits)))

    def _mapped(self, images: bits.BitImages) -> int:
        return images.of(self._bits)

    def to(self, targets: Cells, /) -> Pairs:
        """Each of these cells paired with each of the targets, other than itself."""
        if targets._board is not self._board:
            require_board(self._board, targets)
        return Pairs(self._board, self._bits, targets._bits, self._board._different_pairs)

    def __str__(self) -> str:
        return " ".join(cell.name for cell in self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>" if self else "<Cells>"


def shifted(cells: int, offset: int, within: int) -> int:
    return cells >> -offset & within if offset < 0 else bits.shifted_up(cells, offset, within)


@final
class Cell(Cells):
    """One cell. It is also the set of just that cell, so ``mine | cell`` needs no wrapping."""

    __slots__ = ("_index",)

    def __init__(self, board: AnyBoard, bits: int, index: int) -> None:
        self._board, self._bits, self._index = board, bits, index

    @property
    def index(self) -> int:
        """Its place in the board's order, from 0."""
        return self._index

    @property
    def name(self) -> str:
        """Its name, such as ``c3``, which ``str()`` also gives."""
        return self._board.names[self._index]

    def neighbours(self) -> Cells:
        """Every cell that is next to this one."""
        return Cells(self._board, self._mapped(self._board._adjacent))

    def _mapped(self, images: bits.BitImages) -> int:
        return images.images[self._index]


@final
class Pairs(Packed):
    """A set of ``(source, target)`` pairs of different cells, from :meth:`Cells.to`.

    It has ``|``, ``&``, ``-``, ``~``, ``==``, ``in`` and ``len``, and is true unless it is empty.

    >>> board = kit.Row("abc")
    >>> board.cell("a").to(board.all) - board.links
    <Pairs a-c>
    """

    # Kept as three factors, so that a move's conditions are multiplied out only once.
    __slots__ = ("_board", "_sources", "_targets", "_within")

    def __init__(self, board: AnyBoard, sources: int, targets: int, within: int) -> None:
        self._board, self._sources, self._targets, self._within = board, sources, targets, within

    @property
    def _matrix(self) -> int:
        """Bit ``source * cells + target`` for each pair."""
        if (size := self._board._size) > _MOST_TABULATED_ROWS:
            pairs, every = 0, self._board._different_pairs
            for source in Cells(self._board, self._sources):
                pairs |= bits.shifted_up(self._targets, source._index * size, every)
            return pairs & self._within
        board = self._board
        if size <= _MOST_MULTIPLIED_ROWS:
            rows = board._row_starts.of(self._sources)
            return bits.product(rows, self._targets, board._different_pairs) & self._within
        # With a constant for a factor, no word of a long product has to wait for a carry.
        starts = board._row_starts.of(bits.ones(size))
        columns = bits.product(self._targets, starts, bits.ones(size * size))
        return board._whole_rows.of(self._sources) & columns & self._within

    def _just(self, pairs: int) -> Pairs:
        return Pairs(self._board, self._board.all._bits, self._board.all._bits, pairs)

    def __and__(self, other: Pairs) -> Pairs:
        if other._board is not self._board:
            require_board(self._board, other)
        sources, targets = self._sources & other._sources, self._targets & other._targets
        return Pairs(self._board, sources, targets, self._within & other._within)

    def __or__(self, other: Pairs) -> Pairs:
        if other._board is not self._board:
            require_board(self._board, other)
        return self._just(self._matrix | other._matrix)

    def __invert__(self) -> Pairs:
        return self._just(self._board._different_pairs ^ self._matrix)

    def __sub__(self, other: Pairs) -> Pairs:
        return self & ~other

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Pairs)
            and self._board == other._board
            and self._matrix == other._matrix
        )

    def __hash__(self) -> int:
        return hash(self._matrix)

    def __contains__(self, pair: tuple[Cell, Cell]) -> bool:
        return bool(self & pair[0].to(pair[1]))

    def __bool__(self) -> bool:
        return self._matrix != 0

    def __len__(self) -> int:
        return count_bits(self._matrix)

    def __iter__(self) -> Iterator[tuple[Cell, Cell]]:
        for index in bits.indices(self._matrix):
            source, target = divmod(index, self._board._size)
            yield self._board[source], self._board[target]

    def __repr__(self) -> str:
        return " ".join(["<Pairs", *(f"{source}-{target}" for source, target in self)]) + ">"
