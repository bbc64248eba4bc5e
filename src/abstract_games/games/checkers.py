"""Checkers, or English draughts, a traditional game. The draw after 80 quiet turns is ours."""

from collections.abc import Iterator

import abstract_games as ag
from abstract_games import kit
from abstract_games.games.notations import jumps

MEN = 12
QUIET_TURNS = 80
DIAGONALS = (kit.NORTH_WEST, kit.NORTH_EAST, kit.SOUTH_WEST, kit.SOUTH_EAST)


class Position(kit.Position):
    """The men, the kings, and the piece that has jumped in this turn and must jump on, if any."""

    my_men: kit.Cells
    their_men: kit.Cells
    my_kings: kit.Cells
    their_kings: kit.Cells
    jumper: kit.Cells
    quiet_turns: int = 0

    marks = ("jumper",)

    @property
    def mine(self) -> kit.Cells:
        return self.my_men | self.my_kings

    @property
    def theirs(self) -> kit.Cells:
        return self.their_men | self.their_kings


class Step(kit.Move):
    """Move a piece to the next square."""

    source: str
    target: str


class Jump(kit.Move):
    """Jump over one opposing piece, and capture it."""

    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source}x{self.target}"


class Checkers(kit.Game[Position, Step | Jump], lowered=True):
    """Play is on the dark squares, which are numbered from 1 to 32. Player 1, Black, has men on 1
    to 12, and player 2 on 21 to 32. A man steps one square diagonally forward. On reaching the far
    row it is crowned a king, which can also go backward.

    A piece captures by jumping over an opposing piece next to it, onto the empty square beyond.
    You must capture if you can. The piece then goes on jumping for as long as it can, unless it
    has just been crowned.

    You lose if you cannot move. 80 turns in a row with no capture and no move of a man are a draw.
    """

    board = kit.Grid(
        8,
        8,
        holes=lambda file, rank: (file + rank) % 2 == 1,
        names=lambda file, rank: str(4 * rank + 4 - file // 2),
    )
    evaluate = kit.Learned({"standard": "weights/checkers.json"})
    look = kit.Look(
        pattern="checkered",
        figures={
            "man": kit.Figure(letter=("b", "w")),
            "king": kit.Figure("crowned", letter=("B", "W")),
        },
        hidden=("jumper", "quiet_turns"),
    )

    def start(self) -> Position:
        rank, none = self.board.rank, self.board.none
        return Position(
            my_men=rank(0) | rank(1) | rank(2),
            their_men=rank(-1) | rank(-2) | rank(-3),
            my_kings=none,
            their_kings=none,
            jumper=none,
        )

    def limits(self) -> dict[str, int]:
        return {"quiet_turns": QUIET_TURNS}

    def moves(self) -> kit.Moves[Position, Step | Jump]:
        for direction in DIAGONALS:
            yield kit.step_moves(Step, self.may_step, self.step, direction)
        for direction in DIAGONALS:
            yield kit.step_moves(Jump, self.may_jump, self.jump, direction.times(2))

    def facing(self, p: Position, direction: kit.Direction) -> kit.Cells:
        """The mover's pieces that can go this way."""
        is_forward = (direction.ranks > 0) == (p.mover is ag.Player.FIRST)
        return p.mine if is_forward else p.my_kings

    def jumpers(self, p: Position) -> kit.Cells:
        """The mover's pieces that have something to jump over."""
        found = self.board.none
        for direction in DIAGONALS:
            back = direction.times(-1)
            found |= self.facing(p, direction) & (p.theirs & p.empty.step(back)).step(back)
        return found

    def may_go(self, p: Position, direction: kit.Direction) -> kit.Conditions:
        yield kit.Rule("not-your-piece", "no piece of yours is on that square", p.mine)
        yield kit.Rule("not-forward", "only a king goes backward", self.facing(p, direction))
        yield kit.Rule("square-occupied", "that square is taken", p.empty.step(direction.times(-1)))

    def may_step(self, p: Position, direction: kit.Direction) -> kit.Conditions:
        yield kit.Rule("must-jump-on", lambda _: f"jump on from {p.jumper}", not p.jumper)
        yield from self.may_go(p, direction)
        jumpers = self.jumpers(p)
        yield kit.Rule("must-capture", lambda _: f"you must capture, from {jumpers}", not jumpers)

    def may_jump(self, p: Position, leap: kit.Direction) -> kit.Conditions:
        if p.jumper:
            yield kit.Rule("must-jump-on", lambda _: f"jump on from {p.jumper}", p.jumper)
        yield from self.may_go(p, leap)
        back = kit.Direction(-leap.files // 2, -leap.ranks // 2)
        yield kit.Rule(
            "nothing-to-capture", "jump only over an opposing piece", p.theirs.step(back)
        )

    def step(self, p: Position, source: kit.Cell, target: kit.Cell) -> Position:
        quiet_turns = p.quiet_turns + 1 if source in p.my_kings else 0
        return self.crown_and_end_turn(
            kit.replace(p.moved(source, target), quiet_turns=quiet_turns)
        )

    def jump(self, p: Position, source: kit.Cell, target: kit.Cell) -> Position:
        p = p.without(self.board.between(source, target)).moved(source, target)
        # A man on the far row is not crowned yet, so it has no jump and the turn ends.
        p = kit.replace(p, jumper=target & self.jumpers(p), quiet_turns=0)
        return p if p.jumper else self.crown_and_end_turn(p)

    def far_row(self, player: ag.Player) -> kit.Cells:
        return self.board.rank(-1 if player is ag.Player.FIRST else 0)

    def crown_and_end_turn(self, p: Position) -> Position:
        crowned = p.my_men & self.far_row(p.mover)
        return kit.replace(p, my_men=p.my_men - crowned, my_kings=p.my_kings | crowned).end_turn()

    def outcome(self, p: Position) -> ag.Outcome | None:
        can_step = any(self.facing(p, way).step(way) & p.empty for way in DIAGONALS)
        if not (can_step or self.jumpers(p)):
            return ag.Outcome(p.mover.opponent, "no-move")
        return ag.Outcome(None, "no-progress") if p.quiet_turns == QUIET_TURNS else None

    def marked_regions(self, p: Position) -> Iterator[kit.Region]:
        yield kit.Region(p.jumper, "tint", colour="crimson")

    def faults(self, p: Position) -> kit.Faults:
        if max(len(p.mine), len(p.theirs)) > MEN:
            yield f"a player has more than {MEN} pieces"
        if not p.theirs:
            yield f"{p.mover} is to move, but has already won"
        if men := p.my_men & self.far_row(p.mover) | p.their_men & self.far_row(p.mover.opponent):
            yield f"a man on the far row is a king, unlike {men}"
        if p.jumper and (len(p.jumper) > 1 or p.jumper - self.jumpers(p) or p.quiet_turns):
            yield "the jumper is one piece of the mover's that can jump on, with no quiet turns"

    def readings(self, state: ag.State[Step | Jump], word: str) -> list[list[str]]:
        return list(jumps.readings(state, word))
