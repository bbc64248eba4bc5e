"""Intervals, sequential tests and ratings, on simulated games whose true odds are known."""

import math
import random
from concurrent.futures import Executor, Future
from functools import cache, partial
from itertools import combinations
from statistics import fmean
from threading import Timer

import pytest

import abstract_games as ag
from abstract_games.agents import (
    MatchGame,
    MatchResult,
    RandomAgent,
    Sprt,
    TournamentResult,
    play_match,
)
from abstract_games.matches.statistics import Tally, verdict
from tests.support.bots import Careless, Earliest, Perfect
from tests.support.toys import Heap

SEATS = tuple(ag.Player)
RESULTS = {1: "win", 0.5: "draw", 0: "loss"}


def score(elo):
    return 1 / (1 + 10 ** (-elo / 400))


def match_of(scores, names=("a", "b")):
    games = (MatchGame(i, SEATS[i % 2], RESULTS[each], None) for i, each in enumerate(scores))
    return MatchResult(names, 0, tuple(games))


def pair(rng, elo, drawishness=0.0, tilt=0):
    """Each opening favours one seat by ``tilt`` Elo, so its two games are not independent."""
    for expected in score(elo + tilt), score(elo - tilt):
        draw = 2 * drawishness * min(expected, 1 - expected)
        yield rng.choices((1, 0.5, 0), (expected - draw / 2, draw, 1 - expected - draw / 2))[0]


@cache
def elo_of(pairs):
    return match_of(each for both in pairs for each in both).elo


@pytest.mark.parametrize(
    ("pairs", "elo", "drawishness", "tilt"),
    [(10, 100, 0, 0), (50, 0, 0, 0), (50, 400, 0, 0), (50, 30, 0.8, 0), (50, 60, 0.3, 300)],
)
def test_the_interval_holds_the_truth_95_times_in_100(pairs, elo, drawishness, tilt):
    rng, truth, held = random.Random(0), (score(elo + tilt) + score(elo - tilt)) / 2, []
    for _ in range(400):
        played = (tuple(sorted(pair(rng, elo, drawishness, tilt))) for _ in range(pairs))
        found = elo_of(tuple(sorted(played)))
        held.append(score(found.low) <= truth <= score(found.high))
    assert 0.92 <= fmean(held) <= 0.98


def test_for_single_wins_and_losses_it_is_wilsons():
    # Its ends are the scores from which the result is 1.96 deviations away.
    elo = match_of([1, 0.5] * 75 + [0, 0.5] * 25).by_seat[ag.Player.FIRST].elo
    assert score(elo.difference) == pytest.approx(0.75)
    for end in map(score, (elo.low, elo.high)):
        assert abs(0.75 - end) / math.sqrt(end * (1 - end) / 100) == pytest.approx(1.96, abs=0.001)


def test_a_sweep_is_infinite_on_one_side_only():
    won, lost = match_of([1] * 20).elo, match_of([0] * 20).elo
    assert (won.difference, won.high, lost.low) == (math.inf, math.inf, -math.inf)
    assert score(won.low) == pytest.approx(10 / (10 + 1.96**2), abs=0.001)  # Wilson's, for 10 pairs
    assert lost.high == pytest.approx(-won.low)


def test_draws_narrow_the_interval_but_never_close_it():
    scores = [1] * 15 + [0] * 5 + [0.5] * 80
    random.Random(0).shuffle(scores)
    elo, all_drawn = match_of(scores).elo, match_of([0.5] * 100).elo
    assert 0 < elo.low < elo.high < elo.low + 80
    assert -30 < all_drawn.low < -5


def test_a_lone_last_game_counts_as_one_game():
    assert score(match_of([1, 1, 0]).elo.difference) == pytest.approx(2 / 3)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (150, "H0")])
def test_the_sequential_test_errs_about_as_often_as_it_may(elo, wrong):
    rng, test, errors = random.Random(0), Sprt(0, 150, alpha=0.1, beta=0.1), []
    for _ in range(300):
        tally = Tally()
        while not (accepted := verdict(test, tally.llr(test))):
            tally.add([(object(), each) for each in pair(rng, elo, 0.3)])
        errors.append(accepted == wrong)
    assert 0.03 <= fmean(errors) <= 0.13


def test_for_pairs_won_or_lost_the_ratio_is_walds():
    games = match_of([1] * 14 + [0] * 6 + [1]).games
    result, high = MatchResult(("a", "b"), 0, games, sprt=Sprt(0, 100)), score(100)
    assert result.llr == pytest.approx(7 * math.log(2 * high) + 3 * math.log(2 * (1 - high)))
    assert result.accepted is None
    assert "undecided" in str(result)


@pytest.mark.parametrize("numbers", [(5, 5), (0, math.nan), (0, 9999), (0, 5, 0), (0, 5, 0.1, 0.5)])
def test_an_impossible_test_is_refused(numbers):
    with pytest.raises(ValueError, match="must be"):
        Sprt(*numbers)


class Disorderly(Executor):
    """Hands games back in a jumbled order."""

    def submit(self, function, pairing, index):
        future = Future()

        def finish():
            if future.set_running_or_notify_cancel():
                future.set_result(function(pairing, index))

        Timer(-index % 7 / 100, finish).start()
        return future


def test_a_match_stops_at_the_same_pair_on_any_executor():
    match = partial(play_match, Heap(), games=200, seed=0, sprt=Sprt(0, 100))
    stronger, weaker = match(Careless, RandomAgent), match(RandomAgent, Careless)
    assert (stronger.accepted, weaker.accepted) == ("H1", "H0")
    assert match(Careless, RandomAgent, executor=Disorderly()) == stronger
    assert match(Careless, RandomAgent, games=len(stronger.games) - 2).accepted is None


def test_one_game_played_over_and_over_decides_no_test():
    result = play_match(Heap(), Perfect, Earliest, games=100, sprt=Sprt(0, 100))
    assert (result.wins, result.accepted) == (100, None)


@pytest.mark.parametrize(
    ("ratings", "drawishness"),
    [((-100, 0, 100), 0), ((-400, 0, 400), 0), ((-90, -30, 30, 90), 0.7)],
)
def test_pooled_ratings_hold_the_truth_95_times_in_100(ratings, drawishness):
    rng, truth, held = random.Random(0), dict(zip("abcd", ratings, strict=False)), []
    for _ in range(200):
        matches = tuple(
            match_of(
                [x for _ in range(10) for x in pair(rng, truth[a] - truth[b], drawishness)], (a, b)
            )
            for a, b in combinations(truth, 2)
        )
        found = TournamentResult(tuple(truth), 0, matches).ratings
        held += [found[name].low <= truth[name] <= found[name].high for name in truth]
    assert 0.92 <= fmean(held) <= 0.98


def test_ratings_that_fit_every_score_are_found():
    # Odds of 2, 3 and 2 x 3 to 1.
    wins = {("a", "b"): 2800, ("b", "c"): 3150, ("a", "c"): 3600}
    matches = tuple(match_of([1] * won + [0] * (4200 - won), two) for two, won in wins.items())
    a, b, c = (
        elo.difference for elo in TournamentResult(tuple("abc"), 0, matches).ratings.values()
    )
    assert (score(a - b), score(b - c), a + b + c) == pytest.approx((2 / 3, 3 / 4, 0), abs=0.001)
