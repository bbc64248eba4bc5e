"""A game that is given as file.py:Class, and perft by first move."""

import sys
from pathlib import Path

import pytest

import abstract_games as ag

SOURCE = """
from abstract_games.games.highrise import Highrise

print("imported")
number = 7

class Huts(Highrise):
    sites = 4
    height = 4

class Broken(Huts):
    def __init__(self):
        raise RuntimeError("not today")
"""


@pytest.fixture
def own(run, monkeypatch):
    Path("designs").mkdir()
    Path("designs/huts.py").write_text(SOURCE)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield "designs/huts.py:Huts"
    for module in ("huts", "designs", "designs.huts"):
        sys.modules.pop(module, None)


@pytest.mark.parametrize("name", ["designs/huts.py:Huts", "designs.huts:Huts"])
def test_a_class_is_a_game_for_the_length_of_the_command(run, own, name):
    shown = run(f"show {name} --rules movement-only,blocks=9 --moves +3 --json").json()
    assert (shown["game"], shown["position"]) == ("huts", "./././x 8,9 2 reply 0")
    assert "huts" not in ag.available()


def test_workers_play_it(run, own):
    line = f"match {own} random random --games 4 --seed 1 --json"
    alone, together = run(line), run(f"{line} --workers 2")
    assert (alone.code, together.code) == (0, 0)
    assert alone.json()["wins"] == together.json()["wins"]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("designs/huts.py", "name the game's class too, as in designs/huts.py:MyGame"),
        ("designs/huts.py:Sheds", "has no attribute 'Sheds'"),
        ("designs/sheds.py:Huts", "No such file"),
        ("designs/huts.py:number", "must be a game's class"),
        ("designs/huts.py:Broken", "not today"),
        ("builtins:dict", "makes no game"),
        ("designs/huts.py:Huts --rules sites=5", "huts has no parameter named 'sites'"),
    ],
)
def test_what_gives_no_game_says_why(run, own, name, why):
    done = run(f"show {name}")
    assert done.code == 1
    assert why in done.err
    assert "huts" not in ag.available()


def test_the_library_never_imports_what_a_name_says(own):
    with pytest.raises(ag.UnknownGameError):
        ag.load(own)
    assert "huts" not in sys.modules


def test_divide_counts_the_turns_that_begin_with_each_move(run):
    assert run("perft connect-four 2 --rules columns=4 --divide").out.splitlines() == [
        *(f"{column}: 4" for column in "abcd"),
        "total: 16",
    ]
    found = run("perft highrise 1 --rules online --moves +g --divide --json").json()
    assert found["count"] == sum(found["divide"].values()) == 1661  # a tenth of 16,610
    assert (found["divide"]["+1"], found["divide"]["g-1"]) == (1, 166)  # 165 builds, or a pass
    assert run("perft boop 0 --divide").code == 2


def test_its_games_are_played_resumed_replayed_and_reviewed(run, own, interpreted):
    run(f"play {own} --rules blocks=9 --second human --save saved.game", "+g", "quit")
    assert "no game named 'huts'" in run("replay saved.game").err
    run(f"play {own} --resume saved.game --save more.game", "swap", "quit")
    (replayed,) = run(f"replay more.game --game {own} --json").json()
    assert (replayed["rules"], replayed["moves"]) == ("standard,blocks=9", ["+g", "swap"])
    assert run(f"analyse more.game --game {own} --iterations 5").code == 0
    assert run(f"analyse {own} --iterations 5 --json").json()["game"] == "huts"


def test_the_page_offers_it(run, own, monkeypatch):
    offered = []
    monkeypatch.setattr("abstract_games.web.serve", lambda **_: offered.extend(ag.available()))
    assert run(f"serve {own}").code == 0
    assert {"huts", "boop"} <= set(offered)
    assert "no game named 'sheds'" in run("serve sheds").err
