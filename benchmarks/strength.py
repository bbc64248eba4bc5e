"""The search against other players, and how it keeps its time and finishes its games."""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from measuring import parsed_with_clock, print_machine
from release_bot import ReleaseAgent

import abstract_games as ag
from abstract_games.agents import Agent, GtpEngine, Mcts, RandomAgent, UciEngine, play_match

OPENING_TURNS, MOST_MOVES = 4, 300
GNU_GO = "gnugo --mode gtp --chinese-rules --capture-all-dead"
OPPONENTS = ("random", "openspiel", "playouts", "release", "gnugo", "stockfish")


def opponent(name: str, options: argparse.Namespace) -> Callable[[int], Agent[Any]]:
    if name == "openspiel":
        from spiel_bot import OpenSpielAgent

        return partial(OpenSpielAgent, seconds=options.seconds)
    if name == "release":
        return partial(ReleaseAgent, seconds=options.seconds, source=options.release)
    if name == "gnugo":
        return partial(GtpEngine, GNU_GO, options={"level": options.level})
    if name == "stockfish":
        return partial(
            UciEngine, "stockfish", options={"Skill Level": options.level}, seconds=options.seconds
        )
    if name == "playouts":
        return partial(Mcts, seconds=options.seconds, use_evaluation=False)
    return RandomAgent


def match(name: str, game: ag.Game[Any], options: argparse.Namespace) -> str:
    result = play_match(
        game,
        partial(Mcts, seconds=options.seconds),
        opponent(name, options),
        games=options.games,
        seed=options.seed,
        openings=OPENING_TURNS,
        max_moves=MOST_MOVES,
        names=("Mcts", name),
    )
    return f"{result}; a score of {result.score:.1%}"


def finishing(game: ag.Game[Any], options: argparse.Namespace) -> str:
    agent = partial(Mcts, iterations=options.iterations)
    result = play_match(
        game, agent, agent, games=options.games, seed=options.seed, max_moves=MOST_MOVES
    )
    lengths = [len(each.record.moves) for each in result.games if each.record]
    return (
        f"{len(lengths) - result.unfinished} of {len(lengths)} games against itself ended within"
        f" {MOST_MOVES} moves; the median took {statistics.median(lengths):.0f}"
    )


def time_keeping(game: ag.Game[Any], options: argparse.Namespace) -> str:
    reports = []
    for backend in ("compiled", "python"):
        agent, state = Mcts(0, seconds=options.seconds, backend=backend), game.initial_state()
        times: list[float] = []
        while state.outcome is None and len(times) < 40:
            started = time.perf_counter()
            state = state.apply(agent.choose(game, state))
            times.append(time.perf_counter() - started)
        reports.append(f"{backend} {statistics.median(times):.4f} s, at most {max(times):.4f}")
    return "a move took: " + "; ".join(reports)


def growth(game: ag.Game[Any], _options: argparse.Namespace) -> str:
    reports = []
    for iterations in (15_000, 150_000, 300_000, 600_000):
        started = time.perf_counter()
        Mcts(0, iterations=iterations).choose(game, game.initial_state())
        reports.append(f"{iterations:,} in {time.perf_counter() - started:.2f} s")
    return "iterations: " + ", ".join(reports)


MEASURES: dict[str, Callable[[ag.Game[Any], argparse.Namespace], str]] = {
    **{name: partial(match, name) for name in OPPONENTS},
    "finishing": finishing,
    "time": time_keeping,
    "growth": growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=", ".join(MEASURES))
    parser.add_argument("--game", action="append", help="NAME or NAME:RULES; can be repeated")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.02, help="for each move")
    parser.add_argument("--iterations", type=int, default=3000, help="for each move, in finishing")
    parser.add_argument("--release", metavar="SRC", help="another release's folder src")
    parser.add_argument("--level", type=int, default=0, help="of GNU Go or Stockfish")
    parser.add_argument("--seed", type=int, default=0)
    options = parsed_with_clock(parser)
    measures = options.measures or ["time", "random", "openspiel"]
    if unknown := set(measures) - set(MEASURES):
        parser.error(f"there is no measure {', '.join(unknown)}")
    if "release" in measures and not options.release:
        parser.error("the measure release needs --release")

    print_machine()
    for name in options.game or ("boop", "highrise"):
        game = ag.load(*name.split(":"))
        Mcts(iterations=1).analyse(game, game.initial_state())  # compiles
        for measure in measures:
            print(f"{name}: {MEASURES[measure](game, options)}", flush=True)


if __name__ == "__main__":
    main()
