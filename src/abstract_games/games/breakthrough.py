"""Breakthrough, invented by Dan Troyka in 2000."""

import abstract_games as ag
from abstract_games import kit

UP = (kit.NORTH_WEST, kit.NORTH, kit.NORTH_EAST)
DOWN = (kit.SOUTH_WEST, kit.SOUTH, kit.SOUTH_EAST)


class Position(kit.Position):
    """Where each player's pawns are."""

    mine: kit.Cells
    theirs: kit.Cells


class Step(kit.Move):
    """Move a pawn one square, and capture whatever is there."""

    source: str
    target: str


class Breakthrough(kit.Game[Position, Step], lowered=True):
    """Each player starts with two ranks of pawns, player 1's at the bottom. Take turns to step one
    pawn forward, straight or diagonally.

    A diagonal step may capture an opposing pawn. A straight step needs an empty square.

    You win by reaching the far rank, or by capturing the last opposing pawn.
    """

    size: int = kit.parameter(default=8, choices=range(6, 17))

    symmetric_under = ("mirror",)
    look = kit.Look(
        piece="pawn",
        colours=("#fbf6ea", "#3a3447"),
        surface="#ecd3a2",
        shape="pawn",
        pattern="checkered",
    )
    evaluate = kit.Learned({"standard": "weights/breakthrough.json"})

    @property
    def board(self) -> kit.Grid:
        return kit.Grid(self.size, self.size)

    def start(self) -> Position:
        rank = self.board.rank
        return Position(mine=rank(0) | rank(1), theirs=rank(-1) | rank(-2))

    def moves(self) -> kit.Moves[Position, Step]:
        for direction in (*UP, *DOWN):
            yield kit.step_moves(Step, self.may_step, self.step, direction)

    def may_step(self, p: Position, direction: kit.Direction) -> kit.Conditions:
        def facing(cells: kit.Cells) -> kit.Cells:
            return cells.step(direction.times(-1))

        yield kit.Rule("not-your-pawn", "there is no pawn of yours on that square", p.mine)
        forward = UP if p.mover is ag.Player.FIRST else DOWN
        yield kit.Rule("not-forward", "a pawn only moves forward", direction in forward)
        yield kit.Rule("own-pawn", "another of your pawns is in the way", ~facing(p.mine))
        if direction.files == 0:
            yield kit.Rule("blocked", "a pawn captures only diagonally", facing(p.empty))

    def step(self, p: Position, source: kit.Cell, target: kit.Cell) -> Position:
        return kit.replace(p, mine=p.mine - source | target, theirs=p.theirs - target).end_turn()

    def goal(self, player: ag.Player) -> kit.Cells:
        return self.board.rank(-1 if player is ag.Player.FIRST else 0)

    def outcome(self, p: Position) -> ag.Outcome | None:
        last = p.mover.opponent
        if p.theirs & self.goal(last):
            return ag.Outcome(last, "far-rank")
        return None if p.mine else ag.Outcome(last, "last-pawn")

    def faults(self, p: Position) -> kit.Faults:
        if p.mine & self.goal(p.mover) or not p.theirs:
            yield f"{p.mover} is to move, but has already won"
        if max(len(p.mine), len(p.theirs)) > 2 * self.size:
            yield f"a player has more than {2 * self.size} pawns"

    def marked_win(self, p: Position) -> kit.Cells:
        return p.theirs & self.goal(p.mover.opponent)

    def describe(self) -> tuple[str, ...]:
        return f"The board has {self.size} by {self.size} squares.", *super().describe()
