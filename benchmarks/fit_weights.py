"""Fit a built-in game's evaluation by self-play, and rewrite its weights.py.

Usage: fit_weights.py GAME GENERATIONS GAMES_IN_EACH [--from-nothing]

Each generation plays the search against itself with the last one's weights, and fits new ones by
logistic regression. The labels come from the search and from the games' results.
"""

import importlib
import multiprocessing
import random
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

import abstract_games as ag
from abstract_games.agents import Mcts

ITERATIONS = 200
RANDOM_MOVES = 0.2  # the search evaluates bad moves too, so the data must have their positions
LOOK_AHEAD = 0.7  # lambda: how much of a label comes from later in the game
GENERATIONS_KEPT = 3
PULL_TO_ZERO = 2.0

Examples = tuple[Any, NDArray[np.float64]]


def evaluation_of(name: str) -> ModuleType:
    return importlib.import_module(f"abstract_games.games.{name}.evaluation")


def features(name: str, positions: list[tuple[int, ...]]) -> object:
    """The score is a sum of weights, so with 256**n as weight n, its bytes count their uses."""
    evaluation = evaluation_of(name)
    count = evaluation.WEIGHT_COUNT
    with patch.object(evaluation, "WEIGHTS", [256**n for n in range(count)]):
        rows = b"".join(evaluation.score(each).to_bytes(count, "little") for each in positions)
    return sparse.csr_array(np.frombuffer(rows, np.uint8).reshape(-1, count), dtype=float)


def self_play(name: str, seed: int, use_evaluation: bool) -> Examples:
    rng = random.Random(seed)
    game: Any = ag.load(name, rng.choice(("standard", *ag.rule_sets(name))))
    agent = Mcts(seed, iterations=ITERATIONS, use_evaluation=use_evaluation)
    state, chance = game.initial_state(), rng.uniform(0, 2 * RANDOM_MOVES)
    steps: list[tuple[ag.State[Any], float, bool]] = []
    while state.outcome is None and len(steps) < 300:
        best, explores = agent.analyse(game, state).best, rng.random() < chance
        steps.append((state, best.value, explores))
        state = state.apply(rng.choice(state.legal_moves()) if explores else best.move)

    label, labels = game.evaluate(state), []  # for player 1
    for state, value, explored in reversed(steps):
        first = state.to_move is ag.Player.FIRST
        searched = value if first else 1 - value
        label = searched if explored else searched + LOOK_AHEAD * (label - searched)
        labels.append(label if first else 1 - label)
    return features(name, [game.pack(state) for state, _, _ in reversed(steps)]), np.array(labels)


def fit(examples: list[Examples]) -> NDArray[np.float64]:
    """Newton's method on the cross-entropy."""
    rows = sparse.vstack([each for each, _ in examples]).tocsr()
    labels = np.concatenate([each for _, each in examples])
    weights = np.zeros(rows.shape[1])
    for _ in range(8):
        guess = 1 / (1 + np.exp(-(rows @ weights)))
        curvature = (rows.T @ (rows * (guess * (1 - guess))[:, None])).toarray()
        slope = rows.T @ (guess - labels) + PULL_TO_ZERO * weights
        weights -= np.linalg.solve(curvature + PULL_TO_ZERO * np.eye(len(weights)), slope)
    print(
        f"{len(labels):,} positions, root mean square error {np.std(guess - labels):.3f}",
        flush=True,
    )
    return weights


def save(name: str, weights: NDArray[np.float64]) -> None:
    numbers = " ".join(f"{round(1000 * weight)}," for weight in weights)
    body = textwrap.fill(numbers, 100, initial_indent="    ", subsequent_indent="    ")
    Path(str(evaluation_of(name).__file__)).with_name("weights.py").write_text(
        '"""The weights of ``evaluation``, as fitted by benchmarks/fit_weights.py."""\n\n'
        f"WEIGHTS: tuple[int, ...] = (\n{body}\n)  # fmt: skip\n"
    )


def main(name: str, generations: int, games: int, from_nothing: bool) -> None:
    examples: list[Examples] = []
    for generation in range(generations):
        seeds = range(generation * games, (generation + 1) * games)
        evaluating = [bool(generation) or not from_nothing] * games
        # New processes, so that they import the weights just saved.
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
            examples += pool.map(self_play, [name] * games, seeds, evaluating, chunksize=20)
        examples = examples[-GENERATIONS_KEPT * games :]
        save(name, fit(examples))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), "--from-nothing" in sys.argv)
