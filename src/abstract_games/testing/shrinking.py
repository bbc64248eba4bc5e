"""Shortening the moves that lead to a fault, and writing them as code."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from abstract_games.core.play import play
from abstract_games.core.protocols import Game, State

Moves = tuple[Any, ...]

_MOST_NEARBY_MOVES = 5_000
_MOST_CUTS = 1_000


def shrunk(game: Game[Any], moves: Moves, fails: Callable[[State[Any]], bool]) -> Moves:
    """The shortest way to a failing state, if one is near the start; else these moves, cut down.

    Hypothesis would shrink the choices behind the moves, but dropping one of those changes the
    meaning of all that follow.
    """
    with suppress(Exception):
        if (nearest := _nearest(game, len(moves), fails)) is not None:
            return nearest

    cuts, length = 0, len(moves) // 2
    while length:
        at = 0
        while at + length <= len(moves) and cuts < _MOST_CUTS:
            shorter = moves[:at] + moves[at + length :]
            state = _reached(game, shorter)
            cuts += state is not None
            if state is not None and fails(state):
                moves = shorter
            else:
                at += 1 if length < 8 else length // 2
        length = length - 1 if length < 8 else length // 2
    return moves


def _nearest(game: Game[Any], fewer_than: int, fails: Callable[[State[Any]], bool]) -> Moves | None:
    waiting: deque[tuple[Moves, State[Any]]] = deque([((), game.initial_state())])
    seen, tried = set(), 0
    while waiting and len(waiting[0][0]) < fewer_than and tried < _MOST_NEARBY_MOVES:
        moves, state = waiting.popleft()
        if fails(state):
            return moves
        for move in state.legal_moves():
            tried += 1
            if (after := state.apply(move)) not in seen:
                seen.add(after)
                waiting.append(((*moves, move), after))
    return None


def _reached(game: Game[Any], moves: Moves) -> State[Any] | None:
    with suppress(Exception):
        state = game.initial_state()
        for move in moves:
            if move not in state.legal_moves():
                return None
            state = state.apply(move)
        return state
    return None


def as_code(game: Game[Any], moves: Moves) -> str:
    """By the moves' texts or, if the notation is at fault too, by their places in the lists."""
    start = "state = game.initial_state()"
    if not moves:
        return start
    with suppress(Exception):
        words = " ".join(map(game.format_move, moves))
        if tuple(map(game.parse_move, words.split())) == moves:
            play(game, words)
            return f"state = ag.play(game, {words!r})"
    with suppress(Exception):
        state, indices = game.initial_state(), []
        for move in moves:
            indices.append(state.legal_moves().index(move))
            state = state.apply(move)
        return (
            f"{start}\nfor index in {indices}:\n    state = state.apply(state.legal_moves()[index])"
        )
    return f"{start}\nfor move in {list(moves)!r}:\n    state = state.apply(move)"
