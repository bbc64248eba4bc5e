"""An accelerated game cannot be told from the plain one."""

import copy
import gc
import pickle
import random
import sys
from types import BuiltinFunctionType
from unittest.mock import ANY

import pytest

import abstract_games as ag
from abstract_games import batch
from abstract_games.games.boop import Boop
from tests.support import toys
from tests.support.kit_games import Jumping
from tests.support.processes import python
from tests.support.scale import SCALE

NAMES = ["boop", "highrise", "connect-four", "othello", "hex", "breakthrough", "kalah"]
GAMES = [
    *map(ag.load, [*NAMES, "nine-mens-morris"]),
    ag.load("highrise", "online"),
    ag.load("hex", size=19),
    Jumping(size=10),
]


def refusal(state, move):
    try:
        state.apply(move)
    except ag.IllegalMoveError as error:
        return error.code, str(error), error.state, error.move


@pytest.mark.parametrize("plain", GAMES, ids=repr)
def test_it_plays_and_refuses_as_the_rules_that_are_written(plain):
    game, rng = batch.accelerated(plain), random.Random(0)
    assert (game, type(game), repr(game)) == (plain, type(plain), repr(plain))
    state, written = game.initial_state(), plain.as_written()
    for _ in range(400 * SCALE):
        twin = written.state(state.position)
        assert (state, hash(state), repr(state)) == (twin, hash(twin), repr(twin))
        assert (type(state), state.outcome) == (type(twin), twin.outcome)
        assert state.legal_moves() == twin.legal_moves()
        assert game.observe(state) == written.observe(twin)
        assert game.canonical(state) == (least := written.canonical(twin)[0], ANY)
        assert game.canonical(state)[0].outcome == written.state(least.position).outcome
        if hasattr(plain, "evaluate"):
            assert game.evaluate(state) == plain.evaluate(twin)  # to the last bit
        for other in (plain.move_at(rng.randrange(plain.action_count)), "text", [None]):
            assert refusal(state, other) == refusal(twin, other)
        if state.outcome:
            state = game.initial_state()
            continue
        move = rng.choice(state.legal_moves())
        assert state.apply(copy.copy(move)) == twin.apply(move)
        state = state.apply(move)


def test_only_its_own_states_are_compiled_and_a_pickle_is_plain():
    def is_compiled(state):
        return isinstance(state._engine.apply, BuiltinFunctionType)

    plain = ag.load("boop")
    game = batch.accelerated(plain)
    state, twin = ag.play(game, "c3 d4"), ag.play(plain, "c3 d4")
    others = game.parse_state(game.format_state(twin)), game.setup({}), game.canonical(state)[0]
    assert all(map(is_compiled, (state, *others)))
    assert not is_compiled(twin)
    assert pickle.dumps(state) == pickle.dumps(twin)
    assert not is_compiled(pickle.loads(pickle.dumps(game)).initial_state())


def test_an_evaluation_reads_a_games_own_observe_and_refuses_another_games_state():
    class Blind(Boop, name="boop"):
        def observe(self, state):
            return (0,) * len(super().observe(state))

    blind = batch.accelerated(Blind())
    assert blind.evaluate(ag.play(blind, "c3 a1")) == blind.evaluate(blind.initial_state())
    with pytest.raises(ag.InvalidStateError):
        batch.accelerated(Boop()).evaluate(ag.load("hex").initial_state())


def test_it_leaks_nothing():
    game, rng = batch.accelerated(ag.load("hex")), random.Random(0)
    move = game.move_at(0)

    def held_after_playing():
        for _ in range(20):
            state = game.initial_state()
            while moves := state.legal_moves():
                state = state.apply(rng.choice(moves))
                game.observe(state)
            assert refusal(state, move)
        del state, moves
        gc.collect()
        return sys.getrefcount(move), sys.getrefcount(game._engine), sys.getallocatedblocks()

    held_after_playing()
    before, after = held_after_playing(), held_after_playing()
    assert after[:2] == before[:2]
    assert after[2] - before[2] < 200  # a leak would be one block or more for each of 2,000 moves


def test_a_game_without_the_kit_is_told_so():
    with pytest.raises(ag.MissingAbilityError, match=r"made with abstract_games\.kit, but heap"):
        batch.accelerated(toys.FullHeap())


def test_it_says_so_if_compiling_is_switched_off():
    script = "from abstract_games import batch, load; batch.accelerated(load('hex'))"
    done = python("-c", script, env={"NUMBA_DISABLE_JIT": "1"})
    assert "CompileError: nothing can be compiled while NUMBA_DISABLE_JIT" in done.stderr
