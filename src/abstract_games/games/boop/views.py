"""The values that a boop. position is made of, and is read as."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import final

import attrs

from abstract_games import kit
from abstract_games.core.player import PLAYERS, Player
from abstract_games.core.wording import counted
from abstract_games.games.common.names import Name
from abstract_games.games.common.plain_data import as_count
from abstract_games.games.common.views import View
from abstract_games.kit.reading import as_player

FILES = "abcdefghi"


class Square(Name):
    """A square of the bed, from ``A1`` (bottom left) to ``I9`` on the largest. It equals its text.

    >>> Square("c3"), Square.C3.file, Square.C3.rank, Square.C3 == "c3"
    (Square.C3, 2, 2, True)

    :raises GameError: if called with text that names no square.
    """

    A1, B1, C1, D1, E1, F1, G1, H1, I1 = "a1", "b1", "c1", "d1", "e1", "f1", "g1", "h1", "i1"
    A2, B2, C2, D2, E2, F2, G2, H2, I2 = "a2", "b2", "c2", "d2", "e2", "f2", "g2", "h2", "i2"
    A3, B3, C3, D3, E3, F3, G3, H3, I3 = "a3", "b3", "c3", "d3", "e3", "f3", "g3", "h3", "i3"
    A4, B4, C4, D4, E4, F4, G4, H4, I4 = "a4", "b4", "c4", "d4", "e4", "f4", "g4", "h4", "i4"
    A5, B5, C5, D5, E5, F5, G5, H5, I5 = "a5", "b5", "c5", "d5", "e5", "f5", "g5", "h5", "i5"
    A6, B6, C6, D6, E6, F6, G6, H6, I6 = "a6", "b6", "c6", "d6", "e6", "f6", "g6", "h6", "i6"
    A7, B7, C7, D7, E7, F7, G7, H7, I7 = "a7", "b7", "c7", "d7", "e7", "f7", "g7", "h7", "i7"
    A8, B8, C8, D8, E8, F8, G8, H8, I8 = "a8", "b8", "c8", "d8", "e8", "f8", "g8", "h8", "i8"
    A9, B9, C9, D9, E9, F9, G9, H9, I9 = "a9", "b9", "c9", "d9", "e9", "f9", "g9", "h9", "i9"

    @property
    def file(self) -> int:
        """The column, from 0 for ``a``."""
        return FILES.index(self[0])

    @property
    def rank(self) -> int:
        """The row, from 0 for ``1``."""
        return int(self[1]) - 1

    @classmethod
    def _choices(cls) -> str:
        return "a1 to i9"


class Kind(Name):
    """A kitten or a cat. It equals its text.

    :raises GameError: if called with any other text.
    """

    KITTEN = "kitten"
    CAT = "cat"


class Phase(Name):
    """What the mover has to do. It equals its text.

    :raises GameError: if called with any other text.
    """

    PLACE = "place"
    """Place a piece. A finished game is in this phase too."""
    GRADUATE = "graduate"
    """Choose among several ways to graduate (B10)."""


@final
@attrs.frozen
class Piece:
    """A piece on the bed.

    :raises GameError: if the owner or the kind is unknown.
    """

    owner: Player = attrs.field(converter=as_player)
    """Whose it is."""
    kind: Kind = attrs.field(converter=Kind)
    """Kitten or cat."""

    def __str__(self) -> str:
        return f"{self.owner}'s {self.kind}"


@final
@attrs.frozen
class Pool:
    """The pieces that a player has off the bed.

    :raises GameError: if a count is negative or no whole number.
    """

    kittens: int = attrs.field(converter=as_count)
    """How many kittens."""
    cats: int = attrs.field(converter=as_count)
    """How many cats."""

    def __str__(self) -> str:
        return f"{counted(self.kittens, 'kitten')} and {counted(self.cats, 'cat')}"


PIECE_OF_LETTER = dict(zip("KCkc", (Piece(p, kind) for p in PLAYERS for kind in Kind), strict=True))

_pool = lru_cache(maxsize=256, typed=True)(Pool)
_SQUARES = {square.value: square for square in Square}


def square_of(cell: kit.Cells) -> Square:
    """The square of a set of one cell. Every move reports some, and ``Square(name)`` is slow."""
    return _SQUARES[cell._board.names[cell._bits.bit_length() - 1]]


@lru_cache(maxsize=16)
def _parts_of_a_bed(names: tuple[str, ...]) -> list[tuple[int, dict[int, dict[Square, Piece]]]]:
    """For each four squares: their bits in three layers, and the pieces for each pattern seen."""
    size = len(names)
    fours = (15 << first & (1 << size) - 1 for first in range(0, size, 4))
    return [((four << size | four) << size | four, {}) for four in fours]


def square_at(file: int, rank: int) -> Square:
    return Square(f"{FILES[file]}{rank + 1}")


class BoopPosition(kit.Position):
    """A position as the rules see it, from the mover's side. A variant's methods are given one."""

    my_kittens: kit.Cells
    """The mover's kittens on the bed."""
    my_cats: kit.Cells
    """The mover's cats on the bed."""
    their_kittens: kit.Cells
    """The opponent's kittens on the bed."""
    their_cats: kit.Cells
    """The opponent's cats on the bed."""
    my_spare_kittens: int
    """The kittens in the mover's pool."""
    my_spare_cats: int = 0
    """The cats in the mover's pool."""
    their_spare_kittens: int
    """The kittens in the opponent's pool."""
    their_spare_cats: int = 0
    """The cats in the opponent's pool."""
    phase: Phase = Phase.PLACE
    """Whether the mover places or graduates."""

    @property
    def mine(self) -> kit.Cells:
        """The mover's kittens and cats on the bed."""
        return self.my_kittens | self.my_cats

    @property
    def theirs(self) -> kit.Cells:
        """The opponent's kittens and cats on the bed."""
        return self.their_kittens | self.their_cats

    def piece_on(self, square: kit.Cell) -> Piece:
        """The piece on an occupied square."""
        is_cat = square in self.my_cats or square in self.their_cats
        is_mine = square in (self.my_cats if is_cat else self.my_kittens)
        return PIECE_OF_LETTER["KCkc"[2 * (is_mine == (self.mover is Player.SECOND)) + is_cat]]

    def bed(self) -> Mapping[Square, Piece]:
        """As :attr:`BoopState.bed`."""
        # Bots ask for it at every node, so it is put together from parts that are remembered.
        board, mine, theirs = self.my_cats._board, self.mine._bits, self.theirs._bits
        seconds = theirs if self.mover is PLAYERS[0] else mine
        cats = self.my_cats._bits | self.their_cats._bits
        layers = (cats << board._size | seconds) << board._size | mine | theirs
        bed: dict[Square, Piece] = {}
        for mask, known in _parts_of_a_bed(board.names):
            if key := layers & mask:
                if key not in known:
                    squares = kit.Cells(board, key & board.all._bits)
                    known[key] = {Square(square.name): self.piece_on(square) for square in squares}
                bed |= known[key]
        return View(bed)

    def pools(self) -> Mapping[Player, Pool]:
        """As :attr:`BoopState.pools`."""
        own = _pool(self.my_spare_kittens, self.my_spare_cats)
        other = _pool(self.their_spare_kittens, self.their_spare_cats)
        return View({player: own if player is self.mover else other for player in PLAYERS})
