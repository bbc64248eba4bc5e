"""The loops that are timed. They use only what every release has, and give the moves made."""

import random
from collections.abc import Iterator
from typing import Any

import abstract_games as ag


def plain(game: ag.Game[Any], steps: int, seed: int) -> int:
    choice, restarts = random.Random(seed).choice, 0
    state = start = game.initial_state()
    for _ in range(steps):
        if moves := state.legal_moves():
            state = state.apply(choice(moves))
        else:
            state, restarts = start, restarts + 1
    return steps - restarts


def walk(game: ag.Game[Any], steps: int) -> Iterator[ag.State[Any]]:
    rng, state = random.Random(0), game.initial_state()
    for _ in range(steps):
        state = state if state.outcome is None else game.initial_state()
        state = state.apply(rng.choice(state.legal_moves()))
        yield state


def playouts(game: ag.Game[Any], games: int, seed: int, threads: int = 1) -> int:
    from abstract_games import batch

    return batch.playouts(game, games=games, seed=seed, threads=threads).moves
