"""Runs the examples in the README and the manual: Python, doctests and terminal sessions."""

import doctest
import gc
import linecache
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from types import ModuleType

import pytest
from sybil import Sybil
from sybil.parsers.myst import CodeBlockParser, PythonCodeBlockParser

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

gc.set_threshold(100_000)  # at its usual pace, collecting garbage is a tenth of the tests' time


def pytest_collection_finish():
    gc.freeze()  # all that is imported by now stays, and need not be looked at again


def run_session(example):
    """Each ``$`` line must succeed, and print the lines below it, if any are shown."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, expected in re.findall(
        r"^\$ (.*)\n((?:[^$].*\n|\n)*)", example.parsed, re.MULTILINE
    ):
        done = subprocess.run(
            command,
            shell=True,
            input="",
            capture_output=True,
            text=True,
            env=os.environ | {"PATH": path},
        )
        assert done.returncode == 0, done.stderr
        if expected.strip():
            assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), done.stdout


def share_classes(namespace):
    """Let pickle find the classes that a page defines."""
    namespace["__name__"] = "__test__"
    module = sys.modules["__test__"] = ModuleType("__test__")

    def find(name):
        if name not in namespace:
            raise AttributeError(name)
        return namespace[name]

    module.__getattr__ = find


@pytest.fixture(scope="module")
def with_the_page_as_source(request):
    """The kit compiles a rule from its source, so a page must read as the Python in it."""
    lines, is_code = [], False
    for line in request.path.read_text(encoding="utf-8").splitlines(keepends=True):
        is_code &= not line.startswith(("```", ">>>"))
        lines.append(line if is_code else "\n")
        is_code |= line.startswith("```python")
    linecache.cache[str(request.path)] = (0, None, lines, str(request.path))


@pytest.fixture(scope="module")
def in_a_folder_with_the_sample():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("examples").mkdir()
        shutil.copy(Path(__file__).parent / "examples" / "sample.game", "examples")
        yield


pytest_collect_file = Sybil(
    parsers=[
        PythonCodeBlockParser(doctest_optionflags=FLAGS),
        CodeBlockParser("console", run_session),
    ],
    patterns=["README.md", "docs/*.md"],
    setup=share_classes,
    fixtures=["in_a_folder_with_the_sample", "with_the_page_as_source"],
).pytest()
