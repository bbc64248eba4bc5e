"""Recognising the swap rule, by which player 2 may take over the side that opened the game."""

from __future__ import annotations

from abstract_games.core.protocols import Game, M, State


def swap_in(game: Game[M], state: State[M]) -> M | None:
    """A legal move that is written ``swap`` and leaves the opponent with all the other moves."""
    moves = state.legal_moves()
    for move in moves:
        if game.format_move(move) == "swap":
            after = state.apply(move)
            takes_over = after.to_move is not state.to_move and move not in after.legal_moves()
            return move if takes_over and len(after.legal_moves()) == len(moves) - 1 else None
    return None


def offers_swap(game: Game[M], state: State[M]) -> bool:
    """Whether this is the start of a game in which the opening move may be swapped."""
    if state != game.initial_state():
        return False
    reply = state.apply(state.legal_moves()[0])
    return reply.to_move is not state.to_move and swap_in(game, reply) is not None
