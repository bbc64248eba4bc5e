"""boop. as plainly as it can be written, on text, sharing no code with the library."""

import re

SQUARES = [(file, rank) for rank in range(6) for file in range(6)]
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
LINES = [
    line
    for dx, dy in [(1, 0), (0, 1), (1, 1), (-1, 1)]
    for x, y in SQUARES
    if set(line := sorted((x + n * dx, y + n * dy) for n in (-1, 0, 1))) <= set(SQUARES)
]
LETTERS = {1: "KC", 2: "kc"}


def name(square):
    return "abcdef"[square[0]] + str(square[1] + 1)


PLACEMENTS = {kind + name(square): square for kind in "KC" for square in SQUARES}
LINE_GROUPS = {f"x{name(line[0])}-{name(line[2])}": line for line in LINES}
GROUPS = LINE_GROUPS | {f"x{name(square)}": [square] for square in SQUARES}
MOVES = [*PLACEMENTS, *GROUPS]


def read(text):
    ranks, first, second, mover, phase = text.split()
    rows = re.sub(r"\d", lambda digit: "." * int(digit[0]), ranks).split("/")
    bed = {(x, y): rows[5 - y][x] for x, y in SQUARES if rows[5 - y][x] != "."}
    pool = dict(zip("KCkc", map(int, f"{first},{second}".split(",")), strict=True))
    return bed, pool, int(mover), phase


def write(bed, pool, mover, phase):
    rows = ["".join(bed.get((x, y), ".") for x in range(6)) for y in reversed(range(6))]
    ranks = re.sub(r"\.+", lambda dots: str(len(dots[0])), "/".join(rows))
    return f"{ranks} {pool['K']},{pool['C']} {pool['k']},{pool['c']} {mover} {phase}"


def holding(bed, letters):
    return {square for square, letter in bed.items() if letter in letters}


def win(bed, player):
    cats = holding(bed, LETTERS[player][1])
    if any(cats.issuperset(line) for line in LINES):
        return "three-cats"
    return "eight-cats" if len(cats) == 8 else None


def choices(bed, player, rules):
    own = holding(bed, LETTERS[player])
    found = [text for text, line in LINE_GROUPS.items() if own.issuperset(line)]
    if len(own) == 8 and (not found or rules == "rulebook"):
        found += [f"x{name(square)}" for square in own]
    return found


def outcome(text):
    bed, _, mover, phase = read(text)
    reason = win(bed, 3 - mover) if phase == "place" else None
    return reason and (3 - mover, reason)


def is_valid(text, rules):
    bed, pool, mover, phase = read(text)
    for player, letters in LETTERS.items():
        on_bed = len(holding(bed, letters))
        if on_bed + pool[letters[0]] + pool[letters[1]] != 8:
            return False
        excused = player == mover if phase == "graduate" else player != mover and win(bed, player)
        if on_bed == 8 and not excused:
            return False
    return phase == "place" or (not win(bed, mover) and len(choices(bed, mover, rules)) >= 2)


def results(text, rules):
    """For every move of the game, the position after it or its refusal code."""
    if outcome(text):
        return dict.fromkeys(MOVES, "game-over")
    bed, pool, mover, phase = read(text)
    if phase == "graduate":
        found = dict.fromkeys(PLACEMENTS, "graduation-pending") | dict.fromkeys(
            GROUPS, "not-a-choice"
        )
        return found | {
            move: graduate(bed, pool, mover, move) for move in choices(bed, mover, rules)
        }
    found = {move: place(dict(bed), dict(pool), mover, move, rules) for move in PLACEMENTS}
    return found | dict.fromkeys(GROUPS, "no-graduation-due")


def place(bed, pool, mover, move, rules):
    letter = move[0] if mover == 1 else move[0].lower()
    x, y = PLACEMENTS[move]
    if (x, y) in bed:
        return "square-occupied"
    if pool[letter] == 0:
        return "none-in-pool"
    pool[letter] -= 1
    bed[x, y] = letter
    for dx, dy in DIRECTIONS:
        near, far = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if near in bed and far not in bed and (letter in "Cc" or bed[near] in "Kk"):
            if far in SQUARES:
                bed[far] = bed.pop(near)
            else:
                pool[bed.pop(near)] += 1
    ways = [] if win(bed, mover) else choices(bed, mover, rules)
    if len(ways) == 1:
        return graduate(bed, pool, mover, ways[0])
    return write(bed, pool, mover, "graduate") if ways else write(bed, pool, 3 - mover, "place")


def graduate(bed, pool, mover, move):
    cat = LETTERS[mover][1]
    bed = {square: letter for square, letter in bed.items() if square not in GROUPS[move]}
    return write(bed, pool | {cat: pool[cat] + len(GROUPS[move])}, 3 - mover, "place")


def any_position(rng, rules):
    """Crowded, cat-heavy and otherwise unlikely positions, some of them invalid."""
    squares = rng.sample(SQUARES, 36)
    if rng.random() < 0.5:
        x, y = rng.choice(SQUARES)
        squares.sort(key=lambda square: -abs(square[0] - x) - abs(square[1] - y) + 2 * rng.random())
    bed, pool = {}, {}
    for kitten, cat in rng.sample(list(LETTERS.values()), 2):
        cats, on_bed = rng.choice([0, 2, 3, 5, 7, 8]), rng.choice([0, 2, 3, 5, 6, 7, 7, 7, 8, 8])
        pieces = rng.sample(cat * cats + kitten * (8 - cats), 8)
        bed |= {squares.pop(): letter for letter in pieces[:on_bed]}
        pool |= {letter: pieces[on_bed:].count(letter) for letter in (kitten, cat)}
    if rng.random() < 0.05:
        pool[rng.choice("KCkc")] = rng.randrange(10)
    return write(bed, pool, rng.choice([1, 2]), rng.choice(["place", "place", "graduate"]))
