"""Havannah, invented by Christian Freeling."""

from collections.abc import Iterator
from enum import Enum

import abstract_games as ag
from abstract_games import kit


class Shape(Enum):
    NONE = "none"
    RING = "ring"
    BRIDGE = "bridge"
    FORK = "fork"


class Position(kit.Position):
    """The stones, and the winning shape that the last of them has made, if any."""

    mine: kit.Cells
    theirs: kit.Cells
    shape: Shape = Shape.NONE


class Place(kit.Move):
    cell: str


class Havannah(kit.Game[Position, Place], lowered=True):
    """Take turns to place a stone on an empty cell. You win by joining your stones into a ring, a
    bridge or a fork.

    A ring is a loop around at least one cell, whatever is on that cell. A bridge links two corners
    of the board. A fork links three of its edges, and a corner is part of no edge.

    If the board fills up with none of these, the game is a draw.
    """

    size: int = kit.parameter(default=8, choices=range(4, 11))

    symmetric_under = ("sixth-turn", "mirror")
    look = kit.Look(piece="stone", shape="stone", surface="#f0dfb8", hidden=("shape",))

    @property
    def board(self) -> kit.Hexagon:
        return kit.Hexagon(self.size)

    def start(self) -> Position:
        return Position(mine=self.board.none, theirs=self.board.none)

    def moves(self) -> kit.Moves[Position, Place]:
        yield kit.cell_moves(Place, self.may_place, self.place)

    def may_place(self, p: Position) -> kit.Conditions:
        yield kit.Rule("cell-occupied", "that cell is taken", p.empty)

    def place(self, p: Position, cell: kit.Cell) -> Position:
        mine, shape = p.mine | cell, Shape.NONE
        # An inner stone completes nothing unless it links two others, which saves most floods.
        if cell in self.board.border or len(cell.neighbours() & mine) >= 2:
            shape = self.shape_of(self.board.flood(cell, within=mine))
        return kit.replace(p, mine=mine, shape=shape).end_turn()

    def shape_of(self, group: kit.Cells) -> Shape:
        if len(group & self.board.corners) >= 2:
            return Shape.BRIDGE
        if sum(bool(group & side - self.board.corners) for side in self.board.sides) >= 3:
            return Shape.FORK
        return Shape.RING if len(group) >= 6 and self.has_ring(group) else Shape.NONE

    def has_ring(self, group: kit.Cells) -> bool:
        """Whether the group keeps some inner cell from touching the outside."""
        outside = self.board.flood(self.board.border, within=~group)
        return bool(~(outside | outside.neighbours() | self.board.border))

    def outcome(self, p: Position) -> ag.Outcome | None:
        if p.shape is not Shape.NONE:
            return ag.Outcome(p.mover.opponent, p.shape.value)
        return None if p.empty else ag.Outcome(None, "board-full")

    def shapes(self, stones: kit.Cells) -> set[Shape]:
        return {self.shape_of(group) for group in self.board.groups(stones)} - {Shape.NONE}

    def faults(self, p: Position) -> kit.Faults:
        if len(p.theirs) - len(p.mine) != (p.mover is ag.Player.SECOND):
            yield f"the numbers of stones do not fit {p.mover} being next"
        if self.shapes(p.mine):
            yield f"{p.mover} is to move, but has already won"
        if (made := self.shapes(p.theirs) or {Shape.NONE}) != {p.shape}:
            names = " and ".join(sorted(shape.value for shape in made))
            yield f"{p.mover.opponent}'s winning shape is {names}, not {p.shape.value}"

    def describe(self) -> tuple[str, ...]:
        return f"The board is a hexagon with {self.size} cells on a side.", *super().describe()

    def marked_regions(self, p: Position) -> Iterator[kit.Region]:
        yield kit.Region(self.board.border - self.board.corners, "tint", colour="#5f9ec9")
        yield kit.Region(self.board.corners, "tint", colour="#e08a1e")

    def marked_win(self, p: Position) -> kit.Cells:
        return next(it for it in self.board.groups(p.theirs) if self.shape_of(it) is p.shape)
