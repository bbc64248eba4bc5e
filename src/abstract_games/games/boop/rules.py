"""The rules of boop., B1 to B11."""

from __future__ import annotations

from typing import Any

from abstract_games import kit
from abstract_games.core.errors import ParameterError
from abstract_games.core.outcome import Outcome
from abstract_games.core.wording import listed
from abstract_games.games.boop.events import Booped, BoopedOff, Graduated, GraduationDue, Placed
from abstract_games.games.boop.moves import BoopMove, Graduate, Lift, Place
from abstract_games.games.boop.state import BoopState
from abstract_games.games.boop.views import BoopPosition, Kind, Phase, Square, square_of

LINE = 3


class BoopRules(kit.Game[BoopPosition, BoopMove, BoopState]):
    rule_sets = ("standard", "rulebook")

    # B1: the bed is 6 x 6, and each player has 8 pieces, at first kittens in their pool.
    size: int = kit.parameter(default=6, choices=range(4, 10))
    """How many squares the bed has on a side, from 4 to 9."""
    pieces: int = kit.parameter(default=8, choices=range(4, 13))
    """How many pieces each player has, from 4 to 12, and at most half the squares."""

    def __init__(self, rules: str | None = None, **parameters: int | bool | str) -> None:
        super().__init__(rules, **parameters)  # type: ignore[arg-type]
        if self.pieces > (half := len(self.board) // 2):
            problem = f"{self.name}'s pieces must be at most half the squares, {half}, not"
            raise ParameterError(self.rules, self.rule_sets, self.name, f"{problem} {self.pieces}")

    def __init_subclass__(cls, **options: Any) -> None:
        # A variant with a bed of its own must refuse a size, rather than ignore it.
        if isinstance(cls.board, kit.Grid) and "size" in kit.parameters(cls):
            cls.size = cls.board.files
        super().__init_subclass__(**options)

    @property
    def board(self) -> kit.Grid:
        """The bed."""
        return kit.Grid(self.size, self.size)

    def start(self) -> BoopPosition:
        """The empty bed."""
        none = self.board.none
        return BoopPosition(
            my_kittens=none,
            my_cats=none,
            their_kittens=none,
            their_cats=none,
            my_spare_kittens=self.pieces,
            their_spare_kittens=self.pieces,
        )

    def limits(self) -> dict[str, int]:
        """A pool holds all of a player's pieces at most."""
        return {"spare_kittens": self.pieces, "spare_cats": self.pieces}

    def moves(self) -> kit.Moves[BoopPosition, BoopMove]:
        """Placements, graduations and lifts."""
        for kind in Kind:
            yield kit.cell_moves(Place, self.may_place, self.place, kind)
        for axis in self.board.axes:
            yield kit.step_moves(Graduate, self.may_graduate, self._graduate, axis.times(LINE - 1))
        yield kit.cell_moves(Lift, self._may_lift, self.promote)

    def may_place(self, p: BoopPosition, kind: Kind) -> kit.Conditions:
        """B2: a turn starts by placing a kitten or a cat from the pool on an empty square."""
        empty = p.empty  # before any condition, so that it is worked out once for both kinds
        yield kit.Rule(
            "graduation-pending",
            lambda _: f"{p.mover} must graduate first: choose {self._choices(p)}",
            p.phase is Phase.PLACE,
        )
        yield kit.Rule(
            "square-occupied",
            lambda move: f"{move.square} already holds a {_kind_on(p, move.square)}",
            empty,
        )
        yield kit.Rule(
            "none-in-pool",
            lambda _: f"{p.mover} has no {kind} to place: their pool holds {p.pools()[p.mover]}",
            (p.my_spare_cats if kind is Kind.CAT else p.my_spare_kittens) > 0,
        )

    def place(self, p: BoopPosition, kind: Kind, square: kit.Cell) -> BoopPosition:
        """B3: the placed piece boops each neighbour one square away, unless that is occupied."""
        empty, boopable = p.empty, self.boopable(p, kind)
        if kind is Kind.CAT:
            p = kit.replace(p, my_cats=p.my_cats | square, my_spare_cats=p.my_spare_cats - 1)
        else:
            p = kit.replace(
                p, my_kittens=p.my_kittens | square, my_spare_kittens=p.my_spare_kittens - 1
            )
        kit.report(Placed(p.piece_on(square), square_of(square)))
        for piece in square.neighbours() & boopable:
            landing = self.board.beyond(square, piece)
            if not landing - empty:
                if landing:
                    kit.report(Booped(p.piece_on(piece), square_of(piece), square_of(landing)))
                else:
                    p = self.back_to_the_pool(p, piece)
                p = p.moved(piece, landing)
        return self.after_boops(p)

    def boopable(self, p: BoopPosition, kind: Kind) -> kit.Cells:
        """B4: the pieces that one of this kind can boop. A kitten cannot boop a cat."""
        kittens = p.my_kittens | p.their_kittens
        return kittens | p.my_cats | p.their_cats if kind is Kind.CAT else kittens

    def back_to_the_pool(self, p: BoopPosition, piece: kit.Cell) -> BoopPosition:
        """B5: a piece booped off the bed returns to its owner's pool as it is."""
        kit.report(BoopedOff(p.piece_on(piece), square_of(piece)))
        return kit.replace(
            p,
            my_spare_kittens=p.my_spare_kittens + (piece in p.my_kittens),
            my_spare_cats=p.my_spare_cats + (piece in p.my_cats),
            their_spare_kittens=p.their_spare_kittens + (piece in p.their_kittens),
            their_spare_cats=p.their_spare_cats + (piece in p.their_cats),
        )

    def victory(self, cats: kit.Cells) -> str | None:
        """B6: the reason why a player wins with these cats on the bed, if they do."""
        if len(cats) < LINE:
            return None
        if self.board.has_line(cats, LINE):
            return "three-cats"
        if len(cats) == self.pieces:
            return "eight-cats" if self.pieces == 8 else "all-cats"
        return None

    def outcome(self, p: BoopPosition) -> Outcome | None:
        """B7: only the player whose turn has just ended can win. B11: there is no draw."""
        reason = self.victory(p.their_cats) if p.phase is Phase.PLACE else None
        return Outcome(p.mover.opponent, reason) if reason else None

    def after_boops(self, p: BoopPosition) -> BoopPosition:
        """B10: one way to graduate is carried out. With several, the same player chooses."""
        mine = p.mine
        is_due = self.board.has_line(mine, LINE) or len(mine) == self.pieces
        if not is_due or self.victory(p.my_cats):
            return p.end_turn()
        if self._count_choices(p) == 1:
            return self.promote(p, self.board.lines(mine, LINE))
        p = kit.replace(p, phase=Phase.GRADUATE)
        kit.report(GraduationDue(p.mover, self.moves_in(p)))
        return p

    def may_graduate(self, p: BoopPosition, span: kit.Direction) -> kit.Conditions:
        """B8: any three of the mover's pieces in a line may graduate."""
        yield self._is_due(p)
        axis = kit.Direction(span.files // (LINE - 1), span.ranks // (LINE - 1))
        yield self._is_offered(p, self.board.line_starts(p.mine, LINE, axis))

    def _may_lift(self, p: BoopPosition) -> kit.Conditions:
        yield self._is_due(p)
        yield self._is_offered(p, self.liftable(p))

    def liftable(self, p: BoopPosition) -> kit.Cells:
        """B9: any piece, if all are on the bed. A line comes first, except under ``rulebook``."""
        mine = p.mine
        may_lift = len(mine) == self.pieces and (
            self.rule_set == "rulebook" or not self.board.has_line(mine, LINE)
        )
        return mine if may_lift else self.board.none

    def _graduate(self, p: BoopPosition, one_end: kit.Cell, other_end: kit.Cell) -> BoopPosition:
        return self.promote(p, one_end | self.board.between(one_end, other_end) | other_end)

    def promote(self, p: BoopPosition, pieces: kit.Cells) -> BoopPosition:
        """B8, B9: the pieces leave the bed and as many cats join the pool, which ends the turn."""
        kit.report(Graduated(p.mover, tuple(sorted(map(square_of, pieces)))))
        spare_cats = p.my_spare_cats + len(pieces)
        return kit.replace(
            p.without(pieces), my_spare_cats=spare_cats, phase=Phase.PLACE
        ).end_turn()

    def _count_choices(self, p: BoopPosition) -> int:
        lines = (self.board.line_starts(p.mine, LINE, axis) for axis in self.board.axes)
        return sum(map(len, lines)) + len(self.liftable(p))

    def _choices(self, p: BoopPosition) -> str:
        return listed(self.moves_in(p), "or")

    def _is_due(self, p: BoopPosition) -> kit.Rule:
        return kit.Rule(
            "no-graduation-due",
            lambda _: f"no graduation is due: {p.mover} must place a piece",
            p.phase is Phase.GRADUATE,
        )

    def _is_offered(self, p: BoopPosition, squares: kit.Cells) -> kit.Rule:
        return kit.Rule(
            "not-a-choice",
            lambda move: f"{move} is not a way to graduate here: choose {self._choices(p)}",
            squares,
        )

    def may_end(self, p: BoopPosition) -> bool:
        """A win takes at least three cats, of which at most one is placed this turn."""
        return len(p.my_cats) + (p.my_spare_cats > 0) >= LINE

    def faults(self, p: BoopPosition) -> kit.Faults:
        """What makes a position invalid."""
        every = self.pieces
        for player, pool in p.pools().items():
            on_bed = len(p.mine if player is p.mover else p.theirs)
            in_pool = pool.kittens + pool.cats
            if on_bed + in_pool != every:
                yield (
                    f"{player} has {on_bed} on the bed and {in_pool} in the pool,"
                    f" not {every} in all"
                )
            excused = p.phase is Phase.GRADUATE if player is p.mover else self.outcome(p)
            if on_bed == every and not excused:
                yield (
                    f"{player} has {every} pieces on the bed, but has not won and is not graduating"
                )
        if p.phase is Phase.GRADUATE and self.victory(p.my_cats):
            yield f"the phase is graduate, but {p.mover} has already won"
        if p.phase is Phase.GRADUATE and self._count_choices(p) < 2:
            yield f"the phase is graduate, but {p.mover} has fewer than two choices"


def _kind_on(p: BoopPosition, square: Square) -> str:
    """A variant may have pieces that are neither kittens nor cats."""
    return piece.kind if (piece := p.bed().get(square)) else "piece"
