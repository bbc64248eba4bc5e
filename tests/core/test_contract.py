"""What both built-in games promise alike."""

import copy
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import abstract_games as ag
from tests.support.positions import any_state, model_of, other_game, random_game, set_up_at_random
from tests.support.scale import SCALE
from tests.support.toys import AgainState, Heap


@given(st.data())
def test_a_valid_position_has_a_move_or_an_outcome_and_only_valid_successors(game, data):
    state = data.draw(any_state(game))
    assert bool(state.legal_moves()) == (state.outcome is None)
    for after in map(state.apply, state.legal_moves()):
        assert model_of(game).is_valid(game.format_state(after))
        assert game.parse_state(game.format_state(after)) == after


@given(st.data())
def test_any_text_parses_or_raises_a_game_error(game, data):
    state = data.draw(any_state(game))
    samples = [(game.parse_state, game.format_state, game.format_state(state))]
    samples += [
        (game.parse_move, game.format_move, str(move)) for move in state.legal_moves()[::40]
    ]
    for parse, write, text in samples:
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 3))
        noise = data.draw(st.text() | st.text("0123456789/,.-+ xoXOKCkcg²٣", max_size=3))
        for damaged in (noise, text[:at] + noise + text[at + cut :]):
            with suppress(ag.NotationError, ag.InvalidStateError):
                parsed = parse(damaged)
                assert parse(write(parsed)) == parsed


def test_values_are_frozen_slotted_and_survive_copying(game):
    moves, states = random_game(game, 1)
    events = [
        event for state, move in zip(states, moves, strict=False) for event in state.explain(move)
    ]
    for value in (game, states[-1], states[-1].outcome, *set(moves), *set(events)):
        assert value is game or not hasattr(value, "__dict__")
        for twin in (copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
            assert (twin, hash(twin)) == (value, hash(value))
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            value.anything = 1
    assert states[0].apply(pickle.loads(pickle.dumps(moves[0]))) == states[1]


def test_transpositions_are_equal_and_rule_sets_are_not():
    assert ag.play(ag.load("boop"), "a1 f1 a6 f6") == ag.play(ag.load("boop"), "a6 f6 a1 f1")
    assert ag.load("boop").initial_state() != ag.load("boop", "rulebook").initial_state()


def test_threads_can_share_states(default_game):
    expected = [random_game(default_game, seed) for seed in range(40)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(random_game, [default_game] * 40, range(40))) == expected
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    "error",
    [
        ag.IllegalMoveError("state", "move", "code", "a sentence"),
        ag.NotationError("text", "problem"),
        ag.InvalidStateError(["one", "two"]),
        ag.RecordError("file", 3, "text", "problem", 2),
        ag.UnknownGameError("chess", ["boop"]),
        ag.UnknownGameError("house", ["standard"], "boop"),
        ag.MissingExtraError("install it"),
    ],
    ids=lambda error: type(error).__name__,
)
def test_errors_survive_pickling(error):
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
    assert isinstance(twin, ValueError)


def test_play_takes_moves_or_text_and_says_which_move_failed():
    game = ag.load("boop")
    assert ag.play(game, [game.parse_move("Ka1"), "f6"]) == ag.play(game, "f6", ag.play(game, "a1"))
    with pytest.raises(ag.IllegalMoveError) as caught:
        ag.play(game, "a1 f6 a1")
    assert caught.value.__notes__ == ["in move 3, 'a1'"]


def test_a_state_of_another_game_or_rule_set_is_refused(default_game):
    game = default_game
    variant = ag.load(game.name, game.rule_sets[1])
    for stranger in (other_game(game).initial_state(), variant.initial_state(), "text"):
        for use in (
            lambda state: ag.play(game, "", state),
            game.observe,
            game.legal_mask,
            game.evaluate,
        ):
            with pytest.raises(ag.InvalidStateError, match="is not a state of"):
                use(stranger)
    with pytest.raises(ag.GameError, match="not a move"):
        game.action_index(other_game(game).move_at(0))


@pytest.mark.parametrize("action", [-1, 257, 1.0, True, None])
def test_an_action_index_is_a_whole_number_in_range(default_game, action):
    with pytest.raises((TypeError, ValueError), match="the action must be"):
        default_game.move_at(action)


def test_a_turn_is_all_the_moves_of_one_player():
    found = [moves for moves, _ in ag.turns(Heap(AgainState, 5).initial_state())]
    assert found == [(1,), (2, 1), (2, 2, 1), (2, 3), (3,)]


def test_perft_counts_only_sequences_of_the_full_depth():
    start = Heap(size=3).initial_state()
    assert [ag.perft(start, depth) for depth in range(5)] == [1, 3, 3, 1, 0]
    with pytest.raises(ValueError, match="depth must be at least 0"):
        ag.perft(start, -1)


def test_a_game_never_ends_in_a_turn_when_it_said_that_it_could_not(game):
    rng, ruled_out = random.Random(0), 0
    for _ in range(60 * SCALE):
        state = set_up_at_random(game, rng)
        if not game.may_end_this_turn(state):
            ruled_out += 1
            assert not any(after.outcome for _, after in ag.turns(state)), state
    assert ruled_out


@given(st.data())
def test_an_evaluation_is_a_score_and_exact_at_the_end(game, data):
    state = data.draw(any_state(game))
    if state.outcome:
        assert (
            game.evaluate(state)
            == {ag.Player.FIRST: 1, ag.Player.SECOND: 0, None: 0.5}[state.outcome.winner]
        )
    assert 0 <= game.evaluate(state) <= 1
