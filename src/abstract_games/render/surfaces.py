"""Drawing each form of board without its pieces, and saying where its cells lie."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from abstract_games.render import svg
from abstract_games.render.scene import HEXAGON_ROW, Plan, Point, halfway
from abstract_games.render.svg import INK

_SMALLEST_WIDTH = 340
_WIDEST_BOARD = 560
_GROOVE = 0.18
"""How thick a wall is, in cell widths."""


def shaded(shape: str, colour: str, darkness: float) -> str:
    """A path in a darker shade of any colour."""
    return svg.filled(shape, colour) + svg.filled(shape, "#000", opacity=darkness)


class Surface:
    """A row of plain sites, and the base of the others. A cell is ``unit`` wide."""

    largest_unit = 56
    margins = (14, 14)
    """Beside the ranks' labels, and where there are none."""
    top = 20
    piece_radius = 0.4

    def __init__(self, plan: Plan) -> None:
        self.plan, self.look = plan, plan.look
        xs, ys = zip(*plan.places.values(), strict=True)
        self._least = min(xs), min(ys)
        across, down = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        self.unit = unit = min(self.largest_unit, max(24, _WIDEST_BOARD // math.ceil(across)))
        margin = self.margins[0 if plan.ranks else 1]
        self.width = max(_SMALLEST_WIDTH, round(across * unit) + margin + self.margins[1])
        left = max(margin, (self.width - across * unit) / 2)
        self.frame: tuple[float, float, float, float] = left, self.top, across * unit, down * unit
        self.bottom = self.top + down * unit + 36
        self.centres = {name: self.at(place) for name, place in plan.places.items()}

    def at(self, place: Point) -> Point:
        """Where a place of the plan is in the picture."""
        x, y = (
            round(edge + (along - least + 0.5) * self.unit, 1)
            for edge, along, least in zip(self.frame[:2], place, self._least, strict=True)
        )
        return x, y

    def outline(self, target: str) -> str:
        return self._square(self.centres[target], self.unit)

    def _square(self, at: Point, side: float) -> str:
        return svg.box(at[0] - side / 2, at[1] - side / 2, side, side)

    def column(self, cells: Sequence[str]) -> str:
        """The target of a whole file."""
        return "".join(map(self.outline, cells))

    def border(self, cells: Iterable[str]) -> str:
        """A path around these cells."""
        return "".join(map(self.outline, cells))

    def _slab(self, border: float, radius: float, darkness: float = 0) -> Iterator[str]:
        x, y, width, height = self.frame
        x, y, width, height = x - border, y - border, width + 2 * border, height + 2 * border
        yield shaded(svg.rounded(x, y + 3, width, height, radius), self.look.surface, 0.4)
        yield shaded(svg.rounded(x, y, width, height, radius), self.look.surface, darkness)

    def parts(self) -> Iterator[str]:
        yield from self._slab(6, 12)
        for name, (x, y) in self.centres.items():
            yield shaded(svg.disc((x, y), self.unit * 0.45), self.look.surface, 0.14)
            yield svg.label(x, self.bottom - 10, name)

    def _coordinates(self) -> Iterator[str]:
        for text, cell, _ in self.plan.files:
            yield svg.label(self.centres[cell][0], self.bottom - 9, text)
        for text, cell, _ in self.plan.ranks:
            yield svg.label(self.frame[0] - 20, self.centres[cell][1] + 5, text)


class _Tiles(Surface):
    """Cells that share their sides."""

    margins = (32, 16)
    row_height = 1.0

    def corners(self, name: str) -> list[Point]:
        """Clockwise, from the top or the top left."""
        raise NotImplementedError

    def border(self, cells: Iterable[str]) -> str:
        sides = [side for it in map(self.corners, cells) for side in pairwise([*it, it[0]])]
        middles = [self._middle(*side) for side in sides]
        shared = Counter(middles)
        outer = (side for side, it in zip(sides, middles, strict=True) if shared[it] == 1)
        return "".join(map(svg.through, outer))

    def _middle(self, one: Point, other: Point) -> tuple[int, int]:
        """The middle of a side, in steps so coarse that both its cells find the same."""
        (x, y), (from_x, from_y) = halfway(one, other), next(iter(self.centres.values()))
        across, down = x - from_x, y - from_y
        return round(4 * across / self.unit), round(2 * down / self.unit / self.row_height)

    def _names_in_cells(self, shift: Point) -> Iterator[str]:
        for name, (x, y) in () if self.plan.files and self.plan.ranks else self.centres.items():
            at = x + shift[0] * self.unit, y + shift[1] * self.unit
            yield svg.label(*at, name, font_size=round(self.unit / 5.5), opacity=0.75)


class Squares(_Tiles):
    def corners(self, name: str) -> list[Point]:
        (x, y), half = self.centres[name], self.unit / 2
        return [(x + a * half, y + b * half) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    def outline(self, target: str) -> str:
        return (
            self.wall(target, first_only=True)
            if target in self.plan.walls
            else super().outline(target)
        )

    def column(self, cells: Sequence[str]) -> str:
        x = self.centres[cells[0]][0]
        return svg.box(x - self.unit / 2, self.frame[1], self.unit, self.frame[3])

    def wall_centre(self, place: str) -> Point:
        pairs = self.plan.walls[place]
        return self.at(halfway(pairs[0][0], pairs[-1][1]))

    def wall(self, place: str, *, first_only: bool = False) -> str:
        """A wall's outline. Its target lies along its first cell alone, and is easier to hit."""
        (one, other), *rest = self.plan.walls[place]
        (x, y), along, thick = self.wall_centre(place), 1 + len(rest) - _GROOVE, _GROOVE
        if first_only:
            (x, y), along, thick = self.at(halfway(one, other)), 0.7, 0.3
        width, height = (along, thick) if one[0] == other[0] else (thick, along)
        width, height = width * self.unit, height * self.unit
        return svg.rounded(x - width / 2, y - height / 2, width, height, 2)

    def parts(self) -> Iterator[str]:
        pattern, surface = self.look.pattern, self.look.surface
        is_tiled = pattern not in ("holes", "dimples", "lines")
        darkness = 0 if not is_tiled else 0.5 if self.plan.walls else 0.3
        yield from self._slab(8, 10, darkness)
        if pattern == "holes":
            holes = "".join(svg.disc(at, self.unit * 0.41) for at in self.centres.values())
            yield svg.filled(holes, svg.PAPER, stroke="#00000040", stroke_width=2)
        elif pattern == "dimples":
            dimples = "".join(svg.disc(at, self.unit * 0.36) for at in self.centres.values())
            yield shaded(dimples, surface, 0.25)
        elif pattern == "lines":
            yield self._lines()
        elif pattern == "checkered":
            yield from self._checkers()
        else:
            yield svg.filled(self._tiles(self.plan.places.values()), surface)
            if not self.plan.walls:
                yield svg.stroke("".join(map(self.outline, self.centres)), "#000", 1.2, opacity=0.4)
        if pattern == "sides":
            yield from self._sides()
        yield from self._coordinates()
        yield from self._names_in_cells((-0.38, -0.33))

    def _tiles(self, places: Iterable[Point]) -> str:
        side = self.unit * (1 - _GROOVE * bool(self.plan.walls))
        return "".join(self._square(self.at(place), side) for place in places)

    def _lines(self) -> str:
        places = self.plan.places.values()
        known = set(places)
        steps = (((x, y), to) for x, y in places for to in ((x + 1, y), (x, y + 1)) if to in known)
        return svg.stroke("".join(svg.through(map(self.at, it)) for it in steps), INK, 1.1)

    def _checkers(self) -> Iterator[str]:
        """Where only one colour is played on, the other is drawn too."""
        places = self.plan.places.values()
        dark = [place for place in places if sum(place) % 2 == 0]
        if len(dark) in (0, len(places)):
            dark = list(places)
            yield svg.rect(*self.frame, fill=self.look.surface)
        else:
            yield svg.filled(self._tiles(places), self.look.surface)
        yield shaded(self._tiles(dark), self.look.surface, 0.2)

    def _sides(self) -> Iterator[str]:
        left, top, width, height = self.frame
        right, bottom = left + width, top + height
        ranks = f"M{left:g} {top - 4:g}H{right:g}M{left:g} {bottom + 4:g}H{right:g}"
        files = f"M{left - 4:g} {top:g}V{bottom:g}M{right + 4:g} {top:g}V{bottom:g}"
        return map(svg.stroke, (ranks, files), self.look.colours, (5, 5))


class _Intersections(Squares):
    piece_radius = 0.47


class _Hexagons(_Tiles):
    largest_unit = 48
    margins = (28, 14)
    row_height = HEXAGON_ROW

    def __init__(self, plan: Plan) -> None:
        is_labelled_above = any(label.step[1] < 0 for label in plan.files)
        self.top += 12 * is_labelled_above
        super().__init__(plan)
        self.bottom -= 24 * is_labelled_above

    def corners(self, name: str) -> list[Point]:
        (x, y), radius = self.centres[name], self.unit / 3**0.5
        angles = (math.pi * corner / 3 for corner in range(6))
        return [(x + radius * math.sin(it), y - radius * math.cos(it)) for it in angles]

    def outline(self, target: str) -> str:
        return svg.through(self.corners(target)) + "Z"

    def parts(self) -> Iterator[str]:
        cells, has_sides = "".join(map(self.outline, self.centres)), self.look.pattern == "sides"
        yield svg.stroke(cells, INK, 13 if has_sides else 4)
        yield from self._sides() if has_sides else ()
        yield svg.filled(cells, self.look.surface, stroke="#6b6255", stroke_width=1)
        size, reach = min(14, self.unit // 2), self.unit / 2 + 12 + 5 * has_sides
        for text, cell, (across, down) in (*self.plan.files, *self.plan.ranks):
            x, y = self.centres[cell]
            yield svg.label(x + across * reach, y + down * (reach + 5) + 5, text, font_size=size)
        yield from self._names_in_cells((0, 0.07))

    def _sides(self) -> Iterator[str]:
        rows: dict[float, list[str]] = {}
        for name in sorted(self.centres, key=lambda name: self.centres[name][::-1]):
            rows.setdefault(self.centres[name][1], []).append(name)
        ranks = list(rows.values())
        for side, corners, player in (
            (ranks[0], (5, 0, 1), 0),
            (ranks[-1], (4, 3, 2), 0),
            ([rank[0] for rank in ranks], (5, 4, 3), 1),
            ([rank[-1] for rank in ranks], (0, 1, 2), 1),
        ):
            edge = (self.corners(cell)[corner] for cell in side for corner in corners)
            yield svg.stroke(svg.through(edge), self.look.colours[player], 11)


class _Points(Surface):
    margins = (32, 12)
    piece_radius = 0.36

    def outline(self, target: str) -> str:
        return svg.disc(self.centres[target], self.unit * 0.48)

    def parts(self) -> Iterator[str]:
        yield from self._slab(4, 14)
        links = (svg.through(self.centres[end] for end in link) for link in self.plan.links)
        yield svg.stroke("".join(links), INK, 3)
        yield svg.filled("".join(svg.disc(at, 6) for at in self.centres.values()), INK)
        yield from self._coordinates()


class _Pits(Surface):
    largest_unit = 66
    margins = (9, 9)
    top = 34

    def outline(self, target: str) -> str:
        (x, y), radius = self.centres[target], self.unit * 0.47
        if not target.endswith("store"):
            return svg.disc((x, y), radius)
        return svg.rounded(x - radius, y - self.unit * 1.19, 2 * radius, self.unit * 2.38, radius)

    def parts(self) -> Iterator[str]:
        yield from self._slab(4, 34)
        for name, (x, _) in self.centres.items():
            yield shaded(self.outline(name), self.look.surface, 0.33)
            y = self.bottom - 10 if name[0] == "1" else self.frame[1] - 12
            yield svg.label(x, y, f"player {name[0]}" if name.endswith("store") else name[1:])


def surface_of(plan: Plan) -> Surface:
    squares = _Intersections if plan.look.pattern == "lines" else Squares
    forms = {"squares": squares, "hexagons": _Hexagons, "points": _Points, "pits": _Pits}
    return forms.get(plan.form, Surface)(plan)
