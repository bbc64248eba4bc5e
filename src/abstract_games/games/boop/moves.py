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

# Squares are looked up two ranks at a time. Those span 13 bits, from bits 8, 22 and 36.
_KITTENS, _CATS = (
    [TABLE.every_run(move_set, first_bit, 13) for first_bit in (8, 22, 36)]
    for move_set in (kernel.PLACE_KITTEN, kernel.PLACE_CAT)
)
_, _, _EAST, _NORTH, _NORTH_EAST, _NORTH_WEST, _LIFTS = TABLE.runs


def moves_in(sets: kernel.MoveSets) -> tuple[BoopMove, ...]:
    """The moves in the kernel's sets, joined from ready-made runs."""
    kittens, cats, east, north, north_east, north_west, lifts = sets
    squares = kittens or cats or lifts  # where there are both, kittens and cats have the same
    low, middle, high = squares >> 8 & 0x1FFF, squares >> 22 & 0x1FFF, squares >> 36
    if kittens:
        moves = _KITTENS[0][low] + _KITTENS[1][middle] + _KITTENS[2][high]
        return moves + (_CATS[0][low] + _CATS[1][middle] + _CATS[2][high]) if cats else moves
    if cats:
        return _CATS[0][low] + _CATS[1][middle] + _CATS[2][high]
    lines = _EAST[east] + _NORTH[north] + _NORTH_EAST[north_east] + _NORTH_WEST[north_west]
    return lines + _LIFTS[low << 8] + _LIFTS[middle << 22] + _LIFTS[high << 36]
