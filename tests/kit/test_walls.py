"""Walls, against plain sets of the pairs of squares that they part."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import abstract_games as ag
from abstract_games import kit

SIDES = (kit.NORTH, kit.EAST, kit.SOUTH, kit.WEST)


def parted(name, length):
    x, y = ord(name[0]) - ord("a"), int(name[1:-1]) - 1
    if name[-1] == "h":
        return {frozenset({(x + at, y), (x + at, y + 1)}) for at in range(length)}
    return {frozenset({(x, y + at), (x + 1, y + at)}) for at in range(length)}


def joints(name, length):
    """The points inside a wall, each as the square to its south-west."""
    return set(sorted(map(min, parted(name, length)))[:-1])


def reach(start, squares, barred):
    found = list(start)
    for x, y in found:
        steps = ((x + files, y + ranks) for files, ranks in SIDES)
        found += [it for it in steps if it in squares - {*found} and {it, (x, y)} not in barred]
    return set(found)


@st.composite
def mazes(draw):
    """A grid that may have holes, its squares, the places for a wall, and some walls."""
    files, ranks, length = draw(st.integers(1, 6)), draw(st.integers(1, 6)), draw(st.integers(1, 3))
    rng, kept = draw(st.randoms(use_true_random=False)), draw(st.sampled_from([1, 0.9]))
    squares = {(x, y) for x in range(files) for y in range(ranks) if rng.random() <= kept} | {
        (0, 0)
    }
    board = kit.Grid(files, ranks, holes=lambda *at: at not in squares)
    names = (cell.name + way for way in "hv" for cell in board)
    places = [it for it in names if set().union(*parted(it, length)) <= squares]
    walls = kit.Walls.on(board, [it for it in places if rng.random() < 0.3 / length], length=length)
    return board, squares, places, walls


@given(mazes())
def test_walls_that_would_overlap_or_cross(drawn):
    _, _, places, walls = drawn
    built, length = str(walls).split(), walls.length
    assert str(walls.everywhere).split() == places
    assert str(~walls).split() == [it for it in places if it not in built]
    overlapping = [a for a in places if any(parted(a, length) & parted(b, length) for b in built)]
    assert str(walls.overlapping()).split() == overlapping
    crossing = [
        a
        for a in places
        if any(a[-1] != b[-1] and joints(a, length) & joints(b, length) for b in built)
    ]
    assert str(walls.crossing()).split() == crossing


@settings(max_examples=60)
@given(mazes())
def test_ways_among_walls(drawn):
    board, squares, places, walls = drawn
    barred = set().union(*(parted(wall.name, walls.length) for wall in walls))
    for side in SIDES:
        ends = {(x, y): (x + side.files, y + side.ranks) for x, y in squares}
        passing = {b for a, b in ends.items() if b in squares and {a, b} not in barred}
        assert set(map(board.coordinates, walls.step(board.all, side))) == passing
    start, goal = board.at(0, 0), {it for it in squares if it[1] == board.ranks - 1}
    reached = reach({(0, 0)}, squares, barred)
    assert set(map(board.coordinates, walls.flood(start, board.all))) == reached
    assert walls.joins(start, board.rank(-1)) == bool(reached & goal)
    cutting = [
        it
        for it in places
        if not reach({(0, 0)}, squares, barred | parted(it, walls.length)) & goal
    ]
    assert str(walls.separating(start, board.rank(-1))).split() == cutting


class Fenced(kit.Position):
    my_fences: kit.Walls
    their_fences: kit.Walls


class Fence(kit.Move):
    place: str


class Fences(kit.Game[Fenced, Fence]):
    """Put up a fence that leaves a way across the board. The fourth one wins."""

    board = kit.Grid(4, 4, diagonals=False, holes="a1 d1 a4 d4")
    symmetric_under = ("mirror", "quarter-turn")

    def start(self):
        return Fenced(my_fences=kit.Walls.on(self.board), their_fences=kit.Walls.on(self.board))

    def moves(self):
        yield kit.wall_moves(Fence, self.may_fence, self.fence)

    def may_fence(self, p):
        built = p.my_fences | p.their_fences
        yield kit.Rule("taken", "a fence is there", ~built)
        cutting = built.separating(self.board.file(0), self.board.file(-1))
        cutting |= built.separating(self.board.rank(0), self.board.rank(-1))
        yield kit.Rule("cuts-off", "that would leave no way across", ~cutting)

    def fence(self, p, wall):
        return kit.replace(p, my_fences=p.my_fences | wall).end_turn()

    def outcome(self, p):
        is_over = len(p.my_fences | p.their_fences) >= 4
        return ag.Outcome(p.mover.opponent, "fourth-fence") if is_over else None


def test_walls_turn_with_the_board():
    game = Fences()
    images = {str(each.transform_move(Fence("b1h"))) for each in game.symmetries}
    assert images == {"b1h", "c1h", "b3h", "c3h", "a2v", "a3v", "c2v", "c3v"}
    state = ag.play(game, "b1h c2v a3v")
    assert game.format_state(state) == "b1h+a3v c2v 2"
    assert len({each.transform_state(state) for each in game.symmetries}) == 8
    for each in game.symmetries:
        image = each.transform_state(state)
        assert {*image.legal_moves()} == {*map(each.transform_move, state.legal_moves())}
        assert game.observe(image) == each.transform_observation(game.observe(state))
        assert game.canonical(image)[0] == game.canonical(state)[0]
        assert game.parse_state(game.format_state(image)) == image


class Gift(kit.Move):
    owner: str
    place: str


class Gifts(Fences):
    def moves(self):
        for owner in ("my", "their"):
            yield kit.wall_moves(Gift, self.may_give, self.give, owner)

    def may_give(self, p, owner):
        yield kit.Rule("taken", "a fence is there", ~getattr(p, f"{owner}_fences"))

    def give(self, p, owner, wall):
        field = f"{owner}_fences"
        return kit.replace(p, **{field: getattr(p, field) | wall}).end_turn()


def test_wall_moves_pass_on_what_they_are_given():
    game = Gifts()
    state = ag.play(game, "their-b1h")
    assert game.format_state(state) == "- b1h 2"
    assert {Gift("my", "b1h"), Gift("their", "b1h")} & {*state.legal_moves()} == {
        Gift("their", "b1h")
    }


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: kit.Walls.on(kit.Hexagon(3)), "need a square grid"),
        (lambda: kit.Walls.on(kit.Grid(3, 3), "c1h", length=2), "'c1h' is not a place for a wall"),
        (lambda: kit.Walls.on(kit.Grid(3, 3), length=0), "length must be"),
        (lambda: kit.Walls.on(kit.Grid(3, 3)).facing(kit.NORTH_EAST), "north, east, south or west"),
        (lambda: kit.Walls.on(kit.Grid(3, 3)) | kit.Walls.on(kit.Grid(4, 4)), "different boards"),
    ],
)
def test_bad_walls_say_why(make, words):
    with pytest.raises((TypeError, ValueError, ag.GameError), match=words):
        make()
