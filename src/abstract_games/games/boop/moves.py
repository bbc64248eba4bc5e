"""The three kinds of boop. move."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias, final

import attrs

from abstract_games.core.errors import GameError
from abstract_games.core.kernel import SET_SHIFT
from abstract_games.games.boop import kernel
from abstract_games.games.boop.views import BIT_OF, SQUARE_AT, SQUARES, Kind, Square
from abstract_games.games.common.table import CodedMove, MoveTable, bits_of


@final
@attrs.frozen
class Place(CodedMove):
    """Put a kitten or a cat from the pool on a square (B2).

    >>> print(Place(Kind.CAT, Square.C3), Place("kitten", "a1"))
    Cc3 Ka1

    :raises GameError: if there is no such kind or square.
    """

    kind: Kind = attrs.field(converter=Kind)
    """What to place."""
    square: Square = attrs.field(converter=Square)
    """Where."""
    _code: int = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        move_set = kernel.PLACE_CAT if self.kind is Kind.CAT else kernel.PLACE_KITTEN
        object.__setattr__(self, "_code", move_set << SET_SHIFT | BIT_OF[self.square])

    def __str__(self) -> str:
        return f"{'C' if self.kind is Kind.CAT else 'K'}{self.square}"


@final
@attrs.frozen
class Graduate(CodedMove):
    """Graduate the line with these two ends, given in either order (B8).

    >>> print(Graduate("c1", "a3"))
    xa3-c1

    :raises GameError: if they are not the ends of three squares in a line.
    """

    start: Square = attrs.field(converter=Square)
    """The end on the lower file, or else on the lower rank."""
    end: Square = attrs.field(converter=Square)
    """The other end."""
    _code: int = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        start, end = sorted((self.start, self.end))
        if start is end or not {end.file - start.file, abs(end.rank - start.rank)} <= {0, 2}:
            raise GameError(f"{start} and {end} are not the ends of three squares in a line")
        axis = kernel.AXES.index(abs(BIT_OF[end] - BIT_OF[start]) // 2)
        middle = (BIT_OF[start] + BIT_OF[end]) // 2
        object.__setattr__(self, "start", start)
        object.__setattr__(self, "end", end)
        object.__setattr__(self, "_code", (kernel.FIRST_AXIS + axis) << SET_SHIFT | middle)

    @property
    def squares(self) -> tuple[Square, Square, Square]:
        """The line, from start to end."""
        return self.start, SQUARE_AT[(BIT_OF[self.start] + BIT_OF[self.end]) // 2], self.end

    def __str__(self) -> str:
        return f"x{self.start}-{self.end}"


@final
@attrs.frozen
class Lift(CodedMove):
    """Graduate one piece, with all eight on the bed (B9).

    >>> print(Lift("b2"))
    xb2

    :raises GameError: if there is no such square.
    """

    square: Square = attrs.field(converter=Square)
    """Where the piece is."""
    _code: int = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_code", kernel.LIFT << SET_SHIFT | BIT_OF[self.square])

    def __str__(self) -> str:
        return f"x{self.square}"


BoopMove: TypeAlias = Place | Graduate | Lift


def _all_moves() -> Iterator[BoopMove]:
    for square in SQUARES:
        yield from (Place(Kind.KITTEN, square), Place(Kind.CAT, square), Lift(square))
    for step, middles in zip(kernel.AXES, kernel.lines(kernel.BED), strict=True):
        for middle in bits_of(middles):
            yield Graduate(SQUARE_AT[middle - step], SQUARE_AT[middle + step])


TABLE: MoveTable[BoopMove] = MoveTable(_all_moves())

_KITTENS, _CATS, *_LINES, _LIFTS = TABLE.runs
_LOW, _MIDDLE, _HIGH = (sum(1 << BIT_OF[s] for s in SQUARES[at : at + 12]) for at in (0, 12, 24))


def moves_in(sets: kernel.MoveSets) -> tuple[BoopMove, ...]:
    """The moves in the kernel's sets, joined from ready-made runs of two ranks each."""
    moves: tuple[BoopMove, ...] = ()
    if squares := sets[0]:
        moves = _KITTENS[squares & _LOW] + _KITTENS[squares & _MIDDLE] + _KITTENS[squares & _HIGH]
    if squares := sets[1]:
        moves += _CATS[squares & _LOW] + _CATS[squares & _MIDDLE] + _CATS[squares & _HIGH]
    if moves:
        return moves
    _, _, east, north, north_east, north_west, squares = sets
    if east or north or north_east or north_west:
        moves = _LINES[0][east] + _LINES[1][north] + _LINES[2][north_east] + _LINES[3][north_west]
    return moves + _LIFTS[squares & _LOW] + _LIFTS[squares & _MIDDLE] + _LIFTS[squares & _HIGH]
