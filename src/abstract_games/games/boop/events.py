"""What a boop. move does, step by step. The rules report each as they carry it out."""

from __future__ import annotations

from typing import TypeAlias, final

import attrs

from abstract_games.core.player import Player
from abstract_games.core.wording import listed
from abstract_games.games.boop.moves import BoopMove
from abstract_games.games.boop.views import Piece, Square

_WINS = {
    "three-cats": "three cats in a line",
    "eight-cats": "eight cats on the bed",
    "all-cats": "all their pieces as cats on the bed",
}


@final
@attrs.frozen
class Placed:
    """A piece went from its pool to the bed (B2)."""

    piece: Piece
    """The piece."""
    square: Square
    """Where it went."""

    def __str__(self) -> str:
        return f"{self.piece.owner} places a {self.piece.kind} on {self.square}"


@final
@attrs.frozen
class Booped:
    """A piece was pushed to the next square (B3)."""

    piece: Piece
    """The piece."""
    source: Square
    """Where it was."""
    target: Square
    """Where it landed."""

    def __str__(self) -> str:
        return f"{self.piece} is booped from {self.source} to {self.target}"


@final
@attrs.frozen
class BoopedOff:
    """A piece was pushed off the bed, into its owner's pool (B5)."""

    piece: Piece
    """The piece."""
    source: Square
    """Where it was."""

    def __str__(self) -> str:
        return f"{self.piece} is booped off the bed from {self.source}"


@final
@attrs.frozen
class GraduationDue:
    """The mover can graduate in several ways, and moves again (B10)."""

    player: Player
    """The mover."""
    choices: tuple[BoopMove, ...]
    """The legal moves that follow."""

    def __str__(self) -> str:
        return f"{self.player} must choose how to graduate: {listed(self.choices, 'or')}"


@final
@attrs.frozen
class Graduated:
    """Pieces left the bed, and as many cats joined the pool (B8, B9)."""

    player: Player
    """The mover."""
    squares: tuple[Square, ...]
    """A line from start to end, or one square."""

    def __str__(self) -> str:
        gain = "a cat joins" if len(self.squares) == 1 else "three cats join"
        return f"{self.player} graduates {listed(self.squares)}: {gain} the pool"


@final
@attrs.frozen
class Won:
    """The mover won (B6)."""

    player: Player
    """The winner."""
    reason: str
    """``three-cats`` or ``eight-cats``, which is ``all-cats`` for any other number of pieces."""
    squares: tuple[Square, ...]
    """The cats that won: those in any line of three, or all of them."""

    def __str__(self) -> str:
        return f"{self.player} wins with {_WINS.get(self.reason, self.reason)}"


BoopEvent: TypeAlias = Placed | Booped | BoopedOff | GraduationDue | Graduated | Won
