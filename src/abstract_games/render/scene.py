"""The plain data that pictures and text boards are made from."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import attrs

from abstract_games.core.player import Player
from abstract_games.render.look import Look, Style

Point: TypeAlias = tuple[float, float]
Form: TypeAlias = Literal["row", "squares", "hexagons", "points", "pits"]

HEXAGON_ROW = 3**0.5 / 2
"""How far apart two rows of hexagons are, in cell widths."""
COUNTED = ("seed", "level")
"""The shapes of pieces that the text board gives as a number."""


class Token(NamedTuple):
    """One player's piece of one kind, with every choice of its figure settled."""

    owner: Player | None
    shape: str
    letter: str
    glyph: str
    colour: str
    size: float = 1
    hollow: bool = False


class Area(NamedTuple):
    """A marked region."""

    cells: tuple[str, ...]
    style: Style
    colour: str | None
    owner: Player | None


class Label(NamedTuple):
    """The name of a file or a rank. It stands one step beyond the last cell of that."""

    text: str
    cell: str
    step: Point


@attrs.frozen(slots=False, eq=False)
class Plan:
    """What is the same in every position of a game."""

    form: Form
    places: Mapping[str, Point]
    """Where each cell lies, in cell widths to the right and down. They are in the board's order."""
    columns: Mapping[str, Sequence[str]]
    """The cells of each file that can be clicked as a whole."""
    links: Sequence[tuple[str, str]]
    """The points that a line joins."""
    walls: Mapping[str, Sequence[tuple[Point, Point]]]
    """Each place for a wall, with the pairs of squares between which it stands."""
    look: Look
    key: Mapping[Player, Sequence[Token]]
    """One of each kind of piece that each player has."""

    @cached_property
    def files(self) -> Sequence[Label]:
        """A label under each file, or over it where that would crowd the ranks' labels."""
        under = self._labels("[a-z]+", (0, 1))
        return self._labels("[a-z]+", (0, -1)) if under and under[0].step[0] < 0 else under

    @cached_property
    def ranks(self) -> Sequence[Label]:
        """A label to the left of each rank."""
        return self._labels("[0-9]+", (-1, 0))

    def _labels(self, part: str, outwards: Point) -> list[Label]:
        """There are none unless the cells are named by file and rank."""
        lines: dict[str, list[str]] = {}
        for name in sorted(self.places, key=lambda it: _dot(self.places[it], outwards)):
            if not re.fullmatch("[a-z][0-9]+", name):
                return []
            lines.setdefault(re.findall(part, name)[0], []).append(name)
        steps = {
            _step(self.places[cell], self.places[line[-1]])
            for line in lines.values()
            for cell in line[:-1]
        }
        step, *others = steps or [outwards]
        return [] if others else [Label(text, line[-1], step) for text, line in lines.items()]


def halfway(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def _dot(one: Point, other: Point) -> float:
    return one[0] * other[0] + one[1] * other[1]


def _step(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return round((end[0] - start[0]) / length, 3), round((end[1] - start[1]) / length, 3)


@attrs.frozen(kw_only=True)
class Scene:
    """What is shown of one position."""

    piles: Mapping[str, tuple[Token, ...]]
    """The pieces on each place that has any, bottom first."""
    areas: Sequence[Area]
    winning: Sequence[str]
    holdings: Mapping[Player, str]
    facts: str
    status: str


@attrs.frozen
class Traces:
    """What the last move did, by place."""

    placed: dict[str, int] = attrs.Factory(dict)
    changed: list[str] = attrs.Factory(list)
    removed: list[str] = attrs.Factory(list)
    moved: list[tuple[str, str]] = attrs.Factory(list)
