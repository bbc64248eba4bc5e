"""What an agent is told about its time."""

from __future__ import annotations

import math
from typing import Protocol, final, runtime_checkable

import attrs

_MOVES_AHEAD = 25  # how many more moves the time on a clock is always assumed to be for
_RESERVE = 0.1  # seconds, for passing a move on and for a search that overruns
_LEAST = 0.001


@final
@attrs.frozen
class TimeLeft:
    """The time that an agent has as it starts to think. ``math.inf`` stands for no limit."""

    seconds: float = math.inf
    """What is on its own clock."""
    opponent_seconds: float = math.inf
    """What is on its opponent's clock."""
    increment: float = 0.0
    """The seconds that a clock gains after each whole turn."""
    move_limit: float = math.inf
    """The most seconds that any one move may take."""

    @property
    def allowed(self) -> float:
        """The seconds after which this move loses on time."""
        return min(self.seconds, self.move_limit)

    def budget(self) -> float:
        """A sensible number of seconds to spend on this move, with a margin for safety."""
        share = self.seconds / _MOVES_AHEAD + self.increment / 2
        most = min((self.seconds - _RESERVE) / 4, 0.8 * self.move_limit - _RESERVE / 4)
        return max(_LEAST, min(share, most))


@runtime_checkable
class Timed(Protocol):
    """An agent that wants to know how much time it has."""

    def set_time_left(self, time: TimeLeft, /) -> None:
        """Called just before each ``choose`` in a game that has a clock or a time limit."""
        ...
