"""Chess, by the laws of FIDE. Positions are written in FEN, and moves as UCI engines write them."""

import enum
from collections.abc import Iterator, Sequence

import abstract_games as ag
from abstract_games import kit
from abstract_games.games.notations import algebraic

BOARD = kit.Grid(8, 8)
LEAPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
KNIGHT = kit.Rays(BOARD, [kit.Direction(*leap) for leap in LEAPS], longest=1)
BISHOP = kit.Rays(BOARD, [kit.NORTH_EAST, kit.SOUTH_EAST, kit.SOUTH_WEST, kit.NORTH_WEST])
ROOK = kit.Rays(BOARD, [kit.NORTH, kit.EAST, kit.SOUTH, kit.WEST])
QUEEN = ROOK | BISHOP
KING = kit.Rays(BOARD, BOARD.directions, longest=1)

END_RANKS = BOARD.rank(0) | BOARD.rank(7)
DARK = BOARD.where(lambda file, rank: (file + rank) % 2 == 0)
CASTLING_ROOKS = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}
LAST_MOVE_NUMBER = 16_383  # no game is half as long


class Position(kit.Position):
    """The pieces, and the other fields of a FEN."""

    my_pawns: kit.Cells
    their_pawns: kit.Cells
    my_knights: kit.Cells
    their_knights: kit.Cells
    my_bishops: kit.Cells
    their_bishops: kit.Cells
    my_rooks: kit.Cells
    their_rooks: kit.Cells
    my_queens: kit.Cells
    their_queens: kit.Cells
    my_kings: kit.Cells
    their_kings: kit.Cells
    castling: kit.Cells
    """The rooks that may still castle."""
    en_passant: kit.Cells = BOARD.none
    """The square that a pawn has just passed, if it can be captured there."""
    quiet_turns: int = 0
    """The turns since the last capture or move of a pawn."""
    move_number: int = 1

    marks = ("castling", "en_passant")

    @property
    def mine(self) -> kit.Cells:
        officers = self.my_knights | self.my_bishops | self.my_rooks | self.my_queens
        return self.my_pawns | officers | self.my_kings

    @property
    def king(self) -> kit.Cell:
        return self.my_kings.first()

    def rank(self, rank: int) -> kit.Cells:
        """A rank, counted from 0 on the mover's side."""
        return BOARD.rank(rank if self.mover is ag.Player.FIRST else 7 - rank)

    def ahead(self, cells: kit.Cells) -> kit.Cells:
        return cells.step(kit.NORTH) if self.mover is ag.Player.FIRST else cells.step(kit.SOUTH)

    def behind(self, cells: kit.Cells) -> kit.Cells:
        return cells.step(kit.SOUTH) if self.mover is ag.Player.FIRST else cells.step(kit.NORTH)


def beside(cells: kit.Cells) -> kit.Cells:
    return cells.step(kit.EAST) | cells.step(kit.WEST)


def attacks(p: Position, square: kit.Cell, blockers: kit.Cells) -> Iterator[kit.Cells]:
    """Each attack on a square: the opposing piece, with the squares that lie between."""
    aiming = (
        beside(p.ahead(square)) & p.their_pawns
        | KNIGHT.reach(square) & p.their_knights
        | BISHOP.reach(square) & (p.their_bishops | p.their_queens)
        | ROOK.reach(square) & (p.their_rooks | p.their_queens)
        | KING.reach(square) & p.their_kings
    )
    for piece in aiming:
        if not (between := QUEEN.passed(square, piece)) & blockers:
            yield piece | between


def unsafe(p: Position, squares: kit.Cells) -> kit.Cells:
    """Those of the squares on which the mover's king would be in check."""
    found = BOARD.none
    for square in squares:
        if any(attacks(p, square, p.occupied - p.my_kings)):
            found |= square
    return found


def shielding(p: Position, source: kit.Cell) -> kit.Cells:
    """Where a piece must go, if it is to capture or block all that then attacks its king."""
    found = BOARD.all
    for attack in attacks(p, p.king, p.occupied - source):
        found &= attack
    return found


def capturing_en_passant(p: Position) -> kit.Cells:
    """The pawns that can. Two pieces leave one rank, so each capture is tried out."""
    found, victim = BOARD.none, p.behind(p.en_passant)
    for pawn in beside(victim) & p.my_pawns:
        left = attacks(p, p.king, p.occupied - pawn - victim | p.en_passant)
        if all(attack == victim for attack in left):
            found |= pawn
    return found


class Piece(enum.Enum):
    """What a pawn can become."""

    QUEEN = "q"
    ROOK = "r"
    BISHOP = "b"
    KNIGHT = "n"


class Move(kit.Move):
    """Move a piece, and capture whatever is there. To castle, move the king two squares."""

    source: str
    target: str

    def __str__(self) -> str:
        return self.source + self.target


class Promote(kit.Move):
    """Move a pawn to the last rank, where it becomes another piece."""

    piece: Piece
    source: str
    target: str

    def __str__(self) -> str:
        return self.source + self.target + self.piece.value


class Chess(kit.History[Position], kit.Game[Position, Move | Promote], lowered=True):
    """Player 1 is White. A rook moves along ranks and files, a bishop along diagonals, and a queen
    along both, as far as the way is clear. A king steps to any square next to it. A knight leaps
    two squares one way and one across. Each captures an opposing piece by moving onto its square.

    A pawn steps forward, by one square or on its first move by two, and captures one square
    diagonally forward. For one turn, a pawn that has stepped two can be captured on the square
    that it passed. On the last rank a pawn becomes a queen, a rook, a bishop or a knight.

    To castle, move your king two squares towards a rook, which goes to the square that it passes.
    Neither may have moved before, nothing may stand between them, and the king may not be in check
    or pass an attacked square.

    No move may leave your king in check, which means attacked. With no move left you lose if you
    are in check, and otherwise it is a draw. It is also a draw if too few pieces are left to mate.
    """

    rule_sets = ("standard", "claims")
    ignored_in_repetition = ("quiet_turns", "move_number")
    board = BOARD
    evaluate = kit.Learned(dict.fromkeys(rule_sets, "weights/chess.json"))
    look = kit.Look(
        colours=("#fbf6ea", "#3a3447"),
        surface="#ecd3a2",
        pattern="checkered",
        figures={
            "pawn": kit.Figure("pawn", letter="P"),
            "knight": kit.Figure("knight", letter="N"),
            "bishop": kit.Figure("bishop", letter="B"),
            "rook": kit.Figure("rook", letter="R"),
            "queen": kit.Figure("queen", letter="Q"),
            "king": kit.Figure("king", letter="K"),
        },
        hidden=("castling", "en_passant", "quiet_turns", "move_number"),
    )

    @property
    def repetitions_to_draw(self) -> int:
        return 3 if self.rule_set == "claims" else 5

    @property
    def moves_to_draw(self) -> int:
        return 50 if self.rule_set == "claims" else 75

    def describe(self) -> Sequence[str]:
        draws = (
            f"The game is drawn as soon as a position has stood {self.repetitions_to_draw} times,"
            f" or each player has made {self.moves_to_draw} moves in a row with no capture and no"
            " move of a pawn."
        )
        return *super().describe(), draws

    def start(self) -> Position:
        cells = BOARD.cells
        return Position(
            my_pawns=BOARD.rank(1),
            their_pawns=BOARD.rank(6),
            my_knights=cells("b1 g1"),
            their_knights=cells("b8 g8"),
            my_bishops=cells("c1 f1"),
            their_bishops=cells("c8 f8"),
            my_rooks=cells("a1 h1"),
            their_rooks=cells("a8 h8"),
            my_queens=cells("d1"),
            their_queens=cells("d8"),
            my_kings=cells("e1"),
            their_kings=cells("e8"),
            castling=cells(CASTLING_ROOKS.values()),
        )

    def limits(self) -> dict[str, int]:
        return {"quiet_turns": 150, "move_number": LAST_MOVE_NUMBER}

    def moves(self) -> kit.Moves[Position, Move | Promote]:
        yield kit.ray_moves(Move, self.may_lift, self.may_go, self.move, along=QUEEN | KNIGHT)
        last_steps = BOARD.rank(6).to(BOARD.rank(7)) | BOARD.rank(1).to(BOARD.rank(0))
        for piece in Piece:
            yield kit.ray_moves(
                Promote,
                self.may_promote,
                self.may_promote_on,
                self.promote,
                piece,
                along=KING,
                among=last_steps,
            )

    # Which moves are legal.

    def may_lift(self, p: Position) -> kit.Conditions:
        yield kit.Rule("not-your-piece", "no piece of yours is on that square", p.mine)

    def may_go(self, p: Position, source: kit.Cell) -> kit.Conditions:
        yield kit.Rule("own-piece", "another of your pieces is on that square", ~p.mine)
        if source in p.my_kings:
            yield from self.king_may_go(p, source)
            return
        safe = shielding(p, source)
        if source in p.my_pawns:
            yield from self.pawn_may_go(p, source)
            yield kit.Rule(
                "must-promote",
                lambda move: f"say what the pawn becomes, as in {move}q for a queen",
                ~END_RANKS,
            )
            if p.en_passant:
                can_capture = source in capturing_en_passant(p)
                safe = safe | p.en_passant if can_capture else safe - p.en_passant
        else:
            yield from self.officer_may_go(p, source)
        yield kit.Rule("king-in-check", "your king would be in check", safe)

    def officer_may_go(self, p: Position, source: kit.Cell) -> kit.Conditions:
        if source in p.my_knights:
            rays = KNIGHT
        else:
            rays = BISHOP if source in p.my_bishops else ROOK if source in p.my_rooks else QUEEN
        yield kit.Rule("not-its-move", "that piece does not move so", rays.reach(source))
        yield kit.Rule("blocked", "another piece is in the way", rays.reach(source, p.occupied))

    def pawn_may_go(self, p: Position, pawn: kit.Cell) -> kit.Conditions:
        step = p.ahead(pawn)
        steps, diagonals = step | p.ahead(step) & p.rank(3), beside(step)
        yield kit.Rule("not-its-move", "a pawn does not move so", steps | diagonals)
        clear = (step | p.ahead(step & p.empty)) & p.empty
        yield kit.Rule("blocked", "another piece is in the way", clear | diagonals)
        captures = diagonals & (p.occupied | p.en_passant)
        yield kit.Rule("nothing-to-capture", "a pawn goes diagonally to capture", steps | captures)

    def king_may_go(self, p: Position, king: kit.Cell) -> kit.Conditions:
        at_home = king & p.rank(0) & BOARD.file(4)
        targets = KING.reach(king) | beside(beside(at_home))
        yield kit.Rule("not-its-move", "a king moves one square, unless it castles", targets)
        attacked = unsafe(p, targets - p.mine | at_home)
        if at_home:
            for side in (kit.EAST, kit.WEST):
                yield from self.may_castle(p, side, attacked)
        yield kit.Rule("king-in-check", "your king would be in check", ~attacked)

    def may_castle(self, p: Position, side: kit.Direction, attacked: kit.Cells) -> kit.Conditions:
        king = p.king
        other_moves = ~king.step(side.times(2))
        if not (rook := king.slide(side, over=BOARD.all) & p.castling):
            yield kit.Rule("no-castling-right", "the king or that rook has moved", other_moves)
        elif ROOK.passed(king, rook.first()) & p.occupied:
            yield kit.Rule("blocked", "a piece stands between the king and the rook", other_moves)
        elif attacked & (king | king.step(side)):
            message = "you cannot castle out of check, or over an attacked square"
            yield kit.Rule("castling-through-check", message, other_moves)

    def may_promote(self, p: Position, piece: Piece) -> kit.Conditions:
        message = "only a pawn of yours that reaches the last rank is promoted"
        yield kit.Rule("no-promotion", message, p.my_pawns & p.rank(6))

    def may_promote_on(self, p: Position, piece: Piece, pawn: kit.Cell) -> kit.Conditions:
        yield kit.Rule("own-piece", "another of your pieces is on that square", ~p.mine)
        yield from self.pawn_may_go(p, pawn)
        yield kit.Rule("king-in-check", "your king would be in check", shielding(p, pawn))

    def in_check(self, p: Position) -> bool:
        """Whether the mover's king is attacked."""
        return any(attacks(p, p.king, p.occupied))

    # What they do.

    def move(self, p: Position, source: kit.Cell, target: kit.Cell) -> Position:
        is_pawn, passed = source in p.my_pawns, QUEEN.passed(source, target)
        victim = p.behind(target) if is_pawn and target in p.en_passant else target & p.occupied
        castling = p.castling - source - target
        if source in p.my_kings:
            castling -= p.rank(0)
            if passed:
                corner = BOARD.file(7 if target.index > source.index else 0) & p.rank(0)
                p = kit.replace(p, my_rooks=p.my_rooks - corner | passed)
        p = kit.replace(
            p.without(victim).moved(source, target),
            castling=castling,
            en_passant=passed if is_pawn else BOARD.none,
            quiet_turns=0 if is_pawn or victim else p.quiet_turns + 1,
            move_number=min(p.move_number + (p.mover is ag.Player.SECOND), LAST_MOVE_NUMBER),
        ).end_turn()
        return p if capturing_en_passant(p) else kit.replace(p, en_passant=BOARD.none)

    def promote(self, p: Position, piece: Piece, source: kit.Cell, target: kit.Cell) -> Position:
        p = self.move(p, source, target).without(target)  # the turn has passed, so it is theirs
        match piece:
            case Piece.QUEEN:
                return kit.replace(p, their_queens=p.their_queens | target)
            case Piece.ROOK:
                return kit.replace(p, their_rooks=p.their_rooks | target)
            case Piece.BISHOP:
                return kit.replace(p, their_bishops=p.their_bishops | target)
            case Piece.KNIGHT:
                return kit.replace(p, their_knights=p.their_knights | target)

    # How the game ends.

    def outcome(self, p: Position) -> ag.Outcome | None:
        is_dead = self.has_too_little_material(p)
        return ag.Outcome(None, "insufficient-material") if is_dead else self.outcome_of_play(p)

    def outcome_of_play(self, p: Position) -> ag.Outcome | None:
        if not self.can_move(p):
            if self.in_check(p):
                return ag.Outcome(p.mover.opponent, "checkmate")
            return ag.Outcome(None, "stalemate")
        return ag.Outcome(None, "no-progress") if p.quiet_turns >= 2 * self.moves_to_draw else None

    def outcome_of_repetition(self, p: Position, times: int) -> ag.Outcome | None:
        return ag.Outcome(None, "repetition") if times >= self.repetitions_to_draw else None

    def is_irreversible(self, p: Position) -> bool:
        return p.quiet_turns == 0

    def has_too_little_material(self, p: Position) -> bool:
        """Beside the kings there is only one knight, or only bishops on squares of one colour."""
        others = p.occupied - p.king - p.their_kings
        if others == p.my_bishops | p.their_bishops:
            return others <= DARK or others <= ~DARK
        return others == p.my_knights | p.their_knights and len(others) == 1

    def marked_regions(self, p: Position) -> Iterator[kit.Region]:
        if self.in_check(p):
            yield kit.Region(p.my_kings, "tint", colour="crimson")

    # Setting up.

    def faults(self, p: Position) -> kit.Faults:
        if len(p.my_kings) != 1 or len(p.their_kings) != 1:
            yield "each player has exactly one king"
            return
        if self.in_check(p.end_turn()):
            yield f"{p.mover.opponent} is in check, but is not to move"
        if pawns := (p.my_pawns | p.their_pawns) & END_RANKS:
            yield f"no pawn can stand on the first or last rank, as on {pawns}"
        may_castle = BOARD.none
        for side in (p, p.end_turn()):
            if len(side.mine) > 16 or len(side.my_pawns) > 8:
                yield f"{side.mover} has more than 16 pieces, or more than 8 pawns"
            if side.my_kings & side.rank(0) & BOARD.file(4):
                may_castle |= side.my_rooks & side.rank(0) & (BOARD.file(0) | BOARD.file(7))
        if corners := p.castling - may_castle:
            yield f"castling on the side of {corners} needs the king and that rook at home"
        if p.en_passant and not self.has_just_passed(p):
            yield f"no pawn has just passed {p.en_passant}"
        elif p.en_passant and not capturing_en_passant(p):
            yield f"no pawn can capture en passant on {p.en_passant}"
        if p.move_number == 0:
            yield "moves are numbered from 1"

    def has_just_passed(self, p: Position) -> bool:
        """Whether a pawn's double step can have led over the en passant square."""
        passed = p.rank(5) & p.ahead(p.their_pawns) & p.empty & p.behind(p.empty)
        return len(p.en_passant) == 1 and p.en_passant <= passed

    def readings(self, state: ag.State[Move | Promote], word: str) -> Iterator[list[str]]:
        return algebraic.readings(self, state, word)

    def algebraic(self, state: ag.State[Move | Promote], move: Move | Promote) -> str:
        """A legal move in standard algebraic notation, such as ``Nf3``."""
        return algebraic.written(self, state, move)

    def write_position(self, p: Position) -> str:
        pieces, *_ = super().write_position(p).split()
        mover = "w" if p.mover is ag.Player.FIRST else "b"
        rights = "".join(it for it, at in CASTLING_ROOKS.items() if BOARD.cell(at) in p.castling)
        passed = p.en_passant or "-"
        return f"{pieces} {mover} {rights or '-'} {passed} {p.quiet_turns} {p.move_number}"

    def read_position(self, text: str) -> Position:
        if not 4 <= len(fields := text.split()) <= 6:
            raise ag.GameError(f"a FEN has 6 fields, or just the first 4 or 5, not {len(fields)}")
        pieces, mover, rights, *rest = fields + ["0", "1"][len(fields) - 4 :]
        if mover.lower() not in ("w", "b"):
            raise ag.GameError(f"the mover is w or b, not {mover!r}")
        rooks = [rook for letter, rook in CASTLING_ROOKS.items() if letter in rights]
        if rights != "-" and len(rooks) != len(rights):
            raise ag.GameError(f"the castling rights are '-' or some of 'KQkq', not {rights!r}")
        words = pieces, "1" if mover.lower() == "w" else "2", "+".join(rooks) or "-", *rest
        p = super().read_position(" ".join(words))
        # Many programs name the square after any double step, and some number the moves from 0.
        if p.my_kings and self.has_just_passed(p) and not capturing_en_passant(p):
            p = kit.replace(p, en_passant=BOARD.none)
        return kit.replace(p, move_number=max(p.move_number, 1))
