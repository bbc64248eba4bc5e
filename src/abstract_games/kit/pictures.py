"""Any kit game's position as SVG: its surface, its pieces, what just happened, and a caption."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from abstract_games.core.player import PLAYERS, Player
from abstract_games.kit import svg, text
from abstract_games.kit.events import Changed, Contents, Moved, Piece, Placed, Removed
from abstract_games.kit.layout import is_mine
from abstract_games.kit.position import Position
from abstract_games.kit.surfaces import Surface, surface_of
from abstract_games.kit.svg import ACTION, INK, Point

if TYPE_CHECKING:
    from abstract_games.kit.appearance import Appearance as Game

_RADIUS = 20
"""Pieces are drawn at this size about the origin, and then scaled to their cell."""
_NEUTRAL = "#9a948c"
_JOINT = "#857e90"  # shows between the slabs of a stack, be they dark or light
_SEEDS = ("#f7f0dc", "#8fd0c4", "#f2b25c", "#e58f9d", "#a9c3ee")
_MOST_SEEDS_DRAWN = 24
_LINE = 26
_PAWN = (
    "M-14 19Q-15 12 -8 10Q-4 4 -4 -2H-8Q-9 -5 -5 -6"
    "A8.5 8.5 0 1 1 5 -6Q9 -5 8 -2H4Q4 4 8 10Q15 12 14 19Z"
)


class _Painter:
    def __init__(self, game: Game[Any, Any]) -> None:
        self.game, self.layout = game, game._rulebook.layout
        self.surface: Surface = surface_of(game.board, game.look)
        self.scale = self.surface.unit * self.surface.piece_radius / _RADIUS
        self.board = "".join(self.surface.parts())
        self.targets = "".join(svg.target(it, self.surface.outline(it)) for it in game.targets())
        self.pile = lru_cache(maxsize=4096)(self._pile)

    def colour(self, owner: Player | None) -> str:
        return _NEUTRAL if owner is None else self.game.look.colours[PLAYERS.index(owner)]

    def figure(self, piece: Piece) -> str:
        """The first kind of piece is plain, and any other bears its letter."""
        owner, kind = piece
        edge: dict[str, str | float] = {"stroke": INK, "stroke_width": 1.5}
        if self.game.look.shape == "pawn" and owner:
            body = svg.element("path", d=_PAWN, fill=self.colour(owner), **edge)
        else:
            body = svg.circle(0, 0, _RADIUS, fill=self.colour(owner), **edge)
            body += svg.circle(0, 0, 13.5, fill="none", stroke="#8888", stroke_width=1.5)
        kinds = [each.kind for each in self.layout.piece_sets if is_mine(each.name)]
        if owner and kind in kinds[1:]:
            body += self._badge((0, 0), self.layout.letter(piece).upper())
        return body

    def _badge(self, at: Point, words: object, colour: str = INK) -> str:
        x, y = at
        disc = svg.circle(x, y, 10, fill=svg.PAPER, stroke=colour)
        return disc + svg.label(x, y + 4, words, font_size=11, font_weight="bold", fill=colour)

    def _pile(self, cell: str, pile: tuple[Piece, ...]) -> str:
        x, y = self.surface.centres[cell]
        if text.is_counted(self.layout, pile):
            return "".join(self._seeds(cell, len(pile)))
        if len(pile) == 1:
            return svg.piece(self.figure(pile[0]), (x, y), cell, self.scale)
        unit = self.surface.unit
        storey = min(0.17 * unit, 0.76 * unit / len(pile))
        slabs = (
            svg.rect(
                -0.33 * unit, 0, 0.66 * unit, storey, rx=3, fill=self.colour(owner), stroke=_JOINT
            )
            for owner, _ in pile
        )
        base = y + storey * len(pile) / 2
        return "".join(
            svg.piece(slab, (x, base - storey * level), cell) for level, slab in enumerate(slabs, 1)
        )

    def _seeds(self, cell: str, count: int) -> Iterator[str]:
        """On a sunflower's spiral, so that none moves when another joins them."""
        (x, y), unit = self.surface.centres[cell], self.surface.unit
        is_store = cell.endswith("store")
        for seed in range(min(count, _MOST_SEEDS_DRAWN * (1 + is_store))):
            reach, angle = (
                unit * 0.092 * math.sqrt(seed % 14 + 0.5),
                2.4 * seed + len(cell) + ord(cell[-1]),
            )
            at = x + reach * math.cos(angle), y + reach * math.sin(angle) * (2.1 if is_store else 1)
            colour = _SEEDS[(seed + ord(cell[-1])) % len(_SEEDS)]
            bead = svg.circle(0, 0, unit * 0.085, fill=colour, stroke=INK, stroke_width=0.8)
            yield svg.piece(bead, (round(at[0], 1), round(at[1], 1)), cell)
        _, top, _, height = self.surface.frame
        inwards = 1 if y <= top + height / 2 else -1
        yield self._badge((x, y + inwards * unit * (0.97 if is_store else 0.52)), count)

    def traces(self, events: Sequence[object], contents: Contents) -> Iterator[str]:
        centres, radius = self.surface.centres, self.scale * _RADIUS
        for event in events:
            match event:
                case Placed(cell=cell, count=count) if len(contents.get(cell, ())) > 1 or (
                    text.is_counted(self.layout, contents.get(cell, ()))
                ):
                    at = centres[cell][0] + radius * 0.8, centres[cell][1] - radius * 0.8
                    yield self._badge(at, f"+{count}", ACTION)
                case Placed(cell=cell) if cell in centres:
                    for colour, width in ((svg.PAPER, 5.5), (ACTION, 3)):
                        ring = svg.disc(centres[cell], radius * 0.45)
                        yield svg.stroke(ring, colour, width)
                case Changed(cell=cell) if cell in centres:
                    yield svg.circle(*centres[cell], radius / 4, fill=svg.GOLD, stroke=INK)
                case Removed(cell=cell) if cell in centres and cell not in contents:
                    (x, y), arm = centres[cell], radius / 2.5
                    left, top, right, bottom = x - arm, y - arm, x + arm, y + arm
                    cross = f"M{left:g} {top:g}L{right:g} {bottom:g}"
                    cross += f"M{right:g} {top:g}L{left:g} {bottom:g}"
                    yield svg.stroke(cross, svg.PAPER, 6) + svg.stroke(cross, ACTION, 3)
                case Moved(source=source, target=target) if {source, target} <= centres.keys():
                    (x, y), (to_x, to_y) = centres[source], centres[target]
                    part = 1 - radius * 0.7 / math.dist((x, y), (to_x, to_y))
                    yield svg.arrow((x, y), (x + (to_x - x) * part, y + (to_y - y) * part))

    def caption(self, position: Position) -> list[str]:
        lines, y, middle = [], self.surface.bottom + _LINE - 4, self.surface.width / 2
        holdings = [text.holdings(self.layout, position, player) for player in PLAYERS]
        reach = min(middle - 12, max(156, 60 + 4 * max(map(len, holdings))))
        left, has_pieces = middle - reach, bool(text.players_letters(self.layout))
        for player, held in zip(PLAYERS, holdings, strict=True):
            mark = svg.placed(self.figure((player, "")), (left + 13, y - 5), 0.42)
            lines.append(
                svg.rect(left, y - 16.5, 2 * reach, 23, rx=11.5, fill=svg.SHADE)
                + svg.emblem(mark, player.value) * has_pieces
                + svg.label(left + 12 + 17 * has_pieces, y, player, "start", font_weight="bold")
                + svg.label(middle + reach - 12, y, held, "end")
            )
            y += _LINE
        if shared := text.shared_facts(self.layout, position):
            lines.append(svg.label(middle, y, shared, font_size=12))
            y += _LINE
        return [*lines, svg.label(middle, y + 2, self.game.status(position), font_weight="bold")]


_painter = lru_cache(maxsize=32)(_Painter)


def draw(game: Game[Any, Any], position: Position, events: Sequence[object]) -> str:
    painter, contents = _painter(game), game.pieces_in(position)
    piles = [painter.pile(cell, tuple(pile)) for cell, pile in contents.items()]
    caption = painter.caption(position)
    parts = [painter.board, *piles, *painter.traces(events, contents), *caption, painter.targets]
    height = round(painter.surface.bottom) + _LINE * len(caption) + 14
    title = f"{game.title}: {game.write_position(position)}"
    return svg.document(painter.surface.width, height, title, parts)
