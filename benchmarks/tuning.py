"""Play changes to the search's settings against the settings as they are.

Usage: tuning.py GAME[:RULES] ITERATIONS GAMES CHANGE...
A change is some fields of search/tree/rules.py's Settings, such as exploration=0.5,noise=0. With
use_evaluation=0 among them, both sides use playouts.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar
from unittest.mock import patch

import abstract_games as ag
from abstract_games.agents import Mcts, play_match
from abstract_games.search.tree import rules

M = TypeVar("M")


class Changed:
    def __init__(
        self, seed: int, iterations: int, use_evaluation: float = 1, **changes: Any
    ) -> None:
        self.agent = Mcts(seed, iterations=iterations, use_evaluation=bool(use_evaluation))
        self.settings: dict[str, Any] = {
            name: settings._replace(**changes)
            for name, settings in vars(rules).items()
            if isinstance(settings, rules.Settings)
        }

    def choose(self, game: ag.Game[M], state: ag.State[M]) -> M:
        with patch.multiple(rules, **self.settings):
            return self.agent.choose(game, state)


def main(name: str, iterations: int, games: int, candidates: list[str]) -> None:
    game = ag.load(*name.split(":"))
    Mcts(iterations=1).analyse(game, game.initial_state())  # compiled, for the workers to inherit
    with ProcessPoolExecutor() as pool:
        for candidate in candidates:
            pairs = (each.split("=") for each in candidate.split(","))
            changes = {field: float(value) for field, value in pairs}
            current = partial(
                Changed, iterations=iterations, use_evaluation=changes.get("use_evaluation", 1)
            )
            result = play_match(
                game,
                partial(current, **changes),
                current,
                games=games,
                openings=4,
                max_moves=300,
                names=(candidate, "current"),
                executor=pool,
            )
            print(name, result, flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
