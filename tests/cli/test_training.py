"""The command ``train``."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from abstract_games.agents import Evaluation
from tests.support.processes import hear_interrupts


@pytest.fixture(autouse=True)
def heap(plug_in):
    plug_in("heap", "def entry(rules='standard'): return FullHeap()")


def test_it_shows_progress_and_a_result_and_other_commands_use_its_file(run):
    done = run("train heap --positions 3000 --games 10 --seed 5 --out heap.json")
    assert done.code == 0
    assert "100%  learned from" in done.err
    assert "played 10 of 10 games" in done.err
    assert "against playouts in 10 games" in done.out
    assert done.out.endswith("seed: 5\nwrote heap.json\n")

    assert run("analyse heap --iterations 5 --evaluation heap.json").code == 0
    assert run("match heap mcts:5,evaluation=heap.json random --games 2").code == 0
    for line in ("analyse boop --evaluation heap.json", "play boop --evaluation heap.json"):
        refused = run(line)
        assert refused.code == 1
        assert "learned for heap (standard), not for boop" in refused.err


def test_json_is_all_that_it_prints(run):
    result = run("train heap --minutes 0.001 --games 0 --out heap.json --json").json()
    expected = {"game": "heap", "out": "heap.json", "fraction": 1, "match": None}
    assert {key: result[key] for key in expected} == expected


def test_a_file_is_overwritten_only_by_force(run):
    Path("heap.json").write_text("old")
    line = "train heap --positions 1 --games 0 --out heap.json"
    assert "--force" in run(line).err
    assert Path("heap.json").read_text() == "old"
    assert run(f"{line} --force").code == 0
    assert Evaluation.load("heap.json").game == "heap"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train heap", "--out"),
        ("train heap --out a.json --minutes 0", "minutes"),
        ("train heap --out a.json --minutes nan", "minutes"),
        ("train heap --out a.json --minutes 1 --positions 5", "not both"),
        ("train heap --out missing/a.json", "no folder"),
        ("train breakthrough --rules size=3 --out a.json", "size"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(run, line, cause):
    done = run(line)
    assert done.code != 0
    assert cause in done.err
    assert not list(Path().iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="no signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_being_stopped_leaves_the_best_so_far(tmp_path, number):
    arguments = ["train", "heap", "--positions", "400000", "--out", tmp_path / "heap.json"]
    with subprocess.Popen(
        [sys.executable, "-m", "abstract_games", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=hear_interrupts,
    ) as process:
        next(line for line in process.stderr if "learned from" in line)
        process.send_signal(number)
        _, err = process.communicate(timeout=120)
    assert process.returncode == 130
    assert "holds the best so far" in err
    assert Evaluation.load(tmp_path / "heap.json").game == "heap"
