"""The Game of the Amazons, invented by Walter Zamkauskas in 1988."""

from collections.abc import Iterator

import abstract_games as ag
from abstract_games import kit

AMAZONS = 4


class Position(kit.Position):
    """The amazons, the arrows, and the amazon that has moved and is still to shoot, if any."""

    mine: kit.Cells
    theirs: kit.Cells
    arrows: kit.Cells
    archer: kit.Cells

    marks = ("archer",)


class Slide(kit.Move):
    """Move an amazon."""

    source: str
    target: str


class Shoot(kit.Move):
    """Shoot an arrow from the amazon that has just moved."""

    target: str

    def __str__(self) -> str:
        return f"x{self.target}"


class Amazons(kit.Game[Position, Slide | Shoot], lowered=True):
    """Each player has four amazons. In a turn, move one of yours like a queen in chess: any
    distance along a rank, a file or a diagonal. From there she shoots an arrow, which flies in the
    same way and stays where it lands.

    Nothing is ever captured. Neither an amazon nor an arrow may land on another, or pass over one.

    You lose if you cannot move.
    """

    board = kit.Grid(10, 10)
    queen = kit.Rays(board, board.directions)
    symmetric_under = ("mirror", "quarter-turn")
    look = kit.Look(
        piece="amazon",
        shape="queen",
        colours=("#fbf6ea", "#3a3447"),
        pattern="checkered",
        figures={"arrow": kit.Figure("cross", letter="#", colour="#b5482f", size=0.75)},
        hidden=("archer",),
    )

    def start(self) -> Position:
        cells, none = self.board.cells, self.board.none
        return Position(
            mine=cells("a4 d1 g1 j4"), theirs=cells("a7 d10 g10 j7"), arrows=none, archer=none
        )

    def moves(self) -> kit.Moves[Position, Slide | Shoot]:
        yield kit.ray_moves(Slide, self.may_lift, self.may_reach, self.slide, along=self.queen)
        yield kit.cell_moves(Shoot, self.may_shoot, self.shoot)

    def may_lift(self, p: Position) -> kit.Conditions:
        yield kit.Rule("must-shoot", "your amazon has moved: shoot her arrow", not p.archer)
        yield kit.Rule("not-your-amazon", "no amazon of yours is on that square", p.mine)

    def may_shoot(self, p: Position) -> kit.Conditions:
        yield kit.Rule("must-move", "move an amazon before you shoot", bool(p.archer))
        archer = p.archer.first()
        yield kit.Rule("not-in-line", "an arrow flies as a queen moves", self.queen.reach(archer))
        yield from self.may_reach(p, archer)

    def may_reach(self, p: Position, amazon: kit.Cell) -> kit.Conditions:
        yield kit.Rule("square-occupied", "that square is taken", p.empty)
        yield kit.Rule("blocked", "something is in the way", self.queen.reach(amazon, p.occupied))

    def slide(self, p: Position, source: kit.Cell, target: kit.Cell) -> Position:
        return kit.replace(p, mine=p.mine - source | target, archer=target)

    def shoot(self, p: Position, target: kit.Cell) -> Position:
        return kit.replace(p, arrows=p.arrows | target, archer=self.board.none).end_turn()

    def outcome(self, p: Position) -> ag.Outcome | None:
        if p.archer or p.mine.neighbours() & p.empty:
            return None
        return ag.Outcome(p.mover.opponent, "no-move")

    def marked_regions(self, p: Position) -> Iterator[kit.Region]:
        yield kit.Region(p.archer, "tint", colour="crimson")

    def faults(self, p: Position) -> kit.Faults:
        if not len(p.mine) == len(p.theirs) == AMAZONS:
            yield f"each player has {AMAZONS} amazons, not {len(p.mine)} and {len(p.theirs)}"
        if len(p.archer) > 1 or p.archer - p.mine:
            yield f"the archer is one of the mover's amazons, unlike {p.archer}"
