"""Go, a traditional game from China. The draw by repetition is our ruling."""

from collections.abc import Iterator
from functools import cached_property

import abstract_games as ag
from abstract_games import kit

LETTERS = "abcdefghjklmnopqrst"
KOMI = [half_points / 2 for half_points in range(-2 * 361, 2 * 361 + 1)]


class Position(kit.Position):
    """The stones, the point that the ko rule forbids, and how many passes were just made."""

    marks = ("ko",)

    mine: kit.Cells
    theirs: kit.Cells
    ko: kit.Cells
    passes: int = 0


class Place(kit.Move):
    point: str


class Pass(kit.Move):
    pass


class Go(kit.History[Position], kit.Game[Position, Place | Pass], lowered=True):
    """Take turns to place a stone on an empty point, or to pass. Player 1 has the black stones.

    Stones of one colour that are joined along the lines are a group, and the empty points next to
    it are its liberties. When you fill the last liberty of an opposing group, you capture it.

    You may not leave your own group without a liberty, once any captures are made. If a lone stone
    has just captured one stone, you may not capture only that lone stone in reply: that is a ko.

    Two passes in a row end the game, and every stone counts as alive. You score a point for each
    of your stones, and for each empty point from which only your stones can be reached.

    A placement that brings back an earlier arrangement of the stones ends the game in a draw.
    """

    size: int = kit.parameter(default=19, choices=range(5, 20))
    komi: float = kit.parameter(default=7.5, choices=KOMI)

    ignored_in_repetition = ("mover", "ko", "passes")
    symmetric_under = ("mirror", "quarter-turn")
    evaluate = kit.Learned({"standard,size=9": "weights/go_9.json"})
    look = kit.Look(
        piece="stone", shape="stone", pattern="lines", surface="#e0b56b", hidden=("ko", "passes")
    )

    @property
    def board(self) -> kit.Grid:
        return kit.Grid(self.size, self.size, diagonals=False, letters=LETTERS)

    def start(self) -> Position:
        return Position(mine=self.board.none, theirs=self.board.none, ko=self.board.none)

    def limits(self) -> dict[str, int]:
        return {"passes": 2}

    def moves(self) -> kit.Moves[Position, Place | Pass]:
        yield kit.cell_moves(Place, self.may_place, self.place)
        yield kit.single_move(Pass(), self.may_pass, self.pass_turn)

    def may_place(self, p: Position) -> kit.Conditions:
        yield kit.Rule("point-occupied", "that point is taken", p.empty)
        yield kit.Rule("ko", "a ko cannot be retaken at once", ~p.ko)
        yield kit.Rule("suicide", "that stone would have no liberty", ~self.suicides(p))

    def may_pass(self, p: Position) -> kit.Conditions:
        yield from ()

    def suicides(self, p: Position) -> kit.Cells:
        """The enclosed points where a stone would join no group that lives on, and capture none."""
        enclosed = p.empty - p.empty.neighbours()
        living = p.mine - self.in_atari(p.mine, p.empty, enclosed)
        doubtful = enclosed - living.neighbours()
        return doubtful - self.in_atari(p.theirs, p.empty, doubtful).neighbours()

    def in_atari(self, stones: kit.Cells, empty: kit.Cells, points: kit.Cells) -> kit.Cells:
        """The groups that have just one liberty, which is one of these points."""
        if not points:
            return points
        # One flood rules out most groups, so that few need their liberties counted.
        safe = self.board.flood((empty - points).neighbours() | empty.shared_neighbours(), stones)
        found = self.board.none
        for group in self.board.groups(stones - safe):
            if len(group.neighbours() & empty) == 1:
                found |= group
        return found

    def captures(self, p: Position, point: kit.Cell) -> kit.Cells:
        breathing = (p.empty - point).neighbours()
        found = self.board.none
        for stone in point.neighbours() & p.theirs - breathing:
            if not self.board.joins(stone, breathing, within=p.theirs):
                found |= self.board.flood(stone, within=p.theirs)
        return found

    def place(self, p: Position, point: kit.Cell) -> Position:
        captured = self.captures(p, point)
        is_ko = len(captured) == 1 and point.neighbours() <= p.theirs
        ko = captured if is_ko else self.board.none
        return kit.replace(
            p, mine=p.mine | point, theirs=p.theirs - captured, ko=ko, passes=0
        ).end_turn()

    def pass_turn(self, p: Position) -> Position:
        return kit.replace(p, ko=self.board.none, passes=p.passes + 1).end_turn()

    def reach(self, stones: kit.Cells, empty: kit.Cells) -> kit.Cells:
        """These stones, and the empty points from which one of them can be reached."""
        return self.board.flood(stones, within=stones | empty)

    @cached_property
    def komi_in_halves(self) -> int:
        return round(2 * self.komi)

    def outcome(self, p: Position) -> ag.Outcome | None:
        if p.passes < 2:
            return None
        # A point that both colours reach counts for both, and so for neither.
        lead = 2 * (len(self.reach(p.mine, p.empty)) - len(self.reach(p.theirs, p.empty)))
        lead += -self.komi_in_halves if p.mover is ag.Player.FIRST else self.komi_in_halves
        if lead == 0:
            return ag.Outcome(None, "area")
        return ag.Outcome(p.mover if lead > 0 else p.mover.opponent, "area")

    def outcome_of_repetition(self, p: Position, times: int) -> ag.Outcome | None:
        return None if p.passes else ag.Outcome(None, "repetition")

    def faults(self, p: Position) -> kit.Faults:
        for stones in (p.mine, p.theirs):
            if dead := stones - self.reach(p.empty, stones):
                yield f"the stones on {dead} have no liberty"
        if p.ko and not self.is_ko(p):
            yield f"no ko can just have been taken at {p.ko}"

    def is_ko(self, p: Position) -> bool:
        """Whether a stone on the forbidden point would capture one, and start a ko itself."""
        is_open = len(p.ko) == 1 and p.ko <= p.empty and not p.passes
        return is_open and bool(self.place(p, p.ko.first()).ko)

    def describe(self) -> tuple[str, ...]:
        board = f"The board has {self.size} by {self.size} points."
        komi = f"Player 2 adds a komi of {self.komi:g} to their score. The higher score wins."
        *play, repetition = super().describe()
        return board, *play, komi, repetition

    def read_move(self, word: str) -> Place | Pass:
        if word[:1] == "i" and word[1:].isdigit():
            raise ag.GameError("a Go board has no file i: j comes after h")
        return super().read_move(word)

    def status(self, p: Position) -> str:
        return super().status(p) + (", after a pass" if p.passes == 1 else "")

    def caption(self, p: Position, player: ag.Player | None) -> Iterator[str]:
        yield from super().caption(p, player)
        if player is ag.Player.SECOND:
            yield f"komi {self.komi:g}"

    def marked_regions(self, p: Position) -> Iterator[kit.Region]:
        near = 3 if self.size >= 13 else 2
        middle = [self.size // 2] if self.size % 2 else []
        lines = [near, self.size - 1 - near, *(middle if self.size >= 15 else [])]
        stars = self.board.where(lambda x, y: {x, y} <= {*lines} or [x] == [y] == middle)
        yield kit.Region(stars, "dot")
        yield kit.Region(p.ko, "tint", colour="crimson")
