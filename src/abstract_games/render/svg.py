"""Writing SVG. No picture has an id or a style sheet, so none can disturb another."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import starmap

from abstract_games.render.scene import Point as Point

INK = "#2b2533"
PAPER = "#fffaf0"
SHADE = "#f3ecdd"
ACTION = "#c4162e"
GOLD = "#f2b705"
VICTORY = "#5fd592"
NOTE = 22
"""The height of a line of small print."""


class Picture(str):
    """SVG text, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def element(name: str, content: str = "", /, **attributes: str | float) -> str:
    """``content`` is markup. An underscore in an attribute's name stands for a hyphen."""
    pairs = "".join(starmap(_attribute, attributes.items()))
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


@lru_cache(maxsize=4096)
def _attribute(key: str, value: str | float) -> str:
    text = escape(value) if isinstance(value, str) else f"{value:zg}"
    return f' {key.replace("_", "-")}="{text}"'


def rect(x: float, y: float, width: float, height: float, **attributes: str | float) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **attributes)


def circle(x: float, y: float, radius: float, **attributes: str | float) -> str:
    return element("circle", cx=x, cy=y, r=radius, **attributes)


def stroke(outline: str, colour: str, width: float, **attributes: str | float) -> str:
    return element("path", d=outline, fill="none", stroke=colour, stroke_width=width, **attributes)


def filled(outline: str, colour: str, **attributes: str | float) -> str:
    return element("path", d=outline, fill=colour, **attributes)


def label(
    x: float, y: float, words: object, anchor: str = "middle", **attributes: str | float
) -> str:
    return element("text", escape(str(words)), x=x, y=y, text_anchor=anchor, **attributes)


def footing(width: float, y: float, notes: Sequence[str], status: str) -> Iterator[str]:
    """Lines of small print, above the status at ``y``. A page that gives the status may hide it."""
    middle, room = width / 2, width - 16
    for at, note in enumerate(notes, -len(notes)):
        yield label(middle, y + NOTE * at, note, font_size=fitting(note, room, 12))
    size = fitting(status, room)
    yield label(middle, y, status, font_size=size, font_weight="bold", data_status="")


def fitting(words: str, room: float, size: float = 14) -> float:
    """The size of type at which the words are about as wide as the room, or narrower."""
    return round(min(size, room / (0.56 * len(words) + 1)), 1)


def winning(content: str) -> str:
    """What marks the pieces that won."""
    return element("g", content, data_winning="")


def placed(content: str, at: Point, scale: float = 1, **attributes: str | float) -> str:
    return element(
        "g", content, transform=f"translate({at[0]:g} {at[1]:g}) scale({scale:g})", **attributes
    )


def piece(content: str, at: Point, cell: str, scale: float = 1) -> str:
    """A piece that a page can find, and move without disturbing its placing."""
    return element("g", placed(content, at, scale), **{"class": "piece", "data-at": cell})


def emblem(content: str, player: int) -> str:
    """The drawing that stands for a player, which a page may copy to put beside their name."""
    return element("g", content, data_player=player)


def target(name: str, outline: str, mark: str = "", *, faint: bool = False) -> str:
    """The unseen shape, given as a path, that is clicked for this target.

    :param mark: ``outline`` asks a page to trace the shape, where a dot would hide what it covers.
    :param faint: whether there are so many like it that a page should hardly mark them.
    """
    marks = {"class": "target", "data-target": name} | ({"data-mark": mark} if mark else {})
    marks |= {"data-faint": ""} if faint else {}
    return element("path", d=outline, fill="none", pointer_events="all", **marks)


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}Z"


def rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    return (
        f"M{x + r:g} {y:g}h{across:g}a{r:g} {r:g} 0 0 1 {r:g} {r:g}v{down:g}"
        f"a{r:g} {r:g} 0 0 1 {-r:g} {r:g}h{-across:g}a{r:g} {r:g} 0 0 1 {-r:g} {-r:g}"
        f"v{-down:g}a{r:g} {r:g} 0 0 1 {r:g} {-r:g}Z"
    )


def disc(at: Point, radius: float) -> str:
    return rounded(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius, radius)


def through(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def star_outline(at: Point, radius: float) -> str:
    corners = ((math.pi * n / 5, radius * (0.45 if n % 2 else 1)) for n in range(10))
    return through((at[0] + r * math.sin(a), at[1] - r * math.cos(a)) for a, r in corners) + "Z"


def star(at: Point, radius: float) -> str:
    return filled(star_outline(at, radius), GOLD, stroke=INK, stroke_width=1.2)


def arrow(*points: Point) -> str:
    """A line through the points with a head at the last, outlined so that it shows on anything."""
    (x0, y0), (x, y) = points[-2:]
    angle = math.atan2(y - y0, x - x0)
    left, right = (
        (x - 9 * math.cos(it), y - 9 * math.sin(it)) for it in (angle - 0.6, angle + 0.6)
    )
    outline = through(points) + through([left, (x, y), right])
    return stroke(outline, PAPER, 6.5) + stroke(outline, ACTION, 3.2)


def document(width: int, height: int, title: str, parts: Iterable[str]) -> str:
    """A picture on its own paper, to read on any page. A part is a line, which replays share."""
    opening, paper = _frame(width, height)
    return "\n".join([opening, element("title", escape(title)), paper, *parts, "</svg>"])


@lru_cache(maxsize=64)
def _frame(width: int, height: int) -> tuple[str, str]:
    empty = element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        font_family="system-ui, Helvetica, Arial, sans-serif",
        font_size=14,
        fill=INK,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    paper = rect(0.5, 0.5, width - 1, height - 1, rx=12, fill=PAPER, stroke="#c9bfae")
    return empty.removesuffix("/>") + ">", paper
