"""Write training data from self-play: observations, policies and results, under symmetries.

Usage: self_play.py [GAME [GAMES]]   Needs NumPy; the extra fast brings it, and speed.
"""

import random
import sys

import numpy as np

import abstract_games as ag
from abstract_games.agents import Mcts

IMAGES = 4  # of each position, under random symmetries
SAMPLED_MOVES = 10  # early moves are drawn from the policy, so that the games differ
MAX_MOVES = 1000

game = ag.load(sys.argv[1] if sys.argv[1:] else "boop")
if not (isinstance(game, ag.Encodable) and isinstance(game, ag.Symmetric)):
    sys.exit(f"{game.name} lacks action indices or symmetries")

rng, agent = random.Random(0), Mcts(seed=0, iterations=500)
observations, policies, results = [], [], []
for _ in range(int(sys.argv[2]) if sys.argv[2:] else 5):
    state = game.initial_state()
    steps: list[tuple[ag.State[object], dict[object, int]]] = []
    while state.outcome is None and len(steps) < MAX_MOVES:
        analysis = agent.analyse(game, state)
        # A search stops once it has proved a result, so its visits then say little.
        settled = analysis.best.proven is not None
        visits = {analysis.best.move: 1} if settled else {e.move: e.visits for e in analysis.moves}
        steps.append((state, visits))
        drawn = rng.choices(list(visits), list(visits.values()))[0]
        state = state.apply(drawn if len(steps) <= SAMPLED_MOVES else analysis.best.move)
    if state.outcome is None:
        print("left out an unfinished game, which has no result to learn")
        continue

    winner = state.outcome.winner
    for seen, visits in steps:
        for symmetry in (game.random_symmetry(rng) for _ in range(IMAGES)):
            policy = np.zeros(game.action_count, np.float32)
            for move, count in visits.items():
                policy[symmetry.transform_action(game.action_index(move))] = count
            observations.append(game.observe(symmetry.transform_state(seen)))
            policies.append(policy / policy.sum())
            results.append(0 if winner is None else 1 if winner is seen.to_move else -1)

np.savez_compressed(
    "self_play.npz",
    observation=np.array(observations, np.int8).reshape(-1, *game.observation_shape),
    policy=np.array(policies),
    result=np.array(results, np.int8),  # for the mover
    game=game.name,
    rules=game.rules,
    observation_version=game.observation_version,
)
print(f"wrote {len(results)} examples to self_play.npz")
