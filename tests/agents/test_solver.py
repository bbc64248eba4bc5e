"""The solver, against plain recursion."""

import os
import random
import signal
import threading
from functools import cache
from itertools import islice

import pytest

import abstract_games as ag
from abstract_games import kit
from abstract_games.agents import Solution, solve
from abstract_games.games.connect_four import ConnectFour
from abstract_games.kit.solving import bit_images
from abstract_games.search.solving import prover, transpositions, window_prover, windows
from tests.support import toys
from tests.support.mazes import Mazes, MazeState
from tests.support.positions import set_up_at_random
from tests.support.processes import output_of, without
from tests.support.scale import SCALE
from tests.support.solving import any_memory  # noqa: F401
from tests.support.toys import Heap

FIRST, SECOND = ag.Player
both_backends = pytest.mark.parametrize("backend", ["python", "compiled"])


def turn_ends(state):
    seen, waiting = {state}, [state]
    while waiting:
        current = waiting.pop()
        for after in map(current.apply, current.legal_moves()):
            if after.outcome or after.to_move is not state.to_move:
                yield after
            elif after not in seen:
                seen.add(after)
                waiting.append(after)


@cache
def score_range(state, turns):
    """The least and the most that the first player scores, if what is unfinished may go any way."""
    if state.outcome:
        return ({FIRST: 1, None: 0.5, SECOND: 0}[state.outcome.winner],) * 2
    ranges = [score_range(after, turns - 1) for after in turn_ends(state)] if turns else []
    best = max if state.to_move is FIRST else min
    return tuple(map(best, zip(*ranges, strict=True))) or (0, 1)


@pytest.fixture(autouse=True)
def _forget():
    yield
    score_range.cache_clear()


def winner_within(state, turns):
    return {(1, 1): FIRST, (0, 0): SECOND}.get(score_range(state, turns))


def check_solution(game, state, turns, backend="auto"):
    solution = solve(game, state, turns, backend=backend)
    assert solution.winner is winner_within(state, turns)
    assert not solution.timed_out
    if solution.drawn:  # a transposition may show it sooner than plain recursion does
        assert any(score_range(state, depth) == (0.5, 0.5) for depth in range(turns, 60))
    else:
        assert score_range(state, turns) != (0.5, 0.5)
    if not solution.winner:
        assert (solution.line, solution.turns) == ((), None)
        assert solution.drawn or solution.searched == turns
        return solution

    left = solution.turns
    assert not left or winner_within(state, left - 1) is None
    for move in solution.line:
        mover, state = state.to_move, state.apply(move)
        if state.outcome or state.to_move is not mover:  # the win now takes exactly one turn less
            left -= 1
            assert winner_within(state, left) is solution.winner
            assert not left or winner_within(state, left - 1) is None
    assert (left, state.outcome.winner) == (0, solution.winner)
    return solution


def affordable_turns(state):
    """How deep plain recursion can go in some thousands of states."""
    layer = [state]
    for depth in range(4):
        layer = list(islice((after for each in layer for after in turn_ends(each)), 3000))
        if len(layer) == 3000:
            return depth
    return 4


def test_it_agrees_with_plain_recursion(default_game):
    rng, found = random.Random(0), []
    while len(found) < 25 * SCALE or not {None, 1} <= set(found):
        state = set_up_at_random(default_game, rng)
        if state.outcome is None and (turns := affordable_turns(state)):
            solution = check_solution(default_game, state, turns, "compiled")
            assert solve(default_game, state, turns, backend="python") == solution
            found.append(solution.turns)


@pytest.mark.parametrize("kind", [toys.HeapState, toys.AgainState, toys.DrawnState])
def test_it_solves_games_of_eleven_members(kind):
    for size in range(11):
        for turns in range(7):
            check_solution(Heap(kind, size), kind(size), turns)


@both_backends
@pytest.mark.parametrize("cramped", [False, True])
def test_cycles_draws_and_looping_turns(backend, cramped, monkeypatch):
    if cramped:
        monkeypatch.setattr(prover, "_MOST_REMEMBERED", 8)
        monkeypatch.setattr(transpositions, "_FIRST_ENTRIES", 2)
        monkeypatch.setattr(transpositions, "MOST_BYTES", 500)
    found = [
        check_solution(Mazes(), MazeState((maze, 40, 0)), turns, backend)
        for maze in range(300 * SCALE)
        for turns in (2, 9)
    ]
    assert {each.turns for each in found} >= {None, 1, 2, 3, 4, 5}
    assert sum(each.drawn and each.searched > 1 for each in found) > 10
    assert sum(each.searched == 9 for each in found) > 5


class Room(kit.Position):
    maze: int
    room: int


class Door(kit.Move):
    name: str


class KitMazes(kit.Game[Room, Door]):
    """Full of cycles, draws and turns of several moves, with a hint that is nonsense."""

    board = kit.Row("abc")

    def start(self):
        return Room(maze=0, room=0)

    def limits(self):
        return {"maze": 16_000}

    def moves(self):
        yield kit.cell_moves(Door, self.may_enter, self.enter)

    def scrambled(self, p, salt):
        number = (p.maze * 7919 + p.room * 104_729 + salt * 1_299_709) % 1_000_003
        return number * number * 31 % 1_000_003 // 7

    def may_enter(self, p):
        yield kit.Rule("no-door", "there is none", self.board.up_to(self.scrambled(p, 12) % 3))

    def enter(self, p, door):
        after = kit.replace(p, room=self.scrambled(p, door.index) % 40)
        return after if self.scrambled(p, 5 + door.index) % 4 == 0 else after.end_turn()

    def outcome(self, p):
        ending = self.scrambled(p, 11) % 20
        if ending > 4 or p.room == 0:
            return None
        return ag.Outcome((FIRST, FIRST, SECOND, SECOND, None)[ending], "way-out")

    def solver_hint(self, p):
        return (self.scrambled(p, 13) - 70_000) * 10**9


@pytest.mark.usefixtures("any_memory")
def test_null_windows_among_cycles_draws_and_looping_turns():
    game, found = KitMazes(), []
    for maze in range(150 * SCALE):
        state = game.state(Room(maze=maze, room=0))
        for turns in (2, 9):
            found.append(check_solution(game, state, turns, "compiled"))
            assert found[-1].line == solve(game, state, turns, backend="python").line
    assert {each.turns for each in found} >= {None, 1, 2, 3, 4, 5}
    assert sum(each.drawn for each in found) > 10
    assert sum(each.searched == 9 and not each.drawn for each in found) > 5


@pytest.mark.parametrize(
    ("name", "rules", "moves"),
    [("connect-four", "columns=4,rows=4", "a d a d"), ("kalah", "pits=3,seeds=3", "a")],
)
@pytest.mark.usefixtures("any_memory")
def test_null_windows_to_the_end_of_a_game(name, rules, moves):
    game, rng = ag.load(name, rules), random.Random(0)
    for _ in range(8 * SCALE):
        state = ag.play(game, moves)
        while state.outcome is None:
            expected = solve(game, state, 40, backend="python")
            assert solve(game, state, 40, threads=3) == expected
            state = state.apply(rng.choice(state.legal_moves()))


def test_symmetric_positions_are_searched_once(monkeypatch):
    def steps(most_asymmetry):
        monkeypatch.setattr(window_prover, "_MOST_ASYMMETRY", most_asymmetry)
        search = window_prover.WindowRules(game, for_margin=False).prover(threads=1)
        assert search.needed((FIRST, False), game.initial_state(), 16) == prover.NEVER
        return search._memories[0].notes[windows.STEPS]

    game = ag.load("connect-four", columns=4, rows=4)
    monkeypatch.setattr(window_prover, "_SLICES_ALONE", 0)
    assert steps(0) < 0.75 * steps(-1)


class Piles(kit.Position):
    discs: kit.Cells
    stacks: kit.Stacks
    seeds: kit.Counts
    count: int


class Piling(kit.Game[Piles, Door]):
    """It has each kind of field that a symmetry moves, each in several words."""

    board = kit.Grid(9, 9)
    symmetric_under = ("mirror", "quarter-turn")

    def start(self):
        board = self.board
        return Piles(discs=board.none, stacks=board.stacks(32), seeds=board.counts(), count=0)

    def moves(self):
        yield kit.cell_moves(Door, lambda _: (), self.pile)

    def pile(self, p, cell):
        stacks, seeds = p.stacks.added(cell, 2, mine=True), p.seeds.added(cell, 11)
        return Piles(discs=p.discs | cell, stacks=stacks, seeds=seeds, count=p.count + 1).end_turn()

    def outcome(self, p):
        return None


def test_bit_images_are_the_games_symmetries():
    def bits(state):
        words = game.pack(state)[:-2]
        return {at for at in range(64 * len(words)) if words[at // 64] >> at % 64 & 1}

    game = Piling()
    state = ag.play(game, "a1 b1 b1 i9 c8 h7 b1")
    for symmetry, images in zip(game.symmetries[1:], bit_images(game), strict=True):
        assert {images[at] for at in bits(state)} == bits(symmetry.transform_state(state))


def test_a_variant_may_have_broken_the_symmetry_that_it_inherits():
    class Lopsided(ConnectFour):
        def may_drop(self, p):
            yield from super().may_drop(p)
            yield kit.Rule("closed", "that column is closed", ~self.board.file(0))

    assert bit_images(ConnectFour())
    assert not bit_images(Lopsided())


def test_the_manuals_position_is_won_in_seven_turns():
    game = ag.load("boop")
    state = game.parse_state("6/5C/3C1c/2k3/2Cc1c/K5 0,4 0,4 1 place")
    assert solve(game, state, 6) == Solution(None, (), None)
    line = tuple(map(game.parse_move, ["Cb1", "Cd5", "Cd1", "Cf1", "Ce3", "Ca1", "Cf3"]))
    assert solve(game, state, 7) == Solution(FIRST, line, 7)


def test_the_line_has_the_longest_defence():
    assert solve(Heap(), toys.HeapState(21), 11).turns == 11
    assert solve(Heap(), toys.HeapState(21), 10) == Solution(None, (), None)
    assert solve(Heap(toys.DitheringState), toys.DitheringState(4), 9).line[0] == 1


def test_it_goes_as_deep_as_it_allows():
    class OneAtATime(toys.HeapState):
        def legal_moves(self):
            return (1,)

    search = prover.PythonProver(Heap(OneAtATime))
    assert search.needed((SECOND, False), OneAtATime(500), 500) == 500


def test_a_draw_is_not_an_open_position_and_endless_play_is_no_draw():
    game, state = Heap(toys.DrawnState), toys.DrawnState(9)
    assert solve(game, state, 2) == Solution(None, (), None)
    drawn = solve(game, state, 500)
    assert drawn == Solution(None, (), None, drawn=True) != Solution(None, (), None)
    assert drawn.searched <= 9
    endless = solve(Heap(toys.EndlessState), toys.EndlessState(9), 100)
    assert (endless.winner, endless.drawn, endless.searched) == (None, False, 100)


@both_backends
def test_the_time_limit(backend):
    game, depths = ag.load("boop"), []
    solution = solve(
        game,
        game.initial_state(),
        500,
        seconds=0.05,
        backend=backend,
        progress=lambda done, turns: depths.append((done, turns)),
    )
    assert (solution.winner, solution.drawn, solution.timed_out) == (None, False, True)
    assert solution.searched == max(depths, default=(0,))[0] < 30
    assert depths == [(depth, 500) for depth in range(len(depths))]


def test_the_table_stays_within_its_limit(monkeypatch):
    monkeypatch.setattr(transpositions, "MOST_BYTES", 100_000)
    game = ag.load("connect-four", columns=6, rows=4)
    search = window_prover.WindowRules(game, for_margin=False).prover(threads=2)
    assert search.needed((SECOND, False), game.initial_state(), 24) == 24
    assert 50_000 < search._memories[0].table.nbytes <= 100_000


def test_a_winner_is_kept_when_the_time_runs_out_in_the_line(monkeypatch):
    needed = prover.PythonProver.needed
    proven = []

    def until_proven(self, goal, state, turns):
        if proven:
            raise prover.OutOfTime
        bound = needed(self, goal, state, turns)
        proven.extend([True] * (state.heap == 5 and bound <= turns))
        return bound

    monkeypatch.setattr(prover.PythonProver, "needed", until_proven)
    solution = solve(Heap(), toys.HeapState(5), 9, seconds=100)
    assert (solution.winner, solution.turns, solution.timed_out) == (FIRST, 3, True)


@pytest.mark.parametrize(("backend", "threads"), [("python", 1), ("compiled", 1), ("compiled", 2)])
def test_ctrl_c_stops_it(backend, threads):
    game, before = ag.load("boop"), threading.active_count()
    timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            solve(
                game,
                game.initial_state(),
                500,
                seconds=60,
                backend=backend,
                threads=threads,
                progress=lambda done, _: done or timer.start(),
            )
        timer.join()
        assert threading.active_count() <= before
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)


def test_it_needs_no_numba():
    script = """
import abstract_games as ag
from abstract_games.agents import solve
game = ag.load("boop")
state = game.parse_state("6/6/6/1cc3/6/6 8,0 5,1 1 place")
print(solve(game, state, 3).turns)
try:
    solve(game, state, 3, backend="compiled")
except ag.MissingExtraError:
    print("refused")
"""
    assert output_of(without("numba", "numpy") + script).split() == ["2", "refused"]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"turns": 501}, ValueError, "at most 500"),
        ({"turns": 2.0}, TypeError, "whole number"),
        ({"turns": 2, "seconds": 0}, ValueError, "seconds"),
        ({"turns": 2, "seconds": float("nan")}, ValueError, "seconds"),
        ({"turns": 2, "threads": 0}, ValueError, "threads"),
        ({"turns": 2, "backend": "fast"}, ValueError, "backend"),
        ({"turns": 2, "backend": "compiled"}, ag.MissingAbilityError, "kernel"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        solve(Heap(), toys.HeapState(5), **arguments)
