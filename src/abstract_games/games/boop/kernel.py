"""The rules of boop., B1 to B11, as functions of integers.

States call these functions, and :mod:`abstract_games.batch` compiles them.

A set of squares is a *bitboard*. Each rank has a spare seventh bit, and the bed has a margin
below it, so that one step in any direction never wraps round and is never negative::

    6   43 44 45 46 47 48
    ..
    2   15 16 17 18 19 20
    1    8  9 10 11 12 13
         a  b  c  d  e  f

B11: there is no draw and no count of moves or repeats, so nothing here ends a game but B6.
"""

from abstract_games.core.bits import bit_length, count_bits
from abstract_games.core.kernel import BIT_MASK, SET_SHIFT, UNFINISHED

Position = tuple[int, int, int, int, int, int, int, int]
"""``own, other, cats, own_cats, other_cats, mover, phase, rules``

The mover's pieces, the opponent's, and which of all those are cats, as bitboards; then how many
cats each of the two owns, on the bed or off it. The pools follow from these.
"""

MoveSets = tuple[int, int, int, int, int, int, int]
"""Bitboards: kittens and cats to place, middles of lines along the four axes, pieces to lift."""

PLACE_KITTEN, PLACE_CAT, FIRST_AXIS, LIFT = 0, 1, 2, 6
NO_MOVES = (0, 0, 0, 0, 0, 0, 0)

STANDARD, RULEBOOK = range(2)
PLACE, GRADUATE, THREE_CATS, EIGHT_CATS = range(4)  # the phases; the last two are wins

# B1: the bed is 6 x 6, and each player has 8 pieces.
SIZE = 6
PIECES = 8

STRIDE = SIZE + 1
MARGIN = STRIDE + 1
BED = sum(((1 << SIZE) - 1) << (MARGIN + STRIDE * rank) for rank in range(SIZE))
EAST, NORTH, NORTH_EAST, NORTH_WEST = AXES = (1, STRIDE, STRIDE + 1, STRIDE - 1)
AROUND_A1 = sum(1 << (MARGIN + step) | 1 << (MARGIN - step) for step in AXES)


def start(rules: int) -> Position:
    """B1: the bed is empty, and every piece is a kitten."""
    return 0, 0, 0, 0, 0, 0, PLACE, rules


def pool(pieces: int, cats: int, cats_owned: int) -> tuple[int, int]:
    """B1: a player's kittens and cats that are not on the bed are in their pool."""
    cats_in_pool = cats_owned - count_bits(pieces & cats)
    return PIECES - count_bits(pieces) - cats_in_pool, cats_in_pool


def legal_sets(position: Position) -> MoveSets:
    """B2: a turn starts by placing a piece from the pool on an empty square."""
    own, other, cats, own_cats, _, _, phase, rules = position
    if phase == PLACE:
        empty = BED ^ own ^ other
        kittens_in_pool, cats_in_pool = pool(own, cats, own_cats)
        return empty if kittens_in_pool else 0, empty if cats_in_pool else 0, 0, 0, 0, 0, 0
    return graduation_choices(own, rules) if phase == GRADUATE else NO_MOVES


def boop(own: int, other: int, cats: int, square: int) -> tuple[int, int, int]:
    """B3: the piece just placed pushes each neighbour one square away, unless that is occupied."""
    occupied = own | other
    neighbours = occupied & AROUND_A1 << (square - MARGIN)
    if neighbours & cats and not cats >> square & 1:
        neighbours &= ~cats  # B4: a kitten cannot boop a cat
    while neighbours:
        source = bit_length(neighbours) - 1
        piece = 1 << source
        neighbours ^= piece
        landing = 1 << (2 * source - square)
        if not landing & occupied:
            change = piece | landing & BED  # B5: off the bed, it is back in its owner's pool
            if piece & own:
                own ^= change
            else:
                other ^= change
            if piece & cats:
                cats ^= change
    return own, other, cats


def lines(pieces: int) -> tuple[int, int, int, int]:
    """For each axis, the middle squares of three of these pieces in a row."""
    return (
        pieces & pieces << EAST & pieces >> EAST,
        pieces & pieces << NORTH & pieces >> NORTH,
        pieces & pieces << NORTH_EAST & pieces >> NORTH_EAST,
        pieces & pieces << NORTH_WEST & pieces >> NORTH_WEST,
    )


def has_line(pieces: int) -> bool:
    if count_bits(pieces) < 3:
        return False
    east, north, north_east, north_west = lines(pieces)
    return bool(east or north or north_east or north_west)


def phase_after_turn(cats_on_bed: int) -> int:
    """B6: three of a player's cats in a line win, or else all eight on the bed."""
    if has_line(cats_on_bed):
        return THREE_CATS
    return EIGHT_CATS if count_bits(cats_on_bed) == PIECES else PLACE


def graduation_choices(own: int, rules: int) -> MoveSets:
    """B8: any line may graduate. B9: with all eight on the bed, any one piece may be lifted.

    The standard rules offer the lift only when there is no line.
    """
    east, north, north_east, north_west = lines(own)
    may_lift = count_bits(own) == PIECES and (
        rules == RULEBOOK or not (east | north | north_east | north_west)
    )
    return 0, 0, east, north, north_east, north_west, own if may_lift else 0


def group(move_set: int, square: int) -> int:
    """The squares that a graduation clears."""
    piece = 1 << square
    if move_set == LIFT:
        return piece
    step = AXES[move_set - FIRST_AXIS]
    return piece >> step | piece | piece << step


def only_group(choices: MoveSets) -> int:
    """B10: the group that graduates by itself, being the only choice; 0 if there are several."""
    found = 0
    for move_set in range(FIRST_AXIS, LIFT + 1):
        squares = choices[move_set]
        if squares:
            if found or count_bits(squares) > 1:
                return 0
            found = group(move_set, bit_length(squares) - 1)
    return found


def graduate(position: Position, squares: int) -> Position:
    """B8, B9: the pieces leave the bed and join the pool as cats, which ends the turn."""
    own, other, cats, own_cats, other_cats, mover, _, rules = position
    own_cats += count_bits(squares & ~cats)
    return other, own ^ squares, cats & ~squares, other_cats, own_cats, 1 - mover, PLACE, rules


def play(position: Position, code: int) -> Position:
    """The position after a legal move. B7: only the mover's pieces can win or graduate."""
    own, other, cats, own_cats, other_cats, mover, phase, rules = position
    move_set, square = code >> SET_SHIFT, code & BIT_MASK
    if phase == GRADUATE:
        return graduate(position, group(move_set, square))

    piece = 1 << square
    if move_set == PLACE_CAT:
        cats |= piece
    own, other, cats = boop(own | piece, other, cats, square)

    if has_line(own) or count_bits(own) == PIECES:
        phase = phase_after_turn(own & cats)
        if phase == PLACE:
            position = own, other, cats, own_cats, other_cats, mover, GRADUATE, rules
            squares = only_group(graduation_choices(own, rules))
            return graduate(position, squares) if squares else position
    return other, own, cats, other_cats, own_cats, 1 - mover, phase, rules


def mover(position: Position) -> int:
    return position[5]


def result(position: Position) -> int:
    """A game that is over was won by the player who has just moved."""
    _, _, _, _, _, mover, phase, _ = position
    return 1 - mover if phase >= THREE_CATS else UNFINISHED
