"""Grids of other shapes and names, and parts of them that turn."""

import pytest

import abstract_games as ag
from abstract_games import kit
from tests.support.laws import check_briefly


def test_a_hexagon_has_six_equal_sides():
    board = kit.Hexagon(3)
    sides = ["a1 b1 c1", "c1 d2 e3", "e3 e4 e5", "c5 d5 e5", "a3 b4 c5", "a1 a2 a3"]
    assert (len(board), list(map(str, board.sides))) == (19, sides)
    assert board.corners == board.cells("a1 c1 e3 e5 c5 a3")
    assert board.cell("c3").neighbours() == board.cells("b2 c2 b3 d3 c4 d4")
    assert board.lines(board.cells("a1 b2 c3 b4 d2"), 3) == board.cells("a1 b2 c3")
    assert [side.turned(board.all) for side in board.sides] == [*board.sides[1:], board.sides[0]]
    assert "c3" not in kit.Hexagon(3, holes="c3").names


def test_cells_can_have_names_of_their_own():
    board = kit.Grid(
        8,
        8,
        holes=lambda file, rank: (file + rank) % 2 == 1,
        names=lambda file, rank: str(4 * rank + 4 - file // 2),
    )
    assert (len(board), board.at(6, 0).name, board.at(0, 0).name) == (32, "1", "4")
    assert board.cell("11").neighbours() == board.cells("7 8 15 16")
    assert board.between(board.cell("11"), board.cell("18")) == board.cell("15")
    assert not board.between(board.cell("1"), board.cell("2"))
    with pytest.raises(IndexError, match="has a hole there"):
        board.at(1, 0)


def test_boards_differ_by_their_holes_and_neighbours():
    assert kit.Grid(3, 3, holes="b2") == kit.Grid(3, 3, holes=lambda *at: at == (1, 1))
    assert kit.Grid(3, 3, holes="b2") != kit.Grid(3, 3) != kit.Grid(3, 3, diagonals=False)


@pytest.mark.parametrize(
    ("first_rank", "turns", "image"),
    [("bottom", 1, "b3"), ("bottom", -1, "d1"), ("bottom", 2, "d3"), ("top", 1, "d1")],
)
def test_a_part_turns_clockwise_as_it_is_drawn(first_rank, turns, image):
    board = kit.Grid(5, 4, first_rank=first_rank)
    part = board.where(lambda file, rank: 1 <= file <= 3 and rank <= 2)
    corner, outside, image = board.cell("b1"), board.cell("e4"), board.cell(image)
    assert (corner | outside).turned(part, turns) == image | outside
    counts, stacks = board.counts(1, on=outside), board.stacks(3).added(outside, 1, mine=True)

    def piled(cell):
        return counts.added(cell, 127), stacks.added(cell, 2, mine=True).added(cell, 1, mine=False)

    assert tuple(each.turned(part, turns) for each in piled(corner)) == piled(image)


class Marbles(kit.Position):
    marks = ("last",)

    mine: kit.Cells
    theirs: kit.Cells
    last: kit.Cells
    wear: kit.Counts


class Put(kit.Move):
    cell: str


class Whirl(kit.Game[Marbles, Put]):
    """Put a marble on the board, whose lower left quarter then turns. Three in a line win."""

    board = kit.Grid(4, 4, holes="c3", diagonals=False)
    quarter = board.cells("a1 b1 a2 b2")

    def start(self):
        none = self.board.none
        return Marbles(mine=none, theirs=none, last=none, wear=self.board.counts())

    def moves(self):
        yield kit.cell_moves(Put, self.may_put, self.put)

    def may_put(self, p):
        yield kit.Rule("taken", "that cell is taken", p.empty)

    def put(self, p, cell):
        p = kit.replace(p, mine=p.mine | cell, last=cell, wear=p.wear.added(cell, 1))
        return p.turned(self.quarter).end_turn()

    def outcome(self, p):
        if self.board.has_line(p.theirs, 3):
            return ag.Outcome(p.mover.opponent, "line")
        return None if p.empty else ag.Outcome(None, "board-full")


def test_a_game_with_a_hole_and_a_turning_part_obeys_every_law():
    game = Whirl()
    p, cells = ag.play(game, "a1 d4 b1").position, game.board.cells
    assert (p.theirs, p.mine, p.last) == (cells("a1 b1"), cells("d4"), cells("a1"))
    assert p.wear.occupied == p.occupied
    assert check_briefly(game).skipped.keys() <= {"evaluation", "margin", "history"}
