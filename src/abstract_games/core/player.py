"""The two players."""

from __future__ import annotations

from enum import Enum


class Player(Enum):
    """One of the two players.

    >>> Player.FIRST.opponent
    <Player.SECOND: 2>
    >>> print(Player(2))
    player 2

    :raises ValueError: if called with anything but 1 or 2.
    """

    FIRST = 1
    """Player 1, who starts."""
    SECOND = 2
    """Player 2."""

    @property
    def opponent(self) -> Player:
        """The other player."""
        return Player.SECOND if self is Player.FIRST else Player.FIRST

    def __str__(self) -> str:
        return f"player {self.value}"


# Kernels number the players 0 and 1.
PLAYERS = (Player.FIRST, Player.SECOND)
