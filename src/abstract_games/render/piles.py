"""Drawing what lies on one place: a piece, a stack, seeds, or levels with something on top."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from abstract_games.render import shapes, svg
from abstract_games.render.scene import COUNTED, Point, Token
from abstract_games.render.surfaces import Surface
from abstract_games.render.svg import INK

_SEEDS = ("#f7f0dc", "#8fd0c4", "#f2b25c", "#e58f9d", "#a9c3ee")
_MOST_SEEDS_DRAWN = 24


def badge(at: Point, words: object, colour: str = INK, radius: float = 10) -> str:
    x, y = at
    disc = svg.circle(x, y, radius, fill=svg.PAPER, stroke=colour)
    size = radius + 1
    return disc + svg.label(
        x, y + radius * 0.4, words, font_size=size, font_weight="bold", fill=colour
    )


def pile(surface: Surface, cell: str, at: Point, tokens: Sequence[Token]) -> Iterator[str]:
    """Each token is one element, in order, so that a page can tell which of them moves."""
    scale = surface.unit * surface.piece_radius / shapes.RADIUS
    for shape, each in groupby(tokens, lambda it: it.shape if it.shape in COUNTED else None):
        run = list(each)
        if shape == "seed":
            yield from _seeds(surface, cell, at, run)
        elif shape == "level":
            yield from _levels(surface, cell, at, run)
        else:
            yield from _stack(surface, cell, at, run, scale)
        scale *= 0.8


def _stack(
    surface: Surface, cell: str, at: Point, tokens: Sequence[Token], scale: float
) -> Iterator[str]:
    """Discs are seen from the side when there are several. Other shapes overlap."""
    (x, y), unit = at, surface.unit
    if len(tokens) > 1 and all(it.shape == "disc" and not it.glyph for it in tokens):
        storey = min(0.17 * unit, 0.76 * unit / len(tokens))
        base = y + storey * len(tokens) / 2
        for level, token in enumerate(tokens, 1):
            paint = {"fill": token.colour, "stroke": shapes.JOINT}
            slab = svg.rect(-0.33 * unit, 0, 0.66 * unit, storey, rx=3, **paint)
            yield svg.piece(slab, (x, base - storey * level), cell)
        return
    for level, token in enumerate(tokens):
        rise = 0.3 * unit * (level - (len(tokens) - 1) / 2) / len(tokens)
        size = scale * (1 if len(tokens) == 1 else 0.85)
        yield svg.piece(shapes.figure(token), (x, y - rise), cell, size)


def _levels(surface: Surface, cell: str, at: Point, tokens: Sequence[Token]) -> Iterator[str]:
    """Seen from above, each within the one below."""
    unit, is_square = surface.unit, surface.plan.form == "squares"
    inset = min(0.075, 0.25 / len(tokens))
    for level, token in enumerate(tokens):
        half = unit * (0.44 - inset * level)
        floor = svg.rounded(-half, -half, 2 * half, 2 * half, 3 if is_square else half)
        shadow = svg.placed(svg.filled(floor, "#000", opacity=0.25), (1, 2))
        yield svg.piece(shadow + svg.filled(floor, token.colour, stroke="#6b6474"), at, cell)
    yield badge((at[0] - unit * 0.33, at[1] + unit * 0.33), len(tokens), radius=unit * 0.14)


def _seeds(surface: Surface, cell: str, at: Point, tokens: Sequence[Token]) -> Iterator[str]:
    """On a sunflower's spiral, so that none moves when another joins them."""
    (x, y), unit = at, surface.unit
    is_store = surface.plan.form == "pits" and cell.endswith("store")
    for seed, token in enumerate(tokens[: _MOST_SEEDS_DRAWN * (1 + is_store)]):
        reach = unit * 0.092 * math.sqrt(seed % 14 + 0.5)
        angle = 2.4 * seed + len(cell) + ord(cell[-1])
        spot = x + reach * math.cos(angle), y + reach * math.sin(angle) * (2.1 if is_store else 1)
        colour = token.colour or _SEEDS[(seed + ord(cell[-1])) % len(_SEEDS)]
        bead = svg.circle(0, 0, unit * 0.085, fill=colour, stroke=INK, stroke_width=0.8)
        yield svg.piece(bead, (round(spot[0], 1), round(spot[1], 1)), cell)
    if surface.plan.form != "pits":
        yield badge((x + unit * 0.33, y + unit * 0.33), len(tokens), radius=unit * 0.14)
        return
    _, top, _, height = surface.frame
    inwards = 1 if y <= top + height / 2 else -1
    yield badge((x, y + inwards * unit * (0.97 if is_store else 0.52)), len(tokens))
