"""What a variant adds to the words under a board that is drawn by hand."""

from __future__ import annotations

from typing import Any

from abstract_games import kit
from abstract_games.core.player import PLAYERS


def extras(game: kit.Game[Any, Any, Any], p: kit.Position, drawn: int = 0) -> list[str]:
    """The lines of the game's caption, without each player's first few phrases."""
    own = ((player, [*game.caption(p, player)][drawn:]) for player in PLAYERS)
    lines = [f"{player}: {', '.join(phrases)}" for player, phrases in own if phrases]
    return [*lines, *game.caption(p, None)]
