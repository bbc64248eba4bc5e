"""Games with hardly any rules, whose positions show each thing that a look can declare."""

from itertools import product

import abstract_games as ag
from abstract_games import kit

FIRST, SECOND = ag.Player


class Stones(kit.Position):
    mine: kit.Cells
    theirs: kit.Cells


class Put(kit.Move):
    cell: str


class Step(kit.Move):
    source: str
    target: str


class Placing(kit.Game[Stones, Put]):
    """Place stones. Four in a line win."""

    board = kit.Grid(5, 5)

    def start(self):
        return Stones(mine=self.board.none, theirs=self.board.none)

    def moves(self):
        yield kit.cell_moves(Put, self.may_put, self.put)

    def may_put(self, p):
        yield kit.Rule("taken", "that cell is taken", p.empty)

    def put(self, p, cell):
        return p.replace(mine=p.mine | cell).end_turn()

    def outcome(self, p):
        if self.board.has_line(p.theirs, 4):
            return ag.Outcome(p.mover.opponent, "line")
        return None if p.empty else ag.Outcome(None, "full")

    def marked_win(self, p):
        return self.board.lines(p.theirs, 4)


class Intersections(Placing):
    board = kit.Grid(9, 9, letters="abcdefghj")
    look = kit.Look(piece="stone", shape="stone", pattern="lines")

    def marked_regions(self, p):
        yield kit.Region(self.board.cells("c3 g3 e5 c7 g7"), "dot")


class Honeycomb(Placing):
    board = kit.Hexagon(3)

    def marked_regions(self, p):
        yield kit.Region(self.board.corners, "tint")
        yield kit.Region(self.board.cells("c3 d3 c4"))


class Holed(Placing):
    board = kit.Grid(4, 4, holes="a1 d4 b3")


class Numbered(Placing):
    board = kit.Grid(
        4, 4, holes=lambda x, y: (x + y) % 2 == 1, names=lambda x, y: str(2 * y + x // 2 + 1)
    )
    look = kit.Look(pattern="checkered")


class Blocks(Placing):
    """A block of two by two is claimed by whoever has three of its cells."""

    board = kit.Grid(4, 4)
    look = kit.Look(shape=("cross", "ring"), colours=("crimson", "royalblue"), surface="ivory")

    def marked_regions(self, p):
        for corner in self.board.cells("a1 c1 a3 c3"):
            row = corner | corner.step(kit.EAST)
            block = row | row.step(kit.NORTH)
            yield kit.Region(block)
            for owner, stones in ((p.mover, p.mine), (p.mover.opponent, p.theirs)):
                if len(stones & block) >= 3:
                    yield kit.Region(block, "claimed", owner=owner)


class Stepping:
    """Any piece of the mover's, or of nobody's, steps to any empty cell."""

    def moves(self):
        yield kit.pair_moves(Step, self.may_step, self.step)

    def may_step(self, p):
        yield kit.Rule("no-step", "go from a piece to an empty cell", p.occupied.to(p.empty))

    def step(self, p, source, target):
        return p.moved(source, target).end_turn()

    def outcome(self, p):
        return None


class Town(kit.Position):
    mine: kit.Cells
    theirs: kit.Cells
    domes: kit.Cells
    levels: kit.Counts


class Building(Stepping, kit.Game[Town, Step]):
    board = kit.Grid(3, 3)
    look = kit.Look(
        piece="worker",
        shape="pawn",
        surface="#9ccb7a",
        figures={"dome": kit.Figure("dome", letter="^", colour="#2f62c4")},
    )

    def start(self):
        cells = self.board.cells
        levels = self.board.counts(1, on=cells("a1 b1 c3 b2")).added(cells("b1 c3"), 2)
        return Town(mine=cells("a1"), theirs=cells("c1"), domes=cells("c3"), levels=levels)


class Court(kit.Position):
    my_knights: kit.Cells
    their_knights: kit.Cells
    my_kings: kit.Cells
    their_kings: kit.Cells


class Unlettered(Stepping, kit.Game[Court, Step]):
    board = kit.Grid(3, 2)

    def start(self):
        a1, b1, _, a2, b2, _ = self.board.all
        return Court(my_knights=a1, my_kings=b1, their_knights=a2, their_kings=b2)


class Lettered(Unlettered, name="lettered"):
    look = kit.Look(
        figures={"king": kit.Figure("king", letter="K"), "knight": kit.Figure("knight", letter="N")}
    )


class Farm(kit.Position):
    foxes: kit.Cells
    geese: kit.Cells
    rocks: kit.Cells


class Hunting(Stepping, kit.Game[Farm, Step]):
    board = kit.Grid(3, 3)
    look = kit.Look(
        figures={
            "fox": kit.Figure("triangle", owner=FIRST, colour="darkorange"),
            "goose": kit.Figure(owner=SECOND, glyph="<&"),
        }
    )

    def start(self):
        cells = self.board.cells
        return Farm(foxes=cells("b1"), geese=cells("a3 b3"), rocks=cells("c2"))


class Yard(Stones):
    walls: kit.Walls


class Fencing(kit.Game[Yard, Put]):
    board = kit.Grid(3, 3)

    def start(self):
        cell, walls = self.board.cell, kit.Walls.on(self.board, length=2)
        return Yard(mine=cell("a1"), theirs=cell("c3"), walls=walls)

    def moves(self):
        yield kit.wall_moves(Put, self.may_fence, self.fence, length=2)

    def may_fence(self, p):
        yield kit.Rule("taken", "a wall is there", ~p.walls)

    def fence(self, p, wall):
        return p.replace(walls=p.walls | wall).end_turn()

    def outcome(self, p):
        return None


TRAITS = ["".join(each) for each in product("ts", "dl", "rq", "hf")]


class Table(kit.Position):
    held: int = 0


class Give(kit.Move):
    piece: str


class Giving(kit.Game[Table, Give]):
    """Sixteen pieces of nobody's lie in a tray, and one is taken in hand."""

    board = kit.Grid(4, 4)
    look = kit.Look(
        figures={
            name: kit.Figure(
                "disc" if "r" in name else "square",
                letter=name,
                colour="#7a4a28" if "d" in name else "#f3dcae",
                size=1 if "t" in name else 0.7,
                hollow="h" in name,
            )
            for name in TRAITS
        },
        trays={"in hand": ["hand"], "to give": TRAITS},
        hidden=("held",),
    )

    def start(self):
        return Table()

    def moves(self):
        for number, name in enumerate(TRAITS):
            yield kit.single_move(Give(name), self.may_give, self.give, number)

    def may_give(self, p, number):
        yield kit.Rule("in-hand", "that piece is in hand", number != p.held)

    def give(self, p, number):
        return p.replace(held=number).end_turn()

    def outcome(self, p):
        return None

    def pieces_in(self, p):
        return {"hand" if at == p.held else it: [(None, it)] for at, it in enumerate(TRAITS)}
