"""A scene as SVG: its surface, its pieces, what just happened, a caption, and what is clicked."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import starmap

from abstract_games.core.player import Player
from abstract_games.core.wording import quoted
from abstract_games.render import piles, shapes, svg
from abstract_games.render.scene import COUNTED, Area, Plan, Point, Scene, Token, Traces
from abstract_games.render.surfaces import Squares, surface_of
from abstract_games.render.svg import ACTION, INK

_LINE = 26
_TRAY = 44
"""The side of a place in a tray."""


class Painter:
    """Draws the scenes of one game. What they have in common is drawn once."""

    def __init__(self, plan: Plan, targets: Sequence[str]) -> None:
        self._plan, self._surface = plan, surface_of(plan)
        self._radius = self._surface.unit * self._surface.piece_radius
        self._centres = dict(self._surface.centres)
        self._bottom = self._surface.bottom
        self._board = "".join([*self._surface.parts(), *self._lay_out_trays()])
        if isinstance(self._surface, Squares):
            self._centres |= {place: self._surface.wall_centre(place) for place in plan.walls}
        in_order = sorted(targets, key=plan.walls.__contains__)  # a wall's lies over its cells'
        self._targets = "".join(map(self._target, in_order))
        self._pile = lru_cache(maxsize=4096)(self._drawn_pile)
        self._captions = lru_cache(maxsize=1024)(self._drawn_captions)

    def draw(self, scene: Scene, traces: Traces, title: str) -> str:
        height, captions = self._captions(tuple(scene.holdings.items()), scene.facts, scene.status)
        parts = [
            self._board,
            *(self._area(area) for area in scene.areas if area.style != "claimed"),
            *starmap(self._pile, scene.piles.items()),
            *(self._claim(area) for area in scene.areas if area.style == "claimed"),
            *([self._winning(scene.winning)] if scene.winning else []),
            *self._traces(traces, scene),
            *captions,
            self._targets,
        ]
        return svg.document(self._surface.width, height, title, parts)

    def _drawn_captions(
        self, holdings: tuple[tuple[Player, str], ...], facts: str, status: str
    ) -> tuple[int, list[str]]:
        """The picture's height, and the lines under the board."""
        notes = [facts] * bool(facts)
        height = round(self._bottom) + (len(holdings) + 1) * _LINE + svg.NOTE * len(notes) + 14
        footing = svg.footing(self._surface.width, height - 16, notes, status)
        return height, [*self._players(dict(holdings)), *footing]

    def _lay_out_trays(self) -> Iterator[str]:
        middle = self._surface.width / 2
        most = (self._surface.width - 24) // _TRAY
        for title, places in self._plan.look.trays.items():
            rows = math.ceil(len(places) / most)
            across = math.ceil(len(places) / max(rows, 1))
            left, top = middle - across * _TRAY / 2, self._bottom + 20
            yield svg.label(middle, top - 7, title, font_size=12)
            yield svg.rect(left - 3, top, across * _TRAY + 6, rows * _TRAY, rx=10, fill=svg.SHADE)
            for number, place in enumerate(places):
                row, column = divmod(number, across)
                self._centres[place] = left + (column + 0.5) * _TRAY, top + (row + 0.5) * _TRAY
            self._bottom = top + rows * _TRAY + 4

    def _is_in_tray(self, place: str) -> bool:
        return any(place in places for places in self._plan.look.trays.values())

    def _target(self, name: str) -> str:
        if self._is_in_tray(name):
            (x, y), half = self._centres[name], _TRAY / 2 - 1
            return svg.target(
                name, svg.rounded(x - half, y - half, 2 * half, 2 * half, 8), "outline"
            )
        if name in self._plan.walls:
            return svg.target(name, self._surface.outline(name), "outline", faint=True)
        if name in self._centres:
            return svg.target(name, self._surface.outline(name))
        if name not in self._plan.columns:
            raise ValueError(f"the picture has no place for the target {quoted(name)}")
        return svg.target(name, self._surface.column(self._plan.columns[name]))

    def _drawn_pile(self, place: str, pile: tuple[Token, ...]) -> str:
        if place in self._plan.walls and isinstance(self._surface, Squares):
            wall = svg.filled(self._surface.wall(place), pile[-1].colour, stroke=INK)
            return svg.piece(wall, (0, 0), place)
        if self._is_in_tray(place) and len(pile) == 1:
            return svg.piece(shapes.figure(pile[0]), self._centres[place], place, 0.85)
        return "".join(piles.pile(self._surface, place, self._centres[place], pile))

    def _area(self, area: Area) -> str:
        surface = self._surface
        if area.style == "outline":
            return svg.stroke(surface.border(area.cells), area.colour or INK, 3.5)
        if area.style == "dot":
            dots = "".join(svg.disc(self._centres[cell], surface.unit / 9) for cell in area.cells)
            return svg.filled(dots, area.colour or INK)
        cells = "".join(map(surface.outline, area.cells))
        return svg.filled(cells, area.colour or svg.GOLD, opacity=0.4)

    def _claim(self, area: Area) -> str:
        """A veil over the cells, under one large piece of their owner's."""
        veil = svg.filled("".join(map(self._surface.outline, area.cells)), svg.PAPER, opacity=0.7)
        key = self._plan.key[area.owner] if area.owner else ()
        if not key:
            return veil + self._area(
                area._replace(style="tint", colour=area.colour or shapes.JOINT)
            )
        xs, ys = zip(*(self._centres[cell] for cell in area.cells), strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        side = min(max(xs) - min(xs), max(ys) - min(ys)) + self._surface.unit
        token = key[0]._replace(colour=area.colour or key[0].colour, size=1)
        return veil + svg.placed(shapes.figure(token), middle, 0.4 * side / shapes.RADIUS)

    def _winning(self, cells: Sequence[str]) -> str:
        rings = "".join(svg.disc(self._centres[cell], self._radius + 1) for cell in cells)
        width = self._radius / 4.5
        return svg.winning(
            svg.stroke(rings, INK, width + 2) + svg.stroke(rings, svg.VICTORY, width)
        )

    def _traces(self, traces: Traces, scene: Scene) -> Iterator[str]:
        centres, radius = self._centres, self._radius
        for place in filter(centres.__contains__, traces.placed):
            (x, y), pile = centres[place], scene.piles.get(place, ())
            if place in self._plan.walls and isinstance(self._surface, Squares):
                yield svg.stroke(self._surface.wall(place), ACTION, 2.5)
            elif _is_heap(pile):
                at = x + radius * 0.8, y - radius * 0.8
                yield piles.badge(at, f"+{traces.placed[place]}", ACTION)
            else:
                yield _haloed(svg.disc((x, y), radius * 0.45))
        for place in filter(centres.__contains__, traces.changed):
            yield svg.circle(*centres[place], radius / 4, fill=svg.GOLD, stroke=INK)
        for place in traces.removed:
            if place in centres and place not in scene.piles:
                (x, y), arm = centres[place], radius / 2.5
                arms = ([(x - it, y - arm), (x + it, y + arm)] for it in (arm, -arm))
                yield _haloed("".join(map(svg.through, arms)))
        for source, target in traces.moved:
            if source in centres and target in centres and source != target:
                yield self._arrow(centres[source], centres[target])

    def _arrow(self, start: Point, end: Point) -> str:
        (x, y), part = start, 1 - self._radius * 0.7 / math.dist(start, end)
        return svg.arrow(start, (x + (end[0] - x) * part, y + (end[1] - y) * part))

    def _players(self, holdings: Mapping[Player, str]) -> Iterator[str]:
        y, middle = self._bottom + _LINE - 4, self._surface.width / 2
        longest = max(map(len, holdings.values()), default=0)
        reach = min(middle - 12, max(156, 60 + 4 * longest))
        left = middle - reach
        for player, held in holdings.items():
            line = svg.rect(left, y - 16.5, 2 * reach, 23, rx=11.5, fill=svg.SHADE)
            if key := self._plan.key[player]:
                mark = shapes.figure(key[0]._replace(size=1))
                line += svg.emblem(svg.placed(mark, (left + 13, y - 5), 0.42), player.value)
            line += svg.label(left + (29 if key else 12), y, player, "start", font_weight="bold")
            size = svg.fitting(held, 2 * reach - 104)
            yield line + svg.label(middle + reach - 12, y, held, "end", font_size=size)
            y += _LINE


def _is_heap(pile: Sequence[Token]) -> bool:
    """Whether what arrived there is better told by a number than by a ring on the top piece."""
    loose = [token for token in pile if token.shape not in COUNTED]
    return bool(pile) and len(loose) != 1


def _haloed(outline: str) -> str:
    return svg.stroke(outline, svg.PAPER, 5.5) + svg.stroke(outline, ACTION, 3)
