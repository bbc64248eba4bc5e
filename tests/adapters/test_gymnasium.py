"""The Gymnasium adapter, with Gymnasium's own checks."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import abstract_games as ag
from abstract_games import adapters
from abstract_games.agents import RandomAgent
from tests.support.noughts import Noughts
from tests.support.processes import output_of, without
from tests.support.toys import AgainState, EncodedHeap, Heap

env = adapters.gymnasium.env


class Always:
    """Plays the first of these moves that is legal, or else the last."""

    def __init__(self, *moves):
        self.moves = moves

    def choose(self, game, state):
        return next((move for move in self.moves if move in state.legal_moves()), self.moves[-1])


def started(game, *opponents_moves, **options):
    table = env(game, lambda seed: Always(*opponents_moves), **options)
    table.reset()
    return table


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("player", [*ag.Player, None])
def test_the_peers_suite(default_game, player):
    check_env(env(default_game, RandomAgent, player=player))


def test_a_game_from_outside():
    check_env(env(EncodedHeap(), RandomAgent))
    with pytest.raises(ag.MissingAbilityError, match="Encodable"):
        env(Heap(), RandomAgent)


@pytest.mark.parametrize(
    ("actions", "replies", "reward"),
    [((0, 1, 2), (3, 4), 1), ((0, 1, 8), (3, 4, 5), -1), ((0, 2, 3, 7, 8), (1, 4, 5, 6), 0)],
)
def test_the_reward_and_the_last_observation_are_the_learners(actions, replies, reward):
    table = started(Noughts(), *replies)
    steps = [table.step(np.array(action)) for action in actions]  # as a model's predict gives it
    assert [step[1:4] for step in steps[:-1]] == [(0, False, False)] * (len(actions) - 1)
    assert steps[-1][1:4] == (reward, True, False)
    mine, theirs = steps[-1][0][:18].reshape(2, 9)
    assert (tuple(np.flatnonzero(mine)), tuple(np.flatnonzero(theirs))) == (actions, replies)
    with pytest.raises(ag.GameError, match="call reset"):
        table.step(6)


def test_the_second_player_is_rewarded_too():
    table = started(Noughts(), 0, 1, 8, player=ag.Player.SECOND)
    assert (table.player, table.position.cells) == (ag.Player.SECOND, "x........")
    assert [table.step(action)[1] for action in (3, 4, 5)] == [0, 0, 1]


def test_turns_of_several_moves():
    table = started(EncodedHeap(AgainState, size=12), 2)
    table.step(1)  # takes 2, and so moves again
    assert table.position.heap == 10
    table.reset(options={"position": "7 1"})
    assert table.step(0)[1:3] == (-1, True)  # the opponent takes 2, 2 and 2


def test_the_mask_is_where_maskable_ppo_asks_for_it():
    table = gymnasium.wrappers.RecordEpisodeStatistics(env(Noughts(), lambda seed: Always(0)))
    table.reset()
    info = table.step(4)[4]
    mask = table.get_wrapper_attr("action_masks")()
    assert (mask.dtype, np.flatnonzero(~mask).tolist()) == (bool, [0, 4])
    assert mask[table.action_space.sample(info["action_mask"])]


def test_vector_environments_play_on_through_many_games():
    tables = gymnasium.make_vec(env(Noughts(), RandomAgent, player=None).spec, 3, "sync")
    masks, ends = tables.reset(seed=0)[1]["action_mask"], 0
    for _ in range(30):
        *_, terminated, _, info = tables.step(masks.argmax(axis=1))
        masks, ends = info["action_mask"], ends + terminated.sum()
        assert "illegal" not in info
    assert ends >= 15  # a game takes at most five steps, and the reset one


def test_a_seed_decides_the_sides_and_the_opponents():
    def games(seed):
        table = env(Noughts(), RandomAgent, player=None)
        table.reset(seed=seed)
        return [table.reset()[0].tolist() for _ in range(20)]

    assert games(1) == games(1) != games(2)
    assert {seen[18] for seen in games(1)} == {0, 1}


@pytest.mark.parametrize("max_moves", [1, 2])
def test_the_move_limit_counts_both_sides_and_truncates_at_the_learners_turn(max_moves):
    table = started(Noughts(), 0, max_moves=max_moves)
    _, *ending, info = table.step(4)
    assert ending == [0, False, True]
    assert info["action_mask"].sum() == table.action_masks().sum() == 7


def test_an_illegal_action_loses_and_says_so(caplog):
    table = started(Noughts(), 0)
    for _ in range(2):
        table.reset()
        table.step(4)
        _, *ending, info = table.step(4)
        assert (ending, info["illegal"]) == ([-1, True, False], "not-free")
        assert not table.action_masks().any()
    assert caplog.text.count("action 4 is illegal (that cell is not free)") == 1


@pytest.mark.parametrize(
    ("action", "on_illegal"),
    [(0, "raise"), (9, "lose"), (-1, "lose"), (None, "lose"), (1.0, "lose")],
)
def test_a_bad_action_raises_and_changes_nothing(action, on_illegal):
    table = started(Noughts(), 0, player=ag.Player.SECOND, on_illegal=on_illegal)
    with pytest.raises(ag.IllegalMoveError):
        table.step(action)
    assert (table.position.cells, table.action_masks().sum()) == ("x........", 8)


def test_an_opponents_illegal_move_is_not_the_learners_loss():
    table = started(Noughts(), 4)
    with pytest.raises(ag.IllegalMoveError, match="the opponent chose 4"):
        table.step(4)
    assert table.position == Noughts().initial_state()


def test_copies_keep_the_position_and_the_opponent():
    table = env(Noughts(), RandomAgent, render_mode="ansi")
    table.reset(seed=0)
    twins = copy.deepcopy(table), pickle.loads(pickle.dumps(table))
    for each in (table, *twins):
        each.step(4)
    assert [twin.render() for twin in twins] == [table.position.cells] * 2


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="makes an agent from a seed"):
        env(Noughts(), RandomAgent())
    with pytest.raises(ValueError, match="lose or raise"):
        env(Noughts(), RandomAgent, on_illegal="ignore")
    with pytest.raises(ag.GameError, match="call reset"):
        env(Noughts(), RandomAgent).step(0)
    with pytest.raises(ag.GameError, match="ends before player 2, the learner, has a move"):
        started(EncodedHeap(size=1), 1, player=ag.Player.SECOND)


def test_it_needs_only_its_own_extra():
    script = """
import abstract_games as ag
table = ag.adapters.gymnasium.env(ag.load("boop"), ag.agents.RandomAgent)
print(table.reset()[1]["action_mask"].sum())
"""
    assert output_of(without("numba", "pettingzoo", "pyspiel") + script) == "36"
