"""boop. as plainly as it can be written, on text, sharing no code with the library."""

import re

DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
LETTERS = {1: "KC", 2: "kc"}


def name(square):
    return "abcdefghi"[square[0]] + str(square[1] + 1)


def holding(bed, letters):
    return {square for square, letter in bed.items() if letter in letters}


class Model:
    def __init__(self, rule_set, size=6, pieces=8):
        self.rule_set, self.size, self.pieces = rule_set, size, pieces
        self.squares = [(file, rank) for rank in range(size) for file in range(size)]
        self.lines = [
            line
            for dx, dy in [(1, 0), (0, 1), (1, 1), (-1, 1)]
            for x, y in self.squares
            if set(line := sorted((x + n * dx, y + n * dy) for n in (-1, 0, 1)))
            <= set(self.squares)
        ]
        self.placements = {kind + name(square): square for kind in "KC" for square in self.squares}
        self.line_groups = {f"x{name(line[0])}-{name(line[2])}": line for line in self.lines}
        self.groups = self.line_groups | {f"x{name(square)}": [square] for square in self.squares}
        self.moves = [*self.placements, *self.groups]

    def read(self, text):
        ranks, first, second, mover, phase = text.split()
        rows = re.sub(r"\d", lambda digit: "." * int(digit[0]), ranks).split("/")
        bed = {(x, y): rows[-1 - y][x] for x, y in self.squares if rows[-1 - y][x] != "."}
        pool = dict(zip("KCkc", map(int, f"{first},{second}".split(",")), strict=True))
        return bed, pool, int(mover), phase

    def write(self, bed, pool, mover, phase):
        rows = [
            "".join(bed.get((x, y), ".") for x in range(self.size))
            for y in reversed(range(self.size))
        ]
        ranks = re.sub(r"\.+", lambda dots: str(len(dots[0])), "/".join(rows))
        return f"{ranks} {pool['K']},{pool['C']} {pool['k']},{pool['c']} {mover} {phase}"

    def win(self, bed, player):
        cats = holding(bed, LETTERS[player][1])
        if any(cats.issuperset(line) for line in self.lines):
            return "three-cats"
        return (
            ("eight-cats" if self.pieces == 8 else "all-cats") if len(cats) == self.pieces else None
        )

    def choices(self, bed, player):
        own = holding(bed, LETTERS[player])
        found = [text for text, line in self.line_groups.items() if own.issuperset(line)]
        if len(own) == self.pieces and (not found or self.rule_set == "rulebook"):
            found += [f"x{name(square)}" for square in own]
        return found

    def outcome(self, text):
        bed, _, mover, phase = self.read(text)
        reason = self.win(bed, 3 - mover) if phase == "place" else None
        return reason and (3 - mover, reason)

    def is_valid(self, text):
        bed, pool, mover, phase = self.read(text)
        for player, letters in LETTERS.items():
            on_bed = len(holding(bed, letters))
            if on_bed + pool[letters[0]] + pool[letters[1]] != self.pieces:
                return False
            excused = (
                player == mover
                if phase == "graduate"
                else player != mover and self.win(bed, player)
            )
            if on_bed == self.pieces and not excused:
                return False
        return phase == "place" or (not self.win(bed, mover) and len(self.choices(bed, mover)) >= 2)

    def results(self, text):
        """For every move of the game, the position after it or its refusal code."""
        if self.outcome(text):
            return dict.fromkeys(self.moves, "game-over")
        bed, pool, mover, phase = self.read(text)
        if phase == "graduate":
            found = dict.fromkeys(self.placements, "graduation-pending") | dict.fromkeys(
                self.groups, "not-a-choice"
            )
            return found | {
                move: self.graduate(bed, pool, mover, move) for move in self.choices(bed, mover)
            }
        found = {move: self.place(dict(bed), dict(pool), mover, move) for move in self.placements}
        return found | dict.fromkeys(self.groups, "no-graduation-due")

    def place(self, bed, pool, mover, move):
        letter = move[0] if mover == 1 else move[0].lower()
        x, y = self.placements[move]
        if (x, y) in bed:
            return "square-occupied"
        if pool[letter] == 0:
            return "none-in-pool"
        pool[letter] -= 1
        bed[x, y] = letter
        for dx, dy in DIRECTIONS:
            near, far = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
            if near in bed and far not in bed and (letter in "Cc" or bed[near] in "Kk"):
                if far in self.squares:
                    bed[far] = bed.pop(near)
                else:
                    pool[bed.pop(near)] += 1
        ways = [] if self.win(bed, mover) else self.choices(bed, mover)
        if len(ways) == 1:
            return self.graduate(bed, pool, mover, ways[0])
        return (
            self.write(bed, pool, mover, "graduate")
            if ways
            else self.write(bed, pool, 3 - mover, "place")
        )

    def graduate(self, bed, pool, mover, move):
        cat = LETTERS[mover][1]
        bed = {square: letter for square, letter in bed.items() if square not in self.groups[move]}
        return self.write(bed, pool | {cat: pool[cat] + len(self.groups[move])}, 3 - mover, "place")

    def any_position(self, rng):
        """Crowded, cat-heavy and otherwise unlikely positions, some of them invalid."""
        squares = rng.sample(self.squares, len(self.squares))
        if rng.random() < 0.5:
            x, y = rng.choice(self.squares)
            squares.sort(
                key=lambda square: -abs(square[0] - x) - abs(square[1] - y) + 2 * rng.random()
            )
        bed, pool, every = {}, {}, self.pieces
        for kitten, cat in rng.sample(list(LETTERS.values()), 2):
            cats = rng.choice([0, 2, 3, every - 3, every - 1, every])
            on_bed = rng.choice([0, 2, 3, *(every - left for left in (3, 2, 1, 1, 1, 0, 0))])
            pieces = rng.sample(cat * cats + kitten * (every - cats), every)
            bed |= {squares.pop(): letter for letter in pieces[:on_bed]}
            pool |= {letter: pieces[on_bed:].count(letter) for letter in (kitten, cat)}
        if rng.random() < 0.05:
            pool[rng.choice("KCkc")] = rng.randrange(every + 2)
        return self.write(bed, pool, rng.choice([1, 2]), rng.choice(["place", "place", "graduate"]))
