"""Playing at the terminal."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

import abstract_games as ag
from abstract_games import records
from abstract_games.records import Record
from tests.support.positions import random_game
from tests.support.processes import hear_interrupts

TWO_PEOPLE = "--second human"


def saved(path):
    (record,) = records.read(path)
    return " ".join(map(str, record.moves))


def test_two_people_play_a_whole_game(run, default_game):
    moves, states = random_game(default_game, 0)
    done = run(f"play {default_game.name} {TWO_PEOPLE}", *moves, "hint", "quit", "n")
    assert str(states[-1]) in done.out
    assert str(states[0].explain(moves[0])[0]) in done.out
    assert (done.code, done.err, list(Path().iterdir())) == (0, "", [])


def test_a_whole_turn_on_one_line_is_played_whole_or_not_at_all(run):
    done = run(
        f"play highrise {TWO_PEOPLE}", "+5", "5-1 +1111", "+1 +2", "5>* +21", "save a b.game"
    )
    assert "1 to 3 blocks, not 4. Nothing was played." in done.out
    assert "your turn is over before '+2'" in done.out
    assert saved("a b.game") == "+5 5-g +12"


def test_mistakes_are_explained_and_asked_for_again(run):
    done = run(f"play boop {TWO_PEOPLE}", "c3", "c3", "", "[bold]\x1b", "help", "moves", "d4")
    for words in (
        "c3 already holds a kitten",
        "'[bold]\\x1b'",
        "take back your last turn",
        "35 empty squares",
    ):
        assert words in done.out
    assert saved("boop-1.game") == "Kc3 Kd4"


def test_the_computer_replies_and_undo_takes_back_both_turns(run):
    done = run("play highrise --iterations 5 --seed 0", "undo", "+5", "undo", "+7", "quit", "")
    assert "nothing to take back" in done.out
    assert "Took back +5 " in done.out
    (record,) = records.read("highrise-1.game")
    assert (str(record.moves[0]), record.final_state.to_move) == ("+7", ag.Player.FIRST)


def test_a_hint_is_a_whole_turn(run):
    position = "X/X/X/X/X/O/xxxxxxxxxx/x/o/. unlimited 1 move 0"
    done = run(f"play highrise --rules online --position '{position}' --iterations 5", "hint")
    assert any(f"Try {transfer} +" in done.out for transfer in ("6-7", "7-6"))
    assert "a proven win" in done.out


def test_a_saved_game_resumes_with_its_seats_and_is_overwritten_only_when_agreed(run):
    run(f"play boop --rules rulebook {TWO_PEOPLE}", "c3")
    done = run("play --resume boop-1.game", "a1", "save", "no")
    assert "(rulebook): player 1 is human, player 2 is human" in done.out
    assert (saved("boop-1.game"), saved("boop-2.game")) == ("Kc3", "Kc3 Ka1")
    run("play boop --resume boop-1.game", "f6", "save", "y", "f1", "quit")
    assert saved("boop-1.game") == "Kc3 Kf6 Kf1"
    assert "a game of boop" in run("play highrise --resume boop-1.game").err


def test_a_failed_save_loses_nothing(run):
    done = run(f"play boop {TWO_PEOPLE}", "c3", "save nowhere/a.game", "d4")
    assert "Not saved" in done.out
    assert saved("boop-1.game") == "Kc3 Kd4"


def test_a_file_of_several_games_is_not_resumed(run):
    records.write([Record(ag.load("boop"))] * 2, "two.game")
    assert "several games" in run("play --resume two.game").err


def test_two_computers_play_to_the_end(run):
    run("play boop --first random --second computer --iterations 50 --seed 0 --save end.game")
    assert next(records.read("end.game")).result == "second"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_being_interrupted_keeps_the_game(tmp_path, number):
    command = [sys.executable, "-u", "-m", "abstract_games", "play", "boop", *TWO_PEOPLE.split()]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        command, cwd=tmp_path, text=True, preexec_fn=hear_interrupts, **pipes
    ) as process:
        print("c3", file=process.stdin, flush=True)
        next(line for line in process.stdout if "player 2 to place" in line)
        process.send_signal(number)
        assert (process.wait(timeout=60), process.stderr.read()) == (130, "")
    assert saved(tmp_path / "boop-1.game") == "Kc3"
