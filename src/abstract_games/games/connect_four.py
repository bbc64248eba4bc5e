"""Connect Four, by Howard Wexler and Ned Strongin. The name is a trademark of Hasbro."""

import abstract_games as ag
from abstract_games import kit


class Position(kit.Position):
    """Where each player's discs are."""

    mine: kit.Cells
    theirs: kit.Cells


class Drop(kit.Move):
    """Drop a disc into the column with this letter."""

    column: str


class ConnectFour(kit.Game[Position, Drop], lowered=True):
    """Take turns to drop a disc into a column, where it falls to the lowest empty cell.

    You win with a line of your discs, in a row, a column or a diagonal. A full board with no such
    line is a draw.
    """

    columns: int = kit.parameter(default=7, choices=range(4, 17))
    rows: int = kit.parameter(default=6, choices=range(4, 17))
    line: int = kit.parameter(default=4, choices=range(3, 11))

    symmetric_under = ("mirror",)
    look = kit.Look(
        piece="disc", colours=("#d7352c", "#f8d03a"), surface="#2f62c4", pattern="holes"
    )
    evaluate = kit.Learned({"standard": "weights/connect_four.json"})

    @property
    def board(self) -> kit.Grid:
        return kit.Grid(self.columns, self.rows)

    def start(self) -> Position:
        return Position(mine=self.board.none, theirs=self.board.none)

    def moves(self) -> kit.Moves[Position, Drop]:
        yield kit.column_moves(Drop, self.may_drop, self.drop)

    def may_drop(self, p: Position) -> kit.Conditions:
        yield kit.Rule("column-full", "that column is full", p.empty & self.board.rank(-1))

    def drop(self, p: Position, column: kit.Cells) -> Position:
        lowest = (column & p.empty).first()
        return kit.replace(p, mine=p.mine | lowest).end_turn()

    def outcome(self, p: Position) -> ag.Outcome | None:
        if self.board.has_line(p.theirs, self.line):
            return ag.Outcome(p.mover.opponent, "line")
        return None if p.empty else ag.Outcome(None, "board-full")

    def solver_hint(self, p: Position) -> int:
        """Best is a win at once. Worst is to face many threats, and discs near the middle."""
        if _threats(self.board, p.mine, self.line) & p.empty - p.empty.step(kit.NORTH):
            return 1000
        guess = -8 * len(_threats(self.board, p.theirs, self.line) & p.empty)
        inner = self.board.all
        while inner := inner.step(kit.EAST) & inner.step(kit.WEST):
            guess -= len(p.theirs & inner)
        return guess

    def parameter_faults(self) -> kit.Faults:
        if self.line > max(self.columns, self.rows):
            yield f"a line of {self.line} cannot fit on a board of {self.columns} by {self.rows}"

    def faults(self, p: Position) -> kit.Faults:
        if floating := p.occupied & p.empty.step(kit.NORTH):
            yield f"there is an empty cell under {floating}"
        if len(p.theirs) - len(p.mine) != (p.mover is ag.Player.SECOND):
            yield f"the numbers of discs do not fit {p.mover} being next"
        if self.board.has_line(p.mine, self.line):
            yield f"{p.mover} is to move, but has already won"

    def marked_win(self, p: Position) -> kit.Cells:
        return self.board.lines(p.theirs, self.line)

    def describe(self) -> tuple[str, ...]:
        size = f"The board has {self.columns} columns and {self.rows} rows"
        return f"{size}, and it takes {self.line} discs to make a line.", *super().describe()


def _threats(board: kit.Grid, discs: kit.Cells, line: int) -> kit.Cells:
    """The cells where one more disc would make a line."""
    found = board.none
    for axis in board.axes:
        # The cells that have at least 0, 1, 2 and more discs in a row behind them, and ahead.
        behind = ahead = [board.all]
        for count in range(1, line):
            behind = [*behind, behind[-1] & discs.step(axis.times(count))]
            ahead = [*ahead, ahead[-1] & discs.step(axis.times(-count))]
        for count in range(line):
            found |= behind[count] & ahead[line - 1 - count]
    return found
