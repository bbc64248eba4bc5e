"""Amazons agrees with OpenSpiel and with the published count, and names what it refuses."""

import random

import pyspiel
import pytest

import abstract_games as ag
from abstract_games import batch
from tests.support.scale import SCALE

GAME = ag.load("amazons")
START = "3o2o3/10/10/o8o/10/10/x8x/10/10/3x2x3"
MARKS = {ag.Player.FIRST: "X", ag.Player.SECOND: "O", None: "#"}


def square(action):
    """OpenSpiel numbers the squares from the top left."""
    return f"{'abcdefghij'[action % 10]}{10 - action // 10}"


def their_moves(theirs, is_shooting):
    """OpenSpiel has one action to pick an amazon up, and another to put her down."""
    if is_shooting:
        return {f"x{square(it)}": [it] for it in theirs.legal_actions()}
    return {
        f"{square(source)}-{square(target)}": [source, target]
        for source in theirs.legal_actions()
        for target in theirs.child(source).legal_actions()
    }


def test_the_first_turn_has_the_published_count():
    assert ag.perft(GAME.initial_state(), 1) == 2176
    assert batch.perft(GAME, None, 1, threads=1) == 2176


@pytest.mark.parametrize("seed", range(6 * SCALE))
def test_a_random_game_agrees(seed):
    rng, ours = random.Random(seed), (GAME if seed else GAME.as_written()).initial_state()
    theirs = pyspiel.load_game("amazons").new_initial_state()
    while not theirs.is_terminal():
        actions = their_moves(theirs, is_shooting=len(theirs.history()) % 3 == 2)
        assert sorted(map(str, ours.legal_moves())) == sorted(actions), ours
        assert ours.to_move.value - 1 == theirs.current_player()
        ours = ours.apply(move := rng.choice(ours.legal_moves()))
        for action in actions[str(move)]:
            theirs.apply_action(action)
        marks = {square(at): it for at, it in enumerate("".join(str(theirs).split())) if it != "."}
        assert {at: MARKS[owner] for at, ((owner, _),) in ours.pieces().items()} == marks
    winner = ag.Player.FIRST if theirs.returns()[0] > 0 else ag.Player.SECOND
    assert ours.outcome == ag.Outcome(winner, "no-move")


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("d10-d9", "not-your-amazon"),
        ("d1-g1", "square-occupied"),
        ("d1-h1", "blocked"),
        ("xd2", "must-move"),
        ("d1-d2 d2-d3", "must-shoot"),
        ("d1-d2 xe4", "not-in-line"),
        ("d1-d7 xa7", "square-occupied"),
        ("d1-e1 xh1", "blocked"),
    ],
)
def test_a_refusal_names_its_rule(moves, code):
    state = GAME.initial_state()
    *legal, last = map(GAME.parse_move, moves.split())
    for move in legal:
        state = state.apply(move)
    with pytest.raises(ag.IllegalMoveError) as refusal:
        state.apply(last)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("position", "words"),
    [(START.replace("x8x", "x9") + " 1 -", "not 3 and 4"), (f"{START} 1 a7", "unlike a7")],
)
def test_an_impossible_position_is_refused(position, words):
    with pytest.raises(ag.InvalidStateError, match=words):
        GAME.parse_state(position)
