"""An environment takes to the compiled rules once it has played enough moves."""

import copy
import pickle

import pytest

import abstract_games as ag
from abstract_games import accelerating, adapters, agents, batch
from abstract_games.games.connect_four import ConnectFour
from tests.support.noughts import Noughts

GAME = ag.load("connect-four")


@pytest.fixture(autouse=True)
def _soon(monkeypatch):
    monkeypatch.setattr(accelerating, "MOVES_BEFORE_COMPILING", 2)


def is_compiled(state):
    """By its engine, as nothing but speed tells from outside."""
    return state._engine is not GAME.initial_state()._engine


def test_pettingzoo_does_at_the_next_reset_wherever_that_starts():
    table = adapters.pettingzoo.env(GAME)
    for _ in range(2):
        table.reset()
        table.step(3)
        assert not is_compiled(table.position)
    for start in None, ag.play(GAME, "a"), "7/7/7/7/7/x6 2":
        table.reset(options={"position": start})
        table.step(3)
        assert is_compiled(table.position)
    for twin in copy.deepcopy(table), pickle.loads(pickle.dumps(table)):
        assert twin.position == ag.play(GAME, "a d")
        twin.step(3)
        twin.reset()
        assert is_compiled(twin.position)


def test_gymnasium_counts_the_opponents_moves_too():
    env = adapters.gymnasium.env(GAME, agents.RandomAgent)
    env.reset(seed=0)
    env.step(3)
    assert not is_compiled(env.position)
    env.reset()
    assert is_compiled(env.position)


def test_openspiel_does_in_new_states_and_the_old_play_on():
    game = adapters.openspiel.load(GAME)
    old = game.new_initial_state().child(0).child(1)
    assert not is_compiled(old.position)
    assert is_compiled(game.new_initial_state().child(0).position)
    assert old.child(2).position == ag.play(GAME, "a b c")


def test_openspiel_keeps_an_accelerated_game_apart_from_the_plain_one():
    games = [adapters.openspiel.load(each) for each in (GAME, batch.accelerated(GAME), GAME)]
    assert [is_compiled(each.new_initial_state().position) for each in games] == [
        False,
        True,
        False,
    ]


def played_a_while(game):
    table = adapters.pettingzoo.env(game)
    for _ in range(4):
        table.reset()
        table.step(3)
    assert table.position == game.initial_state().apply(game.move_at(3))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("obstacle", ["no kit", "no extra", "no jit", "switched off"])
def test_where_nothing_can_be_compiled_it_plays_on_in_silence(obstacle, monkeypatch):
    monkeypatch.delattr(batch, "accelerated")
    monkeypatch.setattr(accelerating, "has_extra", lambda extra: obstacle != "no extra")
    monkeypatch.setattr("numba.config.DISABLE_JIT", obstacle == "no jit")
    monkeypatch.setenv("ABSTRACT_GAMES_NO_COMPILE", "1" if obstacle == "switched off" else "")
    played_a_while(Noughts() if obstacle == "no kit" else GAME)


class Uncompilable(ConnectFour):
    def outcome(self, p):
        return {"the": super().outcome(p)}["THE".lower()[: len(repr(p))]]


def test_a_game_that_cannot_be_compiled_gets_one_warning_from_all_the_tools():
    game = Uncompilable()
    with pytest.warns(RuntimeWarning) as caught:  # noqa: PT031
        played_a_while(game)
        played_a_while(game)
        assert agents.Mcts(iterations=1).analyse(game, game.initial_state()).backend == "python"
    (warning,) = caught
    line = Uncompilable.outcome.__code__.co_firstlineno + 1
    assert "the PettingZoo adapter runs the rules of " in str(warning.message)
    assert f"test_compiling.py:{line}" in str(warning.message)
