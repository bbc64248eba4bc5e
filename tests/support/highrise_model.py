"""Snatch Highrise as plainly as it can be written, on text, sharing no code with the library."""

from itertools import combinations, permutations

COLOUR = {1: "x", 2: "o"}


def scores(sites):
    return list(sites.values()).count("X"), list(sites.values()).count("O")


class Model:
    def __init__(self, rule_set, sites=10, height=11, blocks=70):
        self.rule_set, self.count, self.height, self.blocks = rule_set, sites, height, blocks
        self.names = names = "g123456789"[:sites]
        self.moves = [
            *(f"{a}-{b}" for a, b in permutations(names, 2)),
            *("+" + site * blocks for blocks in (1, 2, 3) for site in names),
            *(f"+{a}{b}" for a, b in combinations(names, 2)),
            *("+" + "".join(sorted(a + a + b, key=names.index)) for a, b in permutations(names, 2)),
            "pass",
            "swap",
        ]

    def read(self, text):
        stacks, supplies, mover, phase, idle = text.split()
        sites = dict(zip(self.names, stacks.replace(".", "").split("/"), strict=True))
        supply = (
            None if supplies == "unlimited" else dict(enumerate(map(int, supplies.split(",")), 1))
        )
        return sites, supply, int(mover), phase, int(idle)

    def write(self, sites, supply, mover, phase, idle):
        supplies = f"{supply[1]},{supply[2]}" if supply else "unlimited"
        stacks = "/".join(sites[site] or "." for site in self.names)
        return f"{stacks} {supplies} {mover} {phase} {idle}"

    def open_sites(self, sites):
        return [site for site in self.names if sites[site] not in ("X", "O")]

    def outcome(self, text):
        sites, _, _, phase, idle = self.read(text)
        first, second = scores(sites)
        if phase != "move" or not (
            max(first, second) > self.count / 2 or first + second == self.count or idle == 2
        ):
            return None
        if first != second:
            return 1 if first > second else 2, "majority"
        return {"X": (1, "golden-site"), "O": (2, "golden-site")}.get(sites["g"], (None, "stalled"))

    def is_valid(self, text):
        sites, supply, _, phase, idle = self.read(text)
        online, blocks = self.rule_set == "online", "".join(sites.values())
        start = self.write(
            dict.fromkeys(self.names, ""),
            None if online else {1: self.blocks, 2: self.blocks},
            1,
            "opening",
            0,
        )
        return not (
            any(len(stack) >= self.height for stack in sites.values())
            or (supply is None) != online
            or (supply and any(supply[p] + blocks.count(COLOUR[p]) > self.blocks for p in (1, 2)))
            or (phase == "opening" and text != start)
            or (phase == "reply" and text not in self.results(start).values())
            or (phase == "completed" and len(self.open_sites(sites)) == self.count)
            or (phase in ("build", "completed") and not self.open_sites(sites))
            or (
                phase in ("build", "completed")
                and not online
                and max(scores(sites)) > self.count / 2
            )
            or idle > 2
            or (idle == 2 and phase != "move")
            or (idle != 0 and (phase == "completed" or online))
        )

    def results(self, text):
        """For every move of the game, the position after it or its refusal code."""
        if self.outcome(text):
            return dict.fromkeys(self.moves, "game-over")
        sites, supply, mover, phase, idle = position = self.read(text)
        found = {}
        for move in self.moves:
            if phase == "opening" and len(move) != 2:
                found[move] = "opening-is-one-block"
            elif "-" in move:
                found[move] = self.transfer(dict(sites), *position[1:], move[0], move[2])
            elif "+" in move:
                found[move] = self.build(dict(sites), supply, mover, phase, move[1:])
            elif move == "swap" and phase != "reply":
                found[move] = "swap-not-offered"
            elif move == "swap":
                swapped = {site: stack.replace("x", "o") for site, stack in sites.items()}
                found[move] = self.write(
                    swapped, supply and {1: self.blocks, 2: self.blocks - 1}, 1, "move", 0
                )
            elif self.rule_set != "online" and any(
                " " in found[each] for each in found if "+" in each
            ):
                found[move] = "must-build"
            else:
                is_idle = phase != "completed" and self.rule_set != "online"
                found[move] = self.write(sites, supply, 3 - mover, "move", idle + is_idle)
        return found

    def transfer(self, sites, supply, mover, phase, idle, source, target):
        if phase in ("build", "completed"):
            return "already-transferred"
        if source not in self.open_sites(sites) or target not in self.open_sites(sites):
            return "site-completed"
        if not sites[source]:
            return "source-empty"
        colour = sites[source][-1]
        if sites[target] and sites[target][-1] != colour:
            return "colour-mismatch"
        while sites[source].endswith(colour):
            sites[source], sites[target] = sites[source][:-1], sites[target] + colour
        if len(sites[target]) < self.height:
            return self.write(sites, supply, mover, "build", idle)
        if self.rule_set == "online" and colour != COLOUR[mover]:
            return "own-colour-only"
        sites[target] = colour.upper()
        if self.rule_set != "online" and max(scores(sites)) > self.count / 2:
            return self.write(sites, supply, 3 - mover, "move", 0)
        return self.write(sites, supply, mover, "completed", 0)

    def build(self, sites, supply, mover, phase, blocks):
        still_open = self.open_sites(sites)
        if any(site not in still_open for site in blocks):
            return "site-completed"
        if supply and supply[mover] < len(blocks):
            return "not-enough-blocks"
        for site in blocks:
            sites[site] += COLOUR[mover]
        if any(len(stack) > self.height for stack in sites.values()):
            return "site-overflows"
        full = [site for site in self.names if len(sites[site]) == self.height]
        if full and (len(still_open) > 2 or self.rule_set == "movement-only"):
            return "cannot-complete-by-building"
        if len(full) + (phase == "completed") > 1 and self.rule_set != "online":
            return "one-completion"
        sites |= dict.fromkeys(full, COLOUR[mover].upper())
        supply = supply and supply | {mover: supply[mover] - len(blocks)}
        return self.write(sites, supply, 3 - mover, "reply" if phase == "opening" else "move", 0)

    def any_position(self, rng):
        """Late, tall, short of blocks and otherwise unlikely positions, some of them invalid."""
        phase = rng.choice(["move"] * 6 + ["build", "completed"] * 3 + ["opening", "reply"])
        count, full = self.count, self.height
        done = rng.choice([0, 1, 4, 5, 6, 7, 7, 8, 8, 8, 9, 10]) * count // 10
        stacks = [rng.choice("XO") if rng.random() < 0.4 else "XO"[n % 2] for n in range(done)]
        while len(stacks) < count:
            heights = [*range(full), full - 3, full - 2, full - 1]
            height = full if rng.random() < 0.01 else rng.choice(heights)
            runs = "".join(rng.choice("xo") * rng.choice([1, 1, 2, 3, 5, 10]) for _ in range(full))
            stacks.append(runs[:height])
        if phase in ("opening", "reply"):
            stacks = [rng.choice(["", "x", "x", "o", "xx"])] + [""] * (count - 1)
        most = {player: self.blocks - "".join(stacks).count(COLOUR[player]) for player in (1, 2)}
        supply = {
            player: max(0, rng.choice([0, 1, 2, 3, 4] + [left] * 8 + [left + (rng.random() < 0.3)]))
            for player, left in most.items()
        }
        unlimited = (self.rule_set == "online") != (rng.random() < 0.03)
        idle = rng.choice([0] * (30 if self.rule_set == "online" else 8) + [1, 1, 1, 2, 3])
        sites = dict(zip(self.names, rng.sample(stacks, count), strict=True))
        return self.write(sites, None if unlimited else supply, rng.choice([1, 2]), phase, idle)
