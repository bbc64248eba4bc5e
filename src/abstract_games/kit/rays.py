"""The ways that a piece can go on a grid: straight on from its cell, until something stops it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import final

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Pure
from abstract_games.core.arguments import whole_number
from abstract_games.core.wording import quoted
from abstract_games.kit.cells import Cell, Cells, Direction, Pairs, require_board
from abstract_games.kit.grids import Grid

_Table = tuple[int, ...]
"""The bits of a set of cells, for each index of the board."""


@final
class Rays(Pure):
    """From each cell of a grid, a straight line in each of some directions, up to an edge or hole.

    ``one | other`` has the rays of both.

    >>> board = kit.Grid(4, 4)
    >>> rook = kit.Rays(board, [kit.NORTH, kit.EAST, kit.SOUTH, kit.WEST])
    >>> rook.reach(board.cell("a1"), blockers=board.cells("a2 c1"))
    <Cells b1 c1 a2>

    :param longest: the most steps along a ray. It is 1 for a king or a knight.
    :raises TypeError: if the board is no grid, or a direction is no :class:`Direction`.
    :raises ValueError: for a direction that leads nowhere, or if ``longest`` is less than 1.
    """

    def __init__(
        self, board: Grid, directions: Iterable[Direction], *, longest: int | None = None
    ) -> None:
        if not isinstance(board, Grid):
            raise TypeError(f"only a grid has rays, unlike {quoted(board)}")
        steps = board._size if longest is None else whole_number("longest", longest, least=1)
        self._board, self._ways = board, tuple((direction, steps) for direction in directions)
        for direction, _ in self._ways:
            if not isinstance(direction, Direction):
                raise TypeError(f"rays need a list of kit.Direction, not of {quoted(direction)}")
            if not any(direction):
                raise ValueError(f"a ray cannot follow {direction}, which leads nowhere")

    def __or__(self, other: Rays) -> Rays:
        require_board(self._board, other._board.all)
        both = Rays(self._board, ())
        both._ways = tuple(dict.fromkeys(self._ways + other._ways))
        return both

    def __repr__(self) -> str:
        steps = " ".join(f"{files},{ranks}" for (files, ranks), _ in self._ways)
        return f"<Rays {steps}>"

    def __fingerprint__(self) -> str:
        return repr((self._board.__fingerprint__(), self._ways))

    def reach(self, source: Cell, /, blockers: Cells | None = None) -> Cells:
        """The cells on the rays from a cell. A ray ends at its first blocker, which it includes."""
        board = self._board
        index = board._index_of(source)
        if blockers is None:
            return Cells(board, self._whole[index])
        stops, found = board._own(blockers), self._leaps[index]
        for rays in self._rising:
            hits = (ray := rays[index]) & stops
            found |= ray & (hits ^ bits.difference(hits, 1, self._from[0]))
        for rays in self._falling:
            found |= (ray := rays[index]) & self._from[(ray & stops).bit_length()]
        return Cells(board, found)

    def passed(self, source: Cell, target: Cell, /) -> Cells:
        """The cells that a ray passes between these two. There are none if no ray joins them."""
        board = self._board
        pair = board._index_of(source) * board._size + board._index_of(target)
        return Cells(board, self._passed[pair])

    @cached_property
    def pairs(self) -> Pairs:
        """Each cell paired with each that it reaches on an empty board."""
        every, size = self._board.all, self._board._size
        return every.to(every)._just(sum(row << at * size for at, row in enumerate(self._whole)))

    def _walk(self, index: int, direction: Direction, steps: int) -> Iterator[int]:
        """The indices along one ray."""
        offset, sources = self._board._step(direction)
        while steps and sources >> index & 1:
            index, steps = index + offset, steps - 1
            yield index

    def _table(self, ways: Sequence[tuple[Direction, int]]) -> _Table:
        return tuple(
            sum({1 << target for way in ways for target in self._walk(source, *way)})
            for source in range(self._board._size)
        )

    @cached_property
    def _whole(self) -> _Table:
        return self._table(self._ways)

    @cached_property
    def _leaps(self) -> _Table:
        """The rays of one step, which nothing can block."""
        return self._table([way for way in self._ways if way[1] == 1])

    @cached_property
    def _rising(self) -> tuple[_Table, ...]:
        """The longer rays that run to higher bits, so that the lowest blocker is the first."""
        return self._long_ones(rising=True)

    @cached_property
    def _falling(self) -> tuple[_Table, ...]:
        return self._long_ones(rising=False)

    def _long_ones(self, rising: bool) -> tuple[_Table, ...]:
        long = (way for way in self._ways if way[1] > 1)
        return tuple(
            self._table([it]) for it in long if (self._board._step(it[0])[0] > 0) is rising
        )

    @cached_property
    def _from(self) -> _Table:
        """For the bit length of a set, its highest bit and all above."""
        size = self._board._size
        return tuple(bits.ones(size) ^ bits.ones(max(length - 1, 0)) for length in range(size + 1))

    @cached_property
    def _passed(self) -> _Table:
        size = self._board._size
        table = [0] * size**2
        for way in self._ways:
            for source in range(size):
                behind = 0
                for target in self._walk(source, *way):
                    table[source * size + target] = behind
                    behind |= 1 << target
        return tuple(table)
