"""A guess at who is winning: a sum of fitted weights. Like the kernel, this can be compiled."""

from math import exp

from abstract_games.core.bits import bit_length, count_bits
from abstract_games.games.boop.kernel import (
    AXES,
    BED,
    CAT,
    GRADUATE,
    MARGIN,
    ON_BED,
    SIZE,
    STRIDE,
    Position,
)
from abstract_games.games.boop.weights import WEIGHTS

# Where each family of weights starts. The mover has one set of them, and the opponent another.
SQUARES = 0  # by kitten or cat, and the square up to symmetry
MATERIAL = SQUARES + 2 * 6  # by the cats owned, and those on the bed
POOL = MATERIAL + 9 * 9  # by the pieces in the pool
PAIRS = POOL + 9  # by the kittens owned, and the squares that would make a line
CAT_PAIRS = PAIRS + 3 * 4  # by the cats in the pool, and the squares that would make a line of cats
CAT_GAPS = CAT_PAIRS + 3 * 4  # likewise, for squares between two cats
CAT_KNIGHTS = CAT_GAPS + 3 * 4  # likewise, for cats that one boop would make neighbours
SIDE = CAT_KNIGHTS + 3 * 4
GRADUATING = 2 * SIDE
WEIGHT_COUNT = GRADUATING + 1


def _square_class(bit: int) -> int:
    near, far = sorted(min(line, SIZE - 1 - line) for line in divmod(bit - MARGIN, STRIDE))
    return far * (far + 1) // 2 + near


SQUARE_CLASS = tuple(_square_class(bit) if piece else 0 for bit, piece in enumerate(ON_BED))


def side_score(first: int, pieces: int, cats: int, pool: int, empty: int) -> int:
    pair_ends = cat_pair_ends = cat_gaps = 0
    for step in AXES:
        pairs, cat_pairs = pieces & pieces >> step, cats & cats >> step
        pair_ends |= pairs >> step | pairs << 2 * step
        cat_pair_ends |= cat_pairs >> step | cat_pairs << 2 * step
        cat_gaps |= cats >> step & cats << step
    knights = cats & (
        cats >> STRIDE - 2 | cats >> STRIDE + 2 | cats >> 2 * STRIDE - 1 | cats >> 2 * STRIDE + 1
    )
    cats_in_pool, cats_on_bed = pool // CAT, count_bits(cats)
    cats_owned = cats_in_pool + cats_on_bed
    stage, spare = cats_owned // 3, min(cats_in_pool, 2) if cats_owned > 2 else 0
    score = (
        WEIGHTS[first + MATERIAL + 9 * cats_owned + cats_on_bed]
        + WEIGHTS[first + POOL + cats_in_pool + pool % CAT]
        + WEIGHTS[first + PAIRS + 4 * stage + min(count_bits(pair_ends & empty), 3)]
        + WEIGHTS[first + CAT_PAIRS + 4 * spare + min(count_bits(cat_pair_ends & empty), 3)]
        + WEIGHTS[first + CAT_GAPS + 4 * spare + min(count_bits(cat_gaps & empty), 3)]
        + WEIGHTS[first + CAT_KNIGHTS + 4 * spare + min(count_bits(knights), 3)]
    )
    while pieces:
        bit = bit_length(pieces) - 1
        pieces ^= ON_BED[bit]
        score += WEIGHTS[first + SQUARES + 6 * (cats >> bit & 1) + SQUARE_CLASS[bit]]
    return score


def score(position: Position) -> int:
    """The mover's log-odds of winning, in thousandths."""
    own, other, cats, own_pool, other_pool, _, phase, _ = position
    empty = BED ^ own ^ other
    return (
        side_score(0, own, own & cats, own_pool, empty)
        + side_score(SIDE, other, other & cats, other_pool, empty)
        + (WEIGHTS[GRADUATING] if phase == GRADUATE else 0)
    )


def evaluate(position: Position) -> float:
    return 1 / (1 + exp(score(position) * (0.001 if position[5] else -0.001)))


def may_end_this_turn(position: Position) -> bool:
    """A win takes at least three cats, of which at most one is placed this turn."""
    own, _, cats, own_pool, _, _, _, _ = position
    return count_bits(own & cats) + (own_pool >= CAT) >= 3
