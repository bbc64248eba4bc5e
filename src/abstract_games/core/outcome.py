"""How a game ended."""

from __future__ import annotations

import attrs

from abstract_games.core.player import Player


@attrs.frozen
class Outcome:
    """Who won a finished game, and why.

    >>> print(Outcome(Player.FIRST, "three-cats"))
    player 1 wins (three-cats)

    :raises TypeError: if the winner is not a :class:`Player` or ``None``, or the reason no text.
    """

    winner: Player | None = attrs.field(
        validator=attrs.validators.optional(attrs.validators.instance_of(Player))
    )
    """The winner, or ``None`` for a draw."""
    reason: str = attrs.field(validator=attrs.validators.instance_of(str))
    """A short, stable name for the rule that ended the game."""

    def __str__(self) -> str:
        verdict = "draw" if self.winner is None else f"{self.winner} wins"
        return f"{verdict} ({self.reason})"
