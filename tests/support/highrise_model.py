"""Snatch Highrise as plainly as it can be written, on text, sharing no code with the library."""

from itertools import combinations, permutations

SITES = "g123456789"
COLOUR = {1: "x", 2: "o"}
MOVES = [
    *(f"{a}-{b}" for a, b in permutations(SITES, 2)),
    *("+" + site * blocks for blocks in (1, 2, 3) for site in SITES),
    *(f"+{a}{b}" for a, b in combinations(SITES, 2)),
    *("+" + "".join(sorted(a + a + b, key=SITES.index)) for a, b in permutations(SITES, 2)),
    "pass",
    "swap",
]


def read(text):
    stacks, supplies, mover, phase, idle = text.split()
    sites = dict(zip(SITES, stacks.replace(".", "").split("/"), strict=True))
    supply = None if supplies == "unlimited" else dict(enumerate(map(int, supplies.split(",")), 1))
    return sites, supply, int(mover), phase, int(idle)


def write(sites, supply, mover, phase, idle):
    supplies = f"{supply[1]},{supply[2]}" if supply else "unlimited"
    return f"{'/'.join(sites[site] or '.' for site in SITES)} {supplies} {mover} {phase} {idle}"


def open_sites(sites):
    return [site for site in SITES if sites[site] not in ("X", "O")]


def scores(sites):
    return list(sites.values()).count("X"), list(sites.values()).count("O")


def outcome(text):
    sites, _, _, phase, idle = read(text)
    first, second = scores(sites)
    if phase != "move" or not (max(first, second) >= 6 or first + second == 10 or idle == 2):
        return None
    if first != second:
        return 1 if first > second else 2, "majority"
    return {"X": (1, "golden-site"), "O": (2, "golden-site")}.get(sites["g"], (None, "stalled"))


def is_valid(text, rules):
    sites, supply, _, phase, idle = read(text)
    online, blocks = rules == "online", "".join(sites.values())
    start = write(dict.fromkeys(SITES, ""), None if online else {1: 70, 2: 70}, 1, "opening", 0)
    return not (
        any(len(stack) > 10 for stack in sites.values())
        or (supply is None) != online
        or (supply and any(supply[p] + blocks.count(COLOUR[p]) > 70 for p in (1, 2)))
        or (phase == "opening" and text != start)
        or (phase == "reply" and text not in results(start, rules).values())
        or (phase == "completed" and len(open_sites(sites)) == 10)
        or (phase in ("build", "completed") and not open_sites(sites))
        or (phase in ("build", "completed") and not online and max(scores(sites)) >= 6)
        or idle > 2
        or (idle == 2 and phase != "move")
        or (idle != 0 and (phase == "completed" or online))
    )


def results(text, rules):
    """For every move of the game, the position after it or its refusal code."""
    if outcome(text):
        return dict.fromkeys(MOVES, "game-over")
    sites, supply, mover, phase, idle = position = read(text)
    found = {}
    for move in MOVES:
        if phase == "opening" and len(move) != 2:
            found[move] = "opening-is-one-block"
        elif "-" in move:
            found[move] = transfer(dict(sites), *position[1:], move[0], move[2], rules)
        elif "+" in move:
            found[move] = build(dict(sites), supply, mover, phase, move[1:], rules)
        elif move == "swap" and phase != "reply":
            found[move] = "swap-not-offered"
        elif move == "swap":
            swapped = {site: stack.replace("x", "o") for site, stack in sites.items()}
            found[move] = write(swapped, supply and {1: 70, 2: 69}, 1, "move", 0)
        elif rules != "online" and any(" " in found[each] for each in found if "+" in each):
            found[move] = "must-build"
        else:
            is_idle = phase != "completed" and rules != "online"
            found[move] = write(sites, supply, 3 - mover, "move", idle + is_idle)
    return found


def transfer(sites, supply, mover, phase, idle, source, target, rules):
    if phase in ("build", "completed"):
        return "already-transferred"
    if source not in open_sites(sites) or target not in open_sites(sites):
        return "site-completed"
    if not sites[source]:
        return "source-empty"
    colour = sites[source][-1]
    if sites[target] and sites[target][-1] != colour:
        return "colour-mismatch"
    while sites[source].endswith(colour):
        sites[source], sites[target] = sites[source][:-1], sites[target] + colour
    if len(sites[target]) < 11:
        return write(sites, supply, mover, "build", idle)
    if rules == "online" and colour != COLOUR[mover]:
        return "own-colour-only"
    sites[target] = colour.upper()
    if rules != "online" and max(scores(sites)) == 6:
        return write(sites, supply, 3 - mover, "move", 0)
    return write(sites, supply, mover, "completed", 0)


def build(sites, supply, mover, phase, blocks, rules):
    still_open = open_sites(sites)
    if any(site not in still_open for site in blocks):
        return "site-completed"
    if supply and supply[mover] < len(blocks):
        return "not-enough-blocks"
    for site in blocks:
        sites[site] += COLOUR[mover]
    if any(len(stack) > 11 for stack in sites.values()):
        return "site-overflows"
    full = [site for site in SITES if len(sites[site]) == 11]
    if full and (len(still_open) > 2 or rules == "movement-only"):
        return "cannot-complete-by-building"
    if len(full) + (phase == "completed") > 1 and rules != "online":
        return "one-completion"
    sites |= dict.fromkeys(full, COLOUR[mover].upper())
    supply = supply and supply | {mover: supply[mover] - len(blocks)}
    return write(sites, supply, 3 - mover, "reply" if phase == "opening" else "move", 0)


def any_position(rng, rules):
    """Late, tall, short of blocks and otherwise unlikely positions, some of them invalid."""
    phase = rng.choice(["move"] * 6 + ["build", "completed"] * 3 + ["opening", "reply"])
    done = rng.choice([0, 1, 4, 5, 6, 7, 7, 8, 8, 8, 9, 10])
    stacks = [rng.choice("XO") if rng.random() < 0.4 else "XO"[n % 2] for n in range(done)]
    while len(stacks) < 10:
        height = (
            11 if rng.random() < 0.01 else rng.choice([0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 9, 10, 10])
        )
        runs = "".join(rng.choice("xo") * rng.choice([1, 1, 2, 3, 5, 10]) for _ in range(11))
        stacks.append(runs[:height])
    if phase in ("opening", "reply"):
        stacks = [rng.choice(["", "x", "x", "o", "xx"])] + [""] * 9
    most = {player: 70 - "".join(stacks).count(COLOUR[player]) for player in (1, 2)}
    supply = {
        player: max(0, rng.choice([0, 1, 2, 3, 4] + [left] * 8 + [left + (rng.random() < 0.3)]))
        for player, left in most.items()
    }
    unlimited = (rules == "online") != (rng.random() < 0.03)
    idle = rng.choice([0] * (30 if rules == "online" else 8) + [1, 1, 1, 2, 3])
    sites = dict(zip(SITES, rng.sample(stacks, 10), strict=True))
    return write(sites, None if unlimited else supply, rng.choice([1, 2]), phase, idle)
