"""The rules of Snatch Highrise, H1 to H12, as functions of integers.

States call these functions, and :mod:`abstract_games.batch` compiles them. The modules ``towers``
and ``pairs`` say how stacks and sets of sites are stored. A colour is a player's number, 0 or 1.
"""

from abstract_games.core.bits import bit_length, count_bits
from abstract_games.core.kernel import BIT_MASK, DRAWN, SET_SHIFT, UNFINISHED
from abstract_games.games.highrise.pairs import (
    ASCENDING_HIGH,
    ASCENDING_LOW,
    PairSet,
    pairs,
    without,
)
from abstract_games.games.highrise.towers import (
    ALL_SITES,
    BUILDINGS,
    FULL,
    GOLDEN,
    HALF,
    NO_TOWERS,
    SITES,
    TOP_GROUPS,
    Towers,
    at_least,
    buildings,
    stack_at,
    stacked,
    top_group,
    tops,
    with_room,
    with_stack,
)

Position = tuple[int, int, int, int, int, int, int, int, int]
"""The towers' three integers, then ``own_supply, other_supply, mover, phase, idle, rules``."""

MoveSets = tuple[int, int, int, int, int, int, int, int]
"""Transfers (a pair set); builds of 1, 2 and 3 blocks on one site (three site sets in one integer);
builds of one block and one (a pair set); of two blocks and one (a pair set); pass and swap.
"""

TRANSFERS, ON_ONE_SITE, ONE_AND_ONE, TWO_AND_ONE, OTHERS = 0, 2, 3, 5, 7
PASS, SWAP = 0, 1  # bits of the last set
NO_MOVES = (0, 0, 0, 0, 0, 0, 0, 0)

STANDARD, MOVEMENT_ONLY, ONLINE = range(3)
OPENING, REPLY, MOVE, BUILD, COMPLETED, OVER = range(6)  # the phases

NO_SITE = -1
SUPPLY = 70
MAJORITY = 6
MOST_IDLE = 2


def start(rules: int) -> Position:
    """H1: the ten sites are empty, and each player has 70 blocks."""
    low, high, survey = NO_TOWERS
    return low, high, survey, SUPPLY, SUPPLY, 0, OPENING, 0, rules


def supply_after(supply: int, blocks: int, rules: int) -> int:
    """H1: online, a supply never runs down."""
    return supply if rules == ONLINE else supply - blocks


def legal_sets(position: Position) -> MoveSets:
    """What each phase offers."""
    low, high, survey, supply, _, mover, phase, _, rules = position
    if phase == OVER:
        return NO_MOVES
    if phase == OPENING:
        return 0, 0, ALL_SITES, 0, 0, 0, 0, 0  # H2: the first turn is one block on any site

    low, high = transfers((low, high, survey), mover, rules) if phase <= MOVE else (0, 0)
    on_one_site, (ones_low, ones_high), (twos_low, twos_high) = builds(survey, supply, phase, rules)
    # H6: a pass is for when no build is legal. Online, it is always allowed.
    others = 1 << PASS if rules == ONLINE or not on_one_site else 0
    if phase == REPLY:
        others |= 1 << SWAP
    ones_low, ones_high = ones_low & ASCENDING_LOW, ones_high & ASCENDING_HIGH
    return low, high, on_one_site, ones_low, ones_high, twos_low, twos_high, others


def transfers(towers: Towers, mover: int, rules: int) -> PairSet:
    """H4: a top group goes to another open site that is empty or has its colour on top."""
    survey = towers[2]
    own, other = tops(survey)
    if mover:
        own, other = other, own
    open_sites = survey & ALL_SITES
    own_low, own_high = pairs(own, open_sites ^ other)
    low, high = pairs(other, open_sites ^ own)
    if rules == ONLINE and count_bits(other) > 1:  # H5: online, none completes the other colour
        low, high = without((low, high), completing_transfers(towers, other))
    return own_low | low, own_high | high


def completing_transfers(towers: Towers, sites: int) -> PairSet:
    """The pairs of these sites where the first's top group would complete the second."""
    low = high = 0
    sources = sites
    while sources:
        source = bit_length(sources) - 1
        sources ^= 1 << source
        targets = sites & at_least(towers, FULL - TOP_GROUPS[stack_at(towers, source)])
        if source < HALF:
            low |= targets << SITES * source
        else:
            high |= targets << SITES * (source - HALF)
    return low, high


def may_complete_by_building(survey: int, rules: int) -> bool:
    """H8: with at most two sites open, a build may complete one. Never in ``movement-only``."""
    return count_bits(survey & ALL_SITES) <= 2 and rules != MOVEMENT_ONLY


def builds(survey: int, supply: int, phase: int, rules: int) -> tuple[int, PairSet, PairSet]:
    """H6: one to three blocks from the supply, on one open site or two."""
    # H7: these sites take one, two and three blocks without going past 10.
    one, two, three = with_room(survey)
    # H9: at most one site is completed in a turn. Online, there is no limit.
    if (phase != COMPLETED or rules == ONLINE) and may_complete_by_building(survey, rules):
        one, two, three = survey & ALL_SITES, one, two  # each has room for the eleventh too
        one_and_one, two_and_one = pairs(one, one), pairs(two, one)
        if rules != ONLINE:  # not both sites to 11
            one_short, two_short = one ^ two, two ^ three
            one_and_one = without(one_and_one, pairs(one_short, one_short))
            two_and_one = without(two_and_one, pairs(two_short, one_short))
    else:
        one_and_one = pairs(one, one)
        two_and_one = one_and_one if two == one else pairs(two, one)

    if supply >= 3:
        return one | two << SITES | three << 2 * SITES, one_and_one, two_and_one
    if supply == 2:
        return one | two << SITES, one_and_one, (0, 0)
    return one if supply else 0, (0, 0), (0, 0)


def add_blocks(towers: Towers, site: int, colour: int, blocks: int) -> Towers:
    """H5: at 11 blocks a site is completed for the colour on top, and any more leave the game."""
    old = stack_at(towers, site)
    new = stacked(old, colour, blocks)
    return with_stack(towers, site, old, BUILDINGS[colour] if new >> FULL else new)


def has_majority(survey: int) -> bool:
    first, second = buildings(survey)
    return count_bits(first) >= MAJORITY or count_bits(second) >= MAJORITY


def is_over(survey: int, idle: int) -> bool:
    """H10: six buildings, or all ten, end the game. H11: so do two idle turns in a row."""
    open_count = count_bits(survey & ALL_SITES)
    if open_count == 0 or idle == MOST_IDLE:
        return True
    return SITES - open_count >= MAJORITY and has_majority(survey)


def end_turn(position: Position, towers: Towers, supply: int, idle: int) -> Position:
    """Hand over to the opponent, given what the mover's last move changed."""
    _, _, _, _, other_supply, mover, phase, _, rules = position
    low, high, survey = towers
    phase = REPLY if phase == OPENING else OVER if is_over(survey, idle) else MOVE
    return low, high, survey, other_supply, supply, 1 - mover, phase, idle, rules


def transfer(position: Position, source: int, target: int) -> Position:
    """H4: the whole top group moves, and the same player goes on to build."""
    low, high, survey, supply, other_supply, mover, _, idle, rules = position
    towers = low, high, survey
    stack = stack_at(towers, source)
    blocks = top_group(stack)
    towers = with_stack(towers, source, stack, stack >> blocks)
    towers = add_blocks(towers, target, stack & 1, blocks)
    low, high, survey = towers
    if survey >> target & 1:  # it is still open
        return low, high, survey, supply, other_supply, mover, BUILD, idle, rules
    if rules != ONLINE and has_majority(survey):  # H10: a sixth ends the turn, except online
        return end_turn(position, towers, supply, 0)
    return low, high, survey, supply, other_supply, mover, COMPLETED, 0, rules


def build(position: Position, site: int, blocks: int, second_site: int) -> Position:
    """H6: blocks go on a site, and one more on a second if there is one. The turn ends."""
    low, high, survey, supply, _, mover, _, _, rules = position
    towers = add_blocks((low, high, survey), site, mover, blocks)
    if second_site != NO_SITE:
        towers = add_blocks(towers, second_site, mover, 1)
        blocks += 1
    return end_turn(position, towers, supply_after(supply, blocks, rules), 0)


def pass_turn(position: Position) -> Position:
    """H11: a turn that neither builds, swaps nor completes is idle. Online, none counts."""
    low, high, survey, supply, _, _, phase, idle, rules = position
    if phase != COMPLETED and rules != ONLINE:
        idle += 1
    return end_turn(position, (low, high, survey), supply, idle)


def swap(position: Position) -> Position:
    """H3: the opening block becomes the second player's, as if it came from their supply."""
    low, high, survey, _, _, _, _, _, rules = position
    site = bit_length(tops(survey)[0]) - 1
    low, high, survey = add_blocks(NO_TOWERS, site, 1, 1)
    return low, high, survey, SUPPLY, supply_after(SUPPLY, 1, rules), 0, MOVE, 0, rules


def play(position: Position, code: int) -> Position:
    """The position after a legal move."""
    move_set, bit = code >> SET_SHIFT, code & BIT_MASK
    if move_set == OTHERS:
        return swap(position) if bit == SWAP else pass_turn(position)
    row, column = bit // SITES, bit % SITES
    if move_set < ON_ONE_SITE:
        return transfer(position, row + HALF * (move_set - TRANSFERS), column)
    if move_set == ON_ONE_SITE:
        return build(position, column, row + 1, NO_SITE)
    if move_set < TWO_AND_ONE:
        return build(position, row + HALF * (move_set - ONE_AND_ONE), 1, column)
    return build(position, row + HALF * (move_set - TWO_AND_ONE), 2, column)


def mover(position: Position) -> int:
    return position[5]


def result(position: Position) -> int:
    """H12: more buildings win; on equal counts the golden site does; without it, nobody."""
    _, _, survey, _, _, _, phase, _, _ = position
    if phase != OVER:
        return UNFINISHED
    first, second = buildings(survey)
    if count_bits(first) != count_bits(second):
        return 0 if count_bits(first) > count_bits(second) else 1
    if first >> GOLDEN & 1:
        return 0
    return 1 if second >> GOLDEN & 1 else DRAWN
