"""Matches, here and on executors."""

import io
import math
import multiprocessing
import os
import pickle
import signal
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

import pandas
import pytest
from distributed import Client, LocalCluster

import abstract_games as ag
from abstract_games import records
from abstract_games.agents import (
    Level,
    MatchError,
    MatchInterrupted,
    Mcts,
    RandomAgent,
    play_match,
    read_match,
)
from tests.support.bots import Earliest, Latest, Perfect
from tests.support.toys import AgainState, DrawnState, EndlessState, Heap, HeapState

BOOP = ag.load("boop")


def test_seats_alternate_and_every_game_is_different_and_repeatable():
    match = partial(play_match, BOOP, RandomAgent, RandomAgent, games=6, names=("Ada", "Bo"))
    result = match(seed=0)
    assert [game.record.tags["First"] for game in result.games] == ["Ada", "Bo"] * 3
    assert result.wins == sum(game.record.winner is game.seat for game in result.games)
    assert len({game.record.moves for game in result.games + match(seed=1).games}) == 12
    assert result == match(seed=0)
    assert result.games[:2] == match(seed=0, games=2).games
    unseeded = match()
    assert unseeded == match(seed=unseeded.seed)


def test_each_agent_of_each_game_gets_a_seed_of_its_own():
    seeds = []

    def factory(seed):
        seeds.append(seed)
        return RandomAgent(seed)

    play_match(Heap(), factory, factory, games=10, seed=0)
    assert len(set(seeds)) == 20


def test_search_beats_random_play():
    assert play_match(Heap(), partial(Mcts, iterations=50), RandomAgent, games=4, seed=0).wins == 4


def test_unfinished_games_are_not_draws():
    endless = play_match(Heap(EndlessState), RandomAgent, RandomAgent, games=3, max_moves=7)
    assert (endless.unfinished, endless.draws, endless.score, endless.elo) == (3, 0, None, None)
    assert endless.games[0].record.tags["Termination"] == "move limit"
    drawn = play_match(Heap(DrawnState), RandomAgent, RandomAgent, games=3)
    assert (drawn.unfinished, drawn.draws, drawn.score, drawn.elo.difference) == (0, 3, 0.5, 0)


def test_an_unfinished_game_scores_a_half():
    result = play_match(Heap(), RandomAgent, RandomAgent, games=40, seed=0, max_moves=10)
    assert 0 < result.unfinished < 40
    assert result.score == (result.wins + result.unfinished / 2) / 40


def test_totals_by_seat():
    result = play_match(Heap(size=8), Perfect, Perfect, games=5)  # a multiple of 4 is lost
    first, second = (result.by_seat[seat] for seat in ag.Player)
    assert (first.wins, first.losses, second.wins, second.losses) == (0, 3, 2, 0)


@pytest.mark.parametrize("keep_records", [True, False])
def test_repeated_games_add_no_certainty(keep_records):
    match = partial(play_match, BOOP, Earliest, Latest, seed=0, keep_records=keep_records)
    repeated = match(games=20)
    assert (repeated.distinct_games, repeated.elo) == (2, match(games=2).elo)
    assert repeated.elo.low < 0 < repeated.elo.high
    assert "only 2 of the 20 games are distinct: vary them with openings" in str(repeated)
    varied = match(games=20, openings=4)
    assert varied.distinct_games == 20
    assert "distinct" not in str(varied)


def test_each_pair_shares_an_opening_of_whole_turns():
    game, first_seen = Heap(AgainState, size=60), []

    class Spy(Earliest):
        def choose(self, game, state):
            first_seen.append(state)
            raise RuntimeError

    result = play_match(game, Spy, Spy, games=12, seed=0, openings=3, keep_going=True)
    assert first_seen[::2] == first_seen[1::2]
    assert len(set(first_seen)) > 2
    for played, state in zip(result.games, first_seen, strict=True):
        assert (played.record.final_state, state.to_move) == (state, ag.Player.SECOND)
        assert max(played.record.turn_numbers()) == 3


def test_an_opening_never_ends_the_game():
    result = play_match(Heap(size=5), Perfect, Perfect, games=20, seed=0, openings=3)
    assert min(len(game.record.moves) for game in result.games) > 3


def test_positions_are_taken_in_rotation():
    result = play_match(Heap(), Perfect, Perfect, games=6, openings=[HeapState(9), "6 2"])
    assert [game.record.start.heap for game in result.games] == [9, 9, 6, 6, 9, 9]
    assert result.score == 0.5


@pytest.mark.parametrize(
    ("options", "error", "why"),
    [
        ({"openings": -1}, ValueError, "at least 0"),
        ({"openings": 21}, ValueError, "too long"),
        ({"openings": 3, "max_moves": 3}, ValueError, "too long"),
        ({"openings": True}, TypeError, "whole number"),
        ({"openings": "5 1"}, TypeError, "list of positions"),
        ({"openings": []}, ValueError, "empty"),
        ({"openings": ["5 1", "0 1"]}, ValueError, "in opening 2 the game is over"),
        ({"openings": [BOOP.initial_state()]}, ValueError, "not a state of heap"),
        ({"openings": ["5 1"], "start": HeapState(4)}, ValueError, "not both"),
        ({"time_limit": 0}, ValueError, "more than 0"),
        ({"time_limit": math.nan}, ValueError, "more than 0"),
        ({"time_limit": "1"}, TypeError, "seconds"),
        ({"clock": 60}, TypeError, "seconds, increment"),
        ({"clock": (0, 1)}, ValueError, "time must be more than 0"),
        ({"clock": (5, -1)}, ValueError, "increment must be more than 0"),
        ({"sprt": (0, 5)}, TypeError, "Sprt"),
        ({"game": "boop"}, TypeError, "such as ag.load gives"),
        ({"executor": 4}, TypeError, "such as ProcessPoolExecutor"),
        ({"progress": True}, TypeError, "function of a game"),
        ({"resume": True}, ValueError, "needs records"),
        ({"records": io.BytesIO()}, TypeError, "text stream"),
    ],
)
def test_bad_options_are_refused(options, error, why):
    with pytest.raises(error, match=why):
        play_match(**{"game": Heap(), "agent": RandomAgent, "opponent": RandomAgent} | options)


def test_names_show_every_argument_and_no_address():
    result = play_match(Heap(), partial(Level, 2), partial(Faulty, act=lambda: 1), games=0)
    assert result.names[0] == "Level(2)"
    assert "0x" not in result.names[1]


def test_each_game_is_in_the_file_by_the_time_it_is_reported(tmp_path):
    path, counts = tmp_path / "match.game", []
    result = play_match(
        BOOP,
        RandomAgent,
        RandomAgent,
        games=3,
        records=path,
        progress=lambda _: counts.append(len(list(records.read(path)))),
    )
    assert counts == [1, 2, 3]
    assert list(records.read(path)) == [game.record for game in result.games]


class Faulty:
    """Plays well as player 1. As player 2, it does what it is given."""

    def __init__(self, seed, act):
        self.act = act

    def choose(self, game, state):
        return state.legal_moves()[0] if state.to_move is ag.Player.FIRST else self.act()


@pytest.mark.parametrize(
    ("act", "why"),
    [(lambda: 1 / 0, "raised ZeroDivisionError"), (lambda: 9, "played 9: cannot take 9")],
    ids=["raises", "illegal"],
)
def test_a_failing_agent_is_reported_with_its_game(act, why):
    match = partial(
        play_match, Heap(), partial(Faulty, act=act), RandomAgent, games=4, names=("Ada", "Bo")
    )
    with pytest.raises(
        MatchError, match=rf"in game 2, at move 2, Ada \(player 2\) {why}"
    ) as caught:
        match()
    finished, failed = pickle.loads(pickle.dumps(caught.value)).result.games
    assert (finished.error, failed.result, len(failed.record.moves)) == (None, "failed", 1)
    result = match(keep_going=True, keep_records=False)
    assert [game.index for game in result.failures] == [1, 3]
    assert [game.record is None for game in result.games] == [True, False, True, False]
    assert result.wins + result.losses == 4
    assert [(game.forfeited_by, game.score) for game in result.failures] == [
        (ag.Player.SECOND, 0)
    ] * 2
    assert result.failures[0].record.winner is ag.Player.FIRST
    assert "2 failed (0 won and 2 lost by forfeit)" in str(result)


def test_failing_when_behind_gains_nothing():
    class SoreLoser(Earliest):
        def choose(self, game, state):
            assert state.heap != 4, "the perfect opponent is sure to win"
            return 1

    match = partial(play_match, Heap(), games=20, seed=0, openings=8, keep_going=True)
    sore = match(SoreLoser, Perfect)
    assert sore.failures
    assert sore.score == match(Earliest, Perfect).score


def test_a_fault_of_the_game_is_no_forfeit():
    class Broken(HeapState):
        def after(self, move):
            raise KeyError(move)

    with pytest.raises(MatchError, match="stopped on KeyError") as caught:
        play_match(Heap(Broken), RandomAgent, RandomAgent, keep_going=True)
    assert not caught.value.result.games


@pytest.fixture
def ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield partial(signal.raise_signal, signal.SIGINT)
    signal.signal(signal.SIGINT, before)


def interrupt(*_):
    raise KeyboardInterrupt


def test_ctrl_c_keeps_the_finished_games():
    stream = io.StringIO()
    with pytest.raises(MatchInterrupted) as caught:
        play_match(Heap(), partial(Faulty, act=interrupt), RandomAgent, records=stream)
    (finished,) = caught.value.result.games
    assert records.loads(stream.getvalue(), [Heap()]) == [finished.record]


@pytest.mark.parametrize("threads", [0, 2])
def test_ctrl_c_during_a_write_waits_for_it(ctrl_c, threads):
    class Unlucky(io.StringIO):
        def write(self, text):
            super().write(text)
            if '[Round "3"]' in text:
                ctrl_c()

    stream = Unlucky()
    with (
        ThreadPoolExecutor(threads) if threads else nullcontext() as pool,
        pytest.raises(MatchInterrupted) as caught,
    ):
        play_match(Heap(), RandomAgent, RandomAgent, records=stream, executor=pool)
    assert read_match(io.StringIO(stream.getvalue()), [Heap()]) == caught.value.result
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_is_no_failure_whatever_others_make_of_it(ctrl_c):
    def garble(*_):
        try:
            ctrl_c()
        except KeyboardInterrupt:
            raise RuntimeError("connection lost") from None

    class Garbling(Executor):
        def submit(self, *_):
            future = Future()
            future.set_result(None)
            future.result = garble
            return future

    with pytest.raises(MatchInterrupted):
        play_match(Heap(), RandomAgent, RandomAgent, executor=Garbling())
    with pytest.raises(MatchInterrupted) as caught:
        play_match(Heap(), partial(Faulty, act=garble), RandomAgent, keep_going=True)
    assert (len(caught.value.result.games), caught.value.result.failures) == (1, ())


def test_ctrl_c_cancels_the_rest_and_leaves_the_executor_running():
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(MatchInterrupted) as caught:
            play_match(
                BOOP, RandomAgent, RandomAgent, games=10**6, executor=pool, progress=interrupt
            )
        assert caught.value.result.games[0].index == 0
        assert pool.submit(int, "7").result(timeout=60) == 7


def test_an_agent_in_place_of_a_factory_is_refused():
    with pytest.raises(TypeError, match="factories of a seed"):
        play_match(BOOP, RandomAgent(0), RandomAgent)


def test_a_process_pool_gives_the_serial_result():
    match = partial(play_match, BOOP, RandomAgent, RandomAgent, games=6, seed=0, openings=2)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert match(executor=pool) == match()
        with pytest.raises(MatchError, match="pickle"):
            play_match(BOOP, lambda seed: RandomAgent(seed), RandomAgent, executor=pool)


def test_dask_gives_the_serial_result_even_when_a_worker_is_killed(tmp_path):
    match = partial(play_match, Heap(), RandomAgent, RandomAgent, games=24, seed=0)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        serial, executor = match(), client.get_executor(pure=False)
        assert not match(games=1, time_limit=60, executor=executor).failures
        victim, ended = min(client.run(os.getpid).values()), []

        def kill_midway(game):
            ended.append(game)
            if len(ended) == 4:
                os.kill(victim, signal.SIGKILL)

        assert match(executor=executor, progress=kill_midway) == serial
        assert victim not in client.run(os.getpid).values()
        with pytest.raises(MatchInterrupted):
            match(executor=executor, progress=interrupt)
        assert executor.submit(int, "7").result() == 7


def test_each_agent_is_closed_after_its_game_however_that_ends():
    closed = []

    class Tidy(Faulty):
        def close(self):
            closed.append(self)
            raise OSError("already shut")

    with pytest.warns(RuntimeWarning, match="closing Tidy raised OSError"):
        result = play_match(Heap(), partial(Tidy, act=list), Earliest, games=2, keep_going=True)
    assert (len(set(closed)), len(closed), len(result.failures)) == (2, 2, 1)


def test_a_match_gives_a_row_for_each_game():
    result = play_match(Heap(size=4), Perfect, Perfect, games=2, names=("Ada", "Bo"))
    alike = {"first_score": 0, "moves": 2, "ending": "took-last", "forfeited_by": None}
    assert result.rows() == [
        {"round": 1, "first": "Ada", "second": "Bo", "winner": "Bo"} | alike,
        {"round": 2, "first": "Bo", "second": "Ada", "winner": "Ada"} | alike,
    ]
    assert pandas.DataFrame(result.rows())["moves"].sum() == 4
