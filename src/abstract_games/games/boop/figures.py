"""Drawings of the pieces, centred on the origin, to fit a square of 56.

A kitten is a small round face. A cat sits upright, with a tail and a collar. Player 1's are pale
and striped; player 2's are dark and plain.
"""

from __future__ import annotations

from functools import cache

from abstract_games.core.player import Player
from abstract_games.games.boop.views import Kind, Piece
from abstract_games.render import svg
from abstract_games.render.svg import INK, circle, filled, stroke

_FUR = {Player.FIRST: "#ffc978", Player.SECOND: "#3d3a52"}
_FEATURES = {Player.FIRST: INK, Player.SECOND: "#ffffff"}
_STRIPE = "#b4560a"

_HEAD = (
    "M-12 -4L-12.5 -15L-4.5 -9.5Q0 -11 4.5 -9.5L12.5 -15L12 -4C16 7 8 12 0 12C-8 12 -16 7 -12 -4Z"
)
_BODY = "M-8 -4C-15 4 -19 14 -16 22Q-15 25 -11 25H9Q13 25 14 22C16 14 13 4 6 -4Z"
_TAIL = "M11 22C24 24 25 14 21 7Q18 1 22 -3"


@cache
def figure(piece: Piece) -> str:
    if piece.kind is Kind.KITTEN:
        return svg.placed(_head(piece.owner), (0, 2), 1.0)
    fur = _FUR[piece.owner]
    stripes = "M-15.5 10l6 1M-17 16l6 .5M13 10l-6 1M14.5 16l-6 .5"
    return "".join(
        [
            stroke(_TAIL, INK, 7),
            stroke(_TAIL, fur, 4.2),
            filled(_BODY, fur, stroke=INK, stroke_width=1.5),
            stroke(stripes, _STRIPE, 2) if piece.owner is Player.FIRST else "",
            stroke("M-6 15v9M-1 17v7M4 15v9", _FEATURES[piece.owner], 1),
            stroke("M-9 0Q-1 6 7 0", "#159a8c", 4),
            svg.placed(_head(piece.owner), (-1, -11), 1.0),
            circle(-1, 6, 2.8, fill=svg.GOLD, stroke=INK, stroke_width=0.8),
        ]
    )


def _head(owner: Player) -> str:
    features = _FEATURES[owner]
    return "".join(
        [
            filled(_HEAD, _FUR[owner], stroke=INK, stroke_width=1.5),
            stroke("M-4 -8l.6 3.5M0 -9v4.5M4 -8l-.6 3.5", _STRIPE, 1.7)
            if owner is Player.FIRST
            else "",
            circle(-5.2, 0.5, 2.1, fill=features),
            circle(5.2, 0.5, 2.1, fill=features),
            filled("M-1.8 3.5h3.6L0 5.8Z", "#e8638c"),
            stroke("M-3.5 7.5Q-1.5 9 0 6.5Q1.5 9 3.5 7.5", features, 1),
        ]
    )
