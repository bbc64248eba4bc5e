"""Kalah, the mancala game that William Julius Champion introduced in 1940."""

import abstract_games as ag
from abstract_games import kit


class Position(kit.Position):
    """The seeds on each player's side of the board, which ends in their store."""

    my_seeds: kit.Counts
    their_seeds: kit.Counts


class Sow(kit.Move):
    """Sow the seeds of one of the mover's pits."""

    pit: str


class Sown(kit.Event):
    """The seeds of a pit were sown. A cell is named with its owner's number: ``1a``."""

    cell: str
    seeds: int

    def __str__(self) -> str:
        return f"player {self.cell[0]} sows {self.seeds} from {self.cell[1:]}"


class Captured(kit.Event):
    """The last seed took those of the pit opposite."""

    cell: str
    seeds: int

    def __str__(self) -> str:
        return f"the last seed captures {self.seeds} from player {self.cell[0]}'s {self.cell[1:]}"


class Kalah(kit.Game[Position, Sow], lowered=True):
    """Lift all the seeds from one of your pits, and sow them one by one, anticlockwise: into your
    later pits, your store and your opponent's pits, but never their store.

    If the last seed falls in your store, move again. If it falls in an empty pit of yours, and the
    pit opposite has seeds, it takes them with it to your store.

    The game ends when either side's pits are empty. Each player then counts the seeds on their
    side, store included, and more seeds win.
    """

    pits: int = kit.parameter(default=6, choices=range(1, 11))
    seeds: int = kit.parameter(default=4, choices=range(1, 7))

    look = kit.Look(surface="#c98f52")
    evaluate = kit.Learned({"standard": "weights/kalah.json"})

    @property
    def board(self) -> kit.Pits:
        return kit.Pits(self.pits)

    def start(self) -> Position:
        side = self.board.counts(self.seeds, on=self.board.pits)
        return Position(my_seeds=side, their_seeds=side)

    def limits(self) -> dict[str, int]:
        return {"seeds": 2 * self.pits * self.seeds}

    def moves(self) -> kit.Moves[Position, Sow]:
        yield kit.cell_moves(Sow, self.may_sow, self.sow, on=self.board.pits)

    def may_sow(self, p: Position) -> kit.Conditions:
        yield kit.Rule("pit-empty", "that pit has no seeds", p.my_seeds.occupied)

    def sow(self, p: Position, pit: kit.Cell) -> Position:
        kit.report(Sown(f"{p.mover.value}{pit}", p.my_seeds[pit]))
        # Places are counted round the board from my first pit: my side, and then their pits.
        board, round_trip = self.board, 2 * self.pits + 1
        laps, last = divmod(pit.index + p.my_seeds[pit], round_trip)
        mine = p.my_seeds.emptied(pit).added(board.all, laps).added(board.up_to(last), 1)
        mine = mine.added(board.up_to(pit.index), -1)
        theirs = p.their_seeds.added(board.pits, laps).added(board.up_to(last - len(board)), 1)
        p = kit.replace(p, my_seeds=mine, their_seeds=theirs)
        if last == board.store.index and self.both_have_seeds(p):
            return p
        return (self.capture(p, board[last]) if last < self.pits else p).end_turn()

    def capture(self, p: Position, last: kit.Cell) -> Position:
        opposite = self.board.opposite(last)
        taken = p.their_seeds[opposite]
        if p.my_seeds[last] > 1 or taken == 0:
            return p
        kit.report(Captured(f"{p.mover.opponent.value}{opposite}", taken))
        mine = p.my_seeds.emptied(last).added(self.board.store, taken + 1)
        return kit.replace(p, my_seeds=mine, their_seeds=p.their_seeds.emptied(opposite))

    def both_have_seeds(self, p: Position) -> bool:
        return p.my_seeds.any(self.board.pits) and p.their_seeds.any(self.board.pits)

    def outcome(self, p: Position) -> ag.Outcome | None:
        if self.both_have_seeds(p):
            return None
        lead = p.my_seeds.total() - p.their_seeds.total()
        if lead == 0:
            return ag.Outcome(None, "equal-seeds")
        return ag.Outcome(p.mover if lead > 0 else p.mover.opponent, "majority")

    def final_margin(self, p: Position) -> int:
        return abs(p.my_seeds.total() - p.their_seeds.total())

    def solver_hint(self, p: Position) -> int:
        return p.my_seeds[self.board.store] - p.their_seeds[self.board.store]

    def faults(self, p: Position) -> kit.Faults:
        seeds, most = p.my_seeds.total() + p.their_seeds.total(), self.limits()["seeds"]
        if seeds != most:
            yield f"there are {seeds} seeds, not {most}"

    def describe(self) -> tuple[str, ...]:
        pits = f"{self.pits} pit{'s' * (self.pits > 1)}"
        seeds = f"{self.seeds} seed{'s' * (self.seeds > 1)}"
        start = f"Each player has a store and {pits}. A pit starts with {seeds}."
        return start, *super().describe()
