"""Compiled playouts and perft."""

import math
import signal
import subprocess
import sys
from functools import cache

import pytest

import abstract_games as ag
from abstract_games import batch
from abstract_games.batch import random_play, side_by_side
from tests.support.positions import random_game
from tests.support.processes import hear_interrupts
from tests.support.toys import FullHeap, Heap


def test_the_seed_decides_the_result_for_any_number_of_threads(game):
    results = {batch.playouts(game, games=3000, seed=0, threads=threads) for threads in (1, 2, 7)}
    assert len(results) == 1
    assert results.pop().games == 3000
    assert (
        len({batch.playouts(game, games=300, seed=seed) for seed in (0, 1, -1, 2**64, None)}) == 5
    )


@pytest.mark.parametrize(
    "game",
    [
        *map(ag.load, ["kalah", "nine-mens-morris", "othello", "breakthrough", "checkers"]),
        ag.load("breakthrough", size=10),
    ],
    ids=repr,
)
def test_games_that_are_played_side_by_side_are_those_of_the_ordinary_loop(game, monkeypatch):
    def results():
        return [
            batch.playouts(game, state, games=games, seed=games, max_moves=max_moves)
            for state in (game.initial_state(), random_game(game, 0)[1][-4])
            for games, max_moves in ((1, 1000), (37, 1), (5000, 35), (5001, 1000))
        ]

    if not side_by_side.has_long_vectors():
        pytest.skip("this processor has no long vectors")
    with monkeypatch.context() as patch:
        patch.setattr(random_play, "compiled", lambda *_: None)  # so that it cannot stand in
        in_lanes = results()
    monkeypatch.setattr(random_play, "player_for", lambda *_: None)
    assert in_lanes == results()


def test_the_results_are_those_of_uniform_play():
    @cache
    def chance(heap):
        takes = range(1, min(heap, 3) + 1)
        return sum(1 - chance(heap - take) for take in takes) / len(takes) if heap else 0

    games = 400_000
    result = batch.playouts(FullHeap(size=4), games=games, seed=0)
    assert abs(result.first_wins / games - chance(4)) < 4 * math.sqrt(0.25 / games)


def test_a_winning_move_among_many_is_picked_as_often_as_any_other():
    game = ag.load("highrise")
    state = game.parse_state("X/X/X/X/X/O/xxxxxxxxxx/x/o/. 9,9 1 move 0")
    wins = sum(state.apply(move).outcome is not None for move in state.legal_moves())
    result = batch.playouts(game, state, games=200_000, seed=0, max_moves=1)
    assert result.first_wins / 200_000 == pytest.approx(wins / len(state.legal_moves()), rel=0.04)
    assert (result.moves, result.first_wins + result.unfinished) == (200_000, 200_000)


def test_limits_and_finished_starts(default_game):
    game, end = default_game, random_game(default_game, 0)[1][-1]
    assert batch.playouts(game, games=9, max_moves=3) == batch.Playouts(0, 0, 0, 9, 27)
    assert batch.playouts(game, games=0) == batch.Playouts(0, 0, 0, 0, 0)
    first = end.outcome.winner is ag.Player.FIRST
    assert batch.playouts(game, end, games=9, max_moves=0) == batch.Playouts(
        9 * first, 9 * (not first), 0, 0, 0
    )


def test_a_game_longer_than_a_slice_goes_on_where_it_stopped():
    result = batch.playouts(FullHeap(size=3_000_000), games=2, seed=0, max_moves=10**9)
    assert result.unfinished == 0
    assert result.moves == pytest.approx(3_000_000, rel=0.002)  # two games, at 2 a move


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"games": -1}, ValueError),
        ({"games": 1.5}, TypeError),
        ({"threads": 0}, ValueError),
        ({"seed": "x"}, TypeError),
        ({"max_moves": 2**63}, ValueError),
        ({"state": ag.load("boop", "rulebook").initial_state()}, ag.InvalidStateError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error):
        batch.playouts(ag.load("boop"), **arguments)


def test_a_game_without_a_kernel_is_told_so():
    with pytest.raises(ag.MissingAbilityError, match=r"Compilable, but heap lacks .*kernel"):
        batch.playouts(Heap())


@pytest.mark.parametrize(
    ("name", "rules", "counts"),
    [
        ("boop", "standard", [1, 36, 1260, 42_900, 1_421_952, 45_923_628]),  # bbush915/hermes
        ("boop", "rulebook", [1, 36, 1260, 42_900, 1_421_952, 45_923_628]),
        ("highrise", "online", [1, 10, 16_610, 59_843_000]),  # igor1000rr/stolbiki
    ],
)
def test_perft_matches_outside_engines(name, rules, counts):
    game = ag.load(name, rules)
    assert [
        batch.perft(game, game.initial_state(), depth) for depth in range(len(counts))
    ] == counts


def test_perft_matches_the_interpreted_one_where_games_end(game):
    for state in random_game(game, 2)[1][-5:]:
        assert batch.perft(game, state, 2, threads=1) == ag.perft(state, 2)


def test_perft_grows_its_stack():
    assert batch.perft(FullHeap(size=30), None, 29) == 1 + 29  # 29 ones, or one of them a two


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("call", ["playouts(game, games=10**15", "perft(game, None, 12"])
def test_ctrl_c_stops_work_that_would_never_end(call, threads):
    script = f"""
import threading
from abstract_games import batch, load
game = load("boop")
batch.playouts(game, games=1), batch.perft(game, None, 1)
threading.Timer(0.3, print, ["working"], {{"flush": True}}).start()
batch.{call}, threads={threads})
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", script], preexec_fn=hear_interrupts, **pipes
    ) as process:
        try:
            assert process.stdout.readline() == "working\n"
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=60)[1]
        finally:
            process.kill()
