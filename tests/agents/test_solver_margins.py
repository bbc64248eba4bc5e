"""Solving for the final margin, against plain minimax."""

import random
from functools import cache

import pytest

import abstract_games as ag
from abstract_games import kit
from abstract_games.agents import MarginSolution, solve_margin
from abstract_games.games.othello import Othello
from abstract_games.search.solving import margins
from abstract_games.search.solving.prover import OutOfTime
from tests.support import toys
from tests.support.scale import SCALE
from tests.support.solving import any_memory  # noqa: F401

FIRST, SECOND = ag.Player
both_backends = pytest.mark.parametrize("backend", ["python", "compiled"])


def by_minimax(game, state):
    @cache
    def lead(state):
        if state.outcome:
            return game.margin_of(state) * (1 if state.outcome.winner is FIRST else -1)
        best = max if state.to_move is FIRST else min
        return best(lead(state.apply(move)) for move in state.legal_moves())

    best, line = lead(state), []
    while not state.outcome:
        line.append(next(it for it in state.legal_moves() if lead(state.apply(it)) == best))
        state = state.apply(line[-1])
    return MarginSolution(state.outcome.winner, abs(best), tuple(line))


@pytest.mark.usefixtures("any_memory")
@pytest.mark.parametrize(
    ("name", "rules", "last"), [("othello", "standard", 8), ("kalah", "pits=3,seeds=3", 5)]
)
def test_it_agrees_with_minimax(name, rules, last):
    game, rng, winners = ag.load(name, rules), random.Random(0), set()
    for _ in range(10 * SCALE):
        states = [game.initial_state()]
        while not states[-1].outcome:
            states.append(states[-1].apply(rng.choice(states[-1].legal_moves())))
        for state in states[-last:]:
            expected = by_minimax(game, state)
            assert solve_margin(game, state, backend="python") == expected
            assert solve_margin(game, state, backend="compiled", threads=3) == expected
            winners.add(expected.winner)
    assert winners >= {FIRST, SECOND}


class ScoredHeap(toys.Heap):
    def margin_of(self, state):
        return 0 if not state.outcome else 1_000_000 if state.outcome.winner is FIRST else 7


@pytest.mark.parametrize("kind", [toys.HeapState, toys.AgainState])
def test_a_game_written_by_hand(kind):
    for size in range(11):
        game = ScoredHeap(kind, size)
        assert solve_margin(game, kind(size)) == by_minimax(game, kind(size))
    with pytest.raises(ag.MissingAbilityError, match="only in a kit game"):
        solve_margin(game, kind(3), backend="compiled")


def test_empty_squares_go_to_the_winner():
    game = Othello()
    wiped_out = ag.play(game, "d3 c3 b3 d2 e1 d6 d7 e3 f4")
    assert (game.margin_of(wiped_out), game.margin_of(game.initial_state())) == (64, 0)
    assert solve_margin(game, wiped_out) == MarginSolution(FIRST, 64, ())


def test_a_margin_is_not_inherited_with_another_outcome():
    class Fewest(Othello):
        def outcome(self, p):
            outcome = super().outcome(p)
            return outcome and ag.Outcome(SECOND, "always")

    class Narrow(Othello):
        def flanking(self, p):
            return super().flanking(p) - self.board.file(0)

    assert isinstance(Narrow(), ag.Scored)
    for game in (Fewest(), ag.load("hex")):
        with pytest.raises(ag.MissingAbilityError, match="lacks margin_of"):
            solve_margin(game, game.initial_state())


class Spot(kit.Position):
    stopped: bool


class Wait(kit.Move):
    pass


class Stop(kit.Move):
    pass


class Waiting(kit.Game[Spot, Wait | Stop]):
    """Whoever stops loses."""

    board = kit.Row("a")

    def start(self):
        return Spot(stopped=False)

    def moves(self):
        yield kit.single_move(Wait(), self.always, Spot.end_turn)
        yield kit.single_move(Stop(), self.always, self.stop)

    def always(self, p):
        return ()

    def stop(self, p):
        return kit.replace(p, stopped=True).end_turn()

    def outcome(self, p):
        return ag.Outcome(p.mover, "stopped") if p.stopped else None

    def final_margin(self, p):
        return 3


@both_backends
def test_endless_play_has_no_margin(backend):
    game = Waiting()
    with pytest.raises(ag.GameError, match="more than 600 moves"):
        solve_margin(game, game.initial_state(), backend=backend)


@both_backends
def test_a_win_by_nothing_is_an_error(backend):
    class Hasty(Waiting):
        def moves(self):
            yield kit.single_move(Stop(), self.always, self.stop)

        def final_margin(self, p):
            return 1 - p.stopped

    game = Hasty()
    with pytest.raises(ValueError, match="final_margin must be from 1 to 1,000,000, not 0"):
        solve_margin(game, game.initial_state(), backend=backend)


def test_a_game_with_a_history():
    class Impatient(kit.History, Waiting):
        def outcome_of_repetition(self, p, times):
            return ag.Outcome(None, "repetition") if times == 3 else None

    game = Impatient()
    assert solve_margin(game, game.initial_state()) == MarginSolution(None, 0, (Wait(),) * 4)


@both_backends
def test_the_time_limit(backend):
    game = Othello()
    found = solve_margin(game, game.initial_state(), seconds=0.05, backend=backend)
    assert (found, found.timed_out) == (MarginSolution(None, None, ()), True)


def test_the_winner_is_kept_when_the_time_runs_out(monkeypatch):
    lead = margins.PythonMarginProver.lead

    def only_the_winner(self, state, least, depth=0):
        if least != 1:
            raise OutOfTime
        return lead(self, state, least, depth)

    monkeypatch.setattr(margins.PythonMarginProver, "lead", only_the_winner)
    game = ag.load("kalah", pits=3, seeds=3)
    found = solve_margin(game, game.initial_state(), backend="python")
    assert (found, found.timed_out) == (MarginSolution(FIRST, None, ()), True)
