"""A match's record file: keeping it, resuming from it, and reading the result back."""

import importlib
import io
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import abstract_games as ag
from abstract_games import records
from abstract_games.agents import (
    Evaluation,
    MatchError,
    MatchInterrupted,
    Mcts,
    RandomAgent,
    Sprt,
    play_match,
    read_match,
)
from tests.support.bots import Careless, Earliest
from tests.support.toys import EndlessState, Heap, HeapState

pytestmark = pytest.mark.filterwarnings("error")

HEAP = Heap()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.game"


@pytest.fixture
def match(path):
    usual = {"game": HEAP, "agent": Careless, "opponent": RandomAgent, "games": 6, "seed": 7}
    return partial(play_match, **usual, records=path)


def stop_after(count):
    ended = []

    def progress(game):
        ended.append(game)
        if len(ended) == count:
            raise KeyboardInterrupt

    return progress


def untimed(text):
    return re.sub(r"\[MoveTimes .*", "", text)


class Brittle(Careless):
    def choose(self, game, state):
        assert state.heap != 8
        return super().choose(game, state)


@pytest.mark.parametrize("side", ["agent", "opponent"])
def test_a_match_that_fails_at_once_leaves_the_old_file(match, path, side):
    path.write_text("mine")
    with pytest.raises(MatchError, match="ZeroDivisionError"):
        match(**{side: lambda seed: 1 / 0})
    match(games=0)
    assert path.read_text() == "mine"
    assert match() == read_match(path, [HEAP])


def test_two_matches_cannot_share_a_file(match, path):
    def intrude(_):
        with pytest.raises(OSError, match="In use"):
            match(seed=8)

    assert match(progress=intrude) == read_match(path, [HEAP])


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_loses_no_result(match):
    with pytest.raises(MatchError, match=r"game 1 could not be written.*No space") as caught:
        match(records=Path("/dev/full"))
    assert caught.value.result.games == match().games[:1]


@pytest.mark.parametrize(
    "options",
    [
        {"openings": 3},
        {"openings": ["9 1", "14 2"], "keep_records": False},
        {"agent": Brittle, "keep_going": True, "games": 12},
        {"sprt": Sprt(0, 100), "games": 500},
        {"max_moves": 10, "names": ("same", "same"), "time_limit": 60},
    ],
)
def test_a_resumed_match_is_one_that_was_never_stopped(match, path, options):
    whole, text = match(**options), path.read_text()
    path.unlink()
    for count in (3, 2):
        with pytest.raises(MatchInterrupted):
            match(**options, resume=True, progress=stop_after(count))
    played = []
    assert match(**options, seed=None, resume=True, progress=played.append) == whole
    assert (untimed(path.read_text()), len(played)) == (untimed(text), len(whole.games) - 5)
    assert match(**options, resume=True, progress=pytest.fail) == whole
    assert str(read_match(path, [HEAP])) == str(whole)


@pytest.mark.parametrize(
    "options",
    [
        {"openings": ["9 2"], "names": ("Zoë", "Bo")},
        {
            "game": Heap(EndlessState, size=7),
            "max_moves": 7,
            "agent": Earliest,
            "opponent": Earliest,
        },
    ],
)
def test_a_file_that_is_cut_off_anywhere_is_resumed(match, path, options):
    match = partial(match, games=2, **options)
    whole, data = match(), path.read_bytes()
    ends = [found.start() for found in re.finditer(b"\n|\xc3", data)]  # of lines, and within ë
    for length in sorted({end + step for end in ends for step in (-1, 0, 1, 2)}):
        path.write_bytes(data[:length])
        assert match(resume=True) == whole
        assert path.read_bytes().rstrip() == data.rstrip()


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-8", "\r"), ("utf-16", "\r\n")]
)
def test_a_file_that_an_editor_saved_is_resumed_with_its_seed(match, path, encoding, newline):
    match(games=3)
    path.write_text(path.read_text(), encoding, newline=newline)
    assert match(seed=None, resume=True) == read_match(path, [HEAP]) == match(records=None)


def test_gaps_that_an_executor_left_are_filled(match, path):
    whole = match()
    records.write([whole.games[index].record for index in (4, 0, 3)], path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    with ThreadPoolExecutor(2) as pool:
        assert match(resume=True, executor=pool) == whole == read_match(path, [HEAP])


def test_a_match_can_be_made_longer(match):
    longer = match(games=10)
    match(games=3)
    assert match(games=10, resume=True) == longer


def test_the_game_that_stopped_a_match_is_played_again(match, path):
    whole = match(agent=Brittle, games=12, keep_going=True)
    path.unlink()
    for _ in range(2):
        with pytest.raises(MatchError, match=f"in game {whole.failures[0].index + 1},") as caught:
            match(agent=Brittle, games=12, resume=True)
        assert read_match(path, [HEAP]) == caught.value.result
    assert match(agent=Brittle, games=12, resume=True, keep_going=True) == whole


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"seed": 8}, "Seed was '7', and is '8' now"),
        ({"names": ("Bo", "Ada")}, "First was 'Ada'"),
        ({"opponent": partial(Mcts, iterations=2)}, r"SecondAgent was 'Mcts\(iterations=1\)'"),
        ({"openings": 2}, "Openings was not set"),
        ({"start": HeapState(20)}, "another position"),
        ({"max_moves": 99}, "MaxMoves"),
        ({"time_limit": 9}, "TimeLimit"),
        ({"clock": (9, 1)}, "Clock"),
        ({"sprt": Sprt(0, 5)}, "Sprt"),
        ({"games": 1}, "only 1 were asked for"),
        ({"game": Heap(rules="other")}, "no rule set"),
    ],
)
def test_a_file_from_other_settings_is_refused_and_kept(match, path, options, why):
    match = partial(match, games=2, names=("Ada", "Bo"), opponent=partial(Mcts, iterations=1))
    match()
    text = path.read_text()
    with pytest.raises(ag.GameError, match=why):
        match(**options, resume=True)
    assert path.read_text() == text


@pytest.mark.parametrize(
    "spoil",
    [
        lambda _: "my notes",
        lambda _: '[Format "1"]\n[Game "heap"]\n[Rules "standard"]\n\n1. 3 2. 3\n',
        lambda text: text + "my notes",
        lambda text: text + text,
        lambda text: text.replace("1. ", "1. 9", 1),
    ],
    ids=["no record", "no match", "notes", "twice", "illegal"],
)
def test_nothing_but_a_cut_game_is_dropped(match, path, spoil):
    match()
    path.write_text(text := spoil(path.read_text()))
    with pytest.raises(ag.GameError):
        match(resume=True)
    assert path.read_text() == text
    with pytest.raises(ag.GameError):
        read_match(path, [HEAP])


def test_two_matches_are_not_read_as_one(match):
    stream = io.StringIO()
    match(records=stream, games=1)
    records.write(match(seed=8).games[1].record, stream)
    with pytest.raises(ag.GameError, match="game 2: its seed"):
        read_match(io.StringIO(stream.getvalue()), [HEAP])
    with pytest.raises(ag.GameError, match="no games"):
        read_match(io.StringIO())


def test_a_file_of_release_0_1_is_read_with_its_failure_as_a_forfeit():
    text = (
        '[Game "boop"]\n[Round "2"]\n[First "Bo"]\n[Second "Ada"]\n[Seed "3"]\n'
        '[Termination "at move 2, Ada (player 2) raised KeyError()"]\n\nKc3\n'
    )
    result = read_match(io.StringIO(text))
    assert (result.names, result.seed, result.losses) == (("Ada", "Bo"), 3, 1)


WEIGHTS = Path(ag.__file__).parent / "games" / "weights" / "kalah.json"
KALAH = ag.load("kalah")
SEARCH = partial(Mcts, iterations=1, backend="python")


def retrain(file):
    """Changes one weight."""
    file.write_text(re.sub(r"\d\.\d+", "0.125", file.read_text(), count=1))


@pytest.mark.parametrize(
    "factory_of",
    [
        lambda file: partial(SEARCH, evaluation=file),
        lambda file: partial(SEARCH, evaluation=str(file)),
        lambda file: partial(SEARCH, evaluation=Evaluation.load(file)),
        lambda file: lambda seed: SEARCH(seed, evaluation=file),
    ],
    ids=["path", "string", "loaded", "closure"],
)
def test_a_changed_evaluation_is_another_player(match, path, factory_of):
    file = path.with_name("mine.json")
    file.write_bytes(WEIGHTS.read_bytes())
    match = partial(match, game=KALAH, max_moves=4, resume=True)
    match(agent=factory_of(file), games=1)
    file.touch()
    match(agent=factory_of(file), games=2)
    retrain(file)
    text = path.read_text()
    with pytest.raises(ag.GameError, match=r"no longer the same player: '(mine.json|evaluation)'"):
        match(agent=factory_of(file), games=3)
    assert path.read_text() == text


def test_an_evaluation_that_changes_during_a_match_stops_it(match, path):
    file = path.with_name("mine.json")
    file.write_bytes(WEIGHTS.read_bytes())
    agent = partial(SEARCH, evaluation=file)
    with pytest.raises(MatchError, match="has changed since the match began") as caught:
        match(game=KALAH, agent=agent, max_moves=4, progress=lambda _: retrain(file))
    assert len(caught.value.result.games) == 1


BOT = """
from pathlib import Path
import its_helper

class Bot:
    def __init__(self, seed):
        Path("book.txt").read_text()
        with open("bot.log", "a") as log:
            print(seed, file=log)

    def choose(self, game, state):
        return its_helper.pick(state)
"""


@pytest.mark.parametrize("changed", ["its_bot.py", "its_helper.py", "book.txt"])
def test_an_agents_code_and_data_define_it_but_its_log_does_not(match, path, monkeypatch, changed):
    monkeypatch.chdir(path.parent)
    monkeypatch.syspath_prepend(path.parent)
    Path("its_bot.py").write_text(BOT)
    Path("its_helper.py").write_text("def pick(state): return 1")
    Path("book.txt").write_text("1")
    try:
        match = partial(match, agent=importlib.import_module("its_bot").Bot, resume=True)
        for games in (1, 2, 3):
            match(games=games)
        Path(changed).write_text("# improved")
        with pytest.raises(ag.GameError, match=f"'Bot' is no longer the same player: '{changed}'"):
            match(games=4)
    finally:
        del sys.modules["its_bot"], sys.modules["its_helper"]


def test_a_snapshot_of_release_0_2_is_read_and_resumed(match, path):
    path.write_bytes(Path(__file__).with_name("match-0.2.0.snapshot.game").read_bytes())
    earlier = read_match(path, [HEAP]).games
    resumed = match(games=3, seed=None, openings=2, time_limit=60, resume=True)
    assert (len(earlier), resumed.games[:2], len(resumed.games)) == (2, earlier, 3)
    assert read_match(path, [HEAP]) == resumed
