"""Hex, invented by Piet Hein, and again by John Nash."""

import abstract_games as ag
from abstract_games import kit

SWAP_RULE = (
    "Player 2's first move may be to swap: the opening stone is replaced by one of theirs,"
    " reflected in the long diagonal."
)


class Position(kit.Position):
    mine: kit.Cells
    theirs: kit.Cells


class Place(kit.Move):
    cell: str


class Swap(kit.Move):
    pass


class Hex(kit.Game[Position, Place | Swap], lowered=True):
    """Take turns to place a stone on an empty cell. Player 1 wins with a chain of stones from the
    top edge to the bottom, and player 2 with one from the left edge to the right.
    """

    size: int = kit.parameter(default=11, choices=range(3, 20))

    rule_sets = ("standard", "no-swap")
    symmetric_under = ("half-turn",)
    evaluate = kit.Learned(dict.fromkeys(rule_sets, "weights/hex.json"))
    look = kit.Look(
        piece="stone",
        colours=("#c8372d", "#8fc1f2"),
        surface="#f3e7cb",
        shape="stone",
        pattern="sides",
    )

    @property
    def board(self) -> kit.HexGrid:
        return kit.HexGrid(self.size, self.size)

    def start(self) -> Position:
        return Position(mine=self.board.none, theirs=self.board.none)

    def moves(self) -> kit.Moves[Position, Place | Swap]:
        yield kit.cell_moves(Place, self.may_place, self.place)
        yield kit.single_move(Swap(), self.may_swap, self.swap)

    def may_place(self, p: Position) -> kit.Conditions:
        yield kit.Rule("cell-occupied", "that cell is taken", p.empty)

    def place(self, p: Position, cell: kit.Cell) -> Position:
        return kit.replace(p, mine=p.mine | cell).end_turn()

    def may_swap(self, p: Position) -> kit.Conditions:
        yield kit.Rule("swap-not-offered", "these rules have no swap", self.rule_set != "no-swap")
        is_reply = not p.mine and len(p.theirs) == 1 and p.mover is ag.Player.SECOND
        yield kit.Rule("swap-not-offered", "only player 2's first move can be a swap", is_reply)

    def swap(self, p: Position) -> Position:
        file, rank = self.board.coordinates(p.theirs.first())
        return kit.replace(p, mine=self.board.at(rank, file), theirs=self.board.none).end_turn()

    def connects(self, stones: kit.Cells, player: ag.Player) -> bool:
        edge = self.board.rank if player is ag.Player.FIRST else self.board.file
        return self.board.joins(edge(0), edge(-1), within=stones)

    def outcome(self, p: Position) -> ag.Outcome | None:
        last = p.mover.opponent
        return ag.Outcome(last, "connected") if self.connects(p.theirs, last) else None

    def faults(self, p: Position) -> kit.Faults:
        if len(p.theirs) - len(p.mine) not in (0, 1):
            yield f"the numbers of stones do not fit {p.mover} being next"
        if self.connects(p.mine, p.mover):
            yield f"{p.mover} is to move, but has already won"

    def marked_win(self, p: Position) -> kit.Cells:
        edge = self.board.file if p.mover is ag.Player.FIRST else self.board.rank
        return self.board.flood(edge(0), p.theirs) & self.board.flood(edge(-1), p.theirs)

    def describe(self) -> tuple[str, ...]:
        swap = () if self.rule_set == "no-swap" else (SWAP_RULE,)
        return f"The board has {self.size} by {self.size} cells.", *super().describe(), *swap

    def read_move(self, word: str) -> Place | Swap:
        if word in ("swap-sides", "swap-pieces"):
            raise ag.GameError(
                "people use this word both for reflecting the stone and for changing colours, and"
                " only the colours in an SGF file tell which. Write swap, which reflects the stone;"
                " if the players changed colours, exchange the letter and number of each later cell"
            )
        return super().read_move(word)
