"""Othello: Goro Hasegawa's form of the Victorian game Reversi. The name is a trademark."""

import abstract_games as ag
from abstract_games import kit


class Position(kit.Position):
    mine: kit.Cells
    theirs: kit.Cells


class Place(kit.Move):
    cell: str


class Pass(kit.Move):
    pass


class Othello(kit.Game[Position, Place | Pass], lowered=True):
    """Place a disc so that it and another of yours flank a straight run of your opponent's.
    Every run that it flanks turns to your colour.

    If you cannot place a disc, you must pass. When neither player can, more discs win.
    """

    size: int = kit.parameter(default=8, choices=range(4, 17, 2))

    symmetric_under = ("mirror", "quarter-turn")
    look = kit.Look(piece="disc", surface="#2f8f5b")
    evaluate = kit.Learned({"standard": "weights/othello.json"})

    @property
    def board(self) -> kit.Grid:
        return kit.Grid(self.size, self.size, first_rank="top")

    def start(self) -> Position:
        at, low, high = self.board.at, self.size // 2 - 1, self.size // 2
        return Position(mine=at(low, high) | at(high, low), theirs=at(low, low) | at(high, high))

    def moves(self) -> kit.Moves[Position, Place | Pass]:
        yield kit.cell_moves(Place, self.may_place, self.place)
        yield kit.single_move(Pass(), self.may_pass, Position.end_turn)

    def flanking(self, p: Position) -> kit.Cells:
        """The empty squares that lie just past a run of theirs which starts next to one of mine."""
        ends = self.board.none
        for direction in self.board.directions:
            ends |= p.mine.slide(direction, over=p.theirs).step(direction)
        return ends & p.empty

    def may_place(self, p: Position) -> kit.Conditions:
        yield kit.Rule("square-occupied", "that square is taken", p.empty)
        yield kit.Rule("nothing-flanked", "a disc must flank the other colour", self.flanking(p))

    def may_pass(self, p: Position) -> kit.Conditions:
        yield kit.Rule("must-place", "you may pass only if you cannot place", not self.flanking(p))

    def place(self, p: Position, cell: kit.Cell) -> Position:
        turned = self.board.none
        for direction in self.board.directions:
            run = cell.slide(direction, over=p.theirs)
            if run.step(direction) & p.mine:
                turned |= run
        return kit.replace(p, mine=p.mine | cell | turned, theirs=p.theirs - turned).end_turn()

    def outcome(self, p: Position) -> ag.Outcome | None:
        if self.flanking(p) or self.flanking(p.end_turn()):
            return None
        if len(p.mine) == len(p.theirs):
            return ag.Outcome(None, "equal-discs")
        return ag.Outcome(p.mover if len(p.mine) > len(p.theirs) else p.mover.opponent, "majority")

    def final_margin(self, p: Position) -> int:
        """As in tournaments, any empty squares go to the winner."""
        return abs(len(p.mine) - len(p.theirs)) + len(p.empty)

    def solver_hint(self, p: Position) -> int:
        """It is good to have many moves, above all to corners."""
        board, moves = self.board, self.flanking(p)
        corners = (board.file(0) | board.file(-1)) & (board.rank(0) | board.rank(-1))
        return 4 * (len(moves) + len(moves & corners) - len(p.theirs & corners))

    def faults(self, p: Position) -> kit.Faults:
        if centre := self.start().occupied & p.empty:
            yield f"the centre is never empty, as it is at {centre}"

    def describe(self) -> tuple[str, ...]:
        return f"The board has {self.size} by {self.size} squares.", *super().describe()
