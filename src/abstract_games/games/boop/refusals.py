"""Why the kernel did not offer a move, as a code and a sentence."""

from __future__ import annotations

from abstract_games.core.player import PLAYERS
from abstract_games.core.wording import listed
from abstract_games.games.boop import kernel, views
from abstract_games.games.boop.moves import TABLE, Graduate, Lift, Place, moves_in
from abstract_games.games.common.refusals import Refusal, game_over, not_a_move


def refusal(position: kernel.Position, move: object) -> Refusal:
    """The first refusal that applies to something which is not a legal move."""
    if not isinstance(move, Place | Graduate | Lift) or type(move) not in TABLE.types:
        return not_a_move("boop", move)
    if outcome := views.outcome_of(position):
        return game_over(outcome)

    mover = PLAYERS[kernel.mover(position)]
    if views.phase_of(position) is views.Phase.GRADUATE:
        choices = listed(moves_in(kernel.legal_sets(position)), "or")
        if isinstance(move, Place):
            return "graduation-pending", f"{mover} must graduate first: choose {choices}"
        return "not-a-choice", f"{move} is not a way to graduate here: choose {choices}"
    if not isinstance(move, Place):
        return "no-graduation-due", f"no graduation is due: {mover} must place a piece"
    if piece := views.bed_of(position).get(move.square):
        return "square-occupied", f"{move.square} already holds a {piece.kind}"
    pool = views.pools_of(position)[mover]
    return "none-in-pool", f"{mover} has no {move.kind} to place: their pool holds {pool}"
