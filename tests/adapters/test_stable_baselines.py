"""The manual's recipe. PyTorch is large, so only ``nox -s stable_baselines`` installs it."""

import pytest

from tests.support.processes import ROOT, python

pytest.importorskip("sb3_contrib", reason="see nox -s stable_baselines")


def test_it_learns_to_beat_a_random_player_alike_in_one_process_and_in_several():
    runs = [
        python(ROOT / "examples" / "stable_baselines.py", 5_000, *where)
        for where in ([], ["processes"])
    ]
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 2
    assert runs[0].stdout == runs[1].stdout
    assert float(runs[0].stdout.split()[-1]) > 0.3  # chance gives 0, give or take 0.07
