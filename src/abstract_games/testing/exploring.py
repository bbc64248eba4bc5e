"""Gathering moves to offer a state, when the game cannot list all that it has."""

from __future__ import annotations

import random
import string
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from abstract_games.core.protocols import Game

_GAMES = 20
_MOST_VARIED = 100


def known_moves(game: Game[Any], rng: random.Random, max_moves: int) -> list[Any]:
    """Errors are ignored here: the checks meet them again, and can name the law and the state."""
    moves: dict[Any, None] = {}
    with suppress(Exception):
        anything: Any = game
        return list(dict.fromkeys(anything.move_at(n) for n in range(anything.action_count)))
    for _ in range(_GAMES):
        with suppress(Exception):
            state = game.initial_state()
            for _ in range(max_moves):
                moves.update(dict.fromkeys(state.legal_moves()))
                state = state.apply(rng.choice(state.legal_moves()))
    for move in list(moves)[:_MOST_VARIED]:
        with suppress(Exception):
            for text in _near(game.format_move(move)):
                with suppress(Exception):
                    if game.format_move(near := game.parse_move(text)) == text:
                        moves[near] = None
    return list(moves)


def _near(text: str) -> Iterator[str]:
    """Texts one letter or digit away, some of which are moves that are legal nowhere."""
    for at, character in enumerate(text):
        if character in string.digits + string.ascii_letters:
            for step in (-1, 1):
                yield text[:at] + chr(ord(character) + step) + text[at + 1 :]
