"""A boop. position for a terminal: the board, and its legal moves in a few words."""

from __future__ import annotations

from collections.abc import Iterator

from abstract_games.core.player import PLAYERS, Player
from abstract_games.games.boop import kernel, views
from abstract_games.games.boop.moves import Graduate, Lift, Place, moves_in


def board_spans(position: kernel.Position) -> Iterator[tuple[str, Player | None]]:
    bed = views.bed_of(position)
    for rank in reversed(range(kernel.SIZE)):
        yield f"{rank + 1} ", None
        for file in range(kernel.SIZE):
            piece = bed.get(views.square_at(file, rank))
            yield (f" {views.LETTER_OF_PIECE[piece]}", piece.owner) if piece else (" .", None)
        yield "\n", None
    yield f"   {' '.join(views.FILES)}\n", None
    for (player, pool), letters in zip(
        views.pools_of(position).items(), ("K, C", "k, c"), strict=True
    ):
        yield f"{player} ({letters})", player
        yield f": {pool} in the pool\n", None
    yield status(position), None


def status(position: kernel.Position) -> str:
    mover = PLAYERS[kernel.mover(position)]
    return str(views.outcome_of(position) or f"{mover} to {views.phase_of(position)}")


def move_summary(position: kernel.Position) -> Iterator[str]:
    moves = moves_in(kernel.legal_sets(position))
    for kind in views.Kind:
        if places := [move for move in moves if isinstance(move, Place) and move.kind is kind]:
            yield f"place a {kind} on any of the {len(places)} empty squares, as in {places[0]}"
    for move_type, action in ((Graduate, "graduate a line"), (Lift, "lift one piece")):
        if choices := [str(move) for move in moves if isinstance(move, move_type)]:
            yield f"{action}: {' '.join(choices)}"
