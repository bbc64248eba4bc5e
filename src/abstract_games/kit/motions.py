"""The ways to turn and mirror a board, as rearrangements of its cells."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import cos, sin, tau

from abstract_games.compiler import bits
from abstract_games.core.wording import listed, quoted
from abstract_games.kit.boards import Board, Place

Images = tuple[int, ...]
"""For each cell, by its index, the index of the cell where it goes."""


class Rearrangement:
    """What some images do to the bits of a set of cells."""

    def __init__(self, images: Images) -> None:
        self.images = images

    def of(self, cells: int) -> int:
        return self.of_lanes(cells, 1, 1) if cells else 0

    def of_lanes(self, leaf: int, first: int, spacing: int) -> int:
        """The same where each cell has several bits: the first cell's, shifted by the spacing."""
        moved = 0
        for image in self.images:
            if own := leaf & first:
                moved |= own << image * spacing
            leaf >>= spacing
        return moved


@lru_cache(maxsize=256)
def tabulated(images: Images) -> Rearrangement:
    """With tables, which pay for one of a few motions, but not for one of countless reorderings."""
    quick, table = Rearrangement(images), bits.BitImages([1 << image for image in images])
    vars(quick)["of"] = int if list(images) == sorted(images) else table.of
    return quick


def _turn(parts: int, x: float, y: float) -> Place:
    angle = tau / parts
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)


# Each acts on a cell's place in the picture, about the board's centre.
_MOTIONS: dict[str, Callable[[float, float], Place]] = {
    "mirror": lambda x, y: (-x, y),
    "flip": lambda x, y: (x, -y),
    "half-turn": lambda x, y: (-x, -y),
    "third-turn": partial(_turn, 3),
    "quarter-turn": lambda x, y: (-y, x),
    "sixth-turn": partial(_turn, 6),
    "diagonal": lambda x, y: (y, x),
    "other-diagonal": lambda x, y: (-y, -x),
}


def check_names(names: object, what: str) -> None:
    """``what`` is the declaration that gives them, for the error."""
    if not isinstance(names, tuple | list):
        example = (names if isinstance(names, str) else "mirror",)
        raise TypeError(f"{what} must be a tuple of names, as {example} is, not {quoted(names)}")
    for name in names:
        if not isinstance(name, str) or name not in _MOTIONS:
            raise TypeError(
                f"{what} has {quoted(name)}, which is no motion of a board:"
                f" choose from {listed(_MOTIONS)}"
            )


def generated(board: Board, names: Sequence[str]) -> list[Images]:
    """Every way to rearrange the cells by these motions, one after another; the identity first."""
    found, motions = [tuple(range(board._size))], list[Images]()
    for name in names:
        motions.append(_images(board, name))
        for images in found:
            for motion in motions:
                if (combined := tuple(images[index] for index in motion)) not in found:
                    found.append(combined)
    return found


def _images(board: Board, name: str) -> Images:
    if (images := board._images(_MOTIONS[name])) is None:
        raise TypeError(f"a {name} does not bring {board!r} onto itself: see symmetric_under")
    return images
