"""Each level against the one below it, and level 1 against the random agent."""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from measuring import parsed_with_clock, print_machine

import abstract_games as ag
from abstract_games.agents import LEVELS, Agent, Level, RandomAgent, play_match


class Timed:
    def __init__(self, level: int, times: list[float], seed: int) -> None:
        self.agent, self.times = Level(level, seed), times

    def choose(self, game: ag.Game[Any], state: ag.State[Any]) -> Any:
        started = time.thread_time()
        move = self.agent.choose(game, state)
        self.times.append(time.thread_time() - started)
        return move


def wilson_interval(score: float, games: int) -> tuple[float, float]:
    pull = 1.96**2 / games
    spread = (pull * (score * (1 - score) + pull / 4)) ** 0.5
    return (score + pull / 2 - spread) / (1 + pull), (score + pull / 2 + spread) / (1 + pull)


def measure(game: ag.Game[Any], level: int, games: int) -> None:
    lowest = level == LEVELS[0]
    lower: Callable[[int], Agent[Any]] = RandomAgent if lowest else partial(Level, level - 1)
    times: list[float] = []
    result = play_match(
        game, partial(Timed, level, times), lower, games=games, seed=0, keep_records=False
    )
    score = (games + result.wins - result.losses) / (2 * games)  # unfinished counts as drawn
    low, high = wilson_interval(score, games)
    print(
        f"{game.name:17} level {level} against {'random' if lowest else level - 1:<6}"
        f" {score:4.0%} ({low:.0%} to {high:.0%}) of {games} games;"
        f" {statistics.mean(times) * 1000:.1f} ms a move",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=int, default=LEVELS, help="by default, all")
    parser.add_argument("--game", action="append", help="NAME or NAME:RULES; can be repeated")
    parser.add_argument("--games", type=int, default=100)
    options = parsed_with_clock(parser)

    print_machine()
    for name in options.game or ("boop", "highrise"):
        game = ag.load(*name.split(":"))
        Level(max(options.levels)).choose(game, game.initial_state())  # compiles
        for level in options.levels:
            measure(game, level, options.games)


if __name__ == "__main__":
    main()
