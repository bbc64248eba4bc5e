"""Temporal-difference learning: a few games of self-play, a few steps on them, and again."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from abstract_games import kit
from abstract_games.batch.walking import walk_from
from abstract_games.compiler.machine.drivers import compiled
from abstract_games.core.kernel import Compilable
from abstract_games.evaluation.compiled import CHUNK, Evaluator, evaluator
from abstract_games.evaluation.file import Evaluation, assembled
from abstract_games.evaluation.network import WIDTH
from abstract_games.learning.fitting import Model
from abstract_games.learning.patterns import patterns_for
from abstract_games.learning.policy_fitting import PolicyModel
from abstract_games.learning.self_play import (
    LONGEST_GAME,
    Examples,
    Style,
    blank_examples,
    blank_judged,
    make_self_play,
)
from abstract_games.learning.views import filters_for

# A label comes from the network that played, so it is soon out of date. With a long memory, what
# happens at the end of a game takes too long to reach its start.
_REMEMBERED = 20_000
_ROUND = 1000  # positions played between two sets of steps
_BATCH = 512
# Later on, noise is what limits the network. Rounds and batches grow, which also saves time.
_GROWTH_AFTER = 500_000  # positions
_MOST_GROWTH = 6
_USES = 2.5  # of each position, on average
_RATE = 0.01
_STYLE = Style(
    opening=0, exploration=0.08, tries=4, thorough=False, look_ahead=0.75, discount=0.998
)
# Once the network plays well, better games and a longer view of them teach it more.
_LATE_STYLE = _STYLE._replace(tries=5, thorough=True, look_ahead=0.9)
_LATE_AFTER = 1_000_000  # positions, and half the budget
_RANDOM = _STYLE._replace(opening=1 << 18)
_TRIAL = _STYLE._replace(opening=16, exploration=0.0)
_POLICY_AFTER = 0.6  # of the budget; it imitates the network, which must first have learned
_POLICY_RADIUS = 2.9  # 25 squares or 31 hexagons
_POLICY_WIDTH = 3 * WIDTH
_FEWEST_MOVES, _MOST_MOVES = 20, 400  # among fewer, judging them all is better than guessing
_TRIAL_SHARE = 0.04  # of the positions played


def _moves_beside_one(examples: Examples) -> float:
    """How many moves are legal along with a move of the examples, on average."""
    counts = (examples.moves < 0).argmax(axis=1)
    return float(np.average(counts, weights=counts))


class Trainer:
    """Making one compiles all that it needs."""

    def __init__(self, game: Compilable[Any], seed: int, size: int = 1) -> None:
        self._game = game
        self._start, line = walk_from(game, game.initial_state(), LONGEST_GAME + 2)
        self._rng = np.random.default_rng(seed)
        self._self_play = compiled(make_self_play, game)
        entries = math.prod(game.observation_shape)
        sizes = len(self._start), entries + -entries % CHUNK, min(game.action_count, _MOST_MOVES)
        self._examples = blank_examples(_REMEMBERED, *sizes)
        self._judged = blank_judged(game.action_count, line)
        self._discarded = blank_examples(LONGEST_GAME, *sizes)

        nobody = evaluator(None)._replace(observation=np.zeros(entries, np.int8))
        games = count = 0
        while count < _REMEMBERED:
            count, _ = self._play(nobody, nobody, _RANDOM, 4, self._examples, count)
            games += 4
        # Random openings give lopsided positions, which show what is worth having.
        self._style = _STYLE._replace(opening=count // games)
        self._late_style = _LATE_STYLE._replace(opening=count // games * 2 // 5)
        packed = self._examples.positions[:, -len(game.pack(game.initial_state())) :]
        sample = packed, self._examples.observations[:, :entries]
        self._model = Model(game, filters_for(game, *sample, size), entries, self._rng)
        self._model.learn(self._examples, np.arange(_BATCH), 0.0)
        self._policy, self._has_policy = None, False
        # Only the kit's games have a board to find patterns on.
        if isinstance(game, kit.Game) and _moves_beside_one(self._examples) >= _FEWEST_MOVES:
            patterns = patterns_for(game, sample[1], _POLICY_RADIUS)
            self._policy = PolicyModel(game, patterns, _POLICY_WIDTH, self._rng)
            self._policy.learn(self._examples, np.arange(0), 0.0)
        self._best: Evaluator | None = None
        self._last_trial = 0
        self.positions = 0

    def learn(self, fraction: float) -> None:
        """One round, when this much of the budget is spent. The steps shrink towards its end."""
        player, before = self._model.evaluator(), self.positions
        growth = min(math.sqrt(1 + before / _GROWTH_AFTER), _MOST_GROWTH)
        batch = round(_BATCH * growth)
        style = self._late_style if fraction > 0.5 and before > _LATE_AFTER else self._style
        while self.positions < before + _ROUND * growth:
            self.positions, _ = self._play(player, player, style, 4, self._examples, self.positions)
        for _ in range(round((self.positions - before) * _USES / batch)):
            rows = self._rng.integers(min(self.positions, _REMEMBERED), size=batch)
            self._model.learn(self._examples, rows, _RATE * max(1 - fraction, 0.02))
        if self._policy and fraction >= _POLICY_AFTER:
            self._imitate(self._policy, before, (1 - fraction) / (1 - _POLICY_AFTER))

    def _imitate(self, policy: PolicyModel, since: int, pace: float) -> None:
        """Show the policy each of the latest positions once."""
        rows = self._rng.permutation(np.arange(since, self.positions) % _REMEMBERED)
        for batch in np.array_split(rows, len(rows) // _BATCH):
            policy.learn(self._examples, batch, _RATE * min(max(pace, 0.02), 1))
        self._has_policy = True

    def candidate(self) -> Evaluation | None:
        """The network as it is now, unless it clearly loses to the last one that was given out.

        Most learning helps, and a short match is noisy, so the later one has the benefit of doubt.
        """
        new, old = self._model.evaluator(), self._best
        budget, self._last_trial = (
            _TRIAL_SHARE * (self.positions - self._last_trial),
            self.positions,
        )
        games, count, lead = 0, 0, 0.0
        while old is not None and count < budget:
            count, as_first = self._play(new, old, _TRIAL, 4, self._discarded, count)
            count, conceded = self._play(old, new, _TRIAL, 4, self._discarded, count)
            games, lead = games + 8, lead + as_first - conceded
        if lead < -math.sqrt(games):  # two standard errors
            return None
        self._best, game = new, self._game
        observation = tuple(game.observation_shape), game.observation_version
        policy = self._policy.policy() if self._policy and self._has_policy else None
        return assembled(game.name, game.rules, *observation, self._model.network(), policy)

    def _play(
        self,
        first: Evaluator,
        second: Evaluator,
        style: Style,
        games: int,
        to: Examples,
        count: int,
    ) -> tuple[int, float]:
        seed = int(self._rng.integers(1 << 62))
        players, alike = (first, second), first is second
        return self._self_play(
            self._start, players, alike, style, seed, games, self._judged, to, count
        )
