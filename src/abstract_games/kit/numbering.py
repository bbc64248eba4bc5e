"""One bit for each of some pairs of cells, where a bit for every pair would be too many."""

from __future__ import annotations

from itertools import accumulate

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Pure
from abstract_games.core.bits import count_bits
from abstract_games.kit.cells import Cell, Cells, Pairs

_WORD = bits.ones(64)


class Numbering(Pure):
    """The pairs are numbered from 0, by source and then by target."""

    def __init__(self, pairs: Pairs) -> None:
        self._board = board = pairs._board
        matrix, size = pairs._matrix, board._size
        self.rows = tuple(matrix >> index * size & bits.ones(size) for index in range(size))
        """For each source's index, the bits of its targets."""
        self.sources = Cells(board, sum(1 << at for at, row in enumerate(self.rows) if row))
        counts = list(map(count_bits, self.rows))
        self._firsts = (0, *accumulate(counts))
        self._words = tuple((first, bits.ones(first)) for first in range(0, size, 64))
        self._widest = bits.ones(max(counts))

    def __fingerprint__(self) -> str:
        return repr((self._board.__fingerprint__(), self.rows))

    def added(self, found: int, source: Cell, targets: int) -> int:
        """With the bits of one source's pairs. The targets must be some of those in its row."""
        row, packed = self.rows[source._index], 0
        for first, lower in self._words:  # machine code is far quicker on one word at a time
            part = bits.gathered(bits.field(targets, first, _WORD), bits.field(row, first, _WORD))
            packed |= bits.shifted_up(part, count_bits(row & lower), self._widest)
        return bits.with_field(found, packed, self._firsts[source._index])

    def bits_of(self, pairs: Pairs) -> int:
        found, size = 0, self._board._size
        for source in Cells(self._board, pairs._sources) & self.sources:
            targets = pairs._targets & self.rows[source._index]
            found = self.added(
                found, source, bits.field(pairs._within, source._index * size, targets)
            )
        return found
