"""Records of games that are played at random."""

import random

from abstract_games.records import Record


def random_record(game, seed, most_moves):
    rng, state, moves = random.Random(seed), game.initial_state(), []
    while state.outcome is None and len(moves) < most_moves:
        moves.append(rng.choice(state.legal_moves()))
        state = state.apply(moves[-1])
    return Record(game, moves)
