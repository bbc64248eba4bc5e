"""The two refusals that come first in every game."""

from __future__ import annotations

from abstract_games.core.outcome import Outcome
from abstract_games.core.wording import quoted

Refusal = tuple[str, str]
"""A code and a sentence."""


def not_a_move(game_name: str, thing: object) -> Refusal:
    if isinstance(thing, str):
        return "not-a-move", f"{quoted(thing)} is text, not a move; use game.parse_move to read it"
    return "not-a-move", f"{quoted(thing)} is not a move of {game_name}"


def game_over(outcome: Outcome) -> Refusal:
    return "game-over", f"the game is over: {outcome}"
