"""Every command but ``play``."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import abstract_games as ag
from abstract_games import records
from abstract_games.cli import output
from abstract_games.compiler.machine.drivers import announce
from abstract_games.records import Record
from tests.support.processes import python, without

pytestmark = pytest.mark.usefixtures("interpreted")

BOOP = ag.load("boop")
WIN_IN_ONE = "--position '6/6/6/6/6/CC4 5,1 8,0 1 place'"


def test_list_shows_a_broken_plug_in_beside_the_others(run, plug_in):
    plug_in("heap", "1 / 0")
    games = {game["name"]: game for game in run("list --json").json()}
    assert games["boop"]["rule_sets"] == ["standard", "rulebook"]
    assert "ZeroDivisionError" in games["heap"]["error"]
    assert "standard, movement-only, online" in run("list").out


def test_list_shows_parameters(run):
    assert re.search(r"hex +standard, no-swap\n +size=11 \(from 3 to 19\)\n", run("list").out)
    games = {game["name"]: game for game in run("list --json").json()}
    size = games["hex"]["parameters"]["size"]
    assert (games["hex"]["title"], size["default"], size["choices"]) == ("Hex", 11, [*range(3, 20)])


def test_rules_take_parameters(run):
    assert run("perft hex 2 --rules no-swap,size=3").out == "72\n"  # 9 cells, then 8
    assert run("show hex --rules SIZE=3 --json").json()["rules"] == "standard,size=3"
    assert "size must be from 3 to 19" in run("show hex --rules size=99").err


def test_a_command_says_when_it_compiles_and_only_then(tmp_path):
    line = "-m", "abstract_games", "perft", "hex", "3", "--rules", "no-swap,size=3"
    first, again = (python(*line, env={"NUMBA_CACHE_DIR": str(tmp_path)}) for _ in range(2))
    assert (first.stdout, first.stderr) == ("504\n", "compiling hex...\n")  # 9 * 8 * 7
    assert (again.stdout, again.stderr) == ("504\n", "")


def test_a_game_that_is_compiled_in_parts_is_announced_once(capsys):
    with output.library_notices():
        for name in ("hex", "hex", "kalah", "hex"):
            announce(name)
    assert capsys.readouterr().err == "compiling hex...\ncompiling kalah...\n"


def test_show(run):
    shown = run("show BOOP --rules rulebook --moves a1 --json").json()
    assert (shown["rules"], shown["position"]) == ("rulebook", "6/6/6/6/6/K5 7,0 8,0 2 place")
    assert (shown["to_move"], shown["outcome"], len(shown["legal_moves"])) == (2, None, 35)
    assert [move["move"] for move in shown["moves"]] == shown["legal_moves"]
    assert str(ag.play(BOOP, "a1")) in run("show boop --moves a1").out
    assert "+889" not in run("show highrise --moves +1").out
    assert "+889" in run("show highrise --moves +1 --all").out


@pytest.mark.parametrize(
    "line",
    [
        "show boop --svg out",
        "replay in.game --html out",
        "match boop random --games 1 --records out",
    ],
)
def test_no_file_is_overwritten_unasked(run, line):
    records.write(Record(BOOP), "in.game")
    Path("out").write_text("mine")
    assert (run(line).err, Path("out").read_text()) == (
        "error: out exists; give --force to overwrite it\n",
        "mine",
    )
    assert run(f"{line} --force").code == 0
    assert Path("out").read_text().startswith(("<svg", "<!DOCTYPE html>", "[Format"))


def test_replay_reports_every_file_and_fails_if_any_does(run):
    records.write([Record(BOOP, "c3", tags={"Termination": "\x1b[2J[red]"})] * 2, "good.game")
    Path("bad.game").write_text('[Game "boop"]\nc3 c3')
    done = run("replay bad.game missing.game good.game --html page.html")
    assert done.err.splitlines() == [
        "error: bad.game, line 2, game 1: 'c3' is illegal: c3 already holds a kitten",
        "error: missing.game: No such file or directory",
    ]
    assert (done.code, done.out.count("6/6/6/2K3/6/6"), Path("page.html").exists()) == (1, 2, False)
    assert "result: unfinished, \\x1b[2J[red]" in done.out
    assert [game["moves"] for game in run("replay good.game --json").json()] == [["Kc3"]] * 2
    assert "one of the records" in run("replay good.game --html good.game --force").err


@pytest.mark.parametrize("bad", ["good.game/x", "x" * 300])
def test_replay_goes_on_after_a_file_that_cannot_be_opened(run, bad):
    records.write(Record(BOOP, "c3"), "good.game")
    Path("page.html").write_text("mine")
    done = run(f"replay {bad} good.game --html page.html --force")
    assert (done.code, done.err.count("\n"), Path("page.html").read_text()) == (1, 1, "mine")
    assert "good.game, game 1" in done.out


def test_replay_warns_of_a_game_cut_off_among_its_tags(run):
    Path("cut.game").write_text('[Format "1"]\n[Game "boop"]\n')
    assert run("replay cut.game").err == (
        "warning: cut.game, line 1, game 1:"
        " the game has no Final tag and no move; it may have been cut off\n"
    )


def shell(line, folder):
    command = f'"{sys.executable}" -m abstract_games {line}'
    return subprocess.run(command, shell=True, cwd=folder, input="", capture_output=True, text=True)


def test_the_page_is_written_though_nobody_reads_the_output(tmp_path):
    records.write(Record(BOOP, "c3"), tmp_path / "a.game")
    assert shell("replay a.game --html page.html | true", tmp_path).stderr == ""
    assert "Kc3" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("line", "why"),
    {
        "list >/dev/full": "cannot write the output: No space left on device",
        "list --json >/dev/full": "cannot write the output: No space left on device",
        "list >&-": "the standard output is closed",
        "play boop <&-": "the standard input is closed",
        "replay - <&-": "the standard input is closed",
    }.items(),
)
def test_an_unusable_stream_is_one_line_too(tmp_path, monkeypatch, line, why):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    done = shell(line, tmp_path)
    assert (done.returncode, done.stderr) == (1, f"error: {why}\n")


def test_an_error_never_lands_in_the_output(tmp_path):
    done = shell("show shogi 2>&-", tmp_path)
    assert (done.returncode, done.stdout) == (1, "")


def test_analyse(run):
    best = run(f"analyse boop {WIN_IN_ONE} --iterations 5 --json").json()["moves"][0]
    assert (best["move"], best["value"], best["proven"]) == ("Cc1", 1, "win")
    assert "proven win" in run(f"analyse boop {WIN_IN_ONE} --seconds 0.1").out
    assert run(f"solve boop {WIN_IN_ONE} --turns 3").out == "player 1 wins in 1 turn: Cc1\n"
    assert run("solve boop --turns 2 --json").json()["winner"] is None


def test_match(run):
    line = "match boop mcts:10 random --games 4 --seed 0 --json"
    result = run(f"{line} --records games.game").json()
    assert (result["wins"], result["elo"]["high"]) == (4, None)
    assert len(list(records.read("games.game"))) == 4
    assert "2 unfinished" in run("match highrise random random --games 2 --max-moves 3").out


def test_perft(run):
    assert [run(f"perft boop {depth}").out for depth in (0, 1, 2)] == ["1\n", "36\n", "1260\n"]
    assert run("perft highrise 2 --rules online --json").json()["count"] == 16610


def test_a_plug_in_gets_every_command(run, plug_in):
    plug_in("heap", "def entry(rules=None): return Heap(size=5)")
    assert run("show heap").out.endswith("3 legal moves:\n1 2 3\n")
    assert run("perft heap 3").out == "10\n"  # three takes that add up to at most 5
    assert run("analyse heap --iterations 99 --json").json()["moves"][0]["move"] == "1"
    assert run("match heap --games 2 --iterations 9 --json").json()["games"] == 2
    assert "player 2 wins" in run("play heap --iterations 99", "3", "quit", "n").out
    assert "10 laws hold" in run("check heap").out
    assert "Drawable" in run("show heap --svg heap.svg").err


def test_check_fails_on_a_broken_law(run, plug_in):
    bad = "class Bad(Heap):\n    def format_move(self, move): return 'a b'\n"
    plug_in("heap", bad + "def entry(rules=None): return Bad()")
    done = run("check heap --json")
    assert (done.code, done.json()[0]["violation"]["law"]) == (1, "notation")
    assert done.err == "error: heap (standard) breaks the law 'notation'\n"


@pytest.mark.parametrize(
    ("line", "why"),
    {
        "dance": "No such command",
        "show": "Missing argument",
        "show shogi": "no game named 'shogi'",
        "show boop --rules x": "no rule set",
        "show boop --position '6/6\n6'": "5 fields",
        "show boop --position '6/6/6/6/6/6 9,0 8,0 1 place'": "invalid position",
        "show boop --moves 'a1 a1'": "in move 2, 'a1': a1 already holds",
        "show boop --svg nowhere/a.svg": "no folder nowhere",
        "show boop --colour": "No such option",
        "perft boop two": "DEPTH",
        "perft boop 1000000000": "10000",
        "play boop --level 99": "the levels are 1 to",
        "play boop --level 1 --seconds 1": "cannot go with",
        f"play boop --save {'x' * 300}": "name too long",
        "play boop --second genius": "no agent 'genius'",
        "play boop --evaluation missing.json": "No such file",
        "play boop --level 1 --second human": "no seat is computer",
        "analyse boop --seconds 0": "more than 0",
        f"analyse boop {WIN_IN_ONE} --moves Cc1": "the game is over",
        "match boop genius": "no agent 'genius'",
        "replay .": "Is a directory",
        "play": "name a game",
        "play --resume missing.game": "No such file",
    }.items(),
)
def test_an_error_is_one_line_on_stderr(run, line, why):
    done = run(line)
    assert done.code != 0
    assert (done.out, done.err.count("\n")) == ("", 1)
    assert why in done.err


def test_without_the_extra_one_line_says_what_to_install():
    done = python(
        "-c",
        without("typer") + "import runpy; runpy.run_module('abstract_games', run_name='__main__')",
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "[cli]" in done.stderr


@pytest.mark.parametrize(
    ("env", "coloured"),
    [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)],
)
def test_colour_is_for_terminals_that_want_it(env, coloured):
    env = {"TERM": "xterm-256color", "NO_COLOR": ""} | env
    assert ("\x1b" in python("-m", "abstract_games", "show", "boop", env=env).stdout) == coloured


def test_a_terminal_without_unicode():
    env, game = {"PYTHONIOENCODING": "ascii"}, '[Game "boop"]\n[Termination "★"]'
    assert python("-m", "abstract_games", "--help", env=env).stdout.isascii()
    assert "\\u2605" in python("-m", "abstract_games", "replay", "-", stdin=game, env=env).stdout
