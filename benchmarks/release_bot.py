"""Another release's search as an opponent. It runs this file in a process of its own."""

import os
import subprocess
import sys
import time
from functools import cache
from typing import IO, Any, cast

import abstract_games as ag
from abstract_games.agents import Mcts


@cache
def _pipes(source: str, name: str, rules: str) -> tuple[IO[str], IO[str]]:
    clock = "thread_time" if time.perf_counter is time.thread_time else "perf_counter"
    process = subprocess.Popen(
        [sys.executable, __file__, name, rules, clock],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": source},
    )
    return cast("IO[str]", process.stdin), cast("IO[str]", process.stdout)


class ReleaseAgent:
    """:param source: the folder that holds that release's package."""

    def __init__(self, seed: int, *, seconds: float, source: str) -> None:
        self._agent, self._source = f"{seed} {seconds}", source

    def choose(self, game: ag.Game[Any], state: ag.State[Any]) -> Any:
        questions, answers = _pipes(self._source, game.name, game.rules)
        print(self._agent, game.format_state(state), file=questions, flush=True)
        return game.parse_move(answers.readline().strip())


def serve(name: str, rules: str, clock: str) -> None:
    time.perf_counter = getattr(time, clock)
    game, agents = ag.load(name, rules), {}
    for line in sys.stdin:
        seed, seconds, text = line.strip().split(maxsplit=2)
        if seed not in agents:  # a new game
            agents = {seed: Mcts(int(seed), seconds=float(seconds))}
        print(agents[seed].choose(game, game.parse_state(text)), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
