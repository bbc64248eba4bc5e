"""Nine Men's Morris, a traditional game. The draw after 100 quiet turns is our ruling."""

import abstract_games as ag
from abstract_games import kit

MEN = 9
QUIET_TURNS = 100


class Position(kit.Position):
    mine: kit.Cells
    theirs: kit.Cells
    my_hand: int = MEN
    their_hand: int = MEN
    taking: bool = False
    quiet_turns: int = 0


class Place(kit.Move):
    point: str


class Step(kit.Move):
    source: str
    target: str


class Take(kit.Move):
    point: str

    def __str__(self) -> str:
        return f"x{self.point}"


class NineMensMorris(
    kit.Game[Position, Place | Step | Take], title="Nine Men's Morris", lowered=True
):
    """Take turns to place your nine men, and then to step one along a line to the next point. With
    only three men left, you may fly to any empty point.

    Three men on a line are a mill. When you close one, take an opposing man, if one is on the
    board. You may take from a mill only if all of them are in mills.

    You lose with two men left, or no move. 100 turns in a row without placing or taking draw.
    """

    board = kit.Points(
        "a7-d7-g7 b6-d6-f6 c5-d5-e5 a4-b4-c4 e4-f4-g4 c3-d3-e3 b2-d2-f2 a1-d1-g1",
        "a7-a4-a1 b6-b4-b2 c5-c4-c3 d7-d6-d5 d3-d2-d1 e5-e4-e3 f6-f4-f2 g7-g4-g1",
    )
    symmetric_under = ("mirror", "quarter-turn")
    look = kit.Look(piece="man", colours=("#fbf6ea", "#3a3447"))
    evaluate = kit.Learned({"standard": "weights/nine_mens_morris.json"})

    def start(self) -> Position:
        return Position(mine=self.board.none, theirs=self.board.none)

    def limits(self) -> dict[str, int]:
        return {"hand": MEN, "quiet_turns": QUIET_TURNS}

    def moves(self) -> kit.Moves[Position, Place | Step | Take]:
        yield kit.cell_moves(Place, self.may_place, self.place)
        yield kit.pair_moves(Step, self.may_step, self.step)
        yield kit.cell_moves(Take, self.may_take, self.take)

    def may_place(self, p: Position) -> kit.Conditions:
        yield kit.Rule("must-take", "you have closed a mill: take a man", not p.taking)
        yield kit.Rule("none-in-hand", "all your men are placed", p.my_hand > 0)
        yield kit.Rule("point-occupied", "that point is taken", p.empty)

    def may_step(self, p: Position) -> kit.Conditions:
        anywhere = self.board.all
        yield kit.Rule("must-take", "you have closed a mill: take a man", not p.taking)
        yield kit.Rule("must-place", "place all your men first", p.my_hand == 0)
        yield kit.Rule("not-your-man", "no man of yours is there", p.mine.to(anywhere))
        yield kit.Rule("point-occupied", "that point is taken", anywhere.to(p.empty))
        if not self.flies(p):
            yield kit.Rule("not-adjacent", "a man steps to the next point", self.board.links)

    def may_take(self, p: Position) -> kit.Conditions:
        yield kit.Rule("no-mill", "only closing a mill lets you take a man", p.taking)
        yield kit.Rule("not-their-man", "no opposing man is there", p.theirs)
        if loose := p.theirs - self.board.lines(p.theirs, 3):
            yield kit.Rule("man-in-mill", "take a man that is in no mill", loose)

    def flies(self, p: Position) -> bool:
        return len(p.mine) == 3

    def place(self, p: Position, point: kit.Cell) -> Position:
        return self.arrive(kit.replace(p, my_hand=p.my_hand - 1, quiet_turns=0), point)

    def step(self, p: Position, source: kit.Cell, target: kit.Cell) -> Position:
        return self.arrive(
            kit.replace(p, mine=p.mine - source, quiet_turns=p.quiet_turns + 1), target
        )

    def arrive(self, p: Position, point: kit.Cell) -> Position:
        p = kit.replace(p, mine=p.mine | point)
        if p.theirs and self.board.has_line(p.mine, 3, through=point):
            return kit.replace(p, taking=True, quiet_turns=0)
        return p.end_turn()

    def take(self, p: Position, point: kit.Cell) -> Position:
        return kit.replace(p, theirs=p.theirs - point, taking=False).end_turn()

    def outcome(self, p: Position) -> ag.Outcome | None:
        if len(p.mine) + p.my_hand < 3:
            return ag.Outcome(p.mover.opponent, "two-men")
        if not (p.taking or p.my_hand or self.flies(p) or p.mine.neighbours() & p.empty):
            return ag.Outcome(p.mover.opponent, "blocked")
        return ag.Outcome(None, "no-progress") if p.quiet_turns == QUIET_TURNS else None

    def faults(self, p: Position) -> kit.Faults:
        mine, theirs = len(p.mine) + p.my_hand, len(p.theirs) + p.their_hand
        if not (2 <= mine <= MEN and 3 <= theirs <= MEN):
            yield f"the mover has {mine} men and the other {theirs}, not 2 to 9 and 3 to 9"
        if p.taking and not (self.board.has_line(p.mine, 3) and p.theirs and not p.quiet_turns):
            yield "taking needs a mill, an opposing man on the board, and no quiet turns"
        if p.my_hand + p.taking - p.their_hand not in (0, 1):
            yield f"the men in hand do not fit {p.mover} being next"
