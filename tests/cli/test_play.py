"""Playing at the terminal."""

import os
import pty
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import abstract_games as ag
from abstract_games import agents, records
from abstract_games.core.files import Claim
from abstract_games.records import Record
from tests.support.names import NAMES
from tests.support.positions import random_game
from tests.support.processes import hear_interrupts

pytestmark = pytest.mark.usefixtures("interpreted")

TWO_PEOPLE = "--second human"


def files_in(folder="."):
    return [path.name for path in Path(folder).iterdir()]


def saved(path):
    (record,) = records.read(path)
    return " ".join(map(str, record.moves))


def test_two_people_play_a_whole_game(run, default_game):
    moves, states = random_game(default_game, 0)
    done = run(f"play {default_game.name} {TWO_PEOPLE}", *moves, "hint", "quit", "n")
    assert str(states[-1]) in done.out
    assert str(states[0].explain(moves[0])[0]) in done.out
    assert (done.code, done.err, list(Path().iterdir())) == (0, "", [])


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("connect-four", "columns=4,rows=4"),
        ("othello", "size=4"),
        ("hex", "no-swap,size=3"),
        ("breakthrough", "size=6"),
        ("nine-mens-morris", "standard"),
        ("kalah", "seeds=1,pits=3"),
    ],
)
def test_a_classic_is_played_and_resumed_with_its_parameters(run, name, rules):
    game = ag.load(name, rules)
    moves = [game.format_move(move) for move in random_game(game, 0)[0][:12]]
    done = run(f"play {name} --rules {rules} {TWO_PEOPLE}", "rules", "moves", *moves[:2])
    assert " ".join(game.describe()[0].split()) in done.out
    run(f"play --resume {name}-1.game --rules {rules} --save all.game", *moves[2:])
    (record,) = records.read("all.game")
    assert (record.game, record.final_state) == (game, ag.play(game, moves))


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


def test_a_file_in_another_format_is_resumed_but_not_overwritten_and_a_suffix_is_followed(run):
    text = "1. f5 d6 (1... f6) *\n"
    Path("club.pgn").write_text(text)
    run(f"play othello --resume club.pgn {TWO_PEOPLE}", "c3", "save", "save new.pgn", "d3")
    assert (Path("club.pgn").read_text(), saved("othello-1.game")) == (text, "f5 d6 c3")
    assert ("[Format" in Path("new.pgn").read_text(), saved("new.pgn")) == (False, "f5 d6 c3 d3")
    assert run("play boop --save boop.pgn").code == 1


def test_a_failed_save_loses_nothing(run):
    done = run(f"play boop {TWO_PEOPLE}", "c3", "save nowhere/a.game", "d4")
    assert "Not saved" in done.out
    assert saved("boop-1.game") == "Kc3 Kd4"


def test_a_file_of_several_games_is_not_resumed(run):
    records.write([Record(ag.load("boop"))] * 2, "two.game")
    assert "several games" in run("play --resume two.game").err


def test_two_computers_play_to_the_end(run):
    run("play boop --first random --second computer --iterations 10 --seed 0 --save end.game")
    assert next(records.read("end.game")).result == "second"


@pytest.mark.parametrize("option", ["", "--save boop-1.game"])
def test_the_game_is_on_disk_after_every_move(run, option):
    def typed():
        for line, moves in (("c3", "Kc3"), ("a1", "Kc3 Ka1"), ("undo", "Kc3")):
            yield line
            assert saved("boop-1.game") == moves
            with pytest.raises(BlockingIOError):
                Claim("boop-1.game")

    done = run(f"play boop {TWO_PEOPLE} {option}", typing=typed())
    assert (done.code, done.err, files_in()) == (0, "", ["boop-1.game"])


def test_a_file_in_use_is_left_to_its_owner(run):
    with Claim("club.game") as other:
        other.replace("theirs")
        assert "club.game: In use" in run("play boop --save club.game --force").err
        done = run(f"play boop {TWO_PEOPLE}", "c3", "save club.game", "y")
    assert "Not saved: club.game: In use" in done.out
    assert (Path("club.game").read_text(), saved("boop-1.game")) == ("theirs", "Kc3")


@pytest.mark.parametrize("option", ["", "--save long.game"])
@pytest.mark.parametrize(
    ("typed", "files"),
    [
        (["quit", ""], {"long.game": "Ka1 Kf6 Ka6 Kf1"}),
        ([], {"long.game": "Ka1 Kf6 Ka6 Kf1"}),
        (["c3", "quit", "n"], {"long.game": "Ka1 Kf6 Ka6 Kf1", "boop-1.game": "Ka1 Kc3"}),
        (["quit", "y"], {"long.game": "Ka1"}),
        (["save", "quit"], {"long.game": "Ka1"}),
        (["f6", "a6", "f1", "c3", "quit"], {"long.game": "Ka1 Kf6 Ka6 Kf1 Kc3"}),
    ],
)
def test_saved_moves_that_were_taken_back_are_overwritten_only_when_asked(
    run, option, typed, files
):
    start = ["a1", "f6", "a6", "f1", "save long.game", "undo", "undo", "undo"]
    run(f"play boop {TWO_PEOPLE} {option}", *start, *typed)
    assert {name: saved(name) for name in files_in()} == files


def test_a_resumed_game_is_saved_under_a_new_name_with_no_move_made(run):
    records.write(Record(ag.load("boop"), "c3 a1"), "a.game")
    assert "--resume b.game" in run("play boop. --resume a.game --save b.game", "quit").out
    assert saved("a.game") == saved("b.game") == "Kc3 Ka1"


@pytest.mark.parametrize("name", ["x" * 300, "a\0b", ".", "/dev/full", "boop-1.game/x", "loop"])
def test_a_bad_name_at_the_prompt_does_not_end_the_game(run, name):
    Path("loop").symlink_to("loop")
    done = run(f"play boop {TWO_PEOPLE}", "c3", f"save {name}", "y", "d4")
    assert "Not saved" in done.out
    assert (done.code, saved("boop-1.game")) == (0, "Kc3 Kd4")


def test_a_tilde_that_names_no_home_is_part_of_the_name(run):
    run(f"play boop {TWO_PEOPLE}", "c3", "save ~club.game", "d4")
    assert (files_in(), saved("~club.game")) == (["~club.game"], "Kc3 Kd4")


def printed_game(text):
    (record,) = records.loads(text[text.index("[Format") :].partition("Saved.")[0])
    return " ".join(map(str, record.moves))


@pytest.mark.parametrize("name", ["/dev/full", "/proc/read-only.game"])
def test_a_game_that_cannot_go_where_it_should_is_printed_and_kept_elsewhere(run, name):
    done = run(f"play boop {TWO_PEOPLE} --save {name}", "c3", "quit", "d4")
    assert done.err.startswith(f"warning: {name} cannot be written: ")
    assert printed_game(done.out) == saved("boop-1.game") == "Kc3"


@pytest.mark.parametrize("name", [*NAMES, "a\x1b[2Jb\u202e\x9b"])
def test_a_printed_game_reads_back_with_its_names(run, name):
    records.write(Record(ag.load("boop"), tags={"First": name, "Second": "Ben"}), "a.game")
    out = run("play --resume a.game --save /dev/full", "c3").out
    (record,) = records.loads(out[out.index("[Format") :].partition("Saved.")[0])
    assert record.tags["First"] == (name if name in NAMES else ascii(name)[1:-1])
    assert not {"\x1b", "\u202e", "\x9b"} & set(out)


COMMAND = [sys.executable, "-m", "abstract_games", "play", "boop", *TWO_PEOPLE.split()]


def test_with_no_room_for_any_file_the_game_is_printed(tmp_path):
    done = subprocess.run(
        COMMAND,
        input="c3\nsave\nsave a.game\nd4\nquit\na1\n",
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert (done.returncode, printed_game(done.stdout), files_in(tmp_path)) == (0, "Kc3 Kd4", [])


@contextmanager
def after_a_move_at_a_terminal(folder):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with (
        subprocess.Popen(COMMAND, cwd=folder, preexec_fn=hear_interrupts, **streams) as process,
        os.fdopen(ours, "r+b", buffering=0) as terminal,
    ):
        os.close(theirs)
        terminal.write(b"c3\n")
        shown = b""
        while b"player 2>" not in shown:
            shown += terminal.read(4096)
        yield process, terminal


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_being_interrupted_keeps_the_game_and_says_where(tmp_path, number):
    with after_a_move_at_a_terminal(tmp_path) as (process, terminal):
        process.send_signal(number)
        terminal.write(b"\n")  # readline may miss a signal that comes just before it waits
        assert process.wait(timeout=60) == 130
        shown = b""
        with suppress(OSError):
            while more := terminal.read(4096):
                shown += more
    assert shown.rstrip().endswith(b"--resume boop-1.game")
    assert saved(tmp_path / "boop-1.game") == "Kc3"


@pytest.mark.parametrize("numbers", [[signal.SIGHUP, signal.SIGINT] * 50, [signal.SIGKILL]])
def test_closing_the_terminal_keeps_the_game(tmp_path, numbers):
    with after_a_move_at_a_terminal(tmp_path) as (process, terminal):
        terminal.close()
        for number in numbers:
            process.send_signal(number)
    assert saved(tmp_path / "boop-1.game") == "Kc3"


def test_people_keep_their_seats_and_no_agent_plays_under_their_names(run):
    names = {"First": "Ada", "Second": "os:abort"}
    records.write(Record(ag.load("boop"), "c3", tags=names), "club.game")
    done = run("play --resume club.game --save two.game", "a1", "f6")
    assert "player 1 is human (Ada), player 2 is human (os:abort)" in done.out
    (record,) = records.read("two.game")
    assert (saved("two.game"), record.tags["Second"]) == ("Kc3 Ka1 Kf6", "os:abort")

    run("play --resume club.game --first random --second human --save one.game")
    (record,) = records.read("one.game")
    assert (record.tags["First"], record.tags["FormerFirst"]) == ("random", "Ada")


def test_history_lists_whole_turns(run):
    done = run(f"play highrise {TWO_PEOPLE}", "history", "+5", "5-g +12", "history")
    assert "No move has been played." in done.out
    assert "  1. player 1: +5\n  2. player 2: 5-g +12\n" in done.out


def test_resigning_ends_the_game_until_it_is_taken_back(run):
    done = run(f"play boop {TWO_PEOPLE} --save a.game", "c3", "resign", "d4", "hint", "quit")
    assert done.out.count("The game is over: player 2 has resigned.") == 2
    (record,) = records.read("a.game")
    assert (saved("a.game"), record.result, record.tags["Termination"]) == (
        "Kc3",
        "first",
        "resigned",
    )
    run(f"play boop {TWO_PEOPLE} --save b.game", "c3", "resign", "undo", "d4")
    assert (saved("b.game"), next(records.read("b.game")).result) == ("Kc3 Kd4", "unfinished")


def test_rules_come_from_the_game(run, plug_in):
    told = (
        "class Told(Heap):\n    title = 'The Heap'\n    def describe(self): return ['A.', 'B.']\n"
    )
    plug_in("heap", told + "def entry(rules=None): return Told()")
    assert "The Heap (standard)\n\nA.\n\nB.\n" in run("play heap", "rules").out


def test_a_saved_game_remembers_its_level(run):
    def level_in(path):
        return next(records.read(path)).tags.get("Level")

    done = run("play boop --level 2 --save a.game", "level 0", "level")
    assert "the levels are 1 to" in done.out
    assert "plays at level 2." in done.out
    done = run("play --resume a.game --save b.game", "level 1")
    assert "player 2 is computer at level 2" in done.out
    run("play --resume a.game --save c.game --level 3")
    run("play --resume a.game --save d.game --iterations 5")
    assert [level_in(f"{name}.game") for name in "abcd"] == ["2", "1", "3", None]


def test_the_computer_plays_as_its_level_does(run):
    run("play boop --first computer --level 1 --seed 4 --save a.game")
    game = ag.load("boop")
    assert saved("a.game") == str(agents.Level(1, 2 * 4 + 1).choose(game, game.initial_state()))


def test_a_level_tag_that_is_no_level_gives_a_warning(run):
    records.write(Record(ag.load("boop"), tags={"Level": "expert"}), "a.game")
    done = run("play --resume a.game")
    assert (done.code, "not 'expert'" in done.err) == (0, True)


def test_a_seat_given_as_a_level_is_the_computer_at_that_level(run):
    run("play boop --second LEVEL:2 --save a.game")
    assert "player 2 is computer at level 2" in run("play --resume a.game").out


BOTS = """
class Last:
    def choose(self, game, state):
        return state.legal_moves()[-1]

class Stuck:
    def choose(self, game, state):
        return game.parse_move("c3")
"""


def test_an_agent_of_ones_own_takes_a_seat_and_its_failure_loses_nothing(run, monkeypatch):
    monkeypatch.setattr("sys.path", [*sys.path])
    Path("seated_bots.py").write_text(BOTS)
    run("play boop --second seated_bots:Last --save a.game", "a1")
    assert saved("a.game") == "Ka1 Kf6"
    done = run("play boop --second seated_bots:Stuck", "c3")
    assert done.err == "error: seated_bots:Stuck could not move: c3 already holds a kitten\n"
    assert (done.code, saved("boop-1.game")) == (1, "Kc3")
