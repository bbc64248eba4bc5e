"""Boards and sets of cells, against plain sets of coordinates."""

from functools import partial
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import abstract_games as ag
from abstract_games import kit

KING = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
AROUND = {
    kit.Grid: KING,
    partial(kit.Grid, diagonals=False): [(x, y) for x, y in KING if not (x and y)],
    kit.HexGrid: [(x, y) for x, y in KING if x != y],
}
STEPS = st.builds(kit.Direction, st.integers(-3, 3), st.integers(-3, 3)).filter(any)


@st.composite
def grids(draw):
    """A grid that may have holes, its squares, two sets of them, and the steps to neighbours."""
    files, ranks = draw(st.integers(1, 11)), draw(st.integers(1, 11))
    rng, kept = draw(st.randoms(use_true_random=False)), draw(st.sampled_from([1, 0.8]))
    squares = [(x, y) for x in range(files) for y in range(ranks) if rng.random() <= kept]
    squares = squares or [(0, 0)]
    one, other = ({it for it in squares if rng.random() < share} for share in (0.2, 0.7))
    make = draw(st.sampled_from(list(AROUND)))
    board = make(files, ranks, holes=lambda *at: at not in squares)
    return board, set(squares), one, other, AROUND[make]


def on(board, squares):
    return board.cells(f"{chr(ord('a') + file)}{rank + 1}" for file, rank in squares)


def shifted(squares, step, times=1):
    return {(file + step[0] * times, rank + step[1] * times) for file, rank in squares}


@given(grids())
def test_cells_behave_as_sets(drawn):
    board, every, one, other, _ = drawn
    a, b = on(board, one), on(board, other)
    expected = (one | other, one & other, one - other, one ^ other, every - one)
    assert (a | b, a & b, a - b, a ^ b, ~a) == tuple(on(board, each) for each in expected)
    assert (len(a), bool(a), a <= b, a >= b) == (len(one), bool(one), one <= other, one >= other)
    assert [board.coordinates(cell) for cell in a] == sorted(one, key=lambda it: it[::-1])


@given(grids(), STEPS)
def test_steps_and_slides_stop_at_the_edges(drawn, step):
    board, every, one, other, _ = drawn
    assert on(board, one).step(step) == on(board, shifted(one, step) & every)
    passed, front = set(), one
    while front := shifted(front, step) & other:
        passed |= front
    assert on(board, one).slide(step, over=on(board, other)) == on(board, passed)


@given(grids())
def test_neighbours_floods_and_chains(drawn):
    board, every, one, other, steps = drawn

    def around(squares):
        return set().union(*(shifted(squares, step) for step in steps)) & every

    assert on(board, one).neighbours() == on(board, around(one))
    shared = {it for it in every if len(around({it}) & other) > 1}
    assert on(board, other).shared_neighbours() == on(board, shared)
    assert board.border == on(board, {it for it in every if len(around({it})) < len(steps)})
    reached = one & other
    while not (wider := around(reached) & other) <= reached:
        reached |= wider
    assert board.flood(on(board, one), on(board, other)) == on(board, reached)
    joined = board.joins(on(board, one), board.rank(0), within=on(board, other))
    assert joined == any(rank == 0 for _, rank in reached)


@given(grids())
def test_groups_hang_together_and_do_not_touch(drawn):
    board, _, _, squares, _ = drawn
    cells = on(board, squares)
    groups = list(board.groups(cells))
    assert sorted(cell.index for group in groups for cell in group) == [it.index for it in cells]
    for group in groups:
        assert board.flood(group.first(), within=cells) == group


@given(grids())
def test_parts_of_a_board_leave_out_its_holes(drawn):
    board, every, _, _, steps = drawn
    assert board.rank(-1) == on(board, {it for it in every if it[1] == board.ranks - 1})
    assert board.file(0) == on(board, {it for it in every if it[0] == 0})
    assert board.up_to(999) == board.all == board.cells(cell.name for cell in board)
    assert len(board) == len(every)
    start = min(every)
    for step in steps:
        if near := shifted({start}, step) & every:
            far = on(board, shifted(near, step) & every)
            assert board.beyond(board.at(*start), board.at(*min(near))) == far


@given(grids(), st.integers(1, 6))
def test_lines(drawn, length):
    board, _, _, squares, steps = drawn
    runs = [
        set().union(*(shifted({start}, step, times) for times in range(length)))
        for start in squares
        for step in steps
    ]
    in_lines = set().union(*(run for run in runs if run <= squares))
    assert board.lines(on(board, squares), length) == on(board, in_lines)
    assert board.has_line(on(board, squares), length) == bool(in_lines)


def test_lines_of_points_do_not_turn_corners():
    board = kit.Points("a1-b1-c1 c1-c2-c3")
    assert board.lines(board.cells("a1 b1 c1 c2"), 3) == board.cells("a1 b1 c1")
    assert not board.has_line(board.cells("b1 c1 c2"), 3, through=board.cell("c1"))
    assert board.cells("a1 c1 c3").shared_neighbours() == board.cells("b1 c2")


@pytest.mark.parametrize("board", [kit.Row("abcdefghijk"), kit.Hexagon(5)], ids=repr)
@settings(max_examples=15)
@given(st.data())
def test_pairs_behave_as_sets(board, data):
    names = [cell.name for cell in board]
    sets = [data.draw(st.sets(st.sampled_from(names))) for _ in range(4)]
    a, b, c, d = map(board.cells, sets)
    every = set(permutations(names, 2))
    one, other = ({(x, y) for x, y in every if x in sets[i] and y in sets[i + 1]} for i in (0, 2))
    found = a.to(b) & c.to(d), a.to(b) | c.to(d), a.to(b) - c.to(d), ~a.to(b)
    named = [{(x.name, y.name) for x, y in pairs} for pairs in found]
    assert named == [one & other, one | other, one - other, every - one]


SITE = st.integers(0, 9)


@given(
    st.lists(st.tuples(st.sampled_from(["x", "o", "off", "move"]), SITE, SITE, st.integers(0, 4)))
)
def test_stacks_behave_as_lists(changes):
    board = kit.Row("abcdefghij")
    stacks, piles = board.stacks(tallest=7), [[] for _ in board.names]
    for change, at, to, count in changes:
        kept = max(0, len(piles[at]) - count)
        if change == "off":
            stacks, piles[at] = stacks.removed(board[at], count), piles[at][:kept]
        elif change != "move" and len(piles[at]) + count > 7:
            with pytest.raises(ValueError, match="no stack of up to 7"):
                stacks.added(board[at], count, mine=True)
        elif change != "move":
            stacks = stacks.added(board[at], count, mine=change == "x")
            piles[at] += [change == "x"] * count
        elif at != to and count <= len(piles[at]) and len(piles[to]) + count <= 7:
            stacks = stacks.moved(board[at], board[to], count)
            piles[at], piles[to] = piles[at][:kept], piles[to] + piles[at][kept:]
    for cell, pile in zip(board.all, piles, strict=True):
        group = max(n for n in range(len(pile) + 1) if len(set(pile[len(pile) - n :])) <= 1)
        assert (list(stacks[cell]), stacks.top_group(cell)) == (pile, group)
        assert (cell in stacks.my_tops, cell in stacks.taller_than(2)) == (
            pile[-1:] == [True],
            len(pile) > 2,
        )


@given(st.lists(st.tuples(st.sets(SITE), st.integers(-60, 130))))
def test_counts_behave_as_lists(changes):
    board = kit.Row("abcdefghij")
    counts, numbers = board.counts(), [0] * 10
    for places, count in changes:
        cells = board.cells(board.names[at] for at in places)
        after = [number + count * (at in places) for at, number in enumerate(numbers)]
        if min(after) < 0 or max(after) > 127 or count > 127:
            with pytest.raises(ValueError, match="outside 0 to 127"):
                counts.added(cells, count)
        else:
            counts, numbers = counts.added(cells, count), after
    assert [counts[cell] for cell in board.all] == numbers
    assert [cell.index for cell in counts.occupied] == [at for at in range(10) if numbers[at]]
    assert counts.total() == sum(numbers)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: kit.Grid(27, 1), "files must be"),
        (lambda: kit.Row(["a", "a"]), "once each"),
        (lambda: kit.Row(["<b>"]), "cannot name a cell"),
        (lambda: kit.Points("a1-centre"), "cannot name a point"),
        (lambda: kit.Grid(3, 3).cell("d1"), "'d1' is not a cell"),
        (lambda: kit.Grid(3, 3, holes="d1"), "the hole 'd1' is not on the board"),
        (lambda: kit.Grid(3, 3, holes=lambda file, rank: True), "number of cells must be"),
        (lambda: kit.Grid(3, 3, letters="ab"), "3 files need 3 small letters"),
        (lambda: kit.Grid(3, 3, letters="aab"), "3 files need 3 small letters"),
        (lambda: kit.Grid(3, 3, names=lambda file, rank: str(file)), "once each"),
        (lambda: kit.Grid(3, 3, names=lambda file, rank: 3 * rank + file), "cannot name a cell"),
        (lambda: kit.Hexagon(14), "side must be"),
        (lambda: kit.Grid(3, 2).none.turned(kit.Grid(3, 2).all), "does not come onto itself"),
    ],
)
def test_a_bad_board_says_why(make, words):
    with pytest.raises((ag.GameError, ValueError), match=words):
        make()
