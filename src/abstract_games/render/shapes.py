"""The drawing of each shape of piece, about the origin and within a radius of 20."""

from __future__ import annotations

from functools import lru_cache

from abstract_games.render import svg
from abstract_games.render.scene import Token
from abstract_games.render.svg import INK

RADIUS = 20
JOINT = "#918a9c"
"""A line of this colour shows on dark and on light."""

_FOOT = "M-15 20V17Q-15 13 -11 13H11Q15 13 15 17V20Z"
_CROWN = "M-10 8L-12 -6L-5.5 0L0 -10L5.5 0L12 -6L10 8Z"
_CROSS = "M-13 -13L13 13M13 -13L-13 13"

_BODIES = {
    "square": (svg.rounded(-18, -18, 36, 36, 4),),
    "triangle": ("M0 -19L20 16H-20Z",),
    "diamond": ("M0 -21L19 0L0 21L-19 0Z",),
    "star": (svg.star_outline((0, 1.5), 22),),
    "dome": (svg.disc((0, 0), 16),),
    "pawn": (
        "M-14 19Q-15 12 -8 10Q-4 4 -4 -2H-8Q-9 -5 -5 -6"
        "A8.5 8.5 0 1 1 5 -6Q9 -5 8 -2H4Q4 4 8 10Q15 12 14 19Z",
    ),
    "knight": (
        "M-10 13Q-10 5 -1 -2Q-6 -2 -10 2Q-13 4 -16 1Q-19 -1 -16 -5L-8 -15L-7 -21L-2 -17"
        "Q15 -16 12 13Z",
        _FOOT,
    ),
    "bishop": (
        "M-8 13Q-4 9 -5 5Q-16 -5 0 -17Q16 -5 5 5Q4 9 8 13Z",
        svg.disc((0, -19), 3),
        _FOOT,
    ),
    "rook": ("M-10 13L-8 -5L-13 -9V-19H-7.5V-14H-3V-19H3V-14H7.5V-19H13V-9L8 -5L10 13Z", _FOOT),
    "queen": (
        "M-10 13L-18 -11L-9 -1L-9.5 -16L-3.5 -3L0 -18L3.5 -3L9.5 -16L9 -1L18 -11L10 13Z",
        "".join(
            svg.disc(tip, 2.6)
            for tip in ((-18, -12), (-9.5, -17), (0, -19.5), (9.5, -17), (18, -12))
        ),
        _FOOT,
    ),
    "king": (
        "M-2 -6V-14H-6.5V-18H-2V-22H2V-18H6.5V-14H2V-6Z",
        "M-10 13Q-10 8 -14 4Q-20 -2 -15 -8Q-8 -13 0 -5Q8 -13 15 -8Q20 -2 14 4Q10 8 10 13Z",
        _FOOT,
    ),
}
_DETAILS = {
    "disc": svg.disc((0, 0), 13.5),
    "knight": "M-7 -9.5l1.5 -1M3 -11Q9 -5 8 9M-9 13H11",
    "bishop": "M4 -10L-.5 -3M-4 5H4M-7 13H7",
    "rook": "M-7 -5H7M-9 13H9",
    "queen": "M-9 7H9M-9 13H9",
    "king": "M0 -3V7M-9 7H9M-9 13H9",
}


@lru_cache(maxsize=512)
def figure(token: Token) -> str:
    drawn = _body(token.shape, token.colour)
    if token.hollow:
        drawn += svg.circle(0, 0, 8, fill="#000", fill_opacity=0.6, stroke=JOINT, stroke_width=2)
    elif token.shape in _DETAILS and not token.glyph:
        drawn += svg.stroke(_DETAILS[token.shape], JOINT, 1.5, opacity=0.8)
    if token.glyph:
        size = min(20, 44 / len(token.glyph))
        halo = {"stroke": svg.PAPER, "stroke_width": "4", "paint_order": "stroke"}
        drawn += svg.label(0, size * 0.36, token.glyph, font_size=size, font_weight="bold", **halo)
    return drawn if token.size == 1 else svg.placed(drawn, (0, 0), token.size)


def _body(shape: str, colour: str) -> str:
    if shape == "cross":
        return svg.stroke(_CROSS, INK, 9) + svg.stroke(_CROSS, colour, 6.5)
    if shape == "ring":  # no thick stroke, which a browser leaves out of a drawing's bounds
        rims = svg.disc((0, 0), 19) + svg.disc((0, 0), 11)
        return svg.filled(rims, colour, fill_rule="evenodd", stroke=INK, stroke_width=1.25)
    parts = _BODIES.get(shape, [svg.disc((0, 0), RADIUS)])
    body = "".join(svg.filled(part, colour, stroke=INK, stroke_width=1.5) for part in parts)
    if shape == "crowned":
        return body + svg.filled(_CROWN, svg.GOLD, stroke=INK, stroke_width=1.2)
    if shape == "dome":
        return body + svg.stroke("M-10 -3A11 11 0 0 1 -2 -10.5", "#fff", 3, opacity=0.7)
    return body
