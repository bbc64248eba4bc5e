"""The search against other players, each with 0.1 s a move, and how well it keeps its time.

Usage: strength.py [GAMES [OPPONENT...]]   Opponents: random, openspiel, playouts.
"""

import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import attrs
import numpy as np
from measuring import print_machine
from open_spiel.python.algorithms import mcts

import abstract_games as ag
from abstract_games.adapters import openspiel
from abstract_games.agents import Agent, Mcts, RandomAgent, play_match

SECONDS = 0.1


class TimedBot(mcts.MCTSBot):  # type: ignore[misc]
    """OpenSpiel's bot counts simulations, so this one is cut off when its time is up."""

    class OutOfTime(Exception):
        pass

    def search(self, state: object) -> int:
        self.deadline = time.perf_counter() + SECONDS
        try:
            root = self.mcts_search(state)
        except self.OutOfTime as stop:
            root = stop.args[0]
        return int(root.best_child().action)

    def _apply_tree_policy(self, root: Any, state: object) -> object:
        if root.children and time.perf_counter() > self.deadline:
            raise self.OutOfTime(root)
        return super()._apply_tree_policy(root, state)


class OpenSpielAgent:
    def __init__(self, seed: int) -> None:
        self.rng = np.random.RandomState(seed)

    def choose(self, game: Any, state: ag.State[Any]) -> Any:
        spiel = openspiel.load(game)
        root = spiel.new_initial_state()
        root._episode = attrs.evolve(root._episode, state=state)
        evaluator = mcts.RandomRolloutEvaluator(1, self.rng)
        return game.move_at(
            TimedBot(spiel, 2, 10**9, evaluator, random_state=self.rng).search(root)
        )


OPPONENTS: dict[str, Callable[[int], Agent[Any]]] = {
    "random": RandomAgent,
    "openspiel": OpenSpielAgent,
    "playouts": partial(Mcts, seconds=SECONDS, use_evaluation=False),
}


def time_keeping(game: ag.Game[Any], backend: Any) -> str:
    agent, state = Mcts(0, seconds=SECONDS, backend=backend), game.initial_state()
    times: list[float] = []
    agent.choose(game, state)
    while state.outcome is None and len(times) < 60:
        started = time.perf_counter()
        best = agent.analyse(game, state).best
        if not best.proven:
            times.append(time.perf_counter() - started)
        state = state.apply(best.move)
    return f"{min(times):.3f} to {max(times):.3f} s, median {statistics.median(times):.3f}"


def main(games: int, opponents: list[str]) -> None:
    print_machine()
    for name in ("boop", "highrise"):
        game = ag.load(name)
        for backend in ("compiled", "python"):
            print(
                f"{name}, {backend} backend: moves took {time_keeping(game, backend)}", flush=True
            )
        for opponent in opponents:
            with ProcessPoolExecutor() as pool:
                ours, names = partial(Mcts, seconds=SECONDS), (f"{name}: Mcts", opponent)
                result = play_match(
                    game, ours, OPPONENTS[opponent], games=games, seed=0, names=names, executor=pool
                )
            print(result, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100, sys.argv[2:] or ["random", "openspiel"])
