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

    __hash__ = object.__hash__  # an Enum's own is Python, and slow

    @property
    def opponent(self) -> Player:
        """The other player."""
        return PLAYERS[self is PLAYERS[0]]

    def __str__(self) -> str:
        return f"player {self._value_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


# Kernels number the players 0 and 1.
PLAYERS = (Player.FIRST, Player.SECOND)
