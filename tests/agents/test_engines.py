"""Other programs as agents."""

import re
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import abstract_games as ag
from abstract_games.agents import (
    EngineError,
    GtpEngine,
    MatchError,
    RandomAgent,
    TimeLeft,
    UciEngine,
    UgiEngine,
    play_match,
    read_match,
)
from tests.support.bots import Earliest
from tests.support.processes import ROOT, is_running, wait_until
from tests.support.toys import AgainState, Heap

SCRIPT = ROOT / "tests" / "support" / "scripted_engine.py"


@pytest.fixture(autouse=True)
def no_process_is_left(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pids").touch()
    yield
    wait_until(lambda: not any(map(is_running, Path("pids").read_text().split())))


def scripted(fault="none", **settings):
    return partial(UgiEngine, [sys.executable, "-S", SCRIPT, fault], **settings)


def heard():
    return Path("heard").read_text().splitlines()


def test_an_engine_is_told_the_whole_game_and_then_to_quit():
    engine = scripted(seconds=0.25, options={"deep think": True})
    result = play_match(Heap(), engine, Earliest, games=1, openings=["3 1"])
    assert result.wins == 1
    assert heard() == [
        *("ugi", "setoption name deep think value true", "isready", "uginewgame", "isready"),
        *("position fen 3 1", "go movetime 250", "position fen 3 1 moves 1 1", "go movetime 250"),
        "quit",
    ]


def test_an_engine_is_told_both_clocks():
    game = Heap()
    with scripted()() as engine:
        for moves in ("", "1 2 3"):
            engine.set_time_left(TimeLeft(30, 40, 0.5))
            engine.choose(game, ag.play(game, moves))
    assert [line for line in heard() if line.startswith("go")] == [
        "go p1time 30000 p2time 40000 p1inc 500 p2inc 500",
        "go p1time 40000 p2time 30000 p1inc 500 p2inc 500",
    ]


def test_outside_a_match_it_works_out_the_reply_or_starts_afresh():
    game = Heap(AgainState)
    with scripted()() as engine:
        for moves in ("", "1 2 3", "3", "3 3"):
            assert engine.choose(game, ag.play(game, moves)) == 1
    assert [line for line in heard() if line.startswith(("position", "uginewgame"))] == [
        *("uginewgame", "position startpos", "position startpos moves 1 2 3"),
        *("uginewgame", "position startpos moves 3"),
        *("uginewgame", "position fen 15 1"),
    ]
    with pytest.raises(EngineError, match="the engine has been closed"):
        engine.choose(game, game.initial_state())


@pytest.mark.parametrize(
    ("fault", "timing", "why"),
    [
        ("crash", {}, r"crashed: it exited with code 1, saying 'out of \\x1b\[2Jcheese'"),
        ("mute", {}, "did not answer 'ugi' within 1.5 s"),
        ("hang", {}, "did not move within 1.6 s"),
        ("hang", {"time_limit": 0.2}, "passed the time limit of 0.2 s"),
        ("hang", {"clock": (0.2, 5)}, "ran out of time"),
        ("flood", {"time_limit": 60}, "flooded its output with 200,001 lines and no answer"),
        ("endless-line", {}, "flooded its output with a line of over 100,000 characters"),
        ("illegal", {}, "played the illegal move '9': cannot take 9"),
        ("nonsense", {}, "played the illegal move 'e2e4': .*a move is a number"),
        ("nothing", {}, "answered 'bestmove' with no move"),
    ],
)
def test_a_failing_engine_forfeits_and_the_match_goes_on(fault, timing, why):
    engine = scripted(fault, seconds=0.1, patience=1.5)
    result = play_match(Heap(), engine, Earliest, games=1, names=("it", "me"), **timing)
    assert result.losses == 1
    assert re.fullmatch(rf"at move 1, it \(player 1\) {why}", result.failures[0].error)


def test_an_engine_that_will_not_quit_is_killed_even_behind_a_function():
    result = play_match(Heap(), lambda _: scripted("stubborn")(), Earliest, games=1)
    assert result.wins == 1


def test_an_engine_ends_with_a_match_that_is_killed():
    command = shlex.join([sys.executable, str(SCRIPT), "hang"])
    arguments = ["-m", "abstract_games", "match", "kalah", f"ugi:{command}", "--workers", "2"]
    with subprocess.Popen([sys.executable, *arguments], stderr=subprocess.DEVNULL) as match:
        wait_until(lambda: Path("heard").exists() and "position startpos" in heard())
        match.kill()


def test_a_command_never_meets_a_shell():
    with UgiEngine(f'{shlex.quote(sys.executable)} "{SCRIPT}" none; touch $HOME `x` > made'):
        assert not Path("made").exists()


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (partial(UgiEngine, "no-such-engine"), "no program 'no-such-engine'"),
        (partial(UgiEngine, 'bot "unclosed'), "cannot split"),
        (scripted(options={"Depth": 3}), "no option 'Depth'"),
        (scripted(options={"Deep Think": "1\nquit"}), "one line"),
        (partial(UciEngine, "stockfish"), "UCI is for chess"),
        (partial(GtpEngine, "gnugo --mode gtp"), "GTP is for Go"),
    ],
)
def test_a_mistake_in_setting_up_is_an_error_and_no_forfeit(make, why):
    with pytest.raises((MatchError, ValueError), match=why):
        play_match(Heap(), make, RandomAgent)


def test_a_changed_engine_is_another_player():
    bot = Path("bot.py")
    bot.write_text((ROOT / "examples" / "ugi_bot.py").read_text())
    engine = partial(UgiEngine, [sys.executable, "bot.py"])
    match = partial(play_match, ag.load("connect-four"), engine, Earliest, records="out.game")
    result = match(games=2)
    assert not result.failures
    assert result.games[0].record.game.format_move(result.games[0].record.moves[0]) == "d"
    bot.write_text(bot.read_text().replace("dcebfag", "abcdefg"))
    with pytest.raises(ag.GameError, match=r"'bot\.py' has changed"):
        match(games=4, resume=True)


@pytest.mark.parametrize(
    ("answer", "ending", "failures"),
    [
        ("= Resign", "resigned", 0),
        ("= Z9", "played the illegal move 'Z9'", 1),
        ("? too hard", "refused 'genmove black': 'too hard'", 1),
    ],
)
def test_a_go_engine_that_gives_no_move_loses(answer, ending, failures):
    script = f"for line in open(0): print({answer!r} if 'genmove' in line else '=', end='\\n\\n')"
    engine = partial(GtpEngine, [sys.executable, "-uc", script])
    result = play_match(ag.load("go", size=5), engine, RandomAgent, games=1, records="out.game")
    assert (result.losses, len(result.failures)) == (1, failures)
    assert ending in result.games[0].ending
    assert read_match("out.game") == result
