"""Both games against their naive models, and against other people's engines."""

import random

import pytest

import abstract_games as ag
from tests.support.positions import model_of, random_game, set_up_at_random
from tests.support.scale import SCALE


def assert_the_kernel_agrees(game, state):
    """A stray bit would go unseen by a state, but compiled play would pick it."""
    kernel, position, end = game.kernel, game.pack(state), state.outcome
    offered = sum(bits << 64 * number for number, bits in enumerate(kernel.legal_sets(position)))
    assert offered == sum(
        1 << kernel.codes[game.action_index(move)] for move in state.legal_moves()
    )
    assert kernel.mover(position) == state.to_move.value - 1
    assert kernel.result(position) == (
        3 if end is None else end.winner.value - 1 if end.winner else 2
    )


def assert_agrees(game, state):
    model, text = model_of(game), game.format_state(state)
    end = state.outcome
    assert (end and (end.winner and end.winner.value, end.reason)) == model.outcome(text), text
    assert game.parse_state(text) == state
    assert_the_kernel_agrees(game, state)
    expected = model.results(text)
    assert [str(move) for move in state.legal_moves()] == [
        move for move, result in expected.items() if " " in result
    ], text
    for move, result in expected.items():
        try:
            after = state.apply(game.parse_move(move))
        except ag.IllegalMoveError as error:
            found = error.code
        else:
            found = game.format_state(after)
        assert found == result, (text, move)


@pytest.mark.parametrize("seed", range(2 * SCALE))
def test_played_states_agree_on_every_move(game, seed):
    for state in random_game(game, seed)[1][seed % 3 :: 3]:
        assert_agrees(game, state)


@pytest.mark.parametrize("seed", range(6 * SCALE))
def test_set_up_states_agree_on_every_move(game, seed):
    rng = random.Random(seed)
    for _ in range(20):
        assert_agrees(game, set_up_at_random(game, rng))


def test_the_same_positions_are_valid(game):
    model, rng, verdicts = model_of(game), random.Random(0), set()
    for _ in range(600 * SCALE):
        text = model.any_position(rng)
        try:
            assert game.format_state(game.parse_state(text)) == text
            accepted = True
        except ag.InvalidStateError:
            accepted = False
        assert accepted == model.is_valid(text), text
        verdicts.add(accepted)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("boop", "standard,size=4,pieces=4"),
        ("boop", "rulebook,size=5,pieces=12"),
        ("boop", "standard,size=9,pieces=9"),
        ("highrise", "standard,sites=4,height=4,blocks=4"),
        ("highrise", "movement-only,sites=7,height=6,blocks=20"),
        ("highrise", "online,sites=5,height=5"),
        ("highrise", "standard,height=15,blocks=127"),
    ],
)
def test_other_parameters_agree(name, rules):
    game, rng = ag.load(name, rules), random.Random(0)
    assert [str(game.move_at(it)) for it in range(game.action_count)] == model_of(game).moves
    for state in random_game(game, 0, max_moves=60)[1][::4]:
        assert_agrees(game, state)
    for _ in range(20 * SCALE):
        assert_agrees(game, set_up_at_random(game, rng))
    test_the_same_positions_are_valid(game)


def test_action_indices_follow_the_documented_order(default_game):
    moves = [str(default_game.move_at(action)) for action in range(default_game.action_count)]
    assert moves == model_of(default_game).moves
    assert len(moves) == {"boop": 188, "highrise": 257}[default_game.name]


@pytest.mark.parametrize(
    ("name", "rules", "counts"),
    [
        ("boop", "standard", [1, 36, 1260, 42900]),  # bbush915/hermes
        ("boop", "rulebook", [1, 36, 1260, 42900]),
        ("highrise", "online", [1, 10, 16610]),  # igor1000rr/stolbiki
    ],
)
def test_perft_matches_outside_engines(name, rules, counts):
    start = ag.load(name, rules).initial_state()
    assert [ag.perft(start, depth) for depth in range(len(counts))] == counts
