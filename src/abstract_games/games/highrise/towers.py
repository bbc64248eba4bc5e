"""How the kernel stores stacks and sets of sites. No rule is decided here.

A *stack* is a 1 followed by one bit for each block, bottom first: 0 for the first player and 1 for
the second. So ``xxo`` is ``0b1001``. A building is a stack of 11 in its owner's colour.

A *site set* has bit 0 for the golden site and bits 1 to 9 for the others.

*Towers* are three integers: five stacks in each of two, and a *survey*, six site sets that are
kept up to date so that finding the legal moves need not look at each stack.
"""

from abstract_games.core.bits import bit_length

Towers = tuple[int, int, int]

SITES = 10
GOLDEN = 0
FULL = 11

ALL_SITES = (1 << SITES) - 1
HALF = SITES // 2
EMPTY = 1
BUILDINGS = (1 << FULL, (2 << FULL) - 1)

LANE = FULL + 1
LANE_MASK = (1 << LANE) - 1
LANE_STARTS = sum(1 << LANE * lane for lane in range(HALF))
OPEN_LANE = LANE_MASK >> 1  # the bits that an open stack can use
OPEN_LANES = OPEN_LANE * LANE_STARTS
SHORTFALLS = tuple(((1 << FULL) - (1 << blocks)) * LANE_STARTS for blocks in range(FULL))

# Survey set n, from 0 to 3, holds the sites that would still be open with n more blocks. The last
# two hold the sites that have each colour on top, buildings included.
MOST_ROOM = 3
TOPS = SITES * (MOST_ROOM + 1)
ANY_ROOM = sum(1 << SITES * blocks for blocks in range(MOST_ROOM + 1))


def _facts(blocks: int, colour: int) -> int:
    room = sum(1 << SITES * more for more in range(MOST_ROOM + 1) if blocks + more < FULL)
    return room | 1 << (TOPS + SITES * colour) if blocks > 0 else room


# What the survey holds for each stack on site 0. Stacks of one height alternate in top colour.
FACTS = sum(
    ((_facts(blocks, 0), _facts(blocks, 1)) * max(1, (1 << blocks) // 2) for blocks in range(LANE)),
    (),
)

NO_TOWERS = (EMPTY * LANE_STARTS, EMPTY * LANE_STARTS, ANY_ROOM * ALL_SITES)


def height(stack: int) -> int:
    return bit_length(stack) - 1


def top_group(stack: int) -> int:
    """How many blocks of one colour lie on top."""
    changes = stack ^ stack >> 1
    alike = bit_length(changes & -changes)
    return alike if stack >> alike else alike - 1  # the leading 1 is no block


TOP_GROUPS = tuple(map(top_group, range(1 << FULL)))  # by open stack, where a call costs too much


def stacked(stack: int, colour: int, blocks: int) -> int:
    """The stack with more blocks on top."""
    return ((stack + colour) << blocks) - colour


def stack_at(towers: Towers, site: int) -> int:
    if site < HALF:
        return towers[0] >> LANE * site & LANE_MASK
    return towers[1] >> LANE * (site - HALF) & LANE_MASK


def with_stack(towers: Towers, site: int, old: int, new: int) -> Towers:
    """The towers with the stack on a site, which is ``old``, replaced."""
    low, high, survey = towers
    survey ^= (FACTS[old] ^ FACTS[new]) << site
    if site < HALF:
        return low ^ (old ^ new) << LANE * site, high, survey
    return low, high ^ (old ^ new) << LANE * (site - HALF), survey


def with_room(survey: int) -> tuple[int, int, int]:
    """The sites that would still be open with one more block, with two, and with three."""
    rooms = survey >> SITES
    return rooms & ALL_SITES, rooms >> SITES & ALL_SITES, rooms >> 2 * SITES & ALL_SITES


def tops(survey: int) -> tuple[int, int]:
    """The open sites that have the first colour on top, and those that have the second."""
    open_sites, colours = survey & ALL_SITES, survey >> TOPS
    return colours & open_sites, colours >> SITES & open_sites


def buildings(survey: int) -> tuple[int, int]:
    """The completed sites in the first colour, and those in the second."""
    completed, colours = survey & ALL_SITES ^ ALL_SITES, survey >> TOPS
    return colours & completed, colours >> SITES & completed


def at_least(towers: Towers, blocks: int) -> int:
    """The open sites that hold at least this many blocks, which is from 1 to 11."""
    low, high, survey = towers
    if blocks >= FULL - MOST_ROOM:
        return (survey ^ survey >> SITES * (FULL - blocks)) & ALL_SITES
    # In each lane, a stack that is tall enough carries into the top bit. As 2**12 leaves 2 when
    # divided by 2**11 - 1, the remainder then gathers one bit from each lane.
    low = (low & OPEN_LANES) + SHORTFALLS[blocks] >> FULL & LANE_STARTS
    high = (high & OPEN_LANES) + SHORTFALLS[blocks] >> FULL & LANE_STARTS
    return (low | high << HALF) % OPEN_LANE & survey
