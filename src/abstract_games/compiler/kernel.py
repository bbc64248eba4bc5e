"""A function of a kit game's kernel, as machine code needs to know it."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

import attrs

from abstract_games.compiler.program import Program


class Plane(Enum):
    """How one integer holds a plane of the observation."""

    CELLS = "a bit for each cell"
    COUNTS = "a byte for each cell"
    NUMBER = "one number for all the cells"


class Shape(NamedTuple):
    bounds: tuple[int, ...]
    """The greatest value of each of a position's integers."""
    planes: tuple[Plane, ...]
    cells: int
    planes_last: bool


@attrs.frozen(eq=False)
class KernelFunction:
    """Python calls it, and gets the rules of the plain states. Machine code takes its program."""

    role: str
    """The name of the method of the kit's ``Flat`` or ``Repeats`` that it is made from."""
    function: Callable[..., object]
    shape: Shape
    program: Callable[[], Program]
    """Raises ``CompileError``, with the file and line, for a rule that has no flat form."""
    check: Callable[[], object]
    """Raises ``CompileError`` if the program does not do what the rules as written do."""

    def __call__(self, *arguments: object) -> object:
        return self.function(*arguments)
