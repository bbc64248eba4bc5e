"""The search: its proofs, its numbers, its memory of a game and its budgets."""

import copy
import pickle
import random
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import attrs
import pytest

import abstract_games as ag
from abstract_games.agents import Analysis, Level, Mcts, RandomAgent, RatedMove, solve
from abstract_games.core.clocks import TimeLeft
from abstract_games.search.tree.history import Memory
from abstract_games.search.tree.swapping import offers_swap, swap_in
from tests.support import toys
from tests.support.mazes import Mazes, MazeState, winners
from tests.support.positions import random_game, set_up_at_random
from tests.support.scale import SCALE
from tests.support.toys import Heap

both_backends = pytest.mark.parametrize("backend", ["python", "compiled"])
both_judges = pytest.mark.parametrize("use_evaluation", [True, False])


def can_win_this_turn(state):
    return any(end.outcome and end.outcome.winner is state.to_move for _, end in ag.turns(state))


def test_a_random_agent_follows_its_seed():
    def choices(seed):
        agent, game = RandomAgent(seed=seed), ag.load("boop")
        return [agent.choose(game, game.initial_state()) for _ in range(20)]

    assert choices(0) == choices(0) != choices(1)


@both_backends
@both_judges
def test_a_seed_and_iterations_give_the_same_analysis(default_game, backend, use_evaluation):
    def analysis(seed):
        agent = Mcts(seed=seed, iterations=20, backend=backend, use_evaluation=use_evaluation)
        return agent.analyse(default_game, state)

    state = random_game(default_game, 0)[1][8]
    first = analysis(0)
    assert first == analysis(0) != analysis(1)
    assert {each.move for each in first.moves} == set(state.legal_moves())
    assert (first.iterations, first.backend) == (20, backend)
    assert sum(each.visits for each in first.moves) == 19  # the first iteration is the root's own
    assert all(0 <= each.value <= 1 for each in first.moves)
    agent = Mcts(seed=0, iterations=20, backend=backend, use_evaluation=use_evaluation)
    assert agent.choose(default_game, state) == first.best.move
    assert sum(each.visits for each in agent.analyse(default_game, state).moves) == 19


def self_play(game, state, agents, most_moves):
    states = [state]
    while states[-1].outcome is None and len(states) <= most_moves:
        state = states[-1]
        states.append(state.apply(agents[state.to_move.value - 1].choose(game, state)))
    return states


def test_a_seed_and_iterations_give_the_same_game(default_game):
    def played(seed):
        agents = [Mcts(seed + seat, iterations=60) for seat in (0, 1)]
        return self_play(default_game, default_game.initial_state(), agents, 60)

    assert played(0) == played(0) != played(2)


def test_a_win_within_the_turn_is_never_missed(game):
    check_wins_within_the_turn(game, "python")


def test_nor_is_one_missed_by_compiled_code(default_game):
    check_wins_within_the_turn(default_game, "compiled")


def check_wins_within_the_turn(game, backend):
    rng, wins = random.Random(1), 0
    while wins < 12 * SCALE:
        state = set_up_at_random(game, rng)
        mover, agent = state.to_move, Mcts(iterations=1, backend=backend)
        if state.outcome is None and game.may_end_this_turn(state) and can_win_this_turn(state):
            wins += 1
            while state.outcome is None:
                assert state.to_move is mover
                state = state.apply(agent.choose(game, state))
            assert state.outcome.winner is mover


def test_proofs_agree_with_the_theory_of_the_game():
    """A heap is lost for the mover exactly when it is a multiple of 4."""
    for size in (*range(1, 14), 60, 61):  # without transpositions, 60 would take years
        analysis = Mcts(0, iterations=10**5).analyse(Heap(), toys.HeapState(size))
        assert analysis.best.proven == ("win" if size % 4 else "loss")
        for each in analysis.moves:
            assert each.proven in (None, "loss" if (size - each.move) % 4 else "win")


def checked_proofs(state, analysis, found):
    """How many of the moves are proven, once each is known to be right."""
    names = {state.to_move: "win", state.to_move.opponent: "loss", None: "draw"}
    for each in analysis.moves:
        assert each.proven in (None, names[found.get(state.apply(each.move))])
        assert each.value == {"win": 1, "loss": 0, "draw": 0.5}.get(each.proven, each.value)
        assert 0 <= each.value <= 1
    return sum(each.proven is not None for each in analysis.moves)


@both_backends
@both_judges
def test_proofs_are_true_in_games_with_cycles_draws_and_double_moves(backend, use_evaluation):
    game, wins, proven_wins = Mazes(), 0, 0
    for maze in range(80 * SCALE):
        state = MazeState((maze, 25, 0))
        agent = Mcts(maze, iterations=300, backend=backend, use_evaluation=use_evaluation)
        found, analysis = winners(state), agent.analyse(game, state)
        checked_proofs(state, analysis, found)
        for each in analysis.moves:
            end = ag.play(game, each.line, state)
            assert each.line[0] == each.move
            if each.proven in ("win", "loss"):
                assert (end.outcome.winner is state.to_move) == (each.proven == "win")
        wins += found.get(state) is state.to_move
        proven_wins += analysis.best.proven == "win"
    assert proven_wins > 0.8 * wins > 10


@both_backends
@both_judges
def test_a_full_graph_is_pruned_and_its_proofs_stay_true(backend, use_evaluation):
    game, proofs = Mazes(), 0
    for maze in range(12):
        state = MazeState((maze, 1000, 0))
        found = winners(state)
        agent = Mcts(
            0, iterations=600, backend=backend, max_nodes=1000, use_evaluation=use_evaluation
        )
        proofs += checked_proofs(state, agent.analyse(game, state), found)
    assert proofs > 3
    game = ag.load("boop")
    agent = Mcts(0, iterations=150, backend=backend, max_nodes=1000, use_evaluation=use_evaluation)
    analysis = agent.analyse(game, game.initial_state())
    assert sum(each.visits for each in analysis.moves) == 149
    for each in analysis.moves:
        ag.play(game, each.line)


@both_backends
def test_a_proven_win_is_brought_home_against_any_defence(backend):
    game, games = Mazes(), 0
    for maze in range(150):
        state = MazeState((maze, 60, 0))
        best = Mcts(0, iterations=200, backend=backend).analyse(game, state).best
        if best.proven == "win" and len(best.line) > 2:
            games += 1
            agents = [Mcts(0, iterations=200, backend=backend), RandomAgent(maze)]
            agents = agents if state.to_move is ag.Player.FIRST else agents[::-1]
            assert self_play(game, state, agents, 60)[-1].outcome.winner is state.to_move
    assert games > 5


def test_an_endless_game_is_even_and_nothing_in_it_is_proven():
    analysis = Mcts(0, iterations=50).analyse(Heap(toys.EndlessState), toys.EndlessState(9))
    assert analysis.best.value == pytest.approx(0.5, abs=0.01)
    assert not any(each.proven for each in analysis.moves)
    drawn = Mcts(0, iterations=999).analyse(Heap(toys.DrawnState), toys.DrawnState(5))
    assert drawn.best.proven == "draw"


def test_memory_stays_within_its_cap():
    game = ag.load("boop")
    agent = Mcts(0, iterations=30_000, backend="compiled", max_nodes=100_000)
    Mcts(iterations=1).choose(game, game.initial_state())
    tracemalloc.start()
    agent.analyse(game, game.initial_state())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 100_000 * 32 < peak < 100_000 * 80  # unpruned, there would be ten times as many moves


@both_backends
@pytest.mark.parametrize("iterations", [1, 2000])
def test_a_move_that_loses_at_once_is_rated_so_however_little_it_was_searched(backend, iterations):
    game = ag.load("boop")
    state = game.parse_state("1cK1c1/5K/2C3/4C1/c1c1C1/2cKc1 1,1 0,2 2 place")
    analysis = Mcts(0, iterations=iterations, backend=backend).analyse(game, state)
    losing = [each for each in analysis.moves if can_win_this_turn(state.apply(each.move))]
    assert "Ce4" in [str(each.move) for each in losing]
    assert {(each.proven, each.value) for each in losing} == {("loss", 0)}
    assert iterations == 1 or all(each.visits or each.proven for each in analysis.moves)
    assert analysis.iterations <= iterations


def test_even_one_iteration_sees_the_whole_reply(default_game):
    rng, traps = random.Random(2), 0
    while traps < 3 * SCALE:
        state = set_up_at_random(default_game, rng)
        if not 1 < len(state.legal_moves()) < 40 or can_win_this_turn(state):
            continue
        analysis = Mcts(0, iterations=1).analyse(default_game, state)
        for each in analysis.moves:
            after = state.apply(each.move)
            replies = after.to_move is not state.to_move and default_game.may_end_this_turn(after)
            assert each.proven == "loss" or not (replies and can_win_this_turn(after))
            assert each.value <= analysis.best.value
        lost = [each.proven == "loss" for each in analysis.moves]
        assert lost == sorted(lost)
        traps += lost[-1] and not lost[0]


@attrs.frozen
class Shuttle:
    """Move 1 shuttles between two rooms. Move 2 enters a long corridor to the end."""

    room: int = 0
    to_move: ag.Player = ag.Player.FIRST

    @property
    def outcome(self):
        return ag.Outcome(None, "end") if self.room >= 1000 else None

    def legal_moves(self):
        return () if self.outcome else (1, 2) if self.room < 2 else (2,)

    def apply(self, move):
        room = 1 - self.room if move == 1 else self.room + 2
        return Shuttle(room, self.to_move.opponent)


@attrs.frozen
class Shuttling(Heap):
    """Leaving is worth this much to whoever does it."""

    leaving: float = 0.5

    def parse_state(self, text):
        room, mover = map(int, text.split())
        return Shuttle(room, ag.Player(mover))

    def format_state(self, state):
        return f"{state.room} {state.to_move.value}"

    def evaluate(self, state):
        if state.room < 2:
            return 0.9 if state.to_move is ag.Player.SECOND else 0.1  # shuttling looks fine
        return self.leaving if state.room % 2 == 0 else 1 - self.leaving


def moves_before_leaving(leaving, agents):
    states = self_play(Shuttling(leaving=leaving), Shuttle(), agents, 150)
    return sum(state.room < 2 for state in states) - 1


def test_the_side_that_is_ahead_does_not_repeat():
    assert moves_before_leaving(0.6, [Mcts(0, iterations=30), Mcts(1, iterations=30)]) == 0


@pytest.mark.parametrize("shared", [False, True])
def test_players_who_both_like_a_repetition_give_way_in_the_end(shared):
    def agents():
        first = Mcts(0, iterations=30)
        return [first, first if shared else Mcts(1, iterations=30)]

    assert 2 < moves_before_leaving(0.4, agents()) < moves_before_leaving(0.2, agents()) < 60


def test_a_new_agent_can_be_told_the_history():
    game, there, back = Shuttling(leaving=0.3), Shuttle(), Shuttle().apply(1)
    assert Mcts(0, iterations=30).choose(game, there) == 1
    assert Mcts(0, iterations=30).choose(game, there, history=[there, back] * 20) == 2
    with pytest.raises(ag.InvalidStateError):
        Mcts(iterations=1).choose(game, there, history=["0 1"])


def test_a_second_game_is_no_repetition_of_the_first():
    memory, start = Memory(), toys.HeapState(9)
    for state in (start, toys.HeapState(5), toys.HeapState(2)):
        assert memory.history(state) == []
        memory.note(state, state.apply(1))
    assert memory.history(start) == []
    memory.note(start, start.apply(1))
    assert memory.history(start) == []


@pytest.mark.parametrize(
    "position",
    [
        "6/1k4/3K1k/6/1k3K/6 6,0 5,0 1 place",
        "1k4/2c1K1/6/2C3/4k1/6 4,2 3,2 1 place",
        "3C2/4c1/CK4/c1C1kc/c5/3C2 2,1 2,1 1 place",
    ],
)
def test_games_of_boop_end_from_positions_that_invite_a_cycle(position):
    game, agents = ag.load("boop"), [Mcts(0, iterations=300), Mcts(1, iterations=300)]
    assert self_play(game, game.parse_state(position), agents, 300)[-1].outcome


def test_choosing_builds_on_the_last_search():
    """Fifteen iterations cannot prove a heap of 30, but they add up."""
    judged = set()

    class Watched(Heap):
        def evaluate(self, state):
            judged.add(state.heap)
            return 0.5

    agent = Mcts(0, iterations=15)
    agent.choose(Watched(), toys.HeapState(30))
    assert min(judged) > 1
    assert [agent.choose(Watched(), toys.HeapState(30)) for _ in range(40)][-10:] == [2] * 10
    assert min(judged) == 1


@pytest.mark.parametrize("value", [-3.0, 7.0, float("nan")])
def test_an_evaluation_out_of_range_is_reported_and_never_shown(value):
    class Wild(Heap):
        def evaluate(self, state):
            return value

    with pytest.warns(RuntimeWarning, match="not from 0 to 1"):
        analysis = Mcts(0, iterations=5).analyse(Wild(), toys.HeapState(50))
    assert all(0 <= each.value <= 1 for each in analysis.moves)


@both_backends
def test_a_search_can_be_stopped(backend):
    game, calls = ag.load("boop"), count()
    agent = Mcts(0, seconds=1e6, backend=backend, stop=lambda: next(calls) >= 3)
    analysis = agent.analyse(game, game.initial_state())
    assert 1 < analysis.iterations < 1000
    assert len(analysis.moves) == 36
    capped = Mcts(0, iterations=10**15, max_seconds=0.01, backend=backend)
    assert capped.choose(game, game.initial_state()) in game.initial_state().legal_moves()


def test_threads_may_share_an_agent_and_one_can_stop_them():
    game, started, stop = ag.load("boop"), threading.Barrier(3), threading.Event()
    agent, state = Mcts(0, seconds=1e6, stop=stop.is_set), game.initial_state()

    def think(_):
        started.wait()
        return agent.choose(game, state)

    with ThreadPoolExecutor(2) as pool:
        moves = pool.map(think, range(2))
        started.wait()
        threading.Timer(0.1, stop.set).start()
        assert set(moves) <= set(state.legal_moves())


@both_backends
def test_an_agent_that_has_played_can_be_copied_and_can_change_games(backend):
    agent = Mcts(0, iterations=10, backend=backend)
    for game in (ag.load("boop"), ag.load("highrise"), Mazes()):
        state = game.initial_state()
        agent.choose(game, state)
        twins = pickle.loads(pickle.dumps(agent)), copy.deepcopy(agent), agent
        assert len({each.analyse(game, state) for each in twins}) == 1


def test_a_time_budget_ends_with_a_legal_move(default_game):
    state = default_game.initial_state()
    for seconds in (1e-9, 0.05):
        assert Mcts(seconds=seconds).choose(default_game, state) in state.legal_moves()


@pytest.fixture
def seconds_taken(monkeypatch):
    """By an agent for one move, on a clock that ticks for each state that is judged."""
    now = 0.0

    class Ticking(Heap):
        def evaluate(self, state):
            nonlocal now
            now += 0.01
            return state.heap % 7 / 70 + 0.45

    monkeypatch.setattr("time.perf_counter", lambda: now)
    monkeypatch.setattr("abstract_games.search.tree.searcher._LONGEST_SLICE", 10)

    def taken(agent):
        started = now
        agent.choose(Ticking(size=10**6), toys.HeapState(10**6))
        return pytest.approx(now - started, rel=0.1)

    return taken


def test_time_is_kept(seconds_taken):
    for seconds in range(2, 12):
        assert seconds_taken(Mcts(0, seconds=seconds)) == seconds


@pytest.mark.parametrize(
    ("agent", "limit", "expected"),
    [
        (Mcts(0), 10, 8),
        (Mcts(0, seconds=2), 10, 2),
        (Mcts(0, seconds=20), 10, 8),
        (Mcts(0, iterations=10**9), 10, 8),
        (Level(8, 0), 2.5, 2),
        (Level(8, 0), 10, 3),
    ],
    ids=repr,
)
def test_a_clock_and_a_budget_both_hold(agent, limit, expected, seconds_taken):
    agent.set_time_left(TimeLeft(move_limit=limit))  # of which a search takes four fifths
    assert seconds_taken(agent) == expected


def test_a_clock_counts_for_one_move(seconds_taken):
    agent = Mcts(0, seconds=9)
    agent.set_time_left(TimeLeft(move_limit=5))
    assert (seconds_taken(agent), seconds_taken(agent)) == (4, 9)


@pytest.mark.parametrize(
    "arguments",
    [
        {"seconds": 1, "iterations": 1},
        {"seconds": 0},
        {"seconds": float("nan")},
        {"seconds": "1"},
        {"iterations": 0},
        {"backend": "gpu"},
        {"seed": 0.1},
        {"max_nodes": 0},
        {"max_seconds": 1},
        {"max_seconds": 0, "iterations": 1},
        {"evaluation": 3},
        {"evaluation": "any.json", "use_evaluation": False},
        {"stop": threading.Event()},
    ],
    ids=" ".join,
)
def test_bad_settings_are_named(arguments):
    with pytest.raises((TypeError, ValueError), match=next(iter(arguments))):
        Mcts(**arguments)


@pytest.mark.parametrize("agent", [RandomAgent(), Mcts(iterations=1)], ids=repr)
def test_a_finished_game_has_no_move_to_choose(agent):
    with pytest.raises(ag.GameError, match="the game is over"):
        agent.choose(Heap(), toys.HeapState(0))


@both_backends
def test_a_lost_game_is_defended_for_as_long_as_it_can_be(backend):
    game = ag.load("connect-four")
    state = ag.play(game, "f f g b c g e c e d b e b g c a a a f g f b b c g g b d")
    best = Mcts(0, iterations=40_000, backend=backend).analyse(game, state).best
    assert (best.proven, len(best.line)) == ("loss", 12)
    assert solve(game, state.apply(best.move), 11, backend=backend).turns == 11


@both_backends
def test_proven_play_takes_as_many_turns_as_the_solvers(backend):
    game, lengths = Mazes(), []
    for maze in range(150 * SCALE):
        state = MazeState((maze, 60, 0))
        best = Mcts(0, iterations=500, backend=backend).analyse(game, state).best
        if best.proven in ("win", "loss"):
            exact, after = solve(game, state, 60, backend="python"), state.apply(best.move)
            ended_turn = after.to_move is not state.to_move or after.outcome is not None
            assert solve(game, after, 60, backend="python").turns == exact.turns - ended_turn
            lengths.append(exact.turns)
    assert sum(turns > 2 for turns in lengths) > 5


def test_a_strong_opening_is_swapped_a_weak_one_hardly_ever_and_the_opener_knows_it():
    game = ag.load("hex", size=7)

    def answers(moves):
        state = ag.play(game, moves)
        return [str(Mcts(seed, iterations=3000).choose(game, state)) for seed in range(10)]

    assert answers("d4").count("swap") == 10
    assert answers("a1").count("swap") <= 1
    assert not {*answers("")} & {"d4", "c4", "e4", "d3", "d5", "c5", "e3"}  # the centre's seven


def test_the_swap_is_recognised_in_each_game_that_has_one():
    for game in map(ag.load, ("hex", "highrise")):
        start = game.initial_state()
        assert offers_swap(game, start)
        assert str(swap_in(game, start.apply(start.legal_moves()[-1]))) == "swap"
    for game in ag.load("hex", "no-swap"), ag.load("boop"):
        assert not offers_swap(game, game.initial_state())


@pytest.mark.filterwarnings("error")
def test_a_function_replaces_the_games_evaluation():
    game = ag.load("boop")
    liked = ag.play(game, "Ka2")
    agent = Mcts(0, iterations=1, evaluation=lambda state: 0.9 if state == liked else 0.2)
    found = agent.analyse(game, game.initial_state())
    assert (str(found.best.move), found.backend) == ("Ka2", "python")
    assert found.best.value == pytest.approx(0.9, abs=0.01)
    with pytest.raises(ValueError, match="needs the backend python"):
        Mcts(evaluation=lambda state: 0.5, backend="compiled")


def test_visits_become_a_training_target():
    def rated(*rows):
        return Analysis(tuple(RatedMove(*row[:2], 0.5, row[2]) for row in rows), 10, "python")

    game = toys.EncodedHeap()  # its moves 1, 2 and 3 have the actions 0, 1 and 2
    unproven = rated((3, 6, None), (1, 2, None), (2, 1, "loss"))
    assert (unproven.visit_counts(game), unproven.policy(game)) == ((2, 1, 6), (0.25, 0, 0.75))
    won = rated((2, 0, "win"), (1, 9, None))
    assert (won.visit_counts(game), won.policy(game)) == ((9, 0, 0), (0, 1, 0))
    assert rated((1, 0, None), (2, 0, None)).policy(game) == (1, 0, 0)
