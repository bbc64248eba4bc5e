"""The command ``engine``."""

import pytest

pytestmark = pytest.mark.usefixtures("interpreted")


@pytest.fixture
def answers(run, plug_in):
    plug_in("heap", "def entry(rules=None): return Heap()")
    return lambda *lines: run("engine heap", *lines).out.splitlines()


def test_it_greets_and_answers_queries(answers):
    questions = "query p1turn", "query gameover", "query result"
    said = answers("ugi", "isready", *questions, "position fen 3 1 moves 1 2", *questions)
    assert said[0].startswith("id name abstract-games")
    assert said[2:4] == ["ugiok", "readyok"]
    responses = ["true", "false", "none", "true", "true", "p2win"]
    assert said[4:] == [f"response {each}" for each in responses]


@pytest.mark.parametrize(
    "go", ["go nodes 200", "go movetime 9000", "go p1time 1 p2time 900000 p1inc 0 p2inc 0", "go"]
)
def test_it_finds_the_winning_move_under_any_limit(answers, go):
    lines = "position fen 10 1 moves 1", "position fen 10 1 moves 3 1 1", go
    assert answers(*lines) == ["bestmove 1"]


def test_an_endless_search_waits_for_stop(answers):
    said = answers("position fen 1 1", "go infinite", "isready", "stop", "quit", "isready")
    assert said == ["readyok", "bestmove 1"]


def test_it_never_plays_from_a_position_that_it_refused(answers):
    said = answers("position startpos moves 9", "go", "dance", "position fen 0 1", "go nodes 5")
    assert [line.partition(": ")[2] or line for line in said] == [
        "cannot take 9",
        *("there is no position, as the last one was refused", "bestmove (none)"),
        "cannot follow 'dance'",
        *("the game is over: player 2 wins (took-last)", "bestmove (none)"),
    ]


def test_it_plays_a_match_on_a_clock(run, answers):
    line = 'match heap "ugi:abstract-games engine heap" random --clock 60+0.1 --max-moves 6'
    result = run(f"{line} --games 1 --json").json()
    assert (result["unfinished"], result["failures"]) == (1, [])
