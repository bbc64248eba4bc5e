"""Learning a policy alone, for games in which playouts judge better than a small network can."""

from __future__ import annotations

import math
import random
from typing import Any

import attrs
import numpy as np

from abstract_games import kit
from abstract_games.batch.walking import walk_from
from abstract_games.compiler.machine.drivers import compiled
from abstract_games.evaluation.compiled import CHUNK
from abstract_games.evaluation.file import Evaluation, assembled
from abstract_games.evaluation.network import WIDTH
from abstract_games.kit.game import with_history
from abstract_games.learning.patterns import patterns_for
from abstract_games.learning.playing_out import LONGEST_PLAYOUT, make_play_out
from abstract_games.learning.policy_fitting import PolicyModel
from abstract_games.learning.self_play import blank_examples
from abstract_games.search.tree.picking import room_for_moves

_RADIUS = 2.3  # 19 hexagons or 21 squares
_SAMPLE = 1000  # positions
_ROUND = 10_000  # moves played for each step
_RATE = 0.01
_VARIETY = 0.01


class PlayoutTrainer:
    """Making one compiles all that it needs."""

    def __init__(self, game: kit.Game[Any, Any], seed: int) -> None:
        self._game, rng = game, np.random.default_rng(seed)
        self._start, self._line = walk_from(game, game.initial_state(), 2 * LONGEST_PLAYOUT + 2)
        self._play_out = compiled(make_play_out, game)
        sample, length = _random_games(game, random.Random(seed))
        self._opening = min(length * 2 // 3, LONGEST_PLAYOUT)
        patterns = patterns_for(game, np.array(sample, np.int8), _RADIUS)
        self._model = PolicyModel(game, patterns, WIDTH, rng)
        entries, room = math.prod(game.observation_shape), room_for_moves(game.action_count)
        rows = _ROUND + 2 * LONGEST_PLAYOUT
        self._examples = blank_examples(rows, 0, entries + -entries % CHUNK, room // 2)
        self._moves, self._rng = np.zeros(room, np.int32), rng.integers(1 << 62, size=1)
        self._step(0, 0.0)
        self.positions = 0

    def learn(self, fraction: float) -> None:
        """One round, when this much of the budget is spent. The steps shrink towards its end."""
        self.positions += self._step(_ROUND, _RATE * max(1 - fraction, 0.02))

    def _step(self, moves: int, rate: float) -> int:
        memory = self._line, self._model.adviser(), self._moves, self._rng, self._examples
        kept, played = self._play_out(self._start, self._opening, *memory, moves)
        self._model.learn(self._examples, np.arange(kept), rate, _VARIETY)
        return played

    def candidate(self) -> Evaluation:
        """The policy as it is now."""
        game, policy = self._game, self._model.policy()
        if with_history(game):  # pieces come and go for reasons that a pattern does not show
            policy = attrs.evolve(policy, neighbours=())
        observation = tuple(game.observation_shape), game.observation_version
        return assembled(game.name, game.rules, *observation, None, policy)


def _random_games(
    game: kit.Game[Any, Any], rng: random.Random
) -> tuple[list[tuple[int, ...]], int]:
    """Some observations, and the mean length of a game."""
    sample: list[tuple[int, ...]] = []
    games = 0
    while len(sample) < _SAMPLE:
        state, games = game.initial_state(), games + 1
        for _ in range(LONGEST_PLAYOUT):
            sample.append(game.observe(state))
            if state.outcome is not None:
                break
            state = state.apply(rng.choice(state.legal_moves()))
    return sample, len(sample) // games
