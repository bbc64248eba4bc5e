"""The classics obey the laws, and pass the checks of the libraries that they are adapted to."""

import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms.get_all_states import get_all_states
from pettingzoo.test import api_test

import abstract_games as ag
from abstract_games import adapters, agents, batch
from abstract_games.testing import check_game
from tests.support.laws import check_briefly
from tests.support.scale import SCALE

# Go, Havannah and Quoridor are checked in their own files, on smaller boards.
CLASSICS = [
    "connect-four",
    "othello",
    "hex",
    "breakthrough",
    "nine-mens-morris",
    "kalah",
    "checkers",
    "chess",
    "amazons",
]
OPTIONAL = {"evaluation", "margin", "history"}
VARIANTS = [
    "connect-four columns=5,rows=4,line=3",
    "othello size=4",
    "hex size=13",
    "hex no-swap,size=3",
    "breakthrough size=6",
    "kalah pits=10,seeds=6",
]


@pytest.mark.parametrize("title", CLASSICS + VARIANTS * (SCALE > 1))
def test_every_law_holds(title):
    assert check_briefly(ag.load(*title.split())).skipped.keys() <= OPTIONAL


@pytest.mark.parametrize("name", CLASSICS if SCALE > 1 else ["kalah"])
def test_every_law_holds_when_accelerated(name):
    assert check_briefly(batch.accelerated(ag.load(name))).skipped.keys() <= OPTIONAL


@pytest.mark.skipif(SCALE == 1, reason="takes half a minute")
def test_every_law_holds_in_every_state_of_a_small_game():
    theirs = get_all_states(pyspiel.load_game("hex(board_size=3)"), to_string=str)
    assert check_game(ag.load("hex", "no-swap", size=3), exhaustive=True).states == len(theirs)


@pytest.mark.skipif(SCALE < 10, reason="takes minutes")
def test_every_law_holds_in_every_state_of_small_connect_four():
    game = ag.load("connect-four", columns=4, rows=4)
    assert check_game(game, exhaustive=True).states == 161_029  # John Tromp's count


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")
@pytest.mark.parametrize("title", VARIANTS + ["nine-mens-morris"] + CLASSICS * (SCALE > 1))
def test_the_adapters_pass_their_hosts_checks(title):
    game = ag.load(*title.split())
    api_test(adapters.pettingzoo.env(game), num_cycles=30)
    check_env(adapters.gymnasium.env(game, agents.RandomAgent, player=None))
    adapted = adapters.openspiel.load(game, max_moves=20)
    pyspiel.random_sim_test(adapted, num_sims=1, serialize=True, verbose=False)
    assert pyspiel.load_game(str(adapted)).new_initial_state().position == game.initial_state()


def test_the_player_who_waits_sees_their_own_stone_first():
    table = adapters.pettingzoo.env(ag.load("hex", size=13))
    table.step(0)
    waiting, moving = (table.observe(agent)["observation"] for agent in ("player_0", "player_1"))
    assert waiting.shape[1:] == (13, 13)
    assert (waiting[:2].sum(axis=(1, 2)).tolist(), waiting[0, 0, 0]) == ([1, 0], 1)
    assert (moving[:2].sum(axis=(1, 2)).tolist(), moving[1, 0, 0]) == ([0, 1], 1)
