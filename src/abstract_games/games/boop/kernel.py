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
"""``own, other, cats, own_pool, other_pool, mover, phase, rules``

The mover's pieces, the opponent's, and which of all those are cats, as bitboards; then their two
pools, each a sum of ``KITTEN`` and ``CAT``.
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

KITTEN, CAT = 1, 16  # what each adds to a pool

STRIDE = SIZE + 1
MARGIN = STRIDE + 1
BED = sum(((1 << SIZE) - 1) << (MARGIN + STRIDE * rank) for rank in range(SIZE))
EAST, NORTH, NORTH_EAST, NORTH_WEST = AXES = (1, STRIDE, STRIDE + 1, STRIDE - 1)

# A square's own bit (0 if it is off the bed) and its neighbours'. Python is slow to shift.
ON_BED = tuple(BED & 1 << square for square in range(BED.bit_length() + MARGIN))
AROUND = tuple(sum(piece << step | piece >> step for step in AXES) for piece in ON_BED)


def start(rules: int) -> Position:
    """B1: the bed is empty, and each pool holds 8 kittens."""
    return 0, 0, 0, PIECES * KITTEN, PIECES * KITTEN, 0, PLACE, rules


def legal_sets(position: Position) -> MoveSets:
    """B2: a turn starts by placing a piece from the pool on an empty square."""
    own, other, _, pool, _, _, phase, rules = position
    if phase == PLACE:
        empty = BED ^ own ^ other
        return empty if pool % CAT else 0, empty if pool >= CAT else 0, 0, 0, 0, 0, 0
    return graduation_choices(own, rules) if phase == GRADUATE else NO_MOVES


def place(position: Position, kind: int, square: int) -> tuple[int, int, int, int, int]:
    """B3: a placed piece boops each neighbour one square away, unless that square is occupied.

    Returns the first five parts of a position.
    """
    own, other, cats, own_pool, other_pool, _, _, _ = position
    occupied = own | other
    own |= ON_BED[square]
    own_pool -= kind
    if kind == CAT:
        cats |= ON_BED[square]
        neighbours = AROUND[square] & occupied
    else:
        neighbours = AROUND[square] & (occupied ^ cats)  # B4: a kitten cannot boop a cat

    while neighbours:
        source = bit_length(neighbours) - 1
        piece, landing = ON_BED[source], ON_BED[source + source - square]
        neighbours ^= piece
        if landing & occupied:
            continue
        change, booped = piece | landing, KITTEN
        if piece & cats:
            cats, booped = cats ^ change, CAT
        returned = 0 if landing else booped  # B5: off the bed, it goes to its owner's pool
        if piece & own:
            own, own_pool = own ^ change, own_pool + returned
        else:
            other, other_pool = other ^ change, other_pool + returned
    return own, other, cats, own_pool, other_pool


def lines(pieces: int) -> tuple[int, int, int, int]:
    """For each axis, the middle squares of three of these pieces in a row."""
    return (
        pieces & pieces << EAST & pieces >> EAST,
        pieces & pieces << NORTH & pieces >> NORTH,
        pieces & pieces << NORTH_EAST & pieces >> NORTH_EAST,
        pieces & pieces << NORTH_WEST & pieces >> NORTH_WEST,
    )


def has_line(pieces: int) -> bool:
    """Whether :func:`lines` would find any, but quicker, as most pieces have no neighbour."""
    found = 0  # returning early would slow the compiled code by a fifth
    for step in AXES:
        pairs = pieces & pieces >> step
        if pairs:
            found |= pairs & pairs >> step
    return found != 0


def phase_after_turn(cats_on_bed: int) -> int:
    """B6: three of a player's cats in a line win, or else all eight on the bed."""
    count = count_bits(cats_on_bed)
    if count >= 3 and has_line(cats_on_bed):
        return THREE_CATS
    return EIGHT_CATS if count == PIECES else PLACE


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
    piece = ON_BED[square]
    if move_set == LIFT:
        return piece
    step = AXES[move_set - FIRST_AXIS]
    return piece >> step | piece | piece << step


def only_group(choices: MoveSets) -> int:
    """B10: the group that graduates by itself, being the only choice; 0 if there are several."""
    _, _, east, north, north_east, north_west, lifts = choices
    middle = east | north | north_east | north_west
    lines_cross = middle != east + north + north_east + north_west
    if lifts or count_bits(middle) > 1 or lines_cross:
        return 0
    axis = 0 if east else 1 if north else 2 if north_east else 3
    return group(FIRST_AXIS + axis, bit_length(middle) - 1)


def graduate(position: Position, squares: int) -> Position:
    """B8, B9: the pieces leave the bed and as many cats join the pool, which ends the turn."""
    own, other, cats, own_pool, other_pool, mover, _, rules = position
    own_pool += count_bits(squares) * CAT
    return other, own ^ squares, cats & ~squares, other_pool, own_pool, 1 - mover, PLACE, rules


def play(position: Position, code: int) -> Position:
    """The position after a legal move. B7: only the mover's pieces can win or graduate."""
    _, _, _, _, _, mover, phase, rules = position
    if phase == GRADUATE:
        return graduate(position, group(code >> SET_SHIFT, code & BIT_MASK))

    kind = CAT if code >> SET_SHIFT == PLACE_CAT else KITTEN
    own, other, cats, own_pool, other_pool = place(position, kind, code & BIT_MASK)
    in_line = has_line(own)
    if in_line or not own_pool:  # nothing else can lead to B6, B8 or B9
        phase = phase_after_turn(own & cats)
        if phase == PLACE:
            position = own, other, cats, own_pool, other_pool, mover, GRADUATE, rules
            squares = only_group(graduation_choices(own, rules)) if in_line else 0
            return graduate(position, squares) if squares else position
    return other, own, cats, other_pool, own_pool, 1 - mover, phase, rules


def mover(position: Position) -> int:
    return position[5]


def result(position: Position) -> int:
    """A game that is over was won by the player who has just moved."""
    _, _, _, _, _, mover, phase, _ = position
    return 1 - mover if phase >= THREE_CATS else UNFINISHED
