"""A scene for a terminal: the board, what lies beside it, and whose move it is."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, repeat
from operator import itemgetter
from typing import TypeAlias

from abstract_games.core.player import Player
from abstract_games.render.scene import COUNTED, HEXAGON_ROW, Plan, Point, Scene, Token, halfway

Span: TypeAlias = tuple[str, Player | None]

_text, _owner = itemgetter(0), itemgetter(1)


def spans(plan: Plan, scene: Scene) -> Iterator[Span]:
    yield from _pits(plan, scene) if plan.form == "pits" else _board(plan, scene)
    for title, places in plan.look.trays.items():
        yield f"{title}:", None
        for pile in [scene.piles[it] for it in places if it in scene.piles] or [()]:
            yield from [(" ", None), *_pile(pile, "-")]
        yield "\n", None
    for player, held in scene.holdings.items():
        key = ", ".join(token.letter for token in plan.key[player])
        yield f"{player} ({key})" if key else str(player), player
        claims = [it.cells for it in scene.areas if it.style == "claimed" and it.owner is player]
        claimed = ", ".join("-".join(dict.fromkeys([it[0], it[-1]])) for it in claims)
        yield f": {held}{f'; holds {claimed}' if claims else ''}\n", None
    if scene.facts:
        yield f"{scene.facts}\n", None
    yield scene.status, None


def _pile(pile: Sequence[Token], empty: str) -> list[Span]:
    """Seeds and levels are a number, and any other piece is its letter."""
    found: list[Span] = []
    for token, run in groupby(pile):
        count = len(list(run))
        if token.shape not in COUNTED:
            found += [(token.letter, token.owner)] * count
        else:
            apart = "+" if found and found[-1][0][-1].isdigit() else ""
            found.append((f"{apart}{count}{token.letter}", token.owner))
    return found or [(empty, None)]


@lru_cache(maxsize=1024)
def _letters(pile: tuple[Token, ...]) -> tuple[Span, ...]:
    return tuple((letter, owner) for text, owner in _pile(pile, ".") for letter in text)


class _Canvas:
    """Characters by line and column. A margin that all the lines share drops out."""

    def __init__(self) -> None:
        self.lines: dict[float, dict[int, Span]] = {}
        self.spots: dict[str, tuple[float, int]] = {}
        """The line and column of the full stop that stands for each empty cell."""

    def write(self, line: float, start: int, text: str) -> None:
        self.lines.setdefault(line, {}).update(enumerate(zip(text, repeat(None)), start))

    def add_cell(self, name: str, line: float, column: int) -> None:
        self.spots[name] = line, column
        self.write(line, column, ".")


def _board(plan: Plan, scene: Scene) -> Iterator[Span]:
    """The empty board is drawn once, and the pieces are put on a copy of it."""
    dots = (cell for area in scene.areas if area.style == "dot" for cell in area.cells)
    cells: dict[str, Sequence[Span]] = dict.fromkeys(dots, (("+", None),))
    cells |= {at: _letters(pile) for at, pile in scene.piles.items() if at in plan.places}
    fences = _fences(plan, scene) if plan.form == "squares" else frozenset()
    empty = _empty_board(plan, max(map(len, cells.values()), default=1), fences)
    lines = {at: line.copy() for at, line in sorted(empty.lines.items())}
    for name, letters in cells.items():
        at, column = empty.spots[name]
        if len(letters) == 1:
            lines[at][column] = letters[0]
        else:
            start = column if plan.form == "points" else column + 1 - len(letters)
            lines[at].update(enumerate(letters, start))
    left = min(map(min, filter(None, lines.values())))
    for line in lines.values():
        columns = range(left, max(line, default=left - 1) + 1)
        for owner, run in groupby(map(line.get, columns, repeat((" ", None))), _owner):
            yield "".join(map(_text, run)), owner
        yield "\n", None


@lru_cache(maxsize=64)
def _empty_board(plan: Plan, width: int, fences: frozenset[Point]) -> _Canvas:
    return _points(plan, width) if plan.form == "points" else _Table(plan, width, fences).canvas


class _Table:
    """Cells in rows, with the lines that walls and outlined regions draw between squares."""

    def __init__(self, plan: Plan, width: int, fences: frozenset[Point]) -> None:
        self.canvas, self._plan, self._fences = _Canvas(), plan, fences
        has_coordinates = plan.form != "row" and plan.files and plan.ranks
        names = [] if has_coordinates else list(plan.places)
        self._width = max([width, *map(len, names)])
        xs = sorted({x for x, _ in plan.places.values()})
        self._gaps = {x + 0.5 for x in xs[:-1] if plan.walls}
        self._gaps |= {x for x, _ in self._fences if x % 1}
        ends = {x: self._end(x) for x in xs}
        for name, (x, y) in plan.places.items():
            self.canvas.add_cell(name, self._line(y), ends[x] - 1)
        if plan.form == "row":
            self.canvas.write(0, -self._width - 2, " ")
        self._draw_fences()
        if has_coordinates:
            self._draw_coordinates()
        for name in names:  # under a row, or else as a second board beside the first
            x, y = plan.places[name]
            beside = (x, y + 1) if plan.form == "row" else (x + math.ceil(xs[-1] - xs[0]) + 2, y)
            self._put(beside, name)

    def _end(self, x: float) -> int:
        """The column just after a cell."""
        return math.floor(x * (self._width + 1)) + 2 * sum(gap < x for gap in self._gaps)

    def _line(self, y: float) -> float:
        return round(y / HEXAGON_ROW) if self._plan.form == "hexagons" else y

    def _put(self, place: Point, text: str) -> None:
        self.canvas.write(self._line(place[1]), self._end(place[0]) - len(text), text)

    def _draw_coordinates(self) -> None:
        places, is_square = self._plan.places, self._plan.form == "squares"
        left, bottom = min(x for x, _ in places.values()), max(y for _, y in places.values())
        top = min(y for _, y in places.values())
        for text, cell, (across, down) in self._plan.files:
            x, y = places[cell]
            steps = 1 if y in (top, bottom) else 2  # beside a row, it could be taken for a piece
            at = (x, bottom + 1) if is_square else (x + across * steps, y + down * steps)
            self._put(at, text)
        margin = max(len(rank.text) for rank in self._plan.ranks)
        for text, cell, _ in self._plan.ranks:
            x, y = places[cell]
            start = self._end(left if is_square else x) - self._width - 2 - margin
            self.canvas.write(self._line(y), start, text.rjust(margin))

    def _draw_fences(self) -> None:
        rows = sorted({y for _, y in self._plan.places.values()})
        for y in rows[:-1] if self._plan.walls else ():
            self.canvas.write(y + 0.5, 0, "")
        for x, y in self._fences:
            if x % 1:
                self.canvas.write(y, self._end(x - 0.5) + 1, "|")
                if (x, y + 1) in self._fences:
                    self.canvas.write(y + 0.5, self._end(x - 0.5) + 1, "|")
        for x, y in self._fences:
            if y % 1:
                start = self._end(x) - self._width
                end = self._end(x + 1) - self._width if (x + 1, y) in self._fences else self._end(x)
                self.canvas.write(y, start, "-" * (end - start))


def _fences(plan: Plan, scene: Scene) -> frozenset[Point]:
    """The middle of each side of a square along which a wall or a region's outline runs."""
    pairs = [pair for place in scene.piles for pair in plan.walls.get(place, ())]
    for area in (it for it in scene.areas if it.style == "outline"):
        inside = {plan.places[cell] for cell in area.cells}
        outside = set(plan.places.values()) - inside
        for x, y in inside:
            beside = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
            pairs += [((x, y), other) for other in beside if other in outside]
    return frozenset(halfway(*pair) for pair in pairs)


def _points(plan: Plan, width: int) -> _Canvas:
    canvas, pitch = _Canvas(), max(4, 1 + width)
    spots = {name: (pitch * int(x), 2 * int(y)) for name, (x, y) in plan.places.items()}
    xs, ys = zip(*spots.values(), strict=True)
    for y in range(min(ys), max(ys)):
        canvas.write(y, 0, "")
    for link in plan.links:
        (x, y), (to_x, to_y) = sorted(spots[end] for end in link)
        steps = abs(to_y - y) or to_x - x
        stroke = "-" if y == to_y else "|" if x == to_x else "\\" if to_y > y else "/"
        for step in range(1, steps):
            at = y + (to_y - y) * step // steps, x + (to_x - x) * step // steps
            canvas.write(*at, stroke)
    for name, (x, y) in spots.items():
        canvas.add_cell(name, y, x)
    for text, cell, _ in plan.ranks:
        canvas.write(spots[cell][1], min(xs) - 2 - len(text), text)
    for text, cell, _ in plan.files:
        canvas.write(max(ys) + 1, spots[cell][0], text)
    return canvas


def _pits(plan: Plan, scene: Scene) -> Iterator[Span]:
    def counts(player: int, names: Sequence[str]) -> str:
        return "".join(f"{len(scene.piles.get(f'{player}{name}', ())):4}" for name in names)

    *pits, _ = (name[1:] for name in plan.places if name[0] == "1")
    yield f"    {''.join(f'{name:>4}' for name in pits[::-1])}\n", None
    yield f"    {counts(2, pits[::-1])}\n", Player.SECOND
    yield counts(2, ["store"]), Player.SECOND
    yield f"{'    ' * len(pits)}{counts(1, ['store'])}\n", Player.FIRST
    yield f"    {counts(1, pits)}\n", Player.FIRST
    yield f"    {''.join(f'{name:>4}' for name in pits)}\n", None
