"""Santorini, by Gordon Hamilton, for two players and without the gods' powers.

Play it with ``abstract-games serve examples/santorini.py:Santorini``.
This file is not affiliated with the game's designer or its publishers.
"""

from collections.abc import Iterator

import abstract_games as ag
from abstract_games import kit

WORKERS = 2
TOP = 3


class Position(kit.Position):
    mine: kit.Cells
    theirs: kit.Cells
    domes: kit.Cells
    levels: kit.Counts
    builder: kit.Cells  # the worker that has moved, and has yet to build

    marks = ("builder",)


class Place(kit.Move):
    cell: str


class Step(kit.Move):
    source: str
    target: str


class Build(kit.Move):
    cell: str

    def __str__(self) -> str:
        return f"+{self.cell}"


class Santorini(kit.Game[Position, Place | Step | Build]):
    """Each player first places two workers. Then a turn is to move a worker and build with it.

    A worker steps to a free cell beside it, at most one level up. It builds a level on a free cell
    beside it, or a dome on a third level. You win by stepping up to a third level, and lose if you
    cannot move.
    """

    board = kit.Grid(5, 5)
    symmetric_under = ("mirror", "quarter-turn")
    look = kit.Look(
        piece="worker",
        shape="pawn",
        colours=("#c8372d", "#6b4fa3"),
        surface="#9ccb7a",
        figures={"dome": kit.Figure("dome", letter="^", colour="#2f62c4")},
        hidden=("builder",),
    )

    def start(self) -> Position:
        none = self.board.none
        return Position(
            mine=none, theirs=none, domes=none, levels=self.board.counts(), builder=none
        )

    def moves(self) -> kit.Moves[Position, Place | Step | Build]:
        yield kit.cell_moves(Place, self.may_place, self.place)
        steps = kit.Rays(self.board, self.board.directions, longest=1)
        yield kit.ray_moves(Step, self.may_lift, self.may_land, self.step, along=steps)
        yield kit.cell_moves(Build, self.may_build, self.build)

    def may_place(self, p: Position) -> kit.Conditions[Place]:
        yield kit.Rule("all-placed", "both your workers are placed", len(p.mine) < WORKERS)
        yield kit.Rule("occupied", "a worker is there", p.empty)

    def place(self, p: Position, cell: kit.Cell) -> Position:
        p = kit.replace(p, mine=p.mine | cell)
        return p.end_turn() if len(p.mine) == WORKERS else p

    def may_lift(self, p: Position) -> kit.Conditions[Step]:
        yield kit.Rule("must-place", "place your workers first", len(p.mine) == WORKERS)
        yield kit.Rule("must-build", "you have moved, and must build", not p.builder)
        yield kit.Rule("not-your-worker", "no worker of yours is there", p.mine)

    def may_land(self, p: Position, source: kit.Cell) -> kit.Conditions[Step]:
        yield kit.Rule("occupied", "a worker or a dome is there", p.empty)
        too_high = self.higher_than(p, p.levels[source] + 1)
        yield kit.Rule("too-high", "a worker climbs one level at most", ~too_high)

    def step(self, p: Position, source: kit.Cell, target: kit.Cell) -> Position:
        return kit.replace(p.moved(source, target), builder=target)

    def may_build(self, p: Position) -> kit.Conditions[Build]:
        yield kit.Rule("must-move", "move a worker before you build", bool(p.builder))
        yield kit.Rule("too-far", "build beside the worker that moved", p.builder.neighbours())
        yield kit.Rule("occupied", "a worker or a dome is there", p.empty)

    def build(self, p: Position, cell: kit.Cell) -> Position:
        p = kit.replace(p, builder=self.board.none)
        if p.levels[cell] == TOP:
            return kit.replace(p, domes=p.domes | cell).end_turn()
        return kit.replace(p, levels=p.levels.added(cell, 1)).end_turn()

    def outcome(self, p: Position) -> ag.Outcome | None:
        if p.builder & self.higher_than(p, TOP - 1):
            return ag.Outcome(p.mover, "summit")
        return None if self.can_move(p) else ag.Outcome(p.mover.opponent, "no-move")

    def higher_than(self, p: Position, level: int) -> kit.Cells:
        cells = self.board.none
        for cell in p.levels.occupied:
            if p.levels[cell] > level:
                cells |= cell
        return cells

    def limits(self) -> dict[str, int]:
        return {"levels": TOP}

    def faults(self, p: Position) -> Iterator[str]:
        if max(len(p.mine), len(p.theirs)) > WORKERS:
            yield "a player has only two workers"
        has_begun = len(p.mine) == WORKERS or p.builder or p.levels.occupied
        if has_begun and len(p.mine | p.theirs) < 2 * WORKERS:
            yield "all four workers are placed before one moves"
        if len(p.builder) > 1 or not p.builder <= p.mine:
            yield "the builder is one of the mover's workers"
        if not p.domes <= self.higher_than(p, TOP - 1):
            yield "a dome stands on a third level"
        if ((p.mine | p.theirs) - p.builder) & self.higher_than(p, TOP - 1):
            yield "the game ends as soon as a worker steps up to a third level"

    def marked_win(self, p: Position) -> kit.Cells:
        return p.builder & self.higher_than(p, TOP - 1)

    def marked_regions(self, p: Position) -> Iterator[kit.Region]:
        yield kit.Region(p.builder, owner=p.mover)


if __name__ == "__main__":
    print(ag.play(Santorini(), "b2 d4 b4 d2 b2-c3 +b2 d2-c2 +d2 c3-b2 +c3"))
