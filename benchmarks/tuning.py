"""Play changes to the search's settings against the current ones.

Usage: tuning.py GAME ITERATIONS GAMES CHANGE...   with changes such as exploration=0.1,noise=0
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar
from unittest.mock import patch

import abstract_games as ag
from abstract_games.agents import Mcts, mcts, play_match

M = TypeVar("M")


class Changed:
    def __init__(self, seed: int, iterations: int, changes: dict[str, Any]) -> None:
        self.agent = Mcts(seed, iterations=iterations)
        self.settings = mcts._WITH_EVALUATION._replace(**changes)

    def choose(self, game: ag.Game[M], state: ag.State[M]) -> M:
        with patch.object(mcts, "_WITH_EVALUATION", self.settings):
            return self.agent.choose(game, state)


def main(name: str, iterations: int, games: int, candidates: list[str]) -> None:
    game, current = ag.load(name), partial(Mcts, iterations=iterations)
    current().choose(game, game.initial_state())  # compiled once, for the workers to inherit
    with ProcessPoolExecutor() as pool:
        for candidate in candidates:
            changes = {
                key: float(value) for key, value in (c.split("=") for c in candidate.split(","))
            }
            changed = partial(Changed, iterations=iterations, changes=changes)
            names = candidate, "current"
            result = play_match(
                game, changed, current, games=games, max_moves=300, names=names, executor=pool
            )
            print(name, result, flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
