"""The commands match, tournament and balance."""

import csv
import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from abstract_games import agents
from abstract_games.matches import naming
from tests.support.processes import hear_interrupts, wait_until

pytestmark = pytest.mark.usefixtures("interpreted")

BOTS = """
print("importing")

class Plain:
    def choose(self, game, state):
        print("thinking")
        return state.legal_moves()[0]

class Broken(Plain):
    def __init__(self, depth=1, seed=None):
        assert depth == 1
        raise KeyError("weights")

from abstract_games.agents import RandomAgent
seeded = lambda number: RandomAgent(number)
ready = Plain()

class Parent(Plain):
    def __init__(self):
        import subprocess
        status = subprocess.check_output(["cat", "/proc/self/status"], text=True).splitlines()
        masks = [int(line.split()[1], 16) for line in status if line[:6] in ("SigBlk", "SigIgn")]
        assert [mask & 0b100_0000_0000_0011 for mask in masks] == [0, 0]  # TERM, INT and HUP
"""


@pytest.fixture
def bots(run, monkeypatch):
    Path("my_bots.py").write_text(BOTS)
    monkeypatch.setattr("sys.path", list(sys.path))
    yield
    sys.modules.pop("my_bots", None)
    naming.imported.cache_clear()


def test_your_own_agents_play_on_any_number_of_workers(run, bots):
    line = "tournament boop my_bots:Plain my_bots.py:seeded random --games 2 --openings 2 --seed 0"
    result = run(f"{line} --json").json()
    assert (result["games"], len(result["matches"])) == (6, 3)
    assert set(result["ratings"]) == {"my_bots:Plain", "my_bots.py:seeded", "random"}
    assert run(f"{line} --json --workers 2").json() == result


def test_a_failing_agent_stops_the_match_or_forfeits(run, bots):
    line = "match boop random my_bots:Broken --games 4 --json"
    stopped, finished = run(line), run(f"{line} --keep-going")
    assert (stopped.code, stopped.json()["games"]) == (1, 1)
    assert "my_bots:Broken (player 2) raised KeyError('weights')" in stopped.err
    assert (finished.code, finished.json()["by_seat"]["second"]["wins"]) == (0, 2)
    assert {each["agent"] for each in finished.json()["failures"]} == {"my_bots:Broken"}


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("Random", "RandomAgent()"),
        ("level:2", "Level(2)"),
        ("mcts", "Mcts(iterations=7)"),
        ("mcts:30", "Mcts(iterations=30)"),
        ("MCTS:.5s", "Mcts(seconds=0.5)"),
    ],
)
def test_the_built_in_names(name, made):
    assert repr(naming.factory(name, iterations=7)(0)) == made


@pytest.mark.parametrize(
    ("line", "why"),
    {
        "match boop level:99": "at most",
        "match boop mcts:0": "at least 1",
        "match boop mcts:5,evaluation=missing.json": "missing.json",
        "match boop nowhere:Bot": "No module named 'nowhere'",
        "match boop my_bots:Missing": "no attribute 'Missing'",
        "match boop my_bots:ready": "a class or a function",
        "match boop --openings my_bots.py": "my_bots.py, line 2",
        "match boop --openings -1": "at least 0",
        "match boop --openings two": "a number of turns or a file, not 'two'",
        "match boop --sprt 5": "ELO0,ELO1",
        "match boop --sprt 5,0": "less than",
        "match boop --resume": "needs --records",
        "match boop --resume --records my_bots.py": "my_bots.py, line 2",
        "match boop --clock 5s": "SECONDS+INCREMENT",
        "match boop --clock 0+1": "more than 0",
        "match boop --json --csv": "not both",
        "match boop ugi:": "needs a command",
        "match boop ugi:no-such-engine": "no program 'no-such-engine'",
        "match boop random random random": "two agents",
        "tournament boop random": "at least 2",
        "tournament boop random random": "named twice",
        "balance boop --rules standard --rules x": "no rule set",
    }.items(),
)
def test_an_error_names_its_cause(run, bots, line, why):
    done = run(line)
    assert (done.code, done.err.count("\n")) == (1, 1)
    assert why in done.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_openings_from_a_file_as_people_save_it(run, encoding):
    positions = ["6/6/6/6/6/K5 7,0 8,0 2 place", "6/6/6/6/6/1K4 7,0 8,0 2 place"]
    Path("book.txt").write_bytes("\r\n\r\n".join(positions).encode(encoding))
    run("match boop random random --games 4 --openings book.txt --records out.game")
    games = agents.read_match("out.game").games
    assert [game.record.tags["Start"] for game in games[::2]] == positions


def test_resume_knows_the_budget_of_a_plain_mcts(run, plug_in):
    plug_in("heap", "def entry(rules=None): return Heap()")
    line = "match heap --iterations 5 --sprt -50,300 --json --records out.game"
    whole = run(f"{line} --games 200 --seed 1").json()
    assert whole["sprt"]["accepted"] == "H1"
    assert run(f"{line} --games 1 --seed 1 --force").code == 0
    assert "Mcts(iterations=5)" in run(f"{line} --games 200 --resume --iterations 6").err
    assert run(f"{line} --games 200 --resume").json() == whole


def test_a_sequential_test_gets_the_games_that_it_needs(run, plug_in):
    plug_in("heap", "def entry(rules=None): return Heap()")
    line = "match heap random random --seed 0 --json"
    tested = run(f"{line} --sprt 0,100").json()
    assert (run(line).json()["games"], tested["sprt"]["accepted"]) == (10, "H0")
    assert tested["games"] > 10


def test_balance_of_a_game_that_is_small_enough_to_work_out(run, plug_in):
    plug_in("heap", "def entry(rules=None): return Heap(size=int(rules or 4), rules=rules or '4')")
    line = "balance heap --rules 4 --rules 3 --games 10 --random-games 600 --seed 0"
    four, three = run(f"{line} --json").json()["rule_sets"]

    def holds(figure, truth):
        return figure["low"] <= truth <= figure["high"]

    # At random, the mover wins a heap of 1 for sure, of 2 or of 3 at evens, and so of 4 at 1 in 3.
    assert holds(four["random"]["first_wins"], 1 / 3)
    assert holds(three["random"]["second_wins"], 1 / 2)
    # From 3: one turn of 3 choices; then a third of the time each, none, 1 of 1, or 1.5 of 2.5.
    assert holds(three["random"]["length"]["turns"], 1 + 2.5 / 3)
    assert holds(three["random"]["branching"], (3 + 3.5 / 3) / (1 + 2.5 / 3))
    assert [three["random"]["first_moves"][move]["mean"] for move in "23"] == [0, 1]
    assert (four["search"]["second_wins"]["count"], three["search"]["first_wins"]["count"]) == (
        10,
        10,
    )
    assert four["search"]["endings"]["took-last"]["share"] == 1
    assert three["skill"]["over_random"]["by_seat"]["first"]["wins"] == 5
    table = [row.split() for row in run(line).out.splitlines()]
    assert table[0] == ["heap", "4", "3"]
    assert [row[3] for row in table if row[:3] == ["player", "1", "wins"]] == [
        f"{four['random']['first_wins']['share']:.1%}",
        "0.0%",
    ]
    assert "move limit" in run("balance heap --games 2 --max-moves 1").out


def members(session):
    """The live processes of a session."""
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, own_session = status.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        found += [status.parent.name] if int(own_session) == session and state != "Z" else []
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("how", ["early SIGINT", "SIGTERM", "SIGHUP", "early SIGKILL", "SIGKILL"])
def test_however_a_match_is_stopped_its_workers_end_quietly(tmp_path, how):
    line = "-m abstract_games match boop random random --games 99999 --workers 2 --records out.game"
    path, number = tmp_path / "out.game", getattr(signal, how.split()[-1])
    with subprocess.Popen(
        [sys.executable, *line.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=hear_interrupts,
    ) as command:
        try:
            if how.startswith("early"):
                wait_until(lambda: len(members(command.pid)) > 5)  # with a guard and two trackers
                time.sleep(0.1)  # a worker is now importing
            else:
                wait_until(lambda: path.exists() and path.stat().st_size)
            (os.killpg if number in (signal.SIGINT, signal.SIGHUP) else os.kill)(
                command.pid, number
            )
            if number == signal.SIGHUP:  # a terminal and its shell each send one
                os.killpg(command.pid, number)
            out, err = command.communicate(timeout=120)
            wait_until(lambda: not members(command.pid))
        finally:
            for pid in members(command.pid):
                os.kill(int(pid), signal.SIGKILL)
    if number != signal.SIGKILL:
        assert (command.returncode, err.count("\n")) == (130, 1), err
        assert not path.exists() or out.startswith(str(agents.read_match(path)))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_an_agents_own_children_hear_signals_as_usual(run, bots):
    def usual_signals():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    for options in ("--workers 2", "--time-limit 60"):
        line = f"-m abstract_games match boop my_bots:Parent random --games 1 {options}"
        subprocess.run([sys.executable, *line.split()], preexec_fn=usual_signals, check=True)


def table(done):
    return list(csv.DictReader(io.StringIO(done.out)))


@pytest.mark.parametrize("name", ["=1+1.py", "@a.py", "+a,b.py", "3-7.py"])
def test_a_name_stays_text_in_a_spreadsheet(run, bots, name):
    Path(name).write_text(BOTS)
    rows = table(run(f"match kalah {name}:Plain random --games 2 --csv"))
    assert [row["first"] for row in rows] == [f"'{name}:Plain", "random"]
    assert all(int(row["moves"]) > 5 for row in rows)


def test_tournaments_and_balance_reports_as_csv(run, plug_in):
    plug_in("heap", "def entry(rules=None): return Heap(size=3)")
    rows = table(run("tournament heap mcts:20 mcts:30 mcts:40 --games 2 --csv"))
    assert [(row["games"], row["wins"], row["losses"]) for row in rows] == [("4", "2", "2")] * 3
    done = run("balance heap --games 4 --iterations 20 --seed 3 --csv")
    figures = {(row["play"], row["figure"], row["of"]): row["value"] for row in table(done)}
    assert figures["search", "first_wins", ""] == figures["search", "turns", ""] == "1.0"
    assert figures["random", "endings", "took-last"] == "1.0"
    assert (figures["skill", "score", "search:5"], done.err) == ("0.5", "seed: 3\n")
