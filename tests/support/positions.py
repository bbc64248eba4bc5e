"""States for tests: drawn as boards, grown by play, or set up at random."""

import random
from functools import cache

import pytest
from hypothesis import strategies as st

import abstract_games as ag
from abstract_games import testing
from tests.support import boop_model, highrise_model

_MODELS = {"boop": boop_model.Model, "highrise": highrise_model.Model}


@cache
def model_of(game):
    """The naive model, which is told only the text of the game's rules."""
    rule_set, *given = game.rules.split(",")
    parameters = {name: int(value) for name, value in (each.split("=") for each in given)}
    return _MODELS[game.name](rule_set, **parameters)


def bed(diagram, pools=None, *, rules="standard", **rest):
    """A boop. state. The diagram's bottom left is a1; what is not drawn is empty."""
    rows = [line.split() for line in diagram.strip().splitlines()]
    pieces = {
        f"{'abcdefghi'[file]}{rank}": letter
        for rank, row in enumerate(reversed(rows), 1)
        for file, letter in enumerate(row)
        if letter != "."
    }
    return ag.load("boop", rules).setup(pieces, pools, **rest)


def skyline(diagram, supplies=None, *, rules="standard", **rest):
    """A Highrise state. Each line has one or more sites, and their blocks, bottom first."""
    sites = {}
    for line in diagram.strip().splitlines():
        names, _, contents = line.partition("|")
        sites |= dict.fromkeys(names.split(), contents.replace(" ", "") or ".")
    return ag.load("highrise", rules).setup(sites, supplies, **rest)


def game_of(state):
    return ag.load(type(state).__name__.removesuffix("State"), state.rules)


def after(state, moves):
    return ag.play(game_of(state), moves, state)


def legal(state):
    return [str(move) for move in state.legal_moves()]


def told(state, move):
    return [str(event) for event in state.explain(game_of(state).parse_move(move))]


def refusal(state, move):
    """The code and the sentence."""
    with pytest.raises(ag.IllegalMoveError) as caught:
        state.apply(game_of(state).parse_move(move))
    return caught.value.code, str(caught.value)


def random_game(game, seed, max_moves=300):
    """The moves of a random game, and its states."""
    rng, moves, states = random.Random(seed), [], [game.initial_state()]
    while states[-1].outcome is None and len(moves) < max_moves:
        moves.append(rng.choice(states[-1].legal_moves()))
        states.append(states[-1].apply(moves[-1]))
    return moves, states


def set_up_at_random(game, rng):
    model = model_of(game)
    while not model.is_valid(text := model.any_position(rng)):
        pass
    return game.parse_state(text)


def any_state(game):
    """A strategy for states grown by legal play, and for arbitrary valid set-ups."""
    set_ups = st.integers().map(lambda seed: set_up_at_random(game, random.Random(seed)))
    return testing.states(game) | set_ups


def other_game(game):
    return ag.load("boop" if game.name == "highrise" else "highrise")
