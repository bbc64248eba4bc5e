"""Training by self-play. How strong it makes the search is measured in benchmarks/training.py."""

import itertools
import math
import random
from pathlib import Path

import numpy as np
import pytest

import abstract_games as ag
from abstract_games.agents import Evaluation, Mcts, TrainingInterrupted, train
from abstract_games.evaluation.file import assembled
from abstract_games.learning import trainer
from abstract_games.learning.fitting import Model
from abstract_games.learning.views import filters_for
from tests.support.processes import python, without
from tests.support.toys import FullHeap, Heap, HeapState

GAME = FullHeap()


def briefly(game=GAME, **options):
    return train(game, **{"positions": 3000, "seed": 0, "games": 0} | options)


@pytest.fixture(scope="module")
def taught():
    return briefly(positions=150_000)


def test_it_learns_that_a_multiple_of_four_is_lost(taught):
    for heap, mover in itertools.product(range(1, 17), ag.Player):
        score = taught.evaluation.evaluate(GAME, HeapState(heap, mover))
        first_player_wins = (heap % 4 != 0) == (mover is ag.Player.FIRST)
        assert score == pytest.approx(float(first_player_wins), abs=0.25), (heap, mover)


@pytest.mark.parametrize("backend", ["python", "compiled"])
def test_the_search_plays_by_the_file(taught, backend, tmp_path):
    taught.evaluation.save(tmp_path / "heap.json")
    for heap in (9, 10, 11, 13, 14, 15):
        agent = Mcts(0, iterations=1, evaluation=tmp_path / "heap.json", backend=backend)
        assert agent.choose(GAME, HeapState(heap)) == heap % 4


def test_a_seed_and_positions_give_the_same_evaluation():
    unseeded = briefly(seed=None)
    assert briefly(seed=unseeded.seed).evaluation == unseeded.evaluation
    assert briefly(seed=unseeded.seed + 1).evaluation != unseeded.evaluation


def test_the_file_holds_what_each_report_does(tmp_path):
    out, reports = tmp_path / "heap.json", []

    def note(report):
        assert Evaluation.load(out) == report.evaluation
        reports.append(report)

    result = briefly(positions=8000, out=out, progress=note)
    fractions = [each.fraction for each in reports]
    assert len(reports) > 3
    assert fractions == sorted(set(fractions))
    assert (reports[-1], result.fraction, result.match) == (result, 1, None)
    assert result.positions >= 8000
    assert [path.name for path in tmp_path.iterdir()] == ["heap.json"]


def test_minutes_are_minutes(monkeypatch):
    monkeypatch.setattr("time.perf_counter", itertools.count(step=7).__next__)
    assert briefly(positions=None, minutes=0.5).seconds == 35


def test_it_ends_with_a_match_against_playouts():
    reports = []
    result = briefly(games=4, progress=reports.append)
    assert [len(each.match.games) for each in reports if each.match] == [1, 2, 3, 4]
    assert result.match.names == ("learned", "playouts")
    assert f"scores {result.match.wins / 4:.0%} against playouts in 4 games" in str(result)


@pytest.mark.parametrize("in_the_match", [False, True])
def test_ctrl_c_keeps_the_best_so_far(in_the_match, tmp_path):
    def interrupt(report):
        if report.match or not in_the_match:
            raise KeyboardInterrupt

    with pytest.raises(TrainingInterrupted) as stopped:
        briefly(out=tmp_path / "heap.json", games=2, progress=interrupt)
    assert (stopped.value.result.fraction == 1) == in_the_match
    assert Evaluation.load(tmp_path / "heap.json") == stopped.value.result.evaluation


def test_ctrl_c_before_anything_is_learned_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(trainer.Trainer, "learn", interrupt)
    (tmp_path / "old.json").write_text("old")
    for name in ("old.json", "new.json"):
        with pytest.raises(KeyboardInterrupt) as stopped:
            briefly(out=tmp_path / name)
        assert stopped.type is KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.json": "old"}


def test_a_network_that_has_got_worse_is_not_given_out():
    learner = trainer.Trainer(GAME, 0)
    while learner.positions < 20_000:
        learner.learn(0.5)
    assert learner.candidate() is not None
    learner._model._head[:] = 0
    learner.positions += 50_000
    assert learner.candidate() is None


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="no names for streams")
def test_a_stream_gets_one_evaluation(tmp_path):
    with (tmp_path / "printed").open("wb") as stream:
        result = briefly(out=f"/dev/fd/{stream.fileno()}")
    assert Evaluation.load(tmp_path / "printed") == result.evaluation


def test_a_file_that_cannot_be_written_is_refused_before_the_work(tmp_path, monkeypatch):
    monkeypatch.delattr(trainer, "Trainer")
    with pytest.raises(FileNotFoundError):
        briefly(out=tmp_path / "missing" / "heap.json")


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"minutes": 0}, ValueError, "minutes"),
        ({"minutes": math.nan}, ValueError, "minutes"),
        ({"minutes": math.inf}, ValueError, "minutes"),
        ({"minutes": "1"}, TypeError, "minutes"),
        ({"minutes": True}, TypeError, "minutes"),
        ({"minutes": 1, "positions": 5}, ValueError, "not both"),
        ({"positions": 0}, ValueError, "positions"),
        ({"positions": 1.5}, TypeError, "positions"),
        ({"games": -1}, ValueError, "games"),
        ({"seed": "a"}, TypeError, "seed"),
        ({"progress": True}, TypeError, "progress"),
        ({"value": "no"}, TypeError, "value must be"),
        ({"out": 3}, TypeError, "out must be a path"),
    ],
)
def test_a_bad_argument_is_named(options, error, cause):
    with pytest.raises(error, match=cause):
        train(GAME, **options)


def test_a_game_that_cannot_be_learned_is_told_why():
    with pytest.raises(ag.MissingAbilityError, match="training"):
        briefly(Heap())
    with pytest.raises(ag.GameError, match="over at the start"):
        briefly(FullHeap(size=0))
    with pytest.raises(ag.GameError, match="never change"):
        briefly(FullHeap(size=1))


def test_without_the_extra_it_says_how_to_install_it():
    script = "import abstract_games as ag, abstract_games.agents as a; a.train(ag.load('hex'))"
    assert 'pip install ".[fast]"' in python("-c", without("numba", "numpy") + script).stderr


@pytest.mark.parametrize(
    "name", ["boop", "highrise", "hex:size=4", "nine-mens-morris", "kalah:pits=3"]
)
def test_any_weights_judge_symmetric_states_alike(name):
    game, rng, states = ag.load(*name.split(":")), random.Random(0), []
    while len(states) < 600:
        state = game.initial_state()
        while state.outcome is None:
            states.append(state)
            state = state.apply(rng.choice(state.legal_moves()))
    observations = np.array([game.observe(each) for each in states], np.int8)
    filters = filters_for(game, np.array([game.pack(each) for each in states]), observations)
    network = Model(game, filters, observations.shape[1], np.random.default_rng(0)).network()
    untrained = assembled(game.name, game.rules, game.observation_shape, 1, network)

    sample = rng.sample(states, 30)
    scores = [untrained.evaluate(game, each) for each in sample]
    images = [game.random_symmetry(rng).transform_state(each) for each in sample]
    assert [untrained.evaluate(game, each) for each in images] == scores
    assert len(set(scores)) > 10
