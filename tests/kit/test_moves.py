"""Rays, moves along them, pairs on large boards, and what each kind of move can be given."""

import random

import pytest

import abstract_games as ag
from abstract_games import batch, kit
from tests.support.laws import check_briefly

KNIGHTS_LEAPS = [kit.Direction(1, 2), kit.Direction(-2, 1), kit.Direction(-1, -2)]


class Stones(kit.Position):
    mine: kit.Cells
    theirs: kit.Cells


class Go(kit.Move):
    source: str
    target: str


class Marked(kit.Move):
    mark: str
    where: str
    further: str = ""

    def __str__(self):
        return self.mark + self.where + self.further


def walk(board, source, direction, longest):
    file, rank = board.coordinates(source)
    places = {board.coordinates(cell): cell for cell in board.all}
    for steps in range(1, (longest or 99) + 1):
        place = file + steps * direction.files, rank + steps * direction.ranks
        if place not in places:
            return
        yield places[place]


@pytest.mark.parametrize(
    "board", [kit.Grid(5, 4), kit.Grid(9, 9, holes="e5 a2"), kit.Hexagon(3), kit.Grid(1, 3)]
)
@pytest.mark.parametrize("longest", [None, 1, 2])
def test_rays_reach_what_a_walk_does(board, longest):
    rng, directions = random.Random(0), [*board.directions, *KNIGHTS_LEAPS]
    rays = kit.Rays(board, directions[:3], longest=longest)
    rays |= kit.Rays(board, directions[3:], longest=longest)
    for source in board.all:
        blockers = board.cells(cell.name for cell in board.all if rng.random() < 0.3)
        whole = reached = board.none
        for direction in directions:
            passed = board.none
            for target in walk(board, source, direction, longest):
                assert rays.passed(source, target) == passed
                reached |= board.none if passed & blockers else target
                passed |= target
            whole |= passed
        assert (rays.reach(source), rays.reach(source, blockers)) == (whole, reached)
        assert rays.pairs & source.to(board.all) == source.to(whole)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: kit.Rays(kit.Row("abc"), [kit.EAST]), TypeError, "only a grid"),
        (lambda: kit.Rays(kit.Grid(3, 3), kit.EAST), TypeError, "a list of kit.Direction"),
        (lambda: kit.Rays(kit.Grid(3, 3), [kit.Direction(0, 0)]), ValueError, "leads nowhere"),
        (lambda: kit.Rays(kit.Grid(3, 3), [kit.EAST], longest=0), ValueError, "longest"),
        (lambda: kit.Rays(kit.Grid(3, 3), []) | kit.Rays(kit.Grid(3, 4), []), ValueError, "boards"),
        (lambda: kit.ray_moves(Go, id, id, id, along=[kit.EAST]), TypeError, "kit.Rays"),
    ],
)
def test_wrong_rays_are_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


class Rooks(kit.Game[Stones, Go]):
    """Slide a rook up to three squares, but never into a corner. A capture wins."""

    board = kit.Grid(9, 9, diagonals=False)
    rays = kit.Rays(board, board.directions, longest=3)
    ever = board.all.to(~board.cells("a1 i1 a9 i9"))
    symmetric_under = ("mirror", "quarter-turn")

    def start(self):
        return Stones(mine=self.board.cells("a1 e1 h2"), theirs=self.board.cells("i9 e9 b8"))

    def moves(self):
        yield kit.ray_moves(
            Go, self.may_lift, self.may_land, self.go, along=self.rays, among=self.ever
        )

    def may_lift(self, p):
        yield kit.Rule("not-yours", "that is not yours", p.mine)

    def may_land(self, p, source):
        yield kit.Rule("own-piece", "that is yours", ~p.mine)

    def go(self, p, source, target):
        return p.without(target).moved(source, target).end_turn()

    def outcome(self, p):
        return (
            None if len(p.mine) == 3 and self.can_move(p) else ag.Outcome(p.mover.opponent, "won")
        )


class PairedRooks(Rooks):
    """The same, by pairs."""

    def moves(self):
        yield kit.pair_moves(Go, self.may_go, self.go, among=self.ever & self.rays.pairs)

    def may_go(self, p):
        yield kit.Rule("not-yours", "that is not yours", p.mine.to(self.board.all))
        yield kit.Rule("own-piece", "that is yours", self.board.all.to(~p.mine) & self.rays.pairs)


@pytest.mark.parametrize("game", [Rooks(), PairedRooks()])
def test_only_the_moves_that_can_exist_do_and_they_obey_the_laws(game):
    # Each of 18 lines has 2 * (8 + 7 + 6) moves, and 6 would lead into each corner.
    assert game.action_count == 18 * 42 - 4 * 6
    with pytest.raises(ag.NotationError):
        game.parse_move("b1-a1")
    start = game.initial_state()
    assert list(map(str, start.legal_moves()))[:4] == ["a1-b1", "a1-c1", "a1-d1", "a1-a2"]
    assert start.clicks(game.parse_move("e1-e4")) == ("e1", "e4")
    with pytest.raises(ag.IllegalMoveError, match="not yours"):
        start.apply(game.parse_move("e9-e8"))
    with pytest.raises(ag.IllegalMoveError, match="that is yours"):
        ag.play(game, "a1-c1 e9-e8").apply(game.parse_move("c1-e1"))
    assert check_briefly(game).skipped.keys() <= {"evaluation", "margin", "history"}


def test_rays_and_pairs_give_the_same_games_in_machine_code():
    plain, rng = Rooks().initial_state(), random.Random(0)
    states = [batch.accelerated(game).initial_state() for game in (Rooks(), PairedRooks())]
    while moves := plain.legal_moves():
        assert [state.legal_moves() for state in states] == [moves, moves]
        move = rng.choice(moves)
        plain, *states = (state.apply(move) for state in (plain, *states))
    assert [state.outcome for state in states] == [plain.outcome] * 2


def test_a_random_move_is_fair_among_many_sets():
    game = Rooks()
    states = batch.StateArray.initial(game, 6000)
    drawn = states.random_actions(seed=0).tolist()
    legal = list(map(game.action_index, game.initial_state().legal_moves()))
    assert sorted(set(drawn)) == legal
    assert min(map(drawn.count, legal)) > 0.75 * len(drawn) / len(legal)


def test_too_many_pairs_are_refused_with_advice():
    class Everywhere(PairedRooks):
        board = kit.Grid(19, 19)

        def moves(self):
            yield kit.pair_moves(Go, self.may_go, self.go)

    with pytest.raises(TypeError, match="over 16,384 moves: leave out"):
        Everywhere().initial_state()


def test_the_conditions_on_targets_must_allow_cells():
    class Careless(Rooks):
        def may_land(self, p, source):
            yield kit.Rule("own-piece", "that is yours", source.to(p.empty))

    with pytest.raises(TypeError, match="own-piece must allow True, False or Cells"):
        Careless().initial_state()


class Given(kit.Game[Stones, Marked]):
    """Each kind of move comes twice, and does something else for a y than for an n."""

    board = kit.Grid(3, 2)

    def start(self):
        return Stones(mine=self.board.cells("a1 c1"), theirs=self.board.none)

    def moves(self):
        left = self.board.file(0)
        for mark in "yn":
            yield kit.step_moves(Marked, self.may_step, self.step, kit.NORTH, mark, on=left)
            yield kit.column_moves(Marked, self.may, self.fill, mark)
            yield kit.single_move(Marked(mark, ""), self.may, self.wait, mark)

    def may(self, p, mark):
        yield kit.Rule("needs-two", "a y needs two stones", mark == "n" or len(p.mine) == 2)

    def may_step(self, p, mark, direction):
        yield from self.may(p, mark)
        yield kit.Rule("blocked", "that is taken", p.mine & p.empty.step(direction.times(-1)))

    def step(self, p, mark, source, target):
        return self.wait(p.moved(source, target), mark)

    def fill(self, p, mark, cells):
        return self.wait(kit.replace(p, mine=p.mine | cells & p.empty), mark)

    def wait(self, p, mark):
        return p.end_turn() if mark == "y" else p

    def outcome(self, p):
        return None if p.empty else ag.Outcome(None, "full")


@pytest.mark.parametrize("form", [lambda game: game, batch.accelerated])
def test_every_kind_of_move_takes_given_values(form):
    game = form(Given())
    start = game.initial_state()
    movers = {str(move): start.apply(move).to_move.value for move in start.legal_moves()}
    assert movers == {
        **dict.fromkeys(["ya1a2", "ya", "yb", "yc", "y"], 2),
        **dict.fromkeys(["na1a2", "na", "nb", "nc", "n"], 1),
    }
    assert list(map(str, ag.play(game, "y").legal_moves())) == ["na", "nb", "nc", "n"]
