"""An outcome that depends on repetition, in every tool, against a naive model."""

import copy
import pickle
import random
from collections import Counter
from operator import attrgetter

import numpy as np
import pytest

import abstract_games as ag
from abstract_games import adapters, agents, batch, kit, records
from abstract_games.batch import gumbel, pasts, trees
from abstract_games.compiler.machine.drivers import compiled
from abstract_games.core.kernel import result_of
from abstract_games.kit import past
from abstract_games.testing import LawViolation
from tests.support.chases import Forgetful, Superko, Threefold, model_of
from tests.support.laws import check_briefly
from tests.support.scale import SCALE

THERE_AND_BACK = "a1-a2 c2-c1 a2-a1 c1-c2"
# One move before the start stands for the third time, or some arrangement for the second.
ON_THE_BRINK = {Threefold: f"{THERE_AND_BACK} a1-a2 c2-c1 a2-a1", Superko: "a1-a2 c2-c1 a2-a1"}

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=[Threefold, Superko])
def game(request):
    return request.param()


@pytest.fixture
def brink(game):
    return ag.play(game, ON_THE_BRINK[type(game)])


def lockstep(game, seed):
    """The states of a random game that avoids captures, each with the model's."""
    rng, state, model = random.Random(seed), game.initial_state(), model_of(game)
    while True:
        yield state, model
        if not (moves := model.legal_moves()):
            return
        quiet = [it for it in moves if model.apply(it).states[-1].position.quiet]
        move = rng.choice(quiet if quiet and rng.random() < 0.9 else moves)
        state, model = state.apply(move), model.apply(move)


@pytest.mark.parametrize("form", [lambda it: it, kit.Game.as_written, batch.accelerated])
def test_states_end_when_the_model_does(game, form, monkeypatch):
    monkeypatch.setattr(past, "_MOST_RECENT", 3)
    reasons = Counter()
    for seed in range(16):
        for state, model in lockstep(form(game), seed):
            assert (state.outcome, state.legal_moves()) == (model.outcome, model.legal_moves())
        reasons[state.outcome.reason] += 1
    assert reasons["threefold"] + reasons["repeated"] > 5


def test_states_compare_by_their_past_and_positions_do_not():
    game = Threefold()
    once, bare = ag.play(game, THERE_AND_BACK), game.parse_state("1oo/xx1 1 4")
    assert (once.position == bare.position, once == bare, bare != once) == (True, False, True)
    assert game.parse_state(game.format_state(once)) == game.without_past(once) == bare
    assert (len(game.past(once)), game.past(bare)) == (4, ())
    twins = pickle.loads(pickle.dumps(once)), copy.deepcopy(once), ag.play(game, THERE_AND_BACK)
    assert {once, *twins, game.state(once.position, reversed(game.past(once)))} == {once}
    assert all(ag.play(game, THERE_AND_BACK, each).outcome for each in twins)
    assert ag.play(game, THERE_AND_BACK, bare).outcome is None


def test_an_irreversible_move_ends_the_past():
    game = Threefold()
    assert ag.play(game, f"{THERE_AND_BACK} b1-b2") == ag.play(game, "b1-b2")


def test_the_repeating_move_is_explained_and_nothing_follows_it(game, brink):
    move = game.parse_move("c1-c2")
    assert str(brink.apply(move).outcome.reason) in str(brink.explain(move)[-1])
    with pytest.raises(ag.IllegalMoveError, match="the game is over"):
        ag.play(game, "c1-c2 a1-a2", brink)


def test_a_record_reads_back_and_starts_with_no_past(game, brink):
    record = records.Record(game, f"{ON_THE_BRINK[type(game)]} c1-c2")
    (read,) = records.loads(records.dumps(record), games=[game])
    assert read.final_state == record.final_state
    assert read.final_state.outcome
    late = records.Record(game, "c1-c2", start=brink)
    assert (late.start, late.final_state.outcome) == (game.without_past(brink), None)


def test_perft_counts_as_the_model_does(game, brink):
    model = model_of(game, ON_THE_BRINK[type(game)])
    assert batch.perft(game, brink, 4) == (count := ag.perft(model, 4)) == ag.perft(brink, 4)
    assert count < ag.perft(model.states[-1], 4)


def chances(model, moves):
    """Of each result of random play: player 1's win, player 2's, a draw, or none in time."""
    if model.outcome or not moves:
        winner = model.outcome and model.outcome.winner
        return np.eye(4)[winner.value - 1 if winner else 2 if model.outcome else 3]
    return np.mean([chances(model.apply(it), moves - 1) for it in model.legal_moves()], axis=0)


def test_playouts_end_as_often_as_the_model_says(game, brink):
    found = batch.playouts(game, brink, games=100_000, seed=0, max_moves=4)
    counts = found.first_wins, found.second_wins, found.draws, found.unfinished
    expected = chances(model_of(game, ON_THE_BRINK[type(game)]), 4)
    assert np.array(counts) / 100_000 == pytest.approx(expected, abs=0.006)
    assert batch.playouts(game, games=2000, seed=0, max_moves=10**12).unfinished == 0


def test_an_array_plays_as_its_states_do(game, brink):
    rng = np.random.default_rng(0)
    states = [game.initial_state(), brink] * 20
    array, endings = batch.StateArray(game, states), Counter()
    for step in range(40):
        actions, where = array.random_actions(step), ~array.finished & (rng.random(40) < 0.8)
        array = array.apply(actions, where=where)
        for row in np.flatnonzero(where):
            states[row] = states[row].apply(game.move_at(int(actions[row])))
        assert list(array) == states
        assert array.finished.tolist() == [each.outcome is not None for each in states]
        assert array == batch.StateArray(game, states)
        if step % 3 == 0:
            endings.update(each.outcome.reason for each in states if each.outcome)
            start = brink if step % 2 else game.initial_state()
            array, states = (
                array.restart_finished(start),
                [start if it.outcome else it for it in states],
            )
            array = batch.StateArray.concatenate([array[25:], array[list(range(25))]])
            states = states[25:] + states[:25]
    assert endings["threefold"] + endings["repeated"] > 10


def test_an_array_keeps_its_pasts_in_a_file_and_a_pickle(game, brink, tmp_path):
    states = [brink, game.initial_state(), ag.play(game, "c1-c2", brink)]
    array = batch.StateArray(game, states)
    array.save(tmp_path / "states.npz")
    for twin in (
        batch.StateArray.load(tmp_path / "states.npz", game),
        pickle.loads(pickle.dumps(array)),
    ):
        assert (list(twin), twin.finished.tolist()) == (states, [False, False, True])
    assert array[:1] != batch.StateArray(game, [game.without_past(brink)])
    with np.load(tmp_path / "states.npz") as arrays:
        np.savez(tmp_path / "cut.npz", **{**arrays, "pasts": arrays["pasts"][1:]})
    with pytest.raises(ag.GameError, match="past_lengths do not fit"):
        batch.StateArray.load(tmp_path / "cut.npz", game)


def value_of(model, moves):
    """For player 1, under best play, where a game that is not over in time counts as even."""
    if model.outcome or not moves:
        winner = model.outcome and model.outcome.winner
        return 0 if winner is None else 1 if winner is ag.Player.FIRST else -1
    best = max if model.to_move is ag.Player.FIRST else min
    return best(value_of(model.apply(move), moves - 1) for move in model.legal_moves())


def test_the_solver_and_the_search_prove_what_the_model_does():
    game, decided_by_the_past = Superko(), 0
    values = {ag.Player.FIRST: 1, ag.Player.SECOND: -1, None: 0}
    for seed in range(6 * SCALE):
        for state, model in list(lockstep(game, seed))[-4:-1]:
            value = value_of(model, 4)
            for backend in "python", "compiled":
                assert values[agents.solve(game, state, 4, backend=backend).winner] == value
            decided_by_the_past += value != value_of(model.states[-1], 4)
            exact = agents.solve(game, state, 100).winner
            for each in agents.Mcts(0, iterations=3000).analyse(game, state).moves:
                end = ag.play(game, each.line, state).outcome
                winner = agents.solve(game, state.apply(each.move), 100).winner
                assert each.proven in (None, "win" if winner is state.to_move else "loss")
                assert not each.proven or end.winner is winner
            assert exact is not None
    assert decided_by_the_past > 2


def test_the_batched_search_meets_repetitions_in_its_tree_and_before_it(game, monkeypatch):
    """Each leaf's result must be that of the state which the same actions lead to."""
    roots = [state for seed in range(6) for state, _ in lockstep(game, seed) if not state.outcome]
    nodes, reasons = [[root] for root in roots], Counter()

    def checking(tree, simulation, status, *rest):
        for row, states in enumerate(nodes if simulation else ()):
            state, action = states[tree.parents[row]], int(tree.actions[row])
            states.append(state if action < 0 else state.apply(game.move_at(action)))
            assert status[1, row] == result_of(states[-1].outcome)
            reasons[states[-1].outcome and states[-1].outcome.reason] += 1
        return compiled(trees.make_grow, game)(tree, simulation, status, *rest)

    def even(observations, mask):
        return np.zeros(mask.shape), np.zeros(len(mask))

    monkeypatch.setattr(
        gumbel,
        "compiled",
        lambda make, it: checking if make is trees.make_grow else compiled(make, it),
    )
    batch.search(batch.StateArray(game, roots), even, simulations=80, seed=0, considered=2)
    assert reasons["threefold"] + reasons["repeated"] > 50


def test_an_adapter_keeps_the_past_of_its_start(game, brink):
    env = adapters.pettingzoo.env(game)
    env.reset(options={"position": brink})
    env.step(game.action_index(game.parse_move("c1-c2")))
    assert env.last()[2]


@pytest.mark.skipif(SCALE == 1, reason="compiling the trainer is slow: see nox -s long")
def test_an_evaluation_can_be_learned():
    game = Superko()
    evaluation = agents.train(game, positions=1000, seed=0, games=0).evaluation
    assert 0 <= evaluation.evaluate(game, ag.play(game, "a1-a2")) <= 1


def test_the_laws_hold(game):
    assert {"history", "compiling", "kernel", "symmetry"} <= {*check_briefly(game).ran}


class Hasty(Threefold):
    def is_irreversible(self, p):
        return p.quiet % 2 == 0


def test_a_move_that_is_not_irreversible_after_all_breaks_a_law(monkeypatch):
    monkeypatch.setenv("ABSTRACT_GAMES_NO_COMPILE", "1")
    with pytest.raises(LawViolation, match=r"'history' is broken: .* comes back"):
        check_briefly(Hasty())


@pytest.mark.parametrize(
    ("name", "fault", "words"),
    [
        ("compared", lambda found: (found[0], ~found[1]), "irreversibility"),
        ("Pasts.after", lambda found: found._replace(lengths=found.lengths * 0), "apart"),
    ],
)
def test_compiled_code_that_keeps_another_past_breaks_a_law(monkeypatch, name, fault, words):
    honest = attrgetter(name)(pasts)
    monkeypatch.setattr(f"{pasts.__name__}.{name}", lambda *given: fault(honest(*given)))
    with pytest.raises(LawViolation, match=f"'kernel' is broken.*{words}"):
        check_briefly(Threefold())


def test_mistakes_are_named():
    class Misspelt(Threefold):
        ignored_in_repetition = ("qiuet",)

    class Talkative(Threefold):
        def outcome_of_repetition(self, p, times):
            return "draw"

    with pytest.raises(TypeError, match="qiuet"):
        Misspelt().initial_state()
    with pytest.raises(TypeError, match=r"outcome_of_repetition.*return an ag.Outcome"):
        ag.play(Talkative(), THERE_AND_BACK)
    with pytest.raises(ag.InvalidStateError, match="has no history"):
        Forgetful().state(Forgetful().start(), [Forgetful().start()])
