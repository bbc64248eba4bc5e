"""Every script in examples/ runs, and so does every example in a docstring."""

import doctest
import importlib
import pkgutil

import numpy as np
import pytest

import abstract_games as ag
from abstract_games import records
from tests.project import public_api
from tests.support.processes import ROOT, python

EXAMPLES = ROOT / "examples"
RUNS = {
    "balance.py": (["500"], "wrote balance.png"),
    "match.py": (["2"], "Greedy against Mcts"),
    "openspiel_search.py": ([], "returns: "),
    "pettingzoo_loop.py": ([], "gets 1.0"),
    "quickstart.py": ([], "player 1 wins"),
    "replay.py": ([], "game 2: highrise"),
    "self_play.py": (["highrise", "1"], "examples to self_play.npz"),
}


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*.py")))
def test_the_script_runs(name, tmp_path):
    arguments, expected = RUNS[name]
    done = python(EXAMPLES / name, *arguments, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert expected in done.stdout
    if name == "match.py":
        assert len(list(records.read(tmp_path / "match.game"))) == 2
    if name == "self_play.py":
        check_training_data(np.load(tmp_path / "self_play.npz"))


def check_training_data(data):
    """No policy may name a site that its own observation shows as completed."""
    game = ag.load("highrise")
    assert np.allclose(data["policy"].sum(axis=1), 1)
    assert set(data["result"]) == {-1, 1}
    for observation, policy in zip(data["observation"], data["policy"], strict=True):
        completed = {
            site for site, row in zip("g123456789", observation, strict=True) if row[20:22].any()
        }
        assert not completed & set(
            "".join(str(game.move_at(action)) for action in policy.nonzero()[0])
        )


def test_the_docstrings_examples():
    names = {path.rpartition(".")[2]: value for path, value in public_api.public_objects()} | {
        "ag": ag
    }
    modules = [
        ag,
        *(
            importlib.import_module(each.name)
            for each in pkgutil.walk_packages(ag.__path__, "abstract_games.")
        ),
    ]
    results = [doctest.testmod(module, globs=names | vars(module)) for module in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 30
