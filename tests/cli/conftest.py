import io
import json
import shlex
from types import SimpleNamespace

import pytest

from abstract_games.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder, with the given lines typed as they are asked for."""
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)

    def command(line, *typed, typing=None):
        lines = iter(typed) if typing is None else typing
        keyboard = io.StringIO()
        keyboard.readline = lambda *_: next((f"{each}\n" for each in lines), "")
        monkeypatch.setattr("sys.stdin", keyboard)
        code = main(shlex.split(line))
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err, json=lambda: json.loads(out))

    return command


@pytest.fixture
def interpreted(monkeypatch):
    """Searches run in Python, which for a few iterations is far quicker than compiling."""
    monkeypatch.setattr("abstract_games.accelerating.machine_code_obstacle", lambda: "a test")
