"""Writing a site. ``tests/browser/test_site.py`` plays on one."""

import json
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.own_game import write_own_game

OWN = "site mygame.py:MyGame --out site"


@pytest.fixture(autouse=True)
def _own_game(run, monkeypatch):
    monkeypatch.setattr("sys.path", [*sys.path])
    write_own_game(Path())
    yield
    for name in ("mygame", "toys"):
        sys.modules.pop(name, None)


def test_a_site_carries_the_files_that_a_game_needs_and_no_others(run):
    done = run(f"{OWN} boop. --include size.txt")
    assert (done.code, done.err) == (0, "")
    assert "of yours: mygame.py, size.txt, toys.py\n" in done.out
    names = zipfile.ZipFile("site/python.zip").namelist()
    assert {name for name in names if "/" not in name} == {"mygame.py", "size.txt", "toys.py"}
    assert json.loads(Path("site/site.json").read_text())["games"] == ["my-game", "boop"]
    assert "exists; give --force" in run("site boop --out site").err


def test_a_plug_in_is_carried_by_its_name_if_it_needs_nothing_from_elsewhere(run, plug_in):
    plug_in("heap", "")
    source = Path("../site/plugged_heap.py")
    source.write_text(Path("toys.py").read_text() + "def entry(rules=None): return Heap()\n")
    assert "of yours: plugged_heap.py\n" in run("site heap --out site").out
    source.write_text("import numpy\n" + source.read_text())
    assert "No module named 'numpy'" in run("site heap --out site --force").err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (OWN, "No such file or directory: 'size.txt'"),
        (f"{OWN} --include ../elsewhere.txt", "not a file in the folder"),
        ("site mygame.py:Other --out site", "no attribute 'Other'"),
        ("site missing.py:MyGame --out site", "No such file"),
        ("site mygame.py:Path --out site", "must be a game's class"),
        ("site nothing --out site", "there is no game"),
        ("site boop --out site --pyodide .", "npm install pyodide@"),
    ],
)
def test_a_site_that_would_not_work_is_not_written(run, line, cause):
    done = run(line)
    assert (done.code, Path("site").exists()) == (1, False)
    assert cause in done.err


def test_a_game_cannot_hide_behind_a_built_in_name(run):
    Path("mygame.py").write_text(Path("mygame.py").read_text().replace("my-game", "boop"))
    assert "boop is taken" in run(f"{OWN} --include size.txt").err


def test_a_copy_of_pyodide_is_checked(run):
    Path("pyodide.mjs").write_text("changed")
    assert "is not that of Pyodide" in run("site boop --out site --pyodide .").err
