"""A guess at who is winning: a sum of fitted weights. Like the kernel, this can be compiled."""

from math import exp

from abstract_games.core.bits import bit_length, count_bits
from abstract_games.games.highrise.kernel import BUILD, MAJORITY, Position
from abstract_games.games.highrise.towers import (
    ALL_SITES,
    FULL,
    GOLDEN,
    Towers,
    buildings,
    height,
    stack_at,
    top_group,
    tops,
)
from abstract_games.games.highrise.weights import WEIGHTS

# Where each family of weights starts. There is a set of them for each of the two colours, before
# the mover's transfer and after it.
STACKS = 0  # by a stack's height, and its top group
GOLDEN_STACK = STACKS + 55  # by its height
REACH = GOLDEN_STACK + 10  # by the buildings owned, and the height that a transfer can reach
TENS = REACH + 7 * 8  # by the stacks of 10, which no build can cover, and whether it reaches 11
BUILDINGS = TENS + 8  # by the buildings owned, the other colour's, and the golden one
SUPPLY = BUILDINGS + 7 * 7 * 2  # by the open sites, and the blocks left
TOPS = SUPPLY + 4 * 12  # by the open sites, and those with this colour on top
SIDE = TOPS + 11 * 6
WEIGHT_COUNT = 4 * SIDE


def side_score(first: int, towers: Towers, sites: int, own: int, other: int, supply: int) -> int:
    """For one colour: the sites that it tops, its buildings, the other's, and its supply."""
    owned, open_count = min(count_bits(own), 6), count_bits(towers[2] & ALL_SITES)
    blocks_left = supply if supply < 4 else min(3 + supply // 4, 11)
    score = (
        WEIGHTS[
            first + BUILDINGS + 14 * owned + 2 * min(count_bits(other), 6) + (own >> GOLDEN & 1)
        ]
        + WEIGHTS[first + SUPPLY + 12 * (open_count // 3) + blocks_left]
        + WEIGHTS[first + TOPS + 6 * open_count + min(count_bits(sites), 5)]
    )
    reach = tens = 0
    tallest = largest = -FULL
    while sites:
        site = bit_length(sites) - 1
        sites ^= 1 << site
        stack = stack_at(towers, site)
        blocks, group = height(stack), top_group(stack)
        score += WEIGHTS[first + STACKS + blocks * (blocks - 1) // 2 + group - 1]
        if site == GOLDEN:
            score += WEIGHTS[first + GOLDEN_STACK + blocks - 1]
        reach = max(reach, tallest + group, largest + blocks)
        tallest, largest = max(tallest, blocks), max(largest, group)
        tens += blocks == FULL - 1
    return (
        score
        + WEIGHTS[first + REACH + 8 * owned + min(max(reach - 4, 0), 7)]
        + WEIGHTS[first + TENS + 2 * min(tens, 3) + (reach >= FULL)]
    )


def score(position: Position) -> int:
    """The mover's log-odds of winning, in thousandths."""
    low, high, survey, own_supply, other_supply, mover, phase, _, _ = position
    own_tops, other_tops = tops(survey)
    own, other = buildings(survey)
    if mover:
        own_tops, other_tops, own, other = other_tops, own_tops, other, own
    first, towers = 2 * SIDE if phase >= BUILD else 0, (low, high, survey)
    return side_score(first, towers, own_tops, own, other, own_supply) + side_score(
        first + SIDE, towers, other_tops, other, own, other_supply
    )


def evaluate(position: Position) -> float:
    return 1 / (1 + exp(score(position) * (0.001 if position[5] else -0.001)))


def may_end_this_turn(position: Position) -> bool:
    """An end takes a sixth building, the last few sites, or a second idle turn."""
    _, _, survey, _, _, _, _, idle, _ = position
    first, second = buildings(survey)
    nearly_won = max(count_bits(first), count_bits(second)) >= MAJORITY - 1
    return nearly_won or count_bits(survey & ALL_SITES) <= 3 or idle > 0
