"""The three kinds of boop. move."""

from __future__ import annotations

from typing import TypeAlias, final

import attrs

from abstract_games.core.errors import GameError
from abstract_games.games.boop.views import Kind, Square, square_at


@final
@attrs.frozen
class Place:
    """Put a kitten or a cat from the pool on a square (B2).

    >>> print(Place(Kind.CAT, Square.C3), Place("kitten", "a1"))
    Cc3 Ka1

    :raises GameError: if there is no such kind or square.
    """

    kind: Kind = attrs.field(converter=Kind)
    """What to place."""
    square: Square = attrs.field(converter=Square)
    """Where."""

    def __str__(self) -> str:
        return f"{'C' if self.kind is Kind.CAT else 'K'}{self.square}"


@final
@attrs.frozen
class Graduate:
    """Graduate the line with these two ends, given in either order (B8).

    >>> print(Graduate("c1", "a3"))
    xa3-c1

    :raises GameError: if they are not the ends of three squares in a line.
    """

    start: Square = attrs.field(converter=Square)
    """The end on the lower file, or else on the lower rank."""
    end: Square = attrs.field(converter=Square)
    """The other end."""

    def __attrs_post_init__(self) -> None:
        start, end = sorted((self.start, self.end))
        if start is end or not {end.file - start.file, abs(end.rank - start.rank)} <= {0, 2}:
            raise GameError(f"{start} and {end} are not the ends of three squares in a line")
        object.__setattr__(self, "start", start)
        object.__setattr__(self, "end", end)

    @property
    def squares(self) -> tuple[Square, Square, Square]:
        """The line, from start to end."""
        start, end = self.start, self.end
        return start, square_at((start.file + end.file) // 2, (start.rank + end.rank) // 2), end

    def __str__(self) -> str:
        return f"x{self.start}-{self.end}"


@final
@attrs.frozen
class Lift:
    """Graduate one piece, with all of the mover's on the bed (B9).

    >>> print(Lift("b2"))
    xb2

    :raises GameError: if there is no such square.
    """

    square: Square = attrs.field(converter=Square)
    """Where the piece is."""

    def __str__(self) -> str:
        return f"x{self.square}"


BoopMove: TypeAlias = Place | Graduate | Lift
