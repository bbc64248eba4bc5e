"""The rules of boop., B1 to B11."""

from __future__ import annotations

from abstract_games import kit
from abstract_games.core.outcome import Outcome
from abstract_games.core.wording import listed
from abstract_games.games.boop.events import Booped, BoopedOff, Graduated, GraduationDue, Placed
from abstract_games.games.boop.moves import BoopMove, Graduate, Lift, Place
from abstract_games.games.boop.state import BoopState
from abstract_games.games.boop.views import BoopPosition, Kind, Phase, Piece, Square

PIECES = 8
LINE = 3


class BoopRules(kit.Game[BoopPosition, BoopMove, BoopState]):
    """Each player has eight pieces, all kittens at first. Take turns to place one from your pool
    on an empty square of the bed.

    The placed piece boops each neighbour one square straight away, unless that square is occupied.
    A kitten cannot boop a cat. A piece booped off the bed returns to its owner's pool.

    Three of your pieces in a line graduate: they leave the bed, and three cats join your pool.
    With all eight on the bed and no line, lift any one of them for a cat instead. Under the
    ``rulebook`` rules you may do that even with a line.

    You win if your turn ends with three of your cats in a line, or with eight cats on the bed.
    """

    rule_sets = ("standard", "rulebook")

    # B1: the bed is 6 x 6, and each player has 8 pieces, at first kittens in their pool.
    board = kit.Grid(6, 6)

    def start(self) -> BoopPosition:
        """The empty bed."""
        none = self.board.none
        return BoopPosition(
            my_kittens=none,
            my_cats=none,
            their_kittens=none,
            their_cats=none,
            my_spare_kittens=PIECES,
            their_spare_kittens=PIECES,
        )

    def limits(self) -> dict[str, int]:
        """A pool holds eight pieces at most."""
        return {"spare_kittens": PIECES, "spare_cats": PIECES}

    def moves(self) -> kit.Moves[BoopPosition, BoopMove]:
        """Placements, graduations and lifts."""
        for kind in Kind:
            yield kit.cell_moves(Place, self._may_place, self._place, kind)
        for axis in self.board.axes:
            yield kit.step_moves(Graduate, self._may_graduate, self._graduate, axis.times(LINE - 1))
        yield kit.cell_moves(Lift, self._may_lift, self._promote)

    def _may_place(self, p: BoopPosition, kind: Kind) -> kit.Conditions:
        """B2: a turn starts by placing a kitten or a cat from the pool on an empty square."""
        empty = p.empty  # before any condition, so that it is worked out once for both kinds
        yield kit.Rule(
            "graduation-pending",
            lambda _: f"{p.mover} must graduate first: choose {self._choices(p)}",
            p.phase is Phase.PLACE,
        )
        yield kit.Rule(
            "square-occupied",
            lambda move: f"{move.square} already holds a {p.bed()[move.square].kind}",
            empty,
        )
        yield kit.Rule(
            "none-in-pool",
            lambda _: f"{p.mover} has no {kind} to place: their pool holds {p.pools()[p.mover]}",
            (p.my_spare_cats if kind is Kind.CAT else p.my_spare_kittens) > 0,
        )

    def _place(self, p: BoopPosition, kind: Kind, square: kit.Cell) -> BoopPosition:
        """B3: the placed piece boops each neighbour one square away, unless that is occupied."""
        kit.report(Placed(Piece(p.mover, kind), Square(square.name)))
        occupied, boopable = p.occupied, self.boopable(p, kind)
        if kind is Kind.CAT:
            p = p.replace(my_cats=p.my_cats | square, my_spare_cats=p.my_spare_cats - 1)
        else:
            p = p.replace(my_kittens=p.my_kittens | square, my_spare_kittens=p.my_spare_kittens - 1)
        for piece in square.neighbours() & boopable:
            landing = self.board.beyond(square, piece)
            if not landing & occupied:
                if landing:
                    kit.report(Booped(p.piece_on(piece), Square(piece.name), Square(str(landing))))
                else:
                    p = self._back_to_the_pool(p, piece)
                p = p.moved(piece, landing)
        return self._after_boops(p)

    def boopable(self, p: BoopPosition, kind: Kind) -> kit.Cells:
        """B4: the pieces that one of this kind can boop. A kitten cannot boop a cat."""
        return p.occupied if kind is Kind.CAT else p.my_kittens | p.their_kittens

    def _back_to_the_pool(self, p: BoopPosition, piece: kit.Cell) -> BoopPosition:
        """B5: a piece booped off the bed returns to its owner's pool as it is."""
        kit.report(BoopedOff(p.piece_on(piece), Square(piece.name)))
        return p.replace(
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
        return "eight-cats" if len(cats) == PIECES else None

    def outcome(self, p: BoopPosition) -> Outcome | None:
        """B7: only the player whose turn has just ended can win. B11: there is no draw."""
        reason = self.victory(p.their_cats) if p.phase is Phase.PLACE else None
        return Outcome(p.mover.opponent, reason) if reason else None

    def _after_boops(self, p: BoopPosition) -> BoopPosition:
        """B10: one way to graduate is carried out. With several, the same player chooses."""
        is_due = self.board.has_line(p.mine, LINE) or self._all_are_out(p)
        if not is_due or self.victory(p.my_cats):
            return p.end_turn()
        if self._count_choices(p) == 1:
            return self._promote(p, self.board.lines(p.mine, LINE))
        p = p.replace(phase=Phase.GRADUATE)
        kit.report(GraduationDue(p.mover, self.moves_in(p)))
        return p

    def _may_graduate(self, p: BoopPosition, span: kit.Direction) -> kit.Conditions:
        """B8: any three of the mover's pieces in a line may graduate."""
        yield self._is_due(p)
        axis = kit.Direction(span.files // (LINE - 1), span.ranks // (LINE - 1))
        yield self._is_offered(p, self.board.line_starts(p.mine, LINE, axis))

    def _may_lift(self, p: BoopPosition) -> kit.Conditions:
        yield self._is_due(p)
        yield self._is_offered(p, self._liftable(p))

    def _liftable(self, p: BoopPosition) -> kit.Cells:
        """B9: any of eight on the bed, if they have no line or the rules are ``rulebook``."""
        lines_come_first = self.rule_set != "rulebook" and self.board.has_line(p.mine, LINE)
        return p.mine if self._all_are_out(p) and not lines_come_first else self.board.none

    def _graduate(self, p: BoopPosition, one_end: kit.Cell, other_end: kit.Cell) -> BoopPosition:
        return self._promote(p, one_end | self.board.between(one_end, other_end) | other_end)

    def _promote(self, p: BoopPosition, pieces: kit.Cells) -> BoopPosition:
        """The pieces leave the bed and as many cats join the pool, which ends the turn."""
        kit.report(Graduated(p.mover, tuple(sorted(Square(cell.name) for cell in pieces))))
        spare_cats = p.my_spare_cats + len(pieces)
        return p.without(pieces).replace(my_spare_cats=spare_cats, phase=Phase.PLACE).end_turn()

    def _all_are_out(self, p: BoopPosition) -> bool:
        return len(p.mine) == PIECES

    def _count_choices(self, p: BoopPosition) -> int:
        lines = (self.board.line_starts(p.mine, LINE, axis) for axis in self.board.axes)
        return sum(map(len, lines)) + len(self._liftable(p))

    def _choices(self, p: BoopPosition) -> str:
        return listed(self.moves_in(p), "or")

    def _is_due(self, p: BoopPosition) -> kit.Rule:
        message = f"no graduation is due: {p.mover} must place a piece"
        return kit.Rule("no-graduation-due", message, p.phase is Phase.GRADUATE)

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
        for player, pool in p.pools().items():
            on_bed = len(p.mine if player is p.mover else p.occupied - p.mine)
            in_pool = pool.kittens + pool.cats
            if on_bed + in_pool != PIECES:
                yield f"{player} has {on_bed} on the bed and {in_pool} in the pool, not 8 in all"
            excused = p.phase is Phase.GRADUATE if player is p.mover else self.outcome(p)
            if on_bed == PIECES and not excused:
                yield f"{player} has 8 pieces on the bed, but has not won and is not graduating"
        if p.phase is Phase.GRADUATE and self.victory(p.my_cats):
            yield f"the phase is graduate, but {p.mover} has already won"
        if p.phase is Phase.GRADUATE and self._count_choices(p) < 2:
            yield f"the phase is graduate, but {p.mover} has fewer than two choices"
