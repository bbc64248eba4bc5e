"""Learned evaluations: what they compute, their files, and those that games ship."""

import json
import math
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import abstract_games as ag
from abstract_games import games, kit
from abstract_games.agents import Evaluation, Mcts
from abstract_games.compiler.machine.drivers import compiled
from abstract_games.evaluation.compiled import evaluator, make_evaluate
from abstract_games.games.boop import Boop
from tests.support.processes import output_of, without

SHIPPED = sorted(Path(games.__file__).with_name("weights").iterdir())
BOOP = SHIPPED[0].with_name("boop.json")
each_shipped = pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)


def game_of(path):
    evaluation = Evaluation.load(path)
    return ag.load(evaluation.game, evaluation.rules)


def unfinished_states(game, count):
    rng, state = random.Random(0), game.initial_state()
    for _ in range(count):
        yield state
        state = state.apply(rng.choice(state.legal_moves()))
        state = game.initial_state() if state.outcome else state


def as_the_manual_says(data, observation, seat):
    """The first player's score, worked out naively from a file's JSON."""
    total = 0
    for each in data["filters"]:
        weights = np.array(each["weights"][seat])
        for view in each["views"]:
            sums, before = weights[0], 0
            for entry, level in zip(view, each["levels"], strict=True):
                if observation[entry]:
                    sums = sums + weights[before + min(observation[entry], level)]
                before += level
            total = total + np.maximum(sums, 0)
    first, second, third = data["scales"]
    units = np.maximum(np.array([1, *total * first]) @ data["hidden"] * second, 0)
    score = 1 / (1 + math.exp(-third * np.dot([1, *units], data["output"])))
    return 1 - score if seat else score


@each_shipped
def test_a_game_judges_by_its_small_file(path):
    game, data = game_of(path), json.loads(path.read_text())
    assert path.stat().st_size < 1_000_000
    if "filters" not in data:
        assert not hasattr(game, "evaluate")
        return
    for state in unfinished_states(game, 60):
        expected = as_the_manual_says(data, game.observe(state), state.to_move.value - 1)
        assert game.evaluate(state) == pytest.approx(expected, abs=1e-9)


def evaluating_driver(kernel, _size):
    return make_evaluate(kernel)


def test_compiled_code_agrees_in_whatever_order_it_meets_positions(default_game):
    game, path = default_game, BOOP.with_stem(default_game.name)
    evaluate, memory = compiled(evaluating_driver, game), evaluator(Evaluation.load(path))
    states = list(unfinished_states(game, 150))
    for state in states + random.Random(0).sample(states, 150):
        assert evaluate(game.pack(state), memory) == pytest.approx(game.evaluate(state), abs=1e-4)


def test_it_needs_no_extra_and_is_not_read_until_used():
    script = (
        "import abstract_games as ag; game = ag.load('boop'); game.initial_state().legal_moves()\n"
        "print('abstract_games.evaluation.file' in sys.modules)\n"
        "print(game.evaluate(game.parse_state('6/6/6/6/6/C1C3 0,6 8,0 1 place')) > 0.9)"
    )
    assert output_of(without("numpy", "numba") + script).split() == ["False", "True"]


def test_it_survives_a_file_and_a_pickle(tmp_path):
    evaluation, game = Evaluation.load(BOOP), Boop()
    score = evaluation.evaluate(game, game.initial_state())
    evaluation.save(tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == BOOP.read_bytes()
    assert {pickle.loads(pickle.dumps(evaluation))} == {evaluation}
    assert pickle.loads(pickle.dumps(game.evaluate))(game.initial_state()) == score


def test_a_file_of_version_one_judges_as_it_did(tmp_path):
    data, game = json.loads(BOOP.read_text()) | {"version": 1}, Boop()
    del data["policy"]
    (tmp_path / "old.json").write_text(json.dumps(data))
    old, start = Evaluation.load(tmp_path / "old.json"), game.initial_state()
    assert (old.has_value, old.has_policy) == (True, False)
    assert old.evaluate(game, start) == game.evaluate(start)
    assert Mcts(iterations=9, evaluation=old).analyse(game, start).iterations == 9


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_reads_the_same(encoding, tmp_path):
    text = json.dumps(json.loads(BOOP.read_text()), indent=1, sort_keys=True)
    (tmp_path / "saved.json").write_text(text, encoding, newline="\r\n")
    assert Evaluation.load(tmp_path / "saved.json") == Evaluation.load(BOOP)


@pytest.mark.parametrize("backend", ["python", "compiled"])
@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["game"], "hex", r"learned for hex \(standard\), not for boop \(standard\)"),
        (["rules"], "size=7", r"learned for boop \(size=7\), not for boop \(standard\)"),
        (["observation", "version"], 2, "train it again"),
        (["observation", "shape"], [10, 7, 7], "train it again"),
    ],
)
def test_it_is_refused_for_another_game(keys, value, cause, backend, tmp_path):
    other, game = Evaluation.load(with_part(keys, value, tmp_path)), Boop()
    with pytest.raises(ag.GameError, match=cause):
        Mcts(iterations=1, evaluation=other, backend=backend).choose(game, game.initial_state())
    with pytest.raises(ag.GameError, match=cause):
        other.evaluate(game, game.initial_state())


def test_a_state_of_another_game_is_refused():
    with pytest.raises(ag.InvalidStateError):
        Boop().evaluate(ag.load("hex").initial_state())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (BOOP.read_bytes()[:5000], "cut off"),
        (pickle.dumps({}), "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[1, 2]", "not an evaluation"),
        (b" " * (17 << 20), "at most 16 MB"),
    ],
    ids=["empty", "cut", "pickle", "deep", "other", "long"],
)
def test_a_file_that_is_no_evaluation_is_named(content, cause, tmp_path):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(ag.GameError, match=rf"bad\.json: .*{cause}"):
        Evaluation.load(tmp_path / "bad.json")


def with_part(keys, value, folder):
    data = part = json.loads(BOOP.read_text())
    for key in keys[:-1]:
        part = part[key]
    part[keys[-1]] = value
    (folder / "changed.json").write_text(json.dumps(data))
    return folder / "changed.json"


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["version"], 3, "has version 3, and this release reads versions up to 2"),
        (["observation"], {}, "lacks 'shape'"),
        (["observation", "shape"], [1000, 1000], "at most 8 axes and 65536 entries"),
        (["filters"], [], "from 1 to 64 views"),
        (["filters", 0, "views", 0, 0], 360, "views must hold whole numbers from 0 to 359"),
        (["filters", 0, "weights", 0, 0], [32767] * 32, "add up to more than"),
        (["filters", 0, "weights", 1], [], "weights must have"),
        (["hidden", 3, 3], 0.5, "hidden must hold whole numbers"),
        (["scales", 0], math.nan, "scales must be"),
    ],
)
def test_damage_is_described(keys, value, cause, tmp_path):
    with pytest.raises(ag.GameError, match=cause):
        Evaluation.load(with_part(keys, value, tmp_path))


@pytest.mark.parametrize("value", [None, "text", {"a": 1}, [[]], -1], ids=repr)
def test_no_part_of_a_file_goes_unchecked(value, tmp_path):
    parts = [[key] for key in ("observation", "filters", "hidden", "output", "scales")]
    parts += [["filters", 0, key] for key in ("views", "levels", "weights")]
    for keys in [*parts, ["filters", 0], ["observation", "shape"]]:
        with pytest.raises(ag.GameError, match="damaged"):
            Evaluation.load(with_part(keys, value, tmp_path))


def test_weights_are_inherited_only_by_the_same_game():
    class Small(Boop):
        board = kit.Grid(5, 5)

    class Described(Boop):
        def describe(self):
            return ["Cats on a bed."]

    start = Boop().initial_state()
    assert not hasattr(Small(), "evaluate")
    assert Described().evaluate(start) == Boop().evaluate(start)


def test_a_game_whose_file_is_missing_is_told_and_still_plays():
    class Untrained(type(ag.load("hex"))):
        evaluate = kit.Learned({"standard,size=3": "weights/untrained.json"})

    game = Untrained(size=3)
    with pytest.warns(RuntimeWarning, match=r"untrained\.json is missing"):
        assert not hasattr(game, "evaluate")
    assert Mcts(iterations=5, backend="python").analyse(game, game.initial_state()).iterations == 5


def test_a_game_that_names_another_games_file_is_told():
    class Mistaken(type(ag.load("hex"))):
        evaluate = kit.Learned({"standard": str(BOOP)})

    game = Mistaken()
    with pytest.raises(ag.GameError, match="learned for boop"):
        game.evaluate(game.initial_state())
    with pytest.raises(ag.GameError, match="learned for boop"):
        Mcts(iterations=1).choose(game, game.initial_state())
