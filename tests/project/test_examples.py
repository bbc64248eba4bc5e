"""Every script in examples/ runs, and so does every example in a docstring."""

import doctest
import importlib
import pkgutil

import pytest

import abstract_games as ag
from abstract_games import kit, records
from tests.project import public_api
from tests.support.processes import ROOT, python

EXAMPLES = ROOT / "examples"
TESTED_ELSEWHERE = {"ugi_bot.py", "stable_baselines.py"}  # with the engines, and the adapters
RUNS = {
    "match.py": (["2"], "Greedy against Mcts"),
    "openspiel_search.py": ([], "returns: "),
    "pettingzoo_loop.py": ([], "gets 1.0"),
    "quickstart.py": ([], "player 1 wins"),
    "replay.py": ([], "game 2: highrise"),
    "santorini.py": ([], "player 2 to move"),
    "self_play.py": (["connect-four", "1", "2"], "round 1 against playout search"),
}


@pytest.mark.parametrize(
    "name", sorted({path.name for path in EXAMPLES.glob("*.py")} - TESTED_ELSEWHERE)
)
def test_the_script_runs(name, tmp_path):
    arguments, expected = RUNS[name]
    done = python(EXAMPLES / name, *arguments, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert expected in done.stdout
    if name == "match.py":
        assert len(list(records.read(tmp_path / "match.game"))) == 2


def test_the_docstrings_examples():
    names = {path.rpartition(".")[2]: value for path, value in public_api.public_objects()} | {
        "ag": ag,
        "kit": kit,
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
