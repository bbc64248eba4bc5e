"""Quoridor for two, invented by Mirko Marchesi. The name is a trademark."""

from collections.abc import Iterable, Iterator

import abstract_games as ag
from abstract_games import kit

WALL_LENGTH = 2


class Position(kit.Position):
    """The two pawns, the walls on the board, and how many walls each player has left."""

    mine: kit.Cells
    theirs: kit.Cells
    walls: kit.Walls
    my_hand: int
    their_hand: int


class Step(kit.Move):
    """Move your pawn to a square, by a step or by a jump."""

    target: str


class Build(kit.Move):
    """Put up a wall."""

    wall: str


class Quoridor(kit.Game[Position, Step | Build], lowered=True):
    """The pawns start in the middle of opposite ranks, player 1's on the first. You win when your
    pawn is home, on any square of the far rank. On your turn, move your pawn or put up a wall.

    A pawn steps up, down, left or right, but not through a wall. If the other pawn is on that
    square, yours jumps straight over it, or to either side of it if a wall or the edge is behind.

    A wall is two squares long and stands between squares. It may not overlap or cross another, or
    leave either pawn without a way home.
    """

    size: int = kit.parameter(default=9, choices=range(5, 26, 2))
    walls: int = kit.parameter(default=10, choices=range(101))

    symmetric_under = ("mirror",)
    evaluate = kit.Learned({"standard": "weights/quoridor.json"})
    look = kit.Look(piece="pawn", shape="pawn", colours=("#fbf6ea", "#d7352c"), surface="#8a5a36")

    @property
    def board(self) -> kit.Grid:
        return kit.Grid(self.size, self.size, diagonals=False)

    def start(self) -> Position:
        return Position(
            mine=self.board.at(self.size // 2, 0),
            theirs=self.board.at(self.size // 2, -1),
            walls=kit.Walls.on(self.board, length=WALL_LENGTH),
            my_hand=self.walls,
            their_hand=self.walls,
        )

    def limits(self) -> dict[str, int]:
        return {"hand": self.walls}

    def moves(self) -> kit.Moves[Position, Step | Build]:
        yield kit.cell_moves(Step, self.may_step, self.step)
        yield kit.wall_moves(Build, self.may_build, self.build, length=WALL_LENGTH)

    def reachable(self, p: Position) -> kit.Cells:
        found = p.walls.neighbours(p.mine)
        if found & p.theirs:
            for direction in self.board.directions:
                if p.mine.step(direction) == p.theirs:
                    found |= p.walls.step(p.theirs, direction) or p.walls.neighbours(p.theirs)
        return found

    def may_step(self, p: Position) -> kit.Conditions:
        reachable = self.reachable(p)
        near = reachable | p.mine.neighbours()
        yield kit.Rule("square-occupied", "a pawn is on that square", p.empty)
        yield kit.Rule("out-of-reach", "your pawn cannot step or jump there", near)
        yield kit.Rule("wall-in-the-way", "a wall is in the way", reachable)

    def step(self, p: Position, target: kit.Cell) -> Position:
        return kit.replace(p, mine=target).end_turn()

    def may_build(self, p: Position) -> kit.Conditions:
        yield kit.Rule("no-walls-left", "you have no wall left", p.my_hand > 0)
        overlapping, crossing = p.walls.overlapping(), p.walls.crossing()
        yield kit.Rule("walls-overlap", "that wall would overlap another", ~overlapping)
        yield kit.Rule("walls-cross", "that wall would cross another", ~crossing)
        free = ~(overlapping | crossing)
        for pawn, player in (p.mine, p.mover), (p.theirs, p.mover.opponent):
            free -= p.walls.separating(pawn, self.home(player), among=free)
        yield kit.Rule("no-way-home", "that wall would leave a pawn with no way home", free)

    def build(self, p: Position, wall: kit.Wall) -> Position:
        return kit.replace(p, walls=p.walls | wall, my_hand=p.my_hand - 1).end_turn()

    def home(self, player: ag.Player) -> kit.Cells:
        return self.board.rank(-1 if player is ag.Player.FIRST else 0)

    def outcome(self, p: Position) -> ag.Outcome | None:
        last = p.mover.opponent
        return ag.Outcome(last, "far-rank") if p.theirs & self.home(last) else None

    def faults(self, p: Position) -> kit.Faults:
        for pawn, player in (p.mine, p.mover), (p.theirs, p.mover.opponent):
            if len(pawn) != 1:
                yield f"{player} has {len(pawn)} pawns, not 1"
            elif not p.walls.joins(pawn, self.home(player)):
                yield f"{player}'s pawn has no way home"
        if p.mine & self.home(p.mover):
            yield f"{p.mover} is to move, but has already won"
        for wall in p.walls:
            if clashing := p.walls & (wall.overlapping() | wall.crossing()) - wall:
                yield f"the wall {wall} overlaps or crosses {clashing}"
        if (count := len(p.walls) + p.my_hand + p.their_hand) > 2 * self.walls:
            yield f"there are {count} walls on the board and in hand, more than {2 * self.walls}"

    def describe(self) -> tuple[str, ...]:
        walls = "1 wall" if self.walls == 1 else f"{self.walls} walls"
        board = f"The board has {self.size} by {self.size} squares, and each player has {walls}."
        return board, *super().describe()

    def caption(self, p: Position, player: ag.Player | None) -> Iterable[str]:
        left = p.my_hand if player is p.mover else p.their_hand
        return ["1 wall left" if left == 1 else f"{left} walls left"] if player else []

    def marked_regions(self, p: Position) -> Iterator[kit.Region]:
        for player in ag.Player:
            yield kit.Region(self.home(player), "tint", owner=player)
